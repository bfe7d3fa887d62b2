"""The interval kind, judged by centre and half-width."""

from dataclasses import dataclass
from typing import Any, Literal

from grader.marking.authoring import Kind, Scene
from grader.marking.numeric import Entries, NumericQuestion, NumericRule, is_rounding, written
from grader.marking.numeric_part import NumericPart
from grader.marking.reading.intervals import read_interval
from grader.marking.records import Question


@dataclass(frozen=True, kw_only=True)
class IntervalQuestion(NumericQuestion):
    kind = "interval"

    @property
    def how(self) -> str:
        return "Type the two ends, such as (1.25, 3.75), or 2.5 +/- 1.25."

    def read(self, text: str) -> tuple[float, float]:
        return read_interval(text)

    def echo(self, reading: tuple[float, float]) -> str:
        return f"({written(reading[0], 10)}, {written(reading[1], 10)})"


@dataclass(frozen=True, kw_only=True)
class IntervalRule(NumericRule):
    @staticmethod
    def judged(entries: Any) -> Any:
        low, high = entries
        return (low + high) / 2, (high - low) / 2

    def write(self, shape: tuple[int, ...], entries: Entries, digits: int) -> str:
        low, high = sorted(entries)
        return f"({written(low, digits)}, {written(high, digits)})"

    def accepted(self) -> str:
        (centre, half), (for_centre, for_half) = self.judged(self.key), self.tolerance
        return (
            f"Centre {written(centre, 5)} ± {written(for_centre, 2)} and half-width "
            f"{written(half, 5)} ± {written(for_half, 2)}"
        )

    def hits(self, entries: Entries, target: Entries, tolerance: Entries) -> list[bool]:
        if self.three_digits and all(map(is_rounding, entries, target)):
            return [True, True]
        return super().hits(entries, target, tolerance)

    def roundings(self, entries: Entries) -> list[Entries]:
        margins = super().roundings(self.judged(entries))
        return super().roundings(entries) + [[c - half, c + half] for c, half in margins]

    def diagnose(self, entries: Entries, hits: list[bool]) -> str:
        width = "wide" if self.judged(entries)[1] > self.judged(self.key)[1] else "narrow"
        if hits[0]:
            return f"The centre is right, but the half-width is off: the interval is too {width}."
        if hits[1]:
            return "The half-width is right, but the centre is off."
        return f"Both the centre and the half-width are off; the interval is too {width}."


class IntervalPart(NumericPart):
    rule_type = IntervalRule

    kind: Literal["interval"]

    def check_shape(self, value: Any) -> bool:
        return bool(value.shape == (2,) and not value[0] > value[1])

    def build(self, scene: Scene) -> tuple[Question, NumericRule]:
        rule = self.build_rule(scene)
        return IntervalQuestion(**self.asked(scene)), rule


KIND = Kind(IntervalPart, IntervalQuestion, IntervalRule)
