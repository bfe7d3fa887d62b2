"""Noticing answers that fit a classmate's data and not the student's own."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import sqlalchemy as sql

from grader.course import tables
from grader.course.exam_paper import ExamPaper, mark_exam
from grader.course.exams import Exam

#: Three significant digits are at worst this far from a value.
_NEAR = 0.005


class Classmates:
    def __init__(self, exam: Exam) -> None:
        self.exam = exam

    @cached_property
    def _keys(self) -> dict[str, list[tuple[float, str]]]:
        """For each part, every paper's key in order of size."""
        query = sql.select(tables.keys.c.paper, tables.keys.c.fingerprint).join(tables.papers)
        with self.exam.course.database.reading() as connection:
            rows = connection.execute(
                query.where(tables.papers.c.exam == self.exam.id).order_by(tables.keys.c.id)
            )
            latest = {row.paper: row.fingerprint for row in rows}
        keys = defaultdict(list)
        for paper, fingerprint in latest.items():
            for name, value in fingerprint.items():
                keys[name].append((value, paper))
        return {name: sorted(values) for name, values in keys.items()}

    def likeness(
        self, paper: ExamPaper, answers: Mapping[str, str], marks: Mapping[str, Any]
    ) -> str:
        """A note for a person, if one classmate's key explains most of the unexplained answers."""
        # A named mistake explains itself. An answer that follows through may well be copied.
        odd = [
            slot
            for slot in paper.slots()
            if (mark := marks[slot.name])["read_as"]
            and not mark["mistake"]
            and mark["feedback"] != "Correct."
        ]
        odd = [slot for slot in odd if slot.name in self._keys] if len(odd) > 1 else []
        votes = Counter[str]()
        for slot in odd:
            value, keys = (
                float(np.ravel(slot.question.read(answers[slot.name]))[0]),
                self._keys[slot.name],
            )
            low, high = value - _NEAR * abs(value), value + _NEAR * abs(value)
            votes.update(
                other
                for _, other in keys[bisect_left(keys, (low, "")) : bisect_right(keys, (high, "~"))]
            )
        # In a large class, two numbers match somebody's by chance.
        enough = max(2 if len(self.exam.holders) <= 60 else 3, min(len(odd) / 2, 4))
        for other, count in votes.most_common(3):
            if count >= enough and other != paper.id:
                theirs = self.exam.paper_by_id(other)
                there = mark_exam(theirs, self.exam.key(theirs), answers)
                fitting = [
                    s.label for s in odd if there.get(s.name, {}).get("feedback") == "Correct."
                ]
                if len(fitting) >= enough:
                    whose = f"version {theirs.holder}" if self.exam.lettered else theirs.holder
                    return (
                        f"The answers to {', '.join(fitting)} fit the data of {whose}, and not "
                        "the student's own."
                    )
        return ""
