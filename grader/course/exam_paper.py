"""A whole exam's paper and its key, as they are frozen. The paper holds nothing secret."""

import logging
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from grader.marking.marker import mark
from grader.marking.numeric import NumericRule
from grader.marking.records import Key, Paper, PartResult, Question
from grader.marking.storage import dump_key, dump_paper, load_key, load_paper
from grader.render.paper_text import part_label

if TYPE_CHECKING:
    from grader.bank.variant import Variant


@dataclass(frozen=True)
class Slot:
    """A part is stored as `exercise.part`, and shown by its question's number as `2.part`."""

    number: int
    paper: Paper
    question: Question

    @property
    def name(self) -> str:
        return f"{self.paper.id}.{self.question.id}"

    @property
    def label(self) -> str:
        return f"{self.number}.{self.question.id}"

    @property
    def lettered(self) -> str:
        ids = [question.id for question in self.paper.parts]
        return f"{self.number}{part_label(ids.index(self.question.id))}"


@lru_cache(maxsize=4096)
def _spelt(name: str) -> str:
    """The dot stays, since 2.b is the part named b, and 2b is the second part."""
    return re.sub(r"^q(?:uestion)? ?(?=\d)|[\s()_-]", "", name.casefold())


@dataclass(frozen=True)
class ExamPaper:
    id: str
    exam: str
    #: A student's id, or a version's letter.
    holder: str
    items: tuple[Paper, ...]
    #: Which of the blueprint's places each item fills.
    places: tuple[int, ...]

    def in_listed_order(self) -> "ExamPaper":
        """Unshuffled, as in a notebook that the whole class shares."""
        order = sorted(range(len(self.items)), key=self.places.__getitem__)
        return replace(
            self, items=tuple(self.items[i] for i in order), places=tuple(sorted(self.places))
        )

    @cached_property
    def _spellings(self) -> dict[str, list[Slot]]:
        found: dict[str, list[Slot]] = {}
        for slot in self.slots():
            for spelling in {
                *map(_spelt, (slot.question.id, slot.label, slot.name, slot.lettered))
            }:
                found.setdefault(spelling, []).append(slot)
        return found

    def slot_named(self, text: str) -> Slot | None:
        """By 2b, Q2(b), 2.slope, simple-fit.slope or, if only one part has that id, slope."""
        found = self._spellings.get(_spelt(text), [])
        return found[0] if len(found) == 1 else None

    def slots(self) -> Iterator[Slot]:
        for number, paper in enumerate(self.items, 1):
            yield from (Slot(number, paper, question) for question in paper.parts)

    @property
    def max_score(self) -> float:
        return round(sum(paper.max_score for paper in self.items), 6)

    def dump(self) -> list[dict[str, Any]]:
        return [
            dump_paper(item) | {"place": at}
            for item, at in zip(self.items, self.places, strict=True)
        ]

    @classmethod
    def load(
        cls, paper_id: str, exam: str, holder: str, content: list[dict[str, Any]]
    ) -> "ExamPaper":
        return cls(
            paper_id,
            exam,
            holder,
            tuple(map(load_paper, content)),
            tuple(item["place"] for item in content),
        )


@dataclass(frozen=True)
class ItemKey:
    key: Key
    solution: str
    mistake_titles: dict[str, str]
    #: How the variant was drawn, for a regrade.
    origin: dict[str, Any]

    @classmethod
    def of(cls, variant: "Variant", origin: dict[str, Any]) -> "ItemKey":
        return cls(variant.key, variant.solution, variant.mistake_titles, origin)


@dataclass(frozen=True)
class ExamKey:
    items: dict[str, ItemKey]

    @property
    def answers(self) -> dict[str, str]:
        return {
            f"{e}.{part}": text
            for e, item in self.items.items()
            for part, text in item.key.answers.items()
        }

    def fingerprint(self) -> dict[str, float]:
        """The first entry of each numeric key that is not a whole number,
        which many would share.
        """
        rules = {
            f"{e}.{part}": rule
            for e, item in self.items.items()
            for part, rule in item.key.rules.items()
        }
        firsts = {
            name: rule.key[0] for name, rule in rules.items() if isinstance(rule, NumericRule)
        }
        return {name: value for name, value in firsts.items() if abs(value - round(value)) > 1e-9}

    def dump(self) -> dict[str, Any]:
        return {e: vars(item) | {"key": dump_key(item.key)} for e, item in self.items.items()}

    @classmethod
    def load(cls, content: dict[str, Any], paper: ExamPaper) -> "ExamKey":
        return cls(
            {
                p.id: ItemKey(**content[p.id] | {"key": load_key(content[p.id]["key"], p)})
                for p in paper.items
            }
        )


def own_answers(paper: Paper, answers: Mapping[str, str]) -> dict[str, str]:
    """One exercise's share of an exam's answers, by part."""
    return {question.id: answers.get(f"{paper.id}.{question.id}", "") for question in paper.parts}


def _results(item: Paper, key: Key, answers: dict[str, str]) -> dict[str, PartResult]:
    try:
        return mark(item, key, answers).parts
    except Exception:  # A fault of ours on one answer must not stop a class, or cost a mark.
        logging.getLogger(__name__).exception("Marking %s failed, so it goes to review.", item.id)
        reason = "This could not be marked automatically."
        return {q.id: PartResult(q.id, "review", 0.0, q.points, reason) for q in item.parts}


def mark_exam(
    paper: ExamPaper, key: ExamKey, answers: Mapping[str, str]
) -> dict[str, dict[str, Any]]:
    """Marks as they are stored.

    What cannot be read can no longer be retyped, so a person decides.
    """
    marks = {}
    for item, place in zip(paper.items, paper.places, strict=True):
        own = key.items[item.id]
        for part, result in _results(item, own.key, own_answers(item, answers)).items():
            about = {"place": place, "mistake_title": own.mistake_titles.get(result.mistake or "")}
            verdict = "review" if result.verdict == "unreadable" else result.verdict
            marks[f"{item.id}.{part}"] = vars(result) | about | {"verdict": verdict}
    return marks


def part_result(stored: Mapping[str, Any]) -> PartResult:
    return PartResult(**{field: stored[field] for field in PartResult.__dataclass_fields__})


def scaled(paper: Paper, points: float) -> Paper:
    """The paper with its parts' points in proportion, to two decimals, and adding up exactly."""
    running, shares = 0.0, []
    for question in paper.parts:
        before, running = running, running + question.points * points / paper.max_score
        shares.append(max(round(round(running, 2) - round(before, 2), 2), 0.01))
    parts = tuple(replace(q, points=share) for q, share in zip(paper.parts, shares, strict=True))
    return paper if points == paper.max_score else replace(paper, parts=parts)
