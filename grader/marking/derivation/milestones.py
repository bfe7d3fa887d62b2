"""The milestones of a proof about an optimum, each recognised by value and by written form."""

import re
from collections.abc import Callable
from typing import Literal

import numpy as np

from grader.expr.tree import Node, apply, name
from grader.marking.derivation.conditions import DIFFERENTIATES, Conditions, has
from grader.marking.derivation.truth import Step
from grader.marking.symbolic.evaluation import ZERO, surely_equal
from grader.marking.symbolic.matrices import CannotJudge, Undefined, is_scalar

Milestone = Literal[
    "expansion",
    "split",
    "square",
    "check",
    "gradient",
    "stationary",
    "solution",
    "written",
    "reduced",
    "conclusion",
]


def _terms(tree: Node) -> list[Node]:
    if tree.op in ("+", "-"):
        return [term for arg in tree.args for term in _terms(arg)]
    return _terms(tree.args[0]) if tree.op == "∑" else [tree]


class Milestones:
    """Is shown the true steps of one proof in order, and notes which milestones they reach."""

    def __init__(self, truth: Conditions, targets: dict[Milestone, Node], solution: Node) -> None:
        self.truth, self.targets, self.solution = truth, targets, solution
        self.proof, self.designs, self.variable = truth.proof, truth.designs, truth.variable
        self._of_the_objective = {*truth.symbols.drawn, *truth.objective.names(), "x_i"}
        #: Milestones in the order reached, each with its line and whether it was asserted.
        self.reached: list[tuple[str, int, bool]] = []
        self._after_derivative: set[Node] = set()
        self._words_so_far, self._only_about_the_objective = "", True

    def hear(self, words: str) -> None:
        self._words_so_far = " ".join([*self._words_so_far.split()[-25:], words])

    def has_reached(self, *milestones: str) -> bool:
        return any(milestone in milestones for milestone, _, _ in self.reached)

    def visit(self, step: Step) -> None:
        self._only_about_the_objective &= (
            step.left.names() | step.right.names()
        ) <= self._of_the_objective
        tests: dict[Milestone, Callable[[Step, Node], bool]] = {
            "written": self._is_written_out,
            "expansion": self._is_expansion,
            "split": self._is_split,
            "square": self._is_square,
            "check": self._is_check,
            "gradient": self._is_gradient,
            "stationary": self._is_stationary,
            "reduced": self._is_reduced,
            "conclusion": self._is_conclusion,
            "solution": self._is_solution,
        }
        is_definition = bool(
            re.search(
                r"\b(?:let|define|put|write|candidate|try|consider|take)\b", step.chain.phrase.words
            )
        )
        for milestone, test in tests.items():
            try:
                if milestone not in self.targets or not test(step, self.targets[milestone]):
                    continue
            except (CannotJudge, Undefined):
                continue
            if milestone == "solution":
                self.reached.append(("candidate", step.line, False))
            is_given = milestone == "solution" and step.left == self.targets[milestone]
            # Where RSS is smallest can be restated freely; the claim is about something else.
            is_given |= (
                milestone == "conclusion"
                and self._only_about_the_objective
                and not self.has_reached("written")
            )
            is_given |= milestone == "stationary" and has(apply("-", step.left, step.right), "∇")
            asserted = not (step.chain.announced or step.implied or is_definition or is_given)
            if (
                asserted
                or milestone not in ("solution", "conclusion")
                or self.has_reached("stationary", "square")
            ):
                self.reached.append((milestone, step.line, asserted))

    def _sides(self, step: Step) -> list[Node]:
        """Both sides, with the estimate read as the variable unless the two stand together."""
        sides = dict.fromkeys([step.left, step.right])
        return [
            side if self.variable.text in side.names() else self.truth.varied(side)
            for side in sides
        ]

    def _is_written_out(self, step: Step, target: Node) -> bool:
        """The target or its logarithm, in symbols that are not just its own name."""
        hidden = {
            s
            for s in self.truth.symbols.callables
            if not surely_equal(self.designs, name(s), self.truth.objective)
        }
        logarithm = apply("log", target)
        for side in self._sides(step):
            inside = side.args[0] if side.op in ("argmax", "argmin") else side
            if inside.names() & hidden or has(inside, "∇"):
                continue
            differ = self.truth.differ_by_constants
            for form in (inside, apply("negate", inside), apply("log", inside)):
                # Inside an argmax, a function that has lost its constants is the next milestone.
                if differ(form, logarithm, added=False, factor=True) or (
                    inside is side and differ(form, logarithm, added=True, factor=False)
                ):
                    return True
        return False

    def _is_expansion(self, step: Step, target: Node) -> bool:
        for side in self._sides(step):
            while side.op == "∇":
                side = side.args[0]
            side = side.args[1] if side.op == "*" and not side.args[0].names() else side
            is_plain = not side.names() & self.truth.estimates and not has(side, "inv")
            if (
                is_plain
                and len(_terms(side)) > 2
                and self.truth.differ_by_constants(side, target, added=False, factor=True)
            ):
                return True
        return False

    def _about_the_estimate(self, step: Step, target: Node) -> list[list[Node]]:
        sides = [
            side
            for side in (step.left, step.right)
            if side.names() & self.truth.estimates or has(side, "inv")
        ]
        return [
            _terms(side)
            for side in sides
            if surely_equal(self.designs, side, target)
            or surely_equal(
                self.designs, side, apply("-", target, apply("at", target, self.solution))
            )
        ]

    def _is_split(self, step: Step, target: Node) -> bool:
        return any(len(terms) > 2 for terms in self._about_the_estimate(step, target))

    def _is_square(self, step: Step, target: Node) -> bool:
        excess = apply("-", target, apply("at", target, self.solution))
        return any(
            surely_equal(self.designs, term, excess)
            and term != excess
            and all(
                other is term
                or other == ZERO
                or (
                    self.truth.heights(other) is None
                    and not surely_equal(self.designs, other, ZERO)
                )
                for other in terms
            )
            for terms in self._about_the_estimate(step, target)
            for term in terms
        )

    def _is_check(self, step: Step, target: Node) -> bool:
        """With the estimate in hand, its residual is found orthogonal to the columns."""
        gap = apply("-", step.left, step.right)
        if (
            step.relation != "="
            or not (self.has_reached("candidate") or has(gap, "inv"))
            or self._is_solution(step, self.solution)
        ):
            return False
        is_normal = self._has_one_root(self.truth.varied(gap)) and surely_equal(
            self.designs, step.left, step.right
        )
        return is_normal or (
            step.right == ZERO
            and surely_equal(self.designs, step.left, ZERO)
            and (has(gap, "inv") or bool(gap.names() & self.truth.estimates))
        )

    def _is_gradient(self, step: Step, target: Node) -> bool:
        sides, gradient = self._sides(step), apply("∇", target)
        explicit = [side for side in sides if not has(side, "∇") and side != ZERO]
        if (
            any(has(side, "∇") or side in self._after_derivative for side in sides)
            and step.relation == "="
        ):
            self._after_derivative.update(sides)
            return any(self._is_multiple(side, gradient) for side in explicit)
        # With no derivative sign, a gradient that comes after the answer is just working backwards.
        is_led_to = self.has_reached("expansion") or DIFFERENTIATES.search(self._words_so_far)
        if not is_led_to or self.has_reached("solution"):
            return False
        explicit += [apply("-", *pair) for pair in (sides, sides[::-1]) if len(sides) == 2]
        return any(
            surely_equal(self.designs, form, gradient)
            for side in explicit
            for form in (side, apply("'", side))
        )

    def _is_multiple(self, tree: Node, gradient: Node) -> bool:
        a, b = (self.designs[0].array(side) for side in (tree, gradient))
        if a.size != b.size:
            return False
        a, b = a.reshape(a.shape[1], -1)[:-1], b.reshape(b.shape[1], -1)[:-1]
        cosines = (a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)
        return bool((np.abs(cosines) > 1 - 1e-9).all())

    def _has_one_root(self, gap: Node) -> bool:
        trial = self.designs[0]
        if is_scalar(trial.value(gap)):
            return False
        slope = trial.value(apply("∇", gap))[0, -1]
        return bool(np.linalg.matrix_rank(slope, tol=1e-6) == len(slope))

    def _is_stationary(self, step: Step, target: Node) -> bool:
        sides = [self.truth.varied(side) for side in (step.left, step.right)]
        gap = apply("-", *sides)
        if step.relation != "=" or self.variable in sides or has(gap, "argmin", "argmax"):
            return False
        if has(gap, "∇"):
            return ZERO in sides
        return not has(gap, "inv") and self._has_one_root(gap)

    def _is_solution(self, step: Step, target: Node) -> bool:
        if step.relation in (">=", ">", "<=", "<"):
            return self.has_reached("square") and self.has_reached("candidate")
        pairs = [(step.left, step.right), (step.right, step.left)]
        for unknown, value in (
            [step.left.args] if step.left.op == "-" and step.right == ZERO else pairs
        ):
            is_unknown = (
                self.truth.varied(unknown) == self.variable
                or has(unknown, "argmin")
                or (not step.opens and unknown is step.left and has(unknown, "inv"))
            )
            is_named = (
                value.op == "name"
                and value != unknown
                and (value == target or self.has_reached("candidate"))
            )
            is_explicit = has(value, "inv") and not value.names() & {
                self.variable.text,
                *self.truth.estimates,
            }
            if (
                is_unknown
                and (is_named or is_explicit)
                and surely_equal(self.designs, value, self.solution)
            ):
                return True
        # b = (X'X)⁻¹X'y, as the definition of a name of the student's own.
        heads = step.chain.members[0].readings[:1]
        return (
            step.left == step.right
            and step.relation == "="
            and any(head.text in self.proof.text.own_names for head in heads)
            and surely_equal(self.designs, step.left, self.solution)
        )

    def _is_reduced(self, step: Step, target: Node) -> bool:
        """Any stage between the two functions that the goal itself names."""
        if step.relation != "=" or "const" in step.right.names():
            return True
        insides = [side.args[0] for side in self._sides(step) if side.op in ("argmax", "argmin")]
        return any(inside not in (target, self.truth.objective) for inside in insides)

    def _is_conclusion(self, step: Step, target: Node) -> bool:
        """The argmin of the objective itself, equated to something that came from a maximum."""
        if step.relation in ("<=", ">=", "<", ">"):  # L(β) <= L(b), from RSS(β) >= RSS(b)
            sides = [step.left, step.right]
            is_at_best = any(side.names() & self.truth.estimates for side in sides)
            return (
                is_at_best
                and any(self.truth.direction(side) < 0 for side in sides)
                and sum(m == "reduced" for m, _, _ in self.reached) > 1
            )
        sides = self._sides(step)
        is_final = [
            side.op == "argmin" and surely_equal(self.designs, side.args[0], target)
            for side in sides
        ]
        others = [
            side
            for side, final in zip((step.left, step.right), is_final, strict=False)
            if not final
        ]
        return any(is_final) and any(
            has(side, "argmax", "argmin")
            or (side.op == "name" and side != self.targets.get("solution"))
            for side in others
        )
