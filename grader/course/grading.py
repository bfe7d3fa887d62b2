"""Marking hand-ins against their frozen keys, and storing them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sql

from grader.course import tables
from grader.course.copying import Classmates
from grader.course.exam_paper import ExamPaper, mark_exam
from grader.course.exams import Exam
from grader.course.hand_ins import HandIn, Pending
from grader.course.roster import Roster
from grader.course.submitting import insert_submission, submission_row, tidy_answers
from grader.course.tracking import Tracker, untracked
from grader.errors import QuizError

_BATCH = 100


@dataclass(frozen=True)
class Marked:
    """A submission's row and its marks, ready to be stored together."""

    row: dict[str, Any]
    parts: dict[str, dict[str, Any]]


@dataclass
class Outcome:
    stored: int = 0
    unchanged: int = 0
    #: Each source that could not be graded, with the cause.
    failed: list[tuple[str, str]] = field(default_factory=list)


class Grader:
    def __init__(self, exam: Exam, roster: Roster) -> None:
        self.exam, self.roster, self.outcome = exam, roster, Outcome()
        self._classmates = Classmates(exam)
        self._by_holder = {holder: paper for paper, holder in exam.holders.items()}
        self._last_id, self._seen = 0, set[tuple[Any, ...]]()
        self._typed: dict[tuple[str, str], tuple[Any, ...]] = {}
        #: The answers and doubts that were last typed in, by student and paper.
        self._last_typed: dict[tuple[str, str], tuple[dict[str, str], dict[str, str]]] = {}

    def grade(self, pending: Sequence[Pending], track: Tracker = untracked) -> Outcome:
        column = tables.submissions.c
        typed = sql.select(column.student, column.paper, column.answers, column.flags).where(
            column.exam == self.exam.id, column.origin == "spreadsheet"
        )
        with self.exam.course.database.reading() as connection:
            self._catch_up(connection)
            for row in connection.execute(typed.order_by(column.id)):
                self._last_typed[row.student, row.paper] = row.answers, row.flags
        batch: list[Marked] = []
        for name, read in track(pending, "Grading"):
            try:
                batch += self._mark(read())
            except QuizError as error:
                self.outcome.failed.append((name, str(error)))
            if len(batch) == _BATCH:
                self._store(batch)
                batch = []
        self._store(batch)
        return self.outcome

    def _catch_up(self, connection: sql.Connection) -> None:
        """Learn what is stored already, by this run or any other."""
        column = tables.submissions.c
        names = ("id", "student", "digest", "handed_in", "flags", "origin", "source")
        query = sql.select(*(column[name] for name in names)).order_by(column.id)
        for row in connection.execute(
            query.where(column.exam == self.exam.id, column.id > self._last_id)
        ):
            if row.origin == "spreadsheet":
                # Only a file's latest row counts as seen, so that an edit can be undone.
                place = row.student, row.source.rpartition(", row ")[0]
                self._seen.discard(self._typed.get(place, ()))
                self._typed[place] = _identity(row._asdict())
            self._seen.add(_identity(row._asdict()))
            self._last_id = max(self._last_id, row.id)

    def _store(self, batch: list[Marked]) -> None:
        with self.exam.course.database.writing(self.exam.id) as connection:
            self._catch_up(connection)
            for work in batch:
                if _identity(work.row) in self._seen:
                    self.outcome.unchanged += 1
                else:
                    marks = {
                        "submission": insert_submission(connection, work.row),
                        "parts": work.parts,
                    }
                    connection.execute(tables.marks.insert(), marks)
                    self._seen.add(_identity(work.row))
                    self.outcome.stored += 1

    def _mark(self, hand_in: HandIn) -> list[Marked]:
        student, paper, answers = self._placed(hand_in)
        before = self._last_typed.get((student, paper.id))
        is_typed = hand_in.origin == "spreadsheet"
        # Markers may share out the questions, so a part with no column keeps what it had.
        kept = {slot.name for slot in paper.slots()} - answers.keys() if is_typed else set()
        if before:
            answers = answers | {name: text for name, text in before[0].items() if name in kept}
            hand_in.doubts.update({name: why for name, why in before[1].items() if name in kept})
        answers = tidy_answers(answers)
        row = submission_row(student, paper, answers, hand_in)
        if kept and before and answers != before[0]:
            self._seen.discard(_identity(row))
        if _identity(row) in self._seen:
            self.outcome.unchanged += 1
            return []
        if is_typed:
            self._last_typed[student, paper.id] = answers, hand_in.doubts
        work = Marked(row, mark_exam(paper, self.exam.key(paper), answers))
        if likeness := self._classmates.likeness(paper, answers, work.parts):
            work.row["flags"]["copying"] = likeness
        return [work]

    def _placed(self, hand_in: HandIn) -> tuple[str, ExamPaper, dict[str, str]]:
        """Whose work it is, the paper that it is marked against, and its answers."""
        exam, typed = self.exam, hand_in.paper_id.strip().upper()
        if hand_in.exam_id and hand_in.exam_id.casefold() != exam.id.casefold():
            raise QuizError(f"it belongs to the exam {hand_in.exam_id}.")
        paper_id = (
            typed
            if typed in exam.holders or not exam.lettered
            else self._by_holder.get(typed, typed)
        )
        holder = exam.holders.get(paper_id)
        if typed and holder is None:
            raise QuizError(f"its paper id, {typed[:20]}, is not one of {exam.id}.")
        if exam.lettered:
            student = hand_in.student or (
                self.roster.require(hand_in.signed) if hand_in.signed else None
            )
            if student is None or holder is None:
                raise QuizError(
                    "it must give both its version and its student, on the 'Student:' line "
                    "or as the file's name."
                )
            paper = exam.paper_by_id(paper_id)
            return student.id, paper, hand_in.answers(paper)
        owner = (
            hand_in.student.id
            if hand_in.student
            else holder or exam.holders.get(hand_in.fallback_paper_id)
        )
        if owner is None:
            raise QuizError("it has no paper id, and its name is no student's.")
        if (own := exam.paper(owner)) is None:
            raise QuizError(f"{owner} has no paper yet; build the exam again.")
        if holder in (None, owner):
            return owner, own, hand_in.answers(own)
        carried = exam.paper_by_id(paper_id)
        answers = hand_in.answers(carried)
        there = sum(
            part["score"] for part in mark_exam(carried, exam.key(carried), answers).values()
        )
        hand_in.doubts["paper"] = (
            f"It carries the paper of {holder}, on which it would score "
            f"{round(there, 2):g}. It is marked here against the student's own."
        )
        return owner, own, answers


def _identity(row: Mapping[str, Any]) -> tuple[Any, ...]:
    """What makes a submission the same as one that is stored."""
    return (
        row["student"],
        row["digest"],
        row["handed_in"],
        frozenset(row["flags"]) - {"copying", "late"},
    )
