"""The key to a part, recomputed from a student's own earlier answers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.errors import DesignError, ExpressionError
from grader.expr.reference import author_formula
from grader.expr.rounding import last_place, significant
from grader.expr.steps import Replacement, Steps
from grader.expr.values import Value, wrap
from grader.marking.records import Judgement


@dataclass(frozen=True)
class FollowThrough:
    """The piece of the working that lies between earlier parts and this one."""

    target: str
    #: The step that each earlier part asks for.
    sources: dict[str, str]
    #: The formulas of the steps, once for each route.
    routes: tuple[dict[str, str], ...]
    values: dict[str, Any]

    def carried(self, earlier: Mapping[str, Judgement]) -> dict[str, Judgement]:
        return {
            part: earlier[part]
            for part in self.sources
            if part in earlier and earlier[part].carry is not None
        }

    def keys(self, carried: Mapping[str, Judgement]) -> Iterator[Value]:
        """The target by each route. Run 0 uses the answers as typed.

        A student who wrote down three digits of a wrong value may have gone on with more, so
        each further run moves one such answer by half of its last place.
        """
        loose = [part for part, judged in carried.items() if _three_digits_only(judged)]
        replacements: dict[str, Replacement] = {}
        for part, judged in carried.items():
            value = wrap(judged.carry)
            if part in loose:
                shift = np.arange(len(loose) + 1) == loose.index(part) + 1
                value = value + shift * last_place(value, 3) / 2
            replacements[self.sources[part]] = _constant(value)
        values = {name: wrap(value) for name, value in self.values.items()}
        for route in self.routes:
            steps = Steps({step: author_formula(text) for step, text in route.items()})
            try:
                with np.errstate(all="ignore"):
                    key = steps.recompute(values, replacements).get(self.target)
            except (ExpressionError, DesignError):
                continue
            # A route that uses none of the carried answers recomputes nothing.
            if key is not None and np.isfinite(key).all():
                yield key


def _constant(value: Value) -> Replacement:
    return lambda values, arithmetic: value


def _three_digits_only(judged: Judgement) -> bool:
    if judged.on_key:
        return False
    value = np.asarray(judged.carry)
    rounded = np.abs(significant(value, 3) - value) <= 1e-12 * np.abs(value)
    return bool(rounded.all() and (value % 1).any())
