"""Storing one submission, and the receipt for work that is handed in live."""

import hashlib
import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql

from grader.course import tables
from grader.course.exam_paper import ExamPaper
from grader.course.exams import Exam
from grader.course.hand_ins import HandIn
from grader.errors import QuizError
from grader.marking.marker import MAX_ANSWER_LENGTH, as_text

#: No student can fill the gradebook, even where attempts are not limited.
MAX_ATTEMPTS = 200


def tidy_answers(answers: Mapping[str, str]) -> dict[str, str]:
    """Blanks are left out. An overlong answer keeps just enough to stay over the limit."""
    kept = {name: as_text(text)[: MAX_ANSWER_LENGTH + 1] for name, text in sorted(answers.items())}
    return {name: text for name, text in kept.items() if text}


def digest_of(paper_id: str, answers: Mapping[str, str]) -> str:
    return hashlib.sha256(json.dumps([paper_id, answers]).encode()).hexdigest()


def submission_row(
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


def insert_submission(connection: sql.Connection, row: dict[str, Any]) -> int:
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
DISCARD_DRAFT = tables.drafts.delete().where(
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
    work = submission_row(student, paper, tidy_answers(answers), hand_in)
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
        stored = insert_submission(connection, work)
        connection.execute(DISCARD_DRAFT, whose)
    return Receipt(stored, len(earlier) + 1, hand_in.handed_in, digest, is_repeat=False)
