"""What the student's side of the number, vector, matrix and interval kinds shares."""

from abc import abstractmethod
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.errors import UnreadableAnswer
from grader.marking.digits import is_cut_short
from grader.marking.reading.labels import Statistic, Wanted
from grader.marking.records import Question


@dataclass(frozen=True, kw_only=True)
class NumericQuestion(Question):
    working_lines = 3

    unit: str = ""
    names: tuple[str, ...] = ()
    statistic: Statistic | None = None
    #: Whether the answer is a whole number by its nature. None where a paper does not record it.
    is_count: bool | None = None

    @property
    def wanted(self) -> Wanted:
        return Wanted(self.unit, self.names, self.statistic, self.id)

    @property
    def needs_digits(self) -> bool:
        return not self.is_count

    @property
    def on_paper(self) -> str:
        return f"in {self.unit}" if self.unit else ""

    @abstractmethod
    def read_as_wanted(self, text: str, wanted: Wanted) -> Any: ...

    def read(self, text: str) -> Any:
        return self.read_as_wanted(text, self.wanted)

    def other_readings(self, text: str) -> list[Any]:
        with suppress(UnreadableAnswer):
            return [self.read_as_wanted(text, replace(self.wanted, at_face_value=True))]
        return []

    @property
    def unit_advice(self) -> str:
        return f" Give it in {self.unit}." if self.unit else ""

    def with_unit(self, text: str) -> str:
        unit = self.wanted.unit
        return text + unit if unit in ("", "%") else f"{text} {unit}"

    def caution(self, reading: Any, text: str) -> str:
        entries = [] if self.is_count else np.ravel(reading).tolist()
        short = [e for e in entries if (e % 1 or self.is_count is False) and is_cut_short(e, text)]
        if not short:
            return ""
        return (
            f"{short[0]:g} has fewer than three significant digits. Unless it is exact, give more."
        )
