"""The vector kind. A row and a column are the same answer."""

from dataclasses import dataclass
from itertools import permutations
from typing import Any, Literal

from grader.marking.authoring import Kind, Scene
from grader.marking.digits import written
from grader.marking.entries import EntriesRule, entries_off
from grader.marking.numeric import EXACT, Entries, NumericRule, WrongValue
from grader.marking.numeric_part import NumericPart
from grader.marking.numeric_question import NumericQuestion
from grader.marking.reading.labels import Wanted
from grader.marking.reading.vectors import has_unknown_labels, read_vector
from grader.marking.records import Judgement, Question

_REORDERED_CREDIT = 0.5
#: Every order of so many entries can be tried.
_FEW = 5


@dataclass(frozen=True, kw_only=True)
class VectorQuestion(NumericQuestion):
    kind = "vector"

    @property
    def how(self) -> str:
        return "Type the entries in order, such as [1.5, -2, 0.25]." + self.unit_advice

    def read_as_wanted(self, text: str, wanted: Wanted) -> list[float]:
        return read_vector(text, wanted)

    def other_readings(self, text: str) -> list[Any]:
        entries = self.read(text)
        if len(entries) > _FEW or not has_unknown_labels(text, self.wanted):
            return super().other_readings(text)
        return [*super().other_readings(text), *map(list, permutations(entries))]

    def echo(self, reading: list[float]) -> str:
        return self.with_unit(f"[{', '.join(written(entry, 10) for entry in reading)}]")


@dataclass(frozen=True, kw_only=True)
class VectorRule(EntriesRule):
    def mistake_like(self, shape: tuple[int, ...], entries: Entries) -> WrongValue | None:
        wrong = super().mistake_like(shape, entries)
        if wrong or shape != self.shape or self._is_reordered(entries, self.key):
            return wrong
        alike = [w for w in self.mistakes if w.shape == shape]
        return next((w for w in alike if self._is_reordered(entries, w.entries)), None)

    def _is_reordered(self, entries: Entries, target: Entries) -> bool:
        ranks = sorted(range(len(target)), key=target.__getitem__)
        placed = [entry for _, entry in sorted(zip(ranks, sorted(entries), strict=True))]
        return all(self.hits(placed, target, self.reach_at(target)))

    def diagnose(self, entries: Entries, hits: list[bool]) -> Judgement:
        credit = self.credit_for_entries(entries)
        if self._is_reordered(entries, self.key):
            # Counts are few and small, so there the order is most of the answer.
            credit = max(credit, _REORDERED_CREDIT) if max(self.tolerance) > EXACT else credit
            return Judgement(credit, "These are the right numbers, in another order.")
        off = [str(at + 1) for at, hit in enumerate(hits) if not hit]
        return Judgement(credit, entries_off(off, len(hits)))


class VectorPart(NumericPart):
    rule_type = VectorRule
    dimensions = 1

    kind: Literal["vector"]

    def build(self, scene: Scene) -> tuple[Question, NumericRule]:
        rule = self.build_rule(scene)
        return VectorQuestion(**self.asked(scene)), rule


KIND = Kind(VectorPart, VectorQuestion, VectorRule)
