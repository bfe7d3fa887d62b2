"""One student's sitting of an exam on the server: what they may see and do at a given moment."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import sqlalchemy as sql

from grader.course import ledger, tables
from grader.course.exam_paper import ExamPaper
from grader.course.exams import Exam
from grader.course.graded_sheet import Reading, reading_of
from grader.course.grades import Grade, grade
from grader.course.hand_ins import HandIn
from grader.course.submitting import DISCARD_DRAFT, Receipt, hand_in_now, receipts_of, tidy_answers
from grader.errors import QuizError


class NotNow(QuizError):
    """The exam's rules do not allow this, or not at this time."""


@dataclass(frozen=True)
class Sitting:
    exam: Exam
    student: str
    #: The server's clock, when the whole request had arrived.
    now: float

    @property
    def has_opened(self) -> bool:
        opens = self.exam.spec.opens
        return opens is None or opens.timestamp() <= self.now

    @property
    def refusal(self) -> NotNow | None:
        """Why the paper cannot be worked on now, if it cannot."""
        spec = self.exam.spec
        if spec.opens and not self.has_opened:
            return NotNow(f"{spec.title} opens on {spec.local(spec.opens)}.")
        if self.exam.released:
            return NotNow(f"The marks of {spec.title} are released, so it takes no more work.")
        if (closes := spec.closes_for(self.student)) is not None and self.now > closes:
            return NotNow(f"{spec.title} closed on {spec.local(closes)}.")
        return None

    @property
    def due(self) -> str:
        due = self.exam.spec.due_for(self.student)
        return self.exam.spec.local(due) if due else ""

    @property
    def penalty(self) -> float:
        return self.exam.spec.penalty(self.student, self.now)

    @property
    def attempts(self) -> int | None:
        return self.exam.spec.attempts_for(self.student)

    @cached_property
    def _paper(self) -> ExamPaper:
        if paper := self.exam.paper(self.student):
            return paper
        raise NotNow("You have no paper for this exam yet. Ask your instructor to open it again.")

    @property
    def paper(self) -> ExamPaper:
        if self.refusal:
            raise self.refusal
        return self._paper

    @cached_property
    def receipts(self) -> list[Receipt]:
        return receipts_of(self.exam, self.student)

    def _draft(self, connection: sql.Connection) -> dict[str, str] | None:
        query = sql.select(tables.drafts.c.answers)
        return connection.scalar(query.filter_by(exam=self.exam.id, student=self.student))

    @cached_property
    def handed_in(self) -> dict[str, str]:
        if not self.receipts:
            return {}
        column = tables.submissions.c
        with self.exam.course.database.reading() as connection:
            query = sql.select(column.answers).where(column.id == self.receipts[-1].id)
            return connection.execute(query).scalar_one()

    def answers(self) -> dict[str, str]:
        """The draft or, if nothing was typed since, what was last handed in."""
        with self.exam.course.database.reading() as connection:
            draft = self._draft(connection)
        return self.handed_in if draft is None else draft

    def save_draft(self, changes: Mapping[str, str]) -> None:
        """Other parts stay as they are, so a second window does not undo the first."""
        row, start = {"exam": self.exam.id, "student": self.student}, self.handed_in
        changes = self._by_name(changes)
        with self.exam.course.database.writing(f"{self.exam.id} {self.student}") as connection:
            draft = self._draft(connection)
            answers = tidy_answers((start if draft is None else draft) | changes)
            connection.execute(DISCARD_DRAFT, row)
            connection.execute(tables.drafts.insert(), row | {"answers": answers})

    def _by_name(self, by_label: Mapping[str, str]) -> dict[str, str]:
        names = {slot.label: slot.name for slot in self._paper.slots()}
        for label in by_label.keys() - names.keys():
            raise QuizError(f"Your paper has no part {label[:40]!r}.")
        return {names[label]: text for label, text in by_label.items()}

    def hand_in(self, paper_id: str, by_label: Mapping[str, str], source: str) -> Receipt:
        if not self.has_opened and self.refusal:
            raise self.refusal
        if paper_id.strip().upper() != self._paper.id:
            raise NotNow("These answers are for another paper than yours. Fetch your own.")
        answers = self._by_name(by_label)
        if not tidy_answers(answers):
            raise QuizError("Every answer is blank, so nothing was handed in.")
        about = HandIn(source, lambda _: answers, handed_in=self.now, origin="server")
        return hand_in_now(self.exam, self.student, self._paper, answers, about, self.refusal)

    def readings(self, by_label: Mapping[str, str]) -> list[Reading]:
        return [
            reading_of(slot.label, slot.question, by_label.get(slot.label, ""))
            for slot in self._paper.slots()
        ]

    def last_readings(self) -> list[Reading]:
        return self.readings({s.label: self.handed_in.get(s.name, "") for s in self._paper.slots()})

    def marks(self) -> Grade | None:
        """The grade once it is released. Before that, instant marks for the latest attempt."""
        exam = self.exam
        if exam.released:
            return next(ledger.grades(exam, [self.student]))
        if not (exam.spec.instant_marks and self.receipts):
            return None
        [account] = ledger.accounts(exam, [self.student])
        latest = [work for work in account.submissions if work.id == self.receipts[-1].id]
        found = grade(exam.spec, ledger.total(exam), self.student, latest, [])
        # The feedback on a part for review may quote its rubric.
        waiting = {"feedback": "A person will mark this."}
        parts = {k: v | waiting if v["verdict"] == "review" else v for k, v in found.parts.items()}
        return replace(found, parts=parts)
