"""The interval kind. Its tolerances are for the centre and half-width; its reach, for the ends."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from grader.marking.authoring import Kind, Scene
from grader.marking.digits import ANSWER_DIGITS, rounding_error, written
from grader.marking.numeric import Entries, NumericRule
from grader.marking.numeric_part import NumericPart
from grader.marking.numeric_question import NumericQuestion
from grader.marking.reading.intervals import read_interval
from grader.marking.reading.labels import Wanted
from grader.marking.records import Judgement, Question

#: A large centre must not hide a wrong width, so errors count up to this share of the half-width.
_WIDTH_SHARE = 0.1


@dataclass(frozen=True, kw_only=True)
class IntervalQuestion(NumericQuestion):
    kind = "interval"

    @property
    def how(self) -> str:
        return "Type the two ends, such as (1.25, 3.75), or 2.5 +/- 1.25." + self.unit_advice

    def read_as_wanted(self, text: str, wanted: Wanted) -> tuple[float, float]:
        return read_interval(text, wanted)

    def echo(self, reading: tuple[float, float]) -> str:
        return self.with_unit(f"({written(reading[0], 10)}, {written(reading[1], 10)})")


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
        if self.three_digits:
            low, high = (written(reach, 2) for reach in self.reach)
            return (
                f"Centre {written(centre, 5)} and half-width {written(half, 5)}. The lower end "
                f"within {low}, and the upper end within {high}"
            )
        return (
            f"Centre {written(centre, 5)} ± {written(for_centre, 2)} and half-width "
            f"{written(half, 5)} ± {written(for_half, 2)}"
        )

    def entry_errors(self, tolerance: Entries) -> list[float]:
        if not self.three_digits:
            return list(tolerance)  # an author's, for the centre and half-width themselves
        most = max(_WIDTH_SHARE * self.judged(self.key)[1], tolerance[1])
        return [min(math.hypot(*tolerance), most)] * 2

    def rounding_errors(self, target: Entries, digits: int) -> list[float]:
        """The ends may be rounded, or else the centre and the half-width."""
        margins = [
            [c - half, c + half] for c, half in super().roundings(self.judged(target), digits)
        ]
        return [
            max(rounding_error(end, digits), *(abs(ends[at] - end) for ends in margins))
            for at, end in enumerate(target)
        ]

    @cached_property
    def two_digits_count(self) -> bool:
        """Not if two digits leave little of the interval, as they do of (1033, 1055)."""
        is_kept = max(self.rounding_errors(self.key, 2)) <= self.judged(self.key)[1] / 2
        return is_kept and super().two_digits_count

    def hits(self, entries: Entries, target: Entries, reach: Entries) -> list[bool]:
        if self.three_digits:
            return super().hits(entries, target, reach)
        return super().hits(self.judged(entries), self.judged(target), reach)

    def roundings(self, entries: Entries, digits: int = ANSWER_DIGITS) -> list[Entries]:
        margins = super().roundings(self.judged(entries), digits)
        return super().roundings(entries, digits) + [[c - half, c + half] for c, half in margins]

    def diagnose(self, entries: Entries, hits: list[bool]) -> Judgement:
        (centre, half), (key_centre, key_half) = self.judged(entries), self.judged(self.key)
        width = "wide" if half > key_half else "narrow"
        if self.accepts([centre - key_half, centre + key_half]):
            feedback = (
                f"The centre is right, but the half-width is off: the interval is too {width}."
            )
        elif self.accepts([key_centre - half, key_centre + half]):
            feedback = "The half-width is right, but the centre is off."
        else:
            feedback = f"Both the centre and the half-width are off; the interval is too {width}."
        return Judgement(0, feedback)


class IntervalPart(NumericPart):
    rule_type = IntervalRule

    kind: Literal["interval"]

    def check_shape(self, value: Any) -> bool:
        return bool(value.shape == (2,) and not value[0] > value[1])

    def sizes(self, entries: list[float]) -> list[float]:
        return [(entries[1] - entries[0]) / 2] * 2

    def build(self, scene: Scene) -> tuple[Question, NumericRule]:
        rule = self.build_rule(scene)
        return IntervalQuestion(**self.asked(scene)), rule


KIND = Kind(IntervalPart, IntervalQuestion, IntervalRule)
