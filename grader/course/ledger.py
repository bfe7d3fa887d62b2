"""An exam's stored submissions and decisions: reading them, and adding a decision."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sql

from grader.course import tables
from grader.course.exam_paper import mark_exam
from grader.course.exams import Exam
from grader.course.grades import Decision, DecisionKind, Grade, Submission, grade
from grader.course.roster import Roster
from grader.errors import QuizError, suggestion

_CHUNK = 200


@dataclass(frozen=True)
class Account:
    """All that is stored about one student's exam."""

    student: str
    submissions: list[Submission]
    decisions: list[Decision]


def _mark_new(exam: Exam, students: list[str]) -> None:
    """Mark the work that was stored without marks. If two readers race, the first one's stand."""
    s, m = tables.submissions.c, tables.marks.c
    unmarked = sql.select(s.id, s.paper, s.answers).where(
        s.exam == exam.id, s.student.in_(students), ~sql.exists().where(m.submission == s.id)
    )
    with exam.course.database.reading() as connection:
        rows = connection.execute(unmarked).all()
    marks = {}
    for row in rows:
        paper = exam.paper_by_id(row.paper)
        marks[row.id] = mark_exam(paper, exam.key(paper), row.answers)
    if marks:
        with exam.course.database.writing(exam.id) as connection:
            for still in marks.keys() & set(connection.scalars(unmarked.with_only_columns(s.id))):
                connection.execute(
                    tables.marks.insert(), {"submission": still, "parts": marks[still]}
                )


def accounts(exam: Exam, students: list[str]) -> Iterator[Account]:
    """Read a few students at a time, so that memory does not grow with the class."""
    s, d, m = tables.submissions.c, tables.decisions.c, tables.marks.c
    latest = (
        sql.select(m.parts)
        .where(m.submission == s.id)
        .order_by(m.id.desc())
        .limit(1)
        .scalar_subquery()
    )
    work = sql.select(
        s.id, s.student, s.paper, s.origin, s.source, s.handed_in, s.answers, s.flags, latest
    )
    rulings = sql.select(
        d.id, d.kind, d.student, d.submission, d.part, d.score, d.who, d.time, d.why
    )
    for start in range(0, len(students), _CHUNK):
        chunk = students[start : start + _CHUNK]
        submissions, decisions = defaultdict(list), defaultdict(list)
        _mark_new(exam, chunk)
        with exam.course.database.reading() as connection:
            for row in connection.execute(
                work.where(s.exam == exam.id, s.student.in_(chunk)).order_by(s.id)
            ):
                if row[-1] is not None:  # Or it came in just now, and is for the next reader.
                    submissions[row.student].append(Submission(*row))
            for ruling in connection.execute(
                rulings.where(d.exam == exam.id, d.student.in_(chunk)).order_by(d.id)
            ):
                decisions[ruling.student].append(Decision(*ruling))
        yield from (Account(student, submissions[student], decisions[student]) for student in chunk)


def total(exam: Exam) -> float:
    """The exam's points, less those of dropped parts."""
    dropped = {name for name, correction in exam.spec.corrections.items() if correction.drop}
    paper = exam.paper_by_id(next(iter(exam.holders))) if dropped and exam.holders else None
    lost = (
        sum(slot.question.points for slot in paper.slots() if slot.name in dropped) if paper else 0
    )
    return round(sum(place.points for place in exam.blueprint) - lost, 4)


def grades(exam: Exam, students: list[str] | None = None) -> Iterator[Grade]:
    points = total(exam)
    for account in accounts(exam, students or list(Roster.load(exam.course.database).students)):
        yield grade(exam.spec, points, account.student, account.submissions, account.decisions)


def decision_row(
    exam: Exam, kind: DecisionKind, who: str, why: str, **about: Any
) -> dict[str, Any]:
    if not why.strip():
        raise QuizError("Give a reason; it is kept with the decision.")
    blank = dict.fromkeys(("student", "submission", "part", "score"))
    return (
        blank
        | about
        | {"exam": exam.id, "kind": kind, "who": who, "time": time.time(), "why": why.strip()}
    )


def _add(exam: Exam, row: dict[str, Any]) -> None:
    with exam.course.database.writing() as connection:
        connection.execute(tables.decisions.insert(), row)


def checked_score(score: float, most: float) -> float:
    if not 0 <= score <= most:
        raise QuizError(f"The score must be from 0 to {most:g}.")
    return score


