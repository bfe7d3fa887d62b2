"""The vector kind. A row and a column are the same answer."""

import re
from dataclasses import dataclass
from typing import Literal

from grader.marking.authoring import Kind, Scene
from grader.marking.numeric import Entries, NumericQuestion, NumericRule, written
from grader.marking.numeric_part import NumericPart
from grader.marking.reading.arrays import flatten, plain_grid, read_grid
from grader.marking.reading.cleaning import clean
from grader.marking.records import Question


def entries_off(places: list[str], total: int) -> str:
    if len(places) == total:
        return "None of the entries is right."
    if len(places) == 1:
        return f"Entry {places[0]} is off; the others are right."
    more = f" and {len(places) - 8} more" if len(places) > 8 else ""
    return f"Entries {', '.join(places[:8])}{more} are off; the others are right."


@dataclass(frozen=True, kw_only=True)
class VectorQuestion(NumericQuestion):
    kind = "vector"

    @property
    def how(self) -> str:
        return "Type the entries in order, such as [1.5, -2, 0.25]."

    def read(self, text: str) -> list[float]:
        if grid := plain_grid(text):
            return flatten(grid)
        text = clean(text)
        if size := re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]|by)\s*(\d{1,9})\s*", text):  # of a matrix
            return [float(size[1]), float(size[2])]
        return flatten(read_grid(text, flat=True))

    def echo(self, reading: list[float]) -> str:
        return f"[{', '.join(written(entry, 10) for entry in reading)}]"


@dataclass(frozen=True, kw_only=True)
class VectorRule(NumericRule):
    def diagnose(self, entries: Entries, hits: list[bool]) -> str:
        if self.accepts(entries[::-1]):
            return "The entries are right, but in reverse order."
        return entries_off([str(i + 1) for i, hit in enumerate(hits) if not hit], len(hits))


class VectorPart(NumericPart):
    rule_type = VectorRule
    dimensions = 1

    kind: Literal["vector"]

    def build(self, scene: Scene) -> tuple[Question, NumericRule]:
        rule = self.build_rule(scene)
        return VectorQuestion(**self.asked(scene)), rule


KIND = Kind(VectorPart, VectorQuestion, VectorRule)
