"""Building a numeric part for one draw: its key, its tolerance and its mistakes' values."""

from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np
from pydantic import Field, model_validator

from grader.errors import ExpressionError
from grader.expr.values import describe_shape
from grader.marking.authoring import FormulaText, MistakeId, Part, Scene, Unfair
from grader.marking.numeric import NumericRule, WrongValue, place
from grader.yaml_file import Schema

#: A tolerance is this many times the RMS error of honest rounding.
RMS_MULTIPLE = 4.4


class Tolerance(Schema):
    """An answer passes if it is within `absolute + relative * |key|`."""

    absolute: float = Field(0, ge=0)
    relative: float = Field(0, ge=0, lt=1)

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("give absolute, relative or both.")
        return self


class NumericPart(Part):
    rule_type: ClassVar[type[NumericRule]]
    dimensions: ClassVar[int]

    step: str | None = Field(None, description="The step that is asked for; by default the id.")
    answer: FormulaText | None = Field(None, description="The key; by default the step's value.")
    tolerance: Tolerance | None = None
    mistakes: tuple[MistakeId, ...] = ()

    @property
    def asks_for(self) -> str:
        return self.step or self.id

    def check_shape(self, value: Any) -> bool:
        return bool(value.ndim == self.dimensions)

    def build_rule(self, scene: Scene) -> NumericRule:
        key = self._key(scene)
        entries = key.ravel().tolist()
        rule = self.rule_type(
            shape=key.shape,
            key=tuple(entries),
            tolerance=self._tolerance(scene, entries),
            three_digits=self.tolerance is None,
            digits=scene.digits,
        )
        wrongs = []
        for mistake in self.mistakes:
            value = np.asarray(scene.mistaken_value(mistake, self.asks_for))
            wrong = WrongValue(scene.mistake(mistake), value.shape, tuple(value.ravel().tolist()))
            if not np.isfinite(value).all():
                scene.set_aside(f"the mistake {mistake} gives no finite value for {self.id}")
            elif not rule.separates(wrong):
                scene.set_aside(f"the mistake {mistake} is too near the key of {self.id}")
            else:
                wrongs.append(wrong)
        return replace(rule, mistakes=tuple(wrongs), follow_through=scene.follow_through(self.id))

    def _key(self, scene: Scene) -> Any:
        formula = self.answer or self.asks_for
        key, by_steps = np.asarray(scene.value(formula)), np.asarray(scene.value(self.asks_for))
        if key.dtype != float or not self.check_shape(key):
            found = describe_shape(key.shape) if key.dtype == float else "not numeric"
            raise ExpressionError(f"{formula} is {found}, which does not suit this kind.", formula)
        if not np.isfinite(key).all():
            raise Unfair(f"the key of {self.id} is not finite")
        size = np.abs(key).max()
        if self.answer and not (
            key.shape == by_steps.shape and np.abs(key - by_steps).max() <= 1e-7 * size + 1e-10
        ):
            raise ExpressionError(
                f"the step {self.asks_for} disagrees with the key: it gives "
                f"{np.round(by_steps, 8).tolist()}, but {formula} gives {key.round(8).tolist()}.",
                formula,
            )
        # What is left of an exact zero by floating point is not a value to be matched or printed.
        return np.where(np.abs(key) < 1e-12 * size, 0.0, key) if key.ndim else key

    def _tolerance(self, scene: Scene, entries: list[float]) -> tuple[float, ...]:
        judged = self.rule_type.judged
        if self.tolerance:
            absolute, relative = self.tolerance.absolute, self.tolerance.relative
            return tuple(absolute + relative * abs(value) for value in judged(entries))
        key, variance = np.array(judged(entries))[:, None], 0.0
        for runs in scene.rounded_runs(self.asks_for):
            errors = judged(runs.reshape(len(entries), -1)) - key
            variance = np.maximum(variance, (errors * errors).sum(axis=1) / errors.shape[1])
        spreads = np.sqrt(variance).tolist()
        if not np.isfinite(sum(spreads)):
            raise Unfair(f"rounding can make {self.id} undefined")
        return tuple(
            max(RMS_MULTIPLE * spread, _least_tolerance(value, spread, scene.digits))
            for value, spread in zip(judged(entries), spreads, strict=True)
        )


def _least_tolerance(value: float, spread: float, digits: int) -> float:
    """One unit in the last digit, which any other route may cost. A count must be exact."""
    if (
        spread < 1e-10
        and abs(value - round(value)) < 1e-10
        and (round(value) or abs(value) < 1e-13)
    ):
        return 1e-9
    return place(value, digits)
