"""A working as a graph of named steps, and its one operation: replace a step and recompute."""

from collections.abc import Callable, Iterable, Mapping

from grader.expr.evaluate import Formula, Values
from grader.expr.rounding import EXACT, Arithmetic
from grader.expr.values import Value

Replacement = Callable[[Values, Arithmetic], Value]


class Steps:
    """Formulas in order, each of which may use the data and the steps before it."""

    def __init__(self, formulas: Mapping[str, Formula]) -> None:
        self.formulas = dict(formulas)

    def recompute(
        self,
        values: Values,
        replacements: Mapping[str, Replacement],
        arithmetic: Arithmetic = EXACT,
    ) -> dict[str, Value]:
        """The values after some steps are replaced and all that depend on them are redone.

        A wrong formula gives a named mistake, a student's answer gives follow-through, and
        rounding arithmetic gives the error of honest work. A replacement that names its own step
        sees the value that the step would otherwise have had.
        """
        result, changed = dict(values), set[str]()
        for step, formula in self.formulas.items():
            replacement = replacements.get(step)
            if not changed.isdisjoint(formula.names) and (
                replacement is None or step in getattr(replacement, "names", ())
            ):
                result[step] = formula(result, arithmetic)
                changed.add(step)
            if replacement is not None:
                result[step] = replacement(result, arithmetic)
                changed.add(step)
        return result

    def upstream(self, targets: Iterable[str]) -> set[str]:
        """The targets and every name that they depend on."""
        needed = set(targets)
        for step in reversed(self.formulas):
            if step in needed:
                needed |= self.formulas[step].names
        return needed

    def downstream(self, sources: Iterable[str]) -> set[str]:
        """The sources and every step that depends on them."""
        reached = set(sources)
        for step, formula in self.formulas.items():
            if not reached.isdisjoint(formula.names):
                reached.add(step)
        return reached
