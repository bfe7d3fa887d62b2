"""One attempt at drawing an exercise: its values, exact, rounded and mistaken."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import RandomState

from grader.bank.exercise import Exercise
from grader.bank.notation import typed_in_notation
from grader.bank.random_data import Drawing, stream
from grader.bank.template import template
from grader.errors import ExpressionError, suggestion
from grader.expr.evaluate import CONSTANTS, Values
from grader.expr.reference import author_formula
from grader.expr.rounding import Arithmetic, Disturbed
from grader.expr.values import Value, unwrap, wrap
from grader.marking.authoring import Unfair
from grader.marking.follow_through import FollowThrough
from grader.marking.reading.scalars import PLAIN_NUMBER
from grader.marking.records import Mistake


class Draw:
    """The Scene in which an exercise's parts are built. Raises Unfair if a `require` fails."""

    def __init__(
        self, exercise: Exercise, seed: int, attempt: int, kept: Values | None = None
    ) -> None:
        """`kept` are values that stand in place of drawing them."""
        kept = kept or {}
        self.exercise, self.digits = exercise, exercise.digits
        self.by_hand = exercise.spec.mode == "hand"
        self.two_digit_credit = exercise.two_digit_credit
        self._seed, self._attempt = seed, attempt
        #: Which of the pool's pairs each pooled part took, in order.
        self.pairs_shown: list[int] = []
        self._mistaken: dict[str, Values] = {}
        self.values = dict(CONSTANTS)
        if settings := exercise.spec.settings:
            # The setting stays through redraws, so that an awkward one is not drawn less often.
            chosen = stream(seed, exercise.id, "the setting").randint(len(settings), dtype=np.int64)
            for name, text in settings[chosen].items():
                self.values[name] = wrap(float(text)) if PLAIN_NUMBER.fullmatch(text) else text
        self.values |= kept
        for name, formula in exercise.draws.items():
            if name not in kept:
                turn = 0 if name in exercise.spec.keep else attempt
                drawing = Drawing(exercise.path.parent, seed, exercise.id, name, turn)
                self.values[name] = formula(self.values, drawing)
        conditions = exercise.spec.require
        later = [c for c in conditions if author_formula(c).names & exercise.steps.formulas.keys()]
        self._require([condition for condition in conditions if condition not in later])
        self.drawn = self.values
        self.values = exercise.steps.recompute(self.drawn, exercise.steps.formulas)
        self._require(later)
        self.plots = {name: plot.build(self) for name, plot in exercise.spec.plots.items()}
        self.values |= {name: f"![{plot.alt}]({name})" for name, plot in self.plots.items()}

    def _require(self, conditions: list[str]) -> None:
        for condition in conditions:
            if not self.holds(condition):
                raise Unfair(f"the requirement {condition} fails")

    def set_aside(self, reason: str) -> None:
        raise Unfair(reason)

    def value(self, formula: str) -> Any:
        return unwrap(author_formula(formula)(self.values))

    def holds(self, condition: str) -> bool:
        value = self.value(condition)
        if not isinstance(value, float) or value not in (0, 1):
            problem = f"{condition} should be true or false; for a vector use all() or any()."
            raise ExpressionError(problem, condition)
        return value == 1

    def text(self, text: str) -> str:
        filled = template(text, self.exercise.notation)
        return filled.fill(self.values, self.digits, in_full=text in self.exercise.prompts)

    def symbols(self, name: str | None) -> dict[str, str]:
        sets = self.exercise.symbol_sets
        if name is not None and name not in sets:
            raise ExpressionError(
                f"bank.yaml has no symbols {name!r}.{suggestion(name, sets)}", name
            )
        declared = dict(sets[name]) if name else {}
        if "n_coef" in declared:
            declared["p"] = "n_slopes" if self.exercise.notation.p == "slopes" else "n_coef"
        return declared

    def in_notation(self, formula: str) -> str:
        return typed_in_notation(formula, self.exercise.notation)

    def stream(self, purpose: str) -> RandomState:
        return stream(self._seed, self.exercise.id, purpose, self._attempt)

    def worked(self, arithmetic: Arithmetic) -> list[Values]:
        """Every step as a student would write it down, once for each route."""
        steps = self.exercise.steps
        main = steps.recompute(self.drawn, steps.formulas, arithmetic)
        return [main, *(steps.recompute(main, route, arithmetic) for route in self.exercise.routes)]

    @cached_property
    def _disturbed(self) -> list[Values]:
        return self.worked(Disturbed(self.digits, self.by_hand))

    @cached_property
    def _exact(self) -> list[Values]:
        steps = self.exercise.steps
        return [self.values, *(steps.recompute(self.values, r) for r in self.exercise.routes)]

    def rounded_runs(self, step: str) -> list[tuple[Value, Value]]:
        routes = zip(self._exact, self._disturbed, strict=True)
        # A route that leaves the step alone has the very value of the main one.
        return list({id(runs[step]): (exact[step], runs[step]) for exact, runs in routes}.values())

    def is_count(self, step: str) -> bool:
        inputs = self.exercise.whole_number_inputs.get(step)
        return inputs is not None and all(
            not (value % 1).any()
            for value in (self.values[name] for name in inputs)
            if isinstance(value, np.ndarray)
        )

    def mistake(self, mistake: str) -> Mistake:
        entry = self.exercise.mistakes[mistake]
        return Mistake(
            mistake, entry.title or mistake, self.text(entry.feedback).strip(), entry.credit
        )

    def mistaken_value(self, mistake: str, step: str) -> Any:
        if mistake not in self._mistaken:
            wrong, steps = self.exercise.mistaken_steps[mistake]
            self._mistaken[mistake] = steps.recompute(self.values, wrong)
        return unwrap(self._mistaken[mistake][step])

    def follow_through(self, part: str) -> FollowThrough | None:
        if part not in self.exercise.follow_through_plans:
            return None
        sources, routes, names = self.exercise.follow_through_plans[part]
        values = {}
        for name in sorted(names):
            value = self.values[name]
            if isinstance(value, np.ndarray):
                values[name] = value[..., 0].tolist()
            elif not any(name in route for route in routes):
                formula = next(
                    t for r in routes for t in r.values() if name in author_formula(t).names
                )
                problem = f"this step follows from an earlier part, so it cannot use {name}, which "
                raise ExpressionError(
                    problem + "is not numeric. Add a step for its numbers.", formula
                )
        target = self.exercise.numeric_parts[part].asks_for
        return FollowThrough(target, sources, tuple(routes), values)

    @cached_property
    def _statements(self) -> Iterator[tuple[int, bool]]:
        random, size = self.stream("the statements"), len(self.exercise.spec.statements)
        return zip(random.permutation(size), random.random_sample(size) < 0.5, strict=True)

    def next_statement(self) -> tuple[str, bool, str]:
        index, use_twin = next(self._statements)
        self.pairs_shown.append(int(index))
        twins = self.exercise.spec.statements[index]
        statement = self.text(twins.twin if use_twin else twins.claim).strip()
        return statement, self.holds(twins.holds) != bool(use_twin), self.text(twins.why)
