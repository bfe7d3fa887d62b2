"""Building a numeric part for one draw: its key, its tolerance and its mistakes' values."""

from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np
from pydantic import Field, model_validator

from grader.errors import ExpressionError
from grader.expr.values import describe_shape
from grader.marking.authoring import FormulaText, MistakeId, Part, Prompt, Scene, Unfair
from grader.marking.digits import place
from grader.marking.leeway import leeway
from grader.marking.numeric import EXACT, NumericRule, WrongValue
from grader.marking.reading.labels import Statistic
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
    near_misses: tuple[MistakeId, ...] = Field(
        (), description="Mistakes that are named where they can be told from rounding."
    )
    unit: Prompt = Field("", description="The unit of the answer, such as thousand euros or %.")
    names: tuple[Prompt, ...] = Field(
        (), description="What each entry is called in labels, equations and tables of output."
    )
    statistic: Statistic | None = Field(
        None, description="Which number of a pasted line or table of output is asked for."
    )

    @property
    def asks_for(self) -> str:
        return self.step or self.id

    @property
    def all_mistakes(self) -> tuple[str, ...]:
        return (*self.mistakes, *self.near_misses)

    def check_shape(self, value: Any) -> bool:
        return bool(value.ndim == self.dimensions)

    def asked(self, scene: Scene) -> dict[str, Any]:
        return super().asked(scene) | {
            "unit": scene.text(self.unit).strip(),
            "names": tuple(scene.text(name).strip() for name in self.names),
            "statistic": self.statistic,
            "is_count": scene.is_count(self.asks_for),
        }

    def sizes(self, entries: list[float]) -> list[float]:
        """What an error in each entry is small or large beside."""
        least = max(map(abs, entries)) / 10
        return [max(abs(entry), least) for entry in entries]

    def build_rule(self, scene: Scene) -> NumericRule:
        key = self._key(scene)
        entries = key.ravel().tolist()
        rule = self.rule_type(
            shape=key.shape,
            key=tuple(entries),
            tolerance=self._tolerance(scene, entries),
            three_digits=self.tolerance is None,
            digits=scene.digits,
            two_digit_credit=scene.two_digit_credit,
        )
        wrongs = []
        for mistake in self.all_mistakes:
            value = np.asarray(scene.mistaken_value(mistake, self.asks_for))
            wrong = WrongValue(scene.mistake(mistake), value.shape, tuple(value.ravel().tolist()))
            is_finite = np.isfinite(value).all()
            if is_finite and rule.separates(wrong):
                wrongs.append(wrong)
            elif mistake in self.mistakes:
                fault = "is too near the key of" if is_finite else "gives no finite value for"
                scene.set_aside(f"the mistake {mistake} {fault} {self.id}")
        rule = replace(rule, mistakes=tuple(wrongs), follow_through=scene.follow_through(self.id))
        if self.tolerance:
            return rule
        return replace(rule, leeway=leeway(rule, self.sizes(entries), scene.by_hand))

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
        if scene.is_count(self.asks_for):
            return (EXACT,) * len(entries)
        key, errors = np.array(judged(entries))[:, None], 0.0
        for exact, runs in scene.rounded_runs(self.asks_for):
            # A route that starts from other printed numbers may end at a slightly other value.
            centre = np.array(judged(exact.reshape(len(entries), 1)))
            spread = np.array(judged(runs.reshape(len(entries), -1))) - centre
            rms = np.sqrt((spread * spread).sum(axis=1) / spread.shape[1])
            errors = np.maximum(errors, np.abs(centre - key)[:, 0] + RMS_MULTIPLE * rms)
        if not np.isfinite(errors).all():
            raise Unfair(f"rounding can make {self.id} undefined")
        largest = max(map(abs, judged(entries)))
        return tuple(
            max(error, _last_digit(value, largest, scene.digits))
            for value, error in zip(judged(entries), np.ravel(errors).tolist(), strict=True)
        )


def _last_digit(value: float, largest: float, digits: int) -> float:
    """One unit in the last digit, which any other route may cost, but never a whole number."""
    if not value:
        return place(largest, digits) if largest else EXACT
    unit = place(value, digits)
    return min(unit, 0.25) if abs(value - round(value)) < 1e-10 else unit
