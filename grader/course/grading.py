"""Marking hand-ins against their frozen keys, and storing them."""

import hashlib
import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sql

from grader.course import tables
from grader.course.copying import Classmates
from grader.course.exam_paper import ExamPaper, mark_exam
from grader.course.exams import Exam
from grader.course.freezing import Tracker, untracked
from grader.course.hand_ins import HandIn, Pending
from grader.course.roster import Roster
from grader.errors import QuizError
from grader.marking.marker import MAX_ANSWER_LENGTH, as_text

#: No student can fill the gradebook, even where attempts are not limited.
MAX_ATTEMPTS = 200
_BATCH = 100


@dataclass(frozen=True)
class Marked:
    """A submission's row and its marks, ready to be stored together."""

    row: dict[str, Any]
    parts: dict[str, dict[str, Any]]


def tidy_answers(answers: Mapping[str, str]) -> dict[str, str]:
    """Blanks are left out. An overlong answer keeps just enough to stay over the limit."""
    kept = {name: as_text(text)[: MAX_ANSWER_LENGTH + 1] for name, text in sorted(answers.items())}
    # Neither JSON nor PostgreSQL can hold a lone surrogate or a NUL.
    return {
        name: text.encode(errors="replace").decode().replace("\0", "")
        for name, text in kept.items()
        if text
    }


def digest_of(paper_id: str, answers: Mapping[str, str]) -> str:
    return hashlib.sha256(json.dumps([paper_id, answers]).encode()).hexdigest()


def _submission_row(
    student: str, paper: ExamPaper, answers: dict[str, str], hand_in: HandIn
) -> dict[str, Any]:
    """A doubt about a part sends it to review. Any other doubt becomes a flag."""
    return {
        "exam": paper.exam,
        "student": student,
        "paper": paper.id,
        "origin": hand_in.origin,
        "source": hand_in.source.encode(errors="replace").decode(),
        "handed_in": hand_in.handed_in,
        "stored": time.time(),
        "answers": answers,
        "digest": digest_of(paper.id, answers),
        "flags": dict(hand_in.doubts),
    }


def _insert(connection: sql.Connection, row: dict[str, Any]) -> int:
    inserted = connection.execute(tables.submissions.insert(), row).inserted_primary_key
    assert inserted is not None
    return inserted[0]


@dataclass(frozen=True)
class Receipt:
    id: int
    #: Counted from 1.
    attempt: int
    handed_in: float | None
    digest: str
    is_repeat: bool

    @property
    def code(self) -> str:
        """The submission's number, and enough of its digest to tell which answers it holds."""
        return f"{self.id}-{self.digest[:8]}"


class NoAttemptLeft(QuizError):
    pass


_EARLIER = (
    sql.select(
        *(tables.submissions.c[name] for name in ("id", "digest", "handed_in", "flags", "origin"))
    )
    .where(
        tables.submissions.c.exam == sql.bindparam("exam"),
        tables.submissions.c.student == sql.bindparam("student"),
    )
    .order_by(tables.submissions.c.id)
)
_DRAFT_DONE = tables.drafts.delete().where(
    tables.drafts.c.exam == sql.bindparam("exam"),
    tables.drafts.c.student == sql.bindparam("student"),
)


def receipts_of(exam: Exam, student: str) -> list[Receipt]:
    """For the work that came through the server."""
    with exam.course.database.reading() as connection:
        rows = connection.execute(_EARLIER, {"exam": exam.id, "student": student})
        live = [row for row in rows if row.origin == "server"]
    return [Receipt(row.id, n, row.handed_in, row.digest, False) for n, row in enumerate(live, 1)]


def hand_in_now(
    exam: Exam,
    student: str,
    paper: ExamPaper,
    answers: Mapping[str, str],
    hand_in: HandIn,
    refusal: QuizError | None = None,
) -> Receipt:
    """Store work from a server or nbgrader, which know who sent it. Returns only after the commit.

    The same work sent again gets its first receipt, even if new work would meet the `refusal`.
    The ledger marks it when its marks are first wanted, so a rush at a deadline waits for none.
    """
    work = _submission_row(student, paper, tidy_answers(answers), hand_in)
    is_live, digest = hand_in.origin == "server", work["digest"]
    with exam.course.database.writing(f"{exam.id} {student}") as connection:
        whose = {"exam": exam.id, "student": student}
        rows = connection.execute(_EARLIER, whose)
        earlier = [row for row in rows if row.origin == hand_in.origin]
        for last in earlier[-1:]:
            if (last.digest, last.flags) == (digest, hand_in.doubts) and (
                is_live or last.handed_in == hand_in.handed_in
            ):
                return Receipt(last.id, len(earlier), last.handed_in, digest, is_repeat=True)
        if refusal:
            raise refusal
        limit = min(exam.spec.attempts_for(student) or MAX_ATTEMPTS, MAX_ATTEMPTS)
        if is_live and len(earlier) >= limit:
            raise NoAttemptLeft(
                f"You have used all {limit} of your attempts. The earlier work stands."
            )
        stored = _insert(connection, work)
        connection.execute(_DRAFT_DONE, whose)
    return Receipt(stored, len(earlier) + 1, hand_in.handed_in, digest, is_repeat=False)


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
                    marks = {"submission": _insert(connection, work.row), "parts": work.parts}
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
        row = _submission_row(student, paper, answers, hand_in)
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
