"""Proofs about an optimum: milestones, recognised by value and by written form, along routes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from grader.expr.tree import Node, apply, name
from grader.marking.derivation.claims import Chain, Proof
from grader.marking.derivation.conditions import DIFFERENTIATES, Conditions, has
from grader.marking.derivation.directions import Directions
from grader.marking.derivation.truth import Findings, Step
from grader.marking.symbolic.designs import trials
from grader.marking.symbolic.evaluation import ZERO, equal
from grader.marking.symbolic.matrices import CannotJudge, Undefined, is_scalar
from grader.marking.symbolic.part import Declarations, evaluating
from grader.marking.symbolic.symbols import symbols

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

_NEEDS: dict[str, str] = {
    "expansion": "the objective multiplied out",
    "split": "the objective split about the estimate",
    "square": "the completed square",
    "check": "the reason why the cross term vanishes",
    "gradient": "the derivative, written out",
    "stationary": "the equation that sets the derivative to zero",
    "solution": "the solution",
    "written": "the formula of the function that is maximised",
    "reduced": "the step that removes the constants",
    "conclusion": "the conclusion",
}
_ABOUT_CONSTANTS = re.compile(
    r"\b(?:constants?|depend\w*|independent|free of|involv\w+|drop\w*|ignor\w+|decreasing"
    r"|irrelevant|fixed|only|negative|minus)\b"
)


@dataclass(frozen=True)
class Optimum:
    #: The function whose minimum is at stake, its variable, and where that minimum lies.
    minimise: str
    over: str
    at: str
    #: Each milestone with the expression that it is about.
    milestones: tuple[tuple[Milestone, str], ...]
    routes: tuple[tuple[Milestone, ...], ...]
    progress: tuple[Milestone, ...]
    #: Other meanings that students give to a declared name.
    may_mean: tuple[tuple[str, tuple[str, ...]], ...] = ()

    def check(self, declarations: Declarations, proof: Proof) -> Findings:
        return _Checker(self, declarations, proof).run()


def _terms(tree: Node) -> list[Node]:
    if tree.op in ("+", "-"):
        return [term for arg in tree.args for term in _terms(arg)]
    return _terms(tree.args[0]) if tree.op == "∑" else [tree]


class _Checker:
    def __init__(self, problem: Optimum, declarations: Declarations, proof: Proof) -> None:
        self.problem, self.proof = problem, proof
        declared = symbols(declarations)
        self.solution = declared.read(problem.at)
        with evaluating(problem.at):
            self.designs = trials(declared, problem.over, self.solution)
        self.targets = {milestone: declared.read(text) for milestone, text in problem.milestones}
        estimates = {s for s in declared.defined if self._equal(name(s), self.solution)}
        alternatives = {s: list(map(declared.read, texts)) for s, texts in problem.may_mean}
        self.truth = Conditions(
            proof, self.designs, declared.read(problem.minimise), estimates, alternatives
        )
        self.variable = self.truth.variable
        self._of_the_objective = {*declared.drawn, *self.truth.objective.names(), "x_i"}
        if "written" in self.targets:
            likelihood = self.targets["written"]
            self.truth.nouns |= {
                "likelihood": likelihood,
                "loglikelihood": apply("log", likelihood),
            }
        #: Milestones in the order reached, each with its line and whether it was asserted.
        self.reached: list[tuple[str, int, bool]] = []
        self._after_derivative: set[Node] = set()
        self._words_so_far, self._only_about_the_objective = "", True

    def _equal(self, a: Node, b: Node) -> bool:
        try:
            return equal(self.designs, a, b)
        except (CannotJudge, Undefined):
            return False

    def _has_reached(self, *milestones: str) -> bool:
        return any(milestone in milestones for milestone, _, _ in self.reached)

    def run(self) -> Findings:
        findings = self.truth.run()
        directions = Directions(self.truth, self.targets.get("written"))
        for sentence, chains in zip(self.proof.text.sentences, self.proof.sentences, strict=True):
            self._words_so_far = " ".join([*self._words_so_far.split()[-25:], sentence.words])
            for chain in chains:
                steps = [step for step in findings.steps if step.chain is chain]
                for step in steps or self._mentioned(chain):
                    self._visit(step)
            if (
                "reduced" in self.targets
                and self._has_reached("written")
                and _ABOUT_CONSTANTS.search(sentence.words)
            ):
                self.reached.append(("reduced", sentence.line, False))
            said = directions.read(sentence, chains)
            if said.fault:
                findings.false.setdefault(sentence.line, said.fault)
            elif said.concludes and "conclusion" in self.targets:
                self.reached += [("reduced", sentence.line, False)] * said.in_words
                self.reached.append(("conclusion", sentence.line, not said.announced))
            elif said.minimised and self._has_reached("square") and self._has_reached("candidate"):
                self.reached.append(("solution", sentence.line, False))
        self._follow_routes(findings)
        return findings

    def _mentioned(self, chain: Chain) -> Iterator[Step]:
        """ "The gradient is ..." states a value with no equals sign."""
        if chain.is_mention and chain.follows and chain.members[0].readings:
            tree = self.truth.spelled_out(chain.members[0].readings[0])
            yield Step(chain.line, tree, "", tree, chain, opens=True, implied=True)

    def _visit(self, step: Step) -> None:
        self._only_about_the_objective &= (
            step.left.names() | step.right.names()
        ) <= self._of_the_objective
        tests: dict[str, Callable[[Step, Node], bool]] = {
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
                and not self._has_reached("written")
            )
            is_given |= milestone == "stationary" and has(apply("-", step.left, step.right), "∇")
            asserted = not (step.chain.announced or step.implied or is_definition or is_given)
            if (
                asserted
                or milestone not in ("solution", "conclusion")
                or self._has_reached("stationary", "square")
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
            if not self._equal(name(s), self.truth.objective)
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
            if self._equal(side, target)
            or self._equal(side, apply("-", target, apply("at", target, self.solution)))
        ]

    def _is_split(self, step: Step, target: Node) -> bool:
        return any(len(terms) > 2 for terms in self._about_the_estimate(step, target))

    def _is_square(self, step: Step, target: Node) -> bool:
        excess = apply("-", target, apply("at", target, self.solution))
        return any(
            self._equal(term, excess)
            and term != excess
            and all(
                other is term
                or other == ZERO
                or (self.truth.heights(other) is None and not self._equal(other, ZERO))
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
            or not (self._has_reached("candidate") or has(gap, "inv"))
            or self._is_solution(step, self.solution)
        ):
            return False
        is_normal = self._has_one_root(self.truth.varied(gap)) and self._equal(
            step.left, step.right
        )
        return is_normal or (
            step.right == ZERO
            and self._equal(step.left, ZERO)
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
        is_led_to = self._has_reached("expansion") or DIFFERENTIATES.search(self._words_so_far)
        if not is_led_to or self._has_reached("solution"):
            return False
        explicit += [apply("-", *pair) for pair in (sides, sides[::-1]) if len(sides) == 2]
        return any(
            self._equal(form, gradient) for side in explicit for form in (side, apply("'", side))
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
            return self._has_reached("square") and self._has_reached("candidate")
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
                and (value == target or self._has_reached("candidate"))
            )
            is_explicit = has(value, "inv") and not value.names() & {
                self.variable.text,
                *self.truth.estimates,
            }
            if is_unknown and (is_named or is_explicit) and self._equal(value, self.solution):
                return True
        # b = (X'X)⁻¹X'y, as the definition of a name of the student's own.
        return (
            step.left == step.right
            and step.relation == "="
            and step.chain.members[0].readings[0].text in self.proof.text.own_names
            and self._equal(step.left, self.solution)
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
        is_final = [side.op == "argmin" and self._equal(side.args[0], target) for side in sides]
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

    def _follow_routes(self, findings: Findings) -> None:
        positions = [0] * len(self.problem.routes)
        by_line: dict[int, list[tuple[str, bool]]] = {}
        for milestone, line, asserted in self.reached:
            by_line.setdefault(line, []).append((milestone, asserted))
        for line, events in by_line.items():
            for milestone, asserted in events:
                wanted, is_earned = [], False
                for index, route in enumerate(self.problem.routes):
                    done = route[: positions[index]]
                    if route[len(done) : len(done) + 1] == (milestone,):
                        positions[index] += 1
                    if milestone in route[: positions[index]]:
                        is_earned = True
                    elif milestone in route:
                        wanted.append((len(done), -index, route[len(done)]))
                is_free = milestone in ("check", "split", "square", "reduced")
                if wanted and asserted and not (is_earned or is_free):
                    findings.unshown.setdefault(line, f"first give {_NEEDS[max(wanted)[2]]}")
        findings.finished = any(
            at == len(route) for at, route in zip(positions, self.problem.routes, strict=True)
        )
        findings.progress = self._has_reached(*self.problem.progress)
