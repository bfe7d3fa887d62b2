"""Applying a corrected exercise or exam file to stored answers and frozen data."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic_core import from_json, to_json

from grader.course import tables
from grader.course.drawing import current_key, key_row, require_own_secret
from grader.course.exam_paper import ExamKey, mark_exam
from grader.course.exams import Exam
from grader.course.freezing import check_corrections, checked_spec
from grader.course.grades import Grade, grade
from grader.course.ledger import accounts, decision_row, total
from grader.course.roster import Roster
from grader.course.tracking import Tracker, untracked
from grader.errors import QuizError


@dataclass(frozen=True)
class Change:
    student: str
    before: float
    after: float
    #: The parts whose marks differ.
    parts: list[str]
    #: The latest submission, to which a kept score is tied.
    submission: int
    is_kept: bool = False


@dataclass
class Regrade:
    """Everything that a regrade would store. Nothing is stored until `apply`."""

    exam: Exam
    rules_changed: bool
    changes: list[Change] = field(default_factory=list)
    notes: set[str] = field(default_factory=set)
    #: New rows as JSON, which takes a fraction of their memory. The keys are by paper.
    keys: dict[str, bytes] = field(default_factory=dict)
    marks: list[bytes] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.rules_changed or self.keys or self.marks)

    def apply(self, who: str, why: str) -> None:
        exam = self.exam
        decisions = [decision_row(exam, "regrade", who, why)] + [
            decision_row(
                exam, "floor", who, why, student=c.student, submission=c.submission, score=c.before
            )
            for c in self.changes
            if c.is_kept
        ]
        with exam.course.database.writing(exam.id) as connection:
            for row in self.keys.values():
                connection.execute(tables.keys.insert(), from_json(row))
            for row in self.marks:
                connection.execute(tables.marks.insert(), from_json(row))
            connection.execute(tables.decisions.insert(), decisions)
            update = tables.exams.update().where(tables.exams.c.id == exam.id)
            connection.execute(update, {"spec": exam.spec.model_dump(mode="json")})


def plan_regrade(
    old: Exam, path: Path | None, never_lower: bool, track: Tracker = untracked
) -> Regrade:
    require_own_secret(old)
    path = path or old.course.folder / old.file
    spec, file = checked_spec(old.course, path)
    if (spec.id, spec.exercises, spec.shuffle) != (old.id, old.spec.exercises, old.spec.shuffle):
        raise QuizError(
            f"{path} no longer lists the exercises of {old.id}. A regrade cannot change the "
            "papers; to take a part out, use `corrections`."
        )
    check_corrections(old.course, spec, file, old.blueprint)
    exam = replace(old, spec=spec)
    plan = Regrade(exam, rules_changed=spec != old.spec)
    for paper_id in track(list(exam.holders), "Keying"):
        paper = exam.paper_by_id(paper_id)
        frozen = exam.key(paper)
        key, notes = current_key(exam, paper, frozen)
        plan.notes.update(notes)
        if to_json(key.dump()) != to_json(frozen.dump()):
            plan.keys[paper_id] = to_json(key_row(paper_id, key))
    totals = total(old), total(exam)
    for account in accounts(exam, list(Roster.load(exam.course.database).students)):
        submissions = []
        for submission in account.submissions:
            paper = exam.paper_by_id(submission.paper)
            new = plan.keys.get(paper.id)
            key = ExamKey.load(from_json(new)["content"], paper) if new else exam.key(paper)
            marks = mark_exam(paper, key, submission.answers)
            if marks != submission.marks:
                plan.marks.append(to_json({"submission": submission.id, "parts": marks}))
            submissions.append(replace(submission, marks=marks))
        before = grade(old.spec, totals[0], account.student, account.submissions, account.decisions)
        after = grade(spec, totals[1], account.student, submissions, account.decisions)
        if submissions and (change := _change(before, after, submissions[-1].id, never_lower)):
            plan.changes.append(change)
    return plan


def _change(before: Grade, after: Grade, submission: int, never_lower: bool) -> Change | None:
    def marks(found: Grade) -> set[tuple[str, float, str]]:
        return {(name, part["score"], part["verdict"]) for name, part in found.parts.items()}

    old, new = before.score or 0, after.score or 0
    parts = sorted({name for name, _, _ in marks(before) ^ marks(after)})
    if old == new and not parts:
        return None
    is_kept = never_lower and new < old
    return Change(
        before.student,
        old,
        min(old, after.max_score) if is_kept else new,
        parts,
        submission,
        is_kept,
    )