def override(exam: Exam, student: str, part: str | None, score: float, who: str, why: str) -> None:
    """Set the score of a part, named as exercise.part or as on the paper, or else of the exam."""
    [account], [current] = accounts(exam, [student]), grades(exam, [student])
    most, submission = current.max_score, account.submissions[-1] if account.submissions else None
    if part is not None:
        if (submission := current.submission) is None:
            raise QuizError(f"{student} has handed nothing in, so only the whole score can be set.")
        paper = exam.paper_by_id(submission.paper)
        slots = [slot for slot in paper.slots() if slot.name in current.parts]
        meant = [slot for slot in slots if part in (slot.name, slot.label, slot.question.id)]
        meant = meant or [slot for slot in slots if slot == paper.slot_named(part)]
        if len(meant) != 1:
            names = [slot.name for slot in meant or slots]
            raise QuizError(
                f"{part!r} is not one part of this "
                f"paper.{suggestion(part, names) or f' Try {names[0]}.'}"
            )
        part, most = meant[0].name, meant[0].question.points
    checked_score(score, most)
    about = {
        "student": student,
        "submission": submission and submission.id,
        "part": part,
        "score": score,
    }
    _add(exam, decision_row(exam, "override", who, why, **about))


def override_exercise(
    exam: Exam, student: str, exercise: str, score: float, who: str, why: str
) -> None:
    """Set the score of a whole exercise, which may be more than its points."""
    [current] = grades(exam, [student])
    submission = current.submission and current.submission.id
    _add(
        exam,
        decision_row(
            exam,
            "override",
            who,
            why,
            student=student,
            submission=submission,
            part=exercise,
            score=score,
        ),
    )


def deduct(exam: Exam, student: str, submission: int, points: float, who: str, why: str) -> None:
    """Take points off one submission, in place of any that were taken before."""
    [account] = accounts(exam, [student])
    earlier = [
        d.score for d in account.decisions if d.kind == "deduction" and d.submission == submission
    ]
    if [0, *earlier][-1] != points:
        _add(
            exam,
            decision_row(
                exam, "deduction", who, why, student=student, submission=submission, score=points
            ),
        )


def choose(exam: Exam, student: str, submission: int, who: str, why: str) -> None:
    """Say which submission counts. It holds until another one arrives."""
    [account] = accounts(exam, [student])
    ids = [own.id for own in account.submissions]
    if submission not in ids:
        raise QuizError(f"The submissions of {student} are: {', '.join(map(str, ids)) or 'none'}.")
    _add(
        exam,
        decision_row(
            exam, "choose", who, why, student=student, submission=submission, score=ids[-1]
        ),
    )


def accept(exam: Exam, student: str, flag: str, who: str, why: str) -> None:
    """Record that a flag was looked at, and that the mark stands."""
    [current] = grades(exam, [student])
    if current.submission is None or flag not in current.flags:
        raise QuizError(f"The work of {student} has no open flag {flag!r}.")
    _add(
        exam,
        decision_row(
            exam, "accept", who, why, student=student, submission=current.submission.id, part=flag
        ),
    )


def history(exam: Exam, student: str) -> list[str]:
    """A line for each submission and each decision that bears on a student, regrades included."""
    [account], d = accounts(exam, [student]), tables.decisions.c
    lines = []
    for work in account.submissions:
        when = exam.spec.local(work.handed_in) if work.handed_in else "time not known"
        score = sum(part["score"] for part in work.marks.values())
        lines.append(f"Submission {work.id}: {work.source}; {when}; marked {round(score, 2):g}")
    query = sql.select(tables.decisions).where(
        d.exam == exam.id, (d.student == student) | d.student.is_(None)
    )
    with exam.course.database.reading() as connection:
        for row in connection.execute(query.order_by(d.id)):
            what = {
                "override": f"set {row.part or 'the score'} to {row.score or 0:g}",
                "choose": f"chose submission {row.submission}",
                "accept": f"let the mark stand, despite the flag '{row.part}'",
                "floor": f"kept the score at {row.score or 0:g}",
                "deduction": f"took off {row.score or 0:g}",
                "regrade": "regraded the exam",
            }[row.kind]
            lines.append(f"{exam.spec.local(row.time)}: {row.who} {what}: {row.why}")
    return lines
