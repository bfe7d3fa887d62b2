"""The number kind."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from grader.marking.authoring import Kind, Scene
from grader.marking.numeric import Entries, NumericQuestion, NumericRule, written
from grader.marking.numeric_part import NumericPart
from grader.marking.reading.numbers import read_number
from grader.marking.records import Question


@dataclass(frozen=True, kw_only=True)
class NumberQuestion(NumericQuestion):
    kind = "number"

    percent: bool = False

    @property
    def how(self) -> str:
        if self.percent:
            return "Type a percentage, such as 12.5 or 12.5%."
        return "Type one number, such as -1.25 or 3/8."

    def read(self, text: str) -> float:
        return read_number(text, percent=self.percent)

    def echo(self, reading: float) -> str:
        return written(reading, 10) + "%" * self.percent


@dataclass(frozen=True, kw_only=True)
class NumberRule(NumericRule):
    def diagnose(self, entries: Entries, hits: list[bool]) -> str:
        if self.accepts([-entries[0]]):
            return "The size is right, but the sign is not."
        if self.accepts([entries[0] * 100]) or self.accepts([entries[0] / 100]):
            return "This is off by a factor of 100. Is a proportion or a percentage asked for?"
        return "That is not the right value."


class NumberPart(NumericPart):
    rule_type = NumberRule
    dimensions = 0

    kind: Literal["number"]
    percent: bool = Field(False, description="The key is a percentage, so 25 and 25% are equal.")

    def build(self, scene: Scene) -> tuple[Question, NumericRule]:
        rule = self.build_rule(scene)
        return NumberQuestion(**self.asked(scene), percent=self.percent), rule


KIND = Kind(NumberPart, NumberQuestion, NumberRule)
