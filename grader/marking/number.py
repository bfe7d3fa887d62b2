"""The number kind."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import Field

from grader.marking.authoring import Kind, Scene
from grader.marking.digits import written
from grader.marking.numeric import Entries, NumericRule
from grader.marking.numeric_part import NumericPart
from grader.marking.numeric_question import NumericQuestion
from grader.marking.reading.labels import Wanted
from grader.marking.reading.numbers import numbers_among_words, read_number
from grader.marking.records import Judgement, Question


@dataclass(frozen=True, kw_only=True)
class NumberQuestion(NumericQuestion):
    kind = "number"

    percent: bool = False

    @property
    def wanted(self) -> Wanted:
        return replace(super().wanted, unit="%") if self.percent else super().wanted

    @property
    def how(self) -> str:
        if self.wanted.unit == "%":
            return "Type a percentage, such as 12.5 or 12.5%."
        return "Type one number, such as -1.25 or 3/8." + self.unit_advice

    def read_as_wanted(self, text: str, wanted: Wanted) -> float:
        return read_number(text, wanted)

    def other_readings(self, text: str) -> list[Any]:
        return [*super().other_readings(text), *numbers_among_words(text)]

    def echo(self, reading: float) -> str:
        return self.with_unit(written(reading, 10))


@dataclass(frozen=True, kw_only=True)
class NumberRule(NumericRule):
    def diagnose(self, entries: Entries, hits: list[bool]) -> Judgement:
        if self.accepts([-entries[0]]):
            return Judgement(0, "The size is right, but the sign is not.")
        if self.accepts([entries[0] * 100]) or self.accepts([entries[0] / 100]):
            asked = "Is a proportion or a percentage asked for?"
            return Judgement(0, f"This is off by a factor of 100. {asked}")
        return super().diagnose(entries, hits)


class NumberPart(NumericPart):
    rule_type = NumberRule
    dimensions = 0

    kind: Literal["number"]
    percent: bool = Field(False, description="The key is a percentage, so 25 and 25% are equal.")

    def build(self, scene: Scene) -> tuple[Question, NumericRule]:
        rule = self.build_rule(scene)
        return NumberQuestion(**self.asked(scene), percent=self.percent), rule


KIND = Kind(NumberPart, NumberQuestion, NumberRule)
