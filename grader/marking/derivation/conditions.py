"""Truth in a proof about an optimum, where an equation may be an identity or a condition."""

import re
from dataclasses import replace

import numpy as np

from grader.expr.tree import Node, apply, name, number
from grader.marking.derivation.claims import Chain, Member, Proof
from grader.marking.derivation.truth import Step, Truth, replaced
from grader.marking.symbolic.evaluation import ZERO, Trial, equal
from grader.marking.symbolic.matrices import CannotJudge, Matrix, Undefined, agreement, is_scalar

DIFFERENTIATES = re.compile(r"\b(?:differentiat\w+|derivatives?|gradient|foc|first order|score)\b")
_UP_TO_A_CONSTANT = re.compile(
    r"\b(?:up to|drop\w*|ignor\w+|omit\w*|discard\w*|apart from|without)\b"
)
_CONSTANT_NAMES = ("const", "C", "c", "K", "c1", "c2", "C1", "C2", "c_1", "c_2", "C_1", "C_2")


def has(tree: Node, *ops: str) -> bool:
    return any(node.op in ops for node in tree.walk())


class Conditions(Truth):
    def __init__(
        self,
        proof: Proof,
        designs: list[Trial],
        objective: Node,
        estimates: set[str],
        alternatives: dict[str, list[Node]],
    ) -> None:
        """`estimates` name the solution. `alternatives` are other things that a name may mean."""
        constants = {
            symbol: name("const")
            for symbol in _CONSTANT_NAMES
            if symbol not in {*proof.text.own_names, *designs[0].symbols.order}
        }
        super().__init__(proof, designs, constants)
        self.variable, self.objective = name(designs[0].variable), objective
        self.estimates, self._alternatives = estimates, alternatives
        gradient = apply("∇", objective)
        #: Words that may stand as the left side of an equation.
        self.nouns = {"gradient": gradient, "derivative": gradient, "hessian": apply("∇", gradient)}

    def varied(self, tree: Node) -> Node:
        """The tree with the estimate read as the variable, as students often write it."""
        return replaced(tree, dict.fromkeys(self.estimates, self.variable))

    def heights(self, tree: Node) -> list[Matrix] | None:
        """A scalar function of the variable at each design's trial points, if it is one."""
        tree = replaced(tree, {"const": number("1")})
        values = [trial.value(tree) for trial in self.designs]
        if not is_scalar(values[0]) or len(values[0]) > 1 or not np.isfinite(values[0]).all():
            return None
        flat = [value.ravel() for value in values]
        return flat if np.ptp(flat[0]) > 1e-9 * np.abs(flat[0]).max() else None

    def direction(self, tree: Node) -> int:
        """1 if it ranks trial points as the objective does, -1 if in reverse, and else 0."""
        own, wanted = self.heights(tree), self.heights(self.objective)
        for sign in (1, -1) if own and wanted else ():
            if all(
                (np.argsort(sign * a) == np.argsort(b)).all()
                for a, b in zip(own or [], wanted or [], strict=True)
            ):
                return sign
        return 0

    def differ_by_constants(self, a: Node, b: Node, *, added: bool, factor: bool) -> bool:
        """Whether a = c b + d, for a positive factor c and a term d as allowed."""
        first, second = self.heights(a), self.heights(b)
        for u, v in zip(first or [], second or [], strict=False):
            slope = (np.ptp(u) / np.ptp(v) if added else u[0] / v[0]) if factor else 1
            gap = u - slope * v
            if not (
                slope > 0
                and (np.ptp(gap) if added else np.abs(gap).max()) <= 1e-7 * np.abs(u).max()
            ):
                return False
        return bool(first and second)

    def check_value(self, tree: Node) -> None:
        tree = replaced(tree, {"const": number("1")})
        try:
            super().check_value(tree)
        except Undefined:
            super().check_value(self.varied(tree))

    def meaning_of(self, chain: Chain, tree: Node) -> Node:
        return self.varied(tree) if chain.members[0].readings[0].op == "at" else tree

    def prepare(self, chain: Chain) -> None:
        head = chain.members[0]
        noun = chain.phrase.words.rpartition(" ")[2]
        if head.relation and noun in self.nouns:
            chain.members.insert(0, Member("", (self.nouns[noun],)))
            return
        if (
            head.relation
            or len(chain.members) < 2
            or not head.readings
            or not chain.members[1].readings
        ):
            return
        symbol = (
            head.readings[0].args[0] if head.readings[0].op == "at" else head.readings[0]
        ).text
        try:
            meaning = self.spelled_out(chain.members[1].readings[0])
            if symbol in self.proof.text.own_names and self._misses_the_objective(chain, meaning):
                self.findings.false.setdefault(
                    chain.line, "this does not have its optimum where it should"
                )
            for other in self._alternatives.get(symbol, ()):
                if self._identical(other, meaning) and not self._identical(name(symbol), meaning):
                    self.meanings[symbol] = other
            is_free = symbol in self.symbols.defined and symbol not in {
                *self.estimates,
                *self.symbols.callables,
            }
            if (
                is_free
                and not is_scalar(self.designs[0].value(meaning))
                and self._at_solution(name(symbol), meaning)
            ):
                self.meanings[symbol] = meaning
        except (CannotJudge, Undefined):
            return

    def _misses_the_objective(self, chain: Chain, meaning: Node) -> bool:
        """Whether a student's own function fails to be the objective in any form."""
        symbol = chain.members[0].readings[0].text
        is_quadratic = (
            self.heights(meaning) is not None and len(meaning.names() & {"y", "X", "x_i"}) > 1
        )
        return (
            symbol in self.proof.text.lexicon.callables
            and is_quadratic
            and has(meaning, "-", "+")
            and not self.direction(meaning)
        )

    def _identical(self, a: Node, b: Node) -> bool:
        try:
            return equal(self.designs, a, b) or (
                has(apply("+", a, b), "∇") and equal(self.designs, a, apply("'", b))
            )
        except Undefined:
            return False

    def _at_solution(self, a: Node, b: Node) -> bool:
        return all(agreement(trial.value(a), trial.value(b))[-1] for trial in self.designs)

    def holds(self, step: Step) -> bool:
        a, b, both = step.left, step.right, apply("+", step.left, step.right)
        n_constants = sum(node.text == "const" for node in both.walk())
        if step.relation == "∝" or (
            step.relation == "=" and n_constants and not has(both, "argmax", "argmin", "∇")
        ):
            loose = step.relation == "∝" or n_constants > 1
            forms = [(True, loose), (False, True)]
            return any(
                self.differ_by_constants(self.varied(a), self.varied(b), added=x, factor=y)
                for x, y in forms
            ) or self._constant(a, b)
        a, b = (replaced(side, {"const": number("1")}) for side in (a, b))
        if step.relation != "=":
            return super().holds(replace(step, left=a, right=b))
        if self._identical(a, b) or self._identical(self.varied(a), self.varied(b)):
            return True
        if _UP_TO_A_CONSTANT.search(step.chain.sentence) and any(
            self.differ_by_constants(a, b, added=x, factor=not x) for x in (True, False)
        ):
            return True
        # A derivative equated to a formula, or a chain that goes on, must hold for every value.
        is_fresh = step.opens and not has(both, "∇")
        is_vector = not is_scalar(self.designs[0].value(a)) or bool(both.names() & self.estimates)
        return (ZERO in (a, b) or (is_fresh and is_vector)) and self._at_solution(a, b)

    def _constant(self, a: Node, b: Node) -> bool:
        """Whether both sides are free of the variable, as in "n log σ = const"."""
        return all(
            is_scalar(self.designs[0].value(replaced(side, {"const": number("1")})))
            and self.heights(side) is None
            for side in (a, b)
        )
