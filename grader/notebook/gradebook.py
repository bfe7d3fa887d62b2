"""Keeping nbgrader's gradebook and ours in step.

Marks are ours and are pushed there. Scores typed in the formgrader are pulled here as overrides.
"""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from grader.course import ledger
from grader.course.exams import Exam
from grader.course.grades import Grade
from grader.course.roster import Roster, Student
from grader.notebook.building import GRADE_ID


def nbgrader_id(student: Student) -> str:
    """nbgrader's exchange knows a student by their login name."""
    return student.details.get("login", student.id)


@cache
def _opened(url: str) -> Any:
    """Opening a gradebook costs more than marking a paper, so each is opened once."""
    from nbgrader.api import Gradebook

    return Gradebook(url)


@contextmanager
def connected(exam: Exam) -> Iterator[Any]:
    """nbgrader's gradebook, or None with a warning if it is out of reach, as in an archived
    course.
    """
    url = exam.nbgrader_database or ""
    try:
        is_there = not url.startswith("sqlite:///") or Path(url.removeprefix("sqlite:///")).exists()
        gradebook = _opened(url) if is_there else None
    except ImportError:
        gradebook = None
    if gradebook is None:
        warnings.showwarning(
            "nbgrader's gradebook cannot be opened, so it is not kept in step.",
            UserWarning,
            exam.id,
            0,
            line="",
        )
        yield None
        return
    try:
        yield gradebook
    finally:
        gradebook.db.remove()


def _cells(gradebook: Any, exam: Exam, *conditions: Any) -> Any:
    """Rows of student, question number, grade and submitted notebook."""
    from nbgrader import api

    query = (
        gradebook.db.query(
            api.SubmittedAssignment.student_id, api.BaseCell.name, api.Grade, api.SubmittedNotebook
        )
        .select_from(api.Grade)
        .join(api.BaseCell, api.BaseCell.id == api.Grade.cell_id)
        .join(api.SubmittedNotebook, api.SubmittedNotebook.id == api.Grade.notebook_id)
        .join(
            api.SubmittedAssignment,
            api.SubmittedAssignment.id == api.SubmittedNotebook.assignment_id,
        )
        .join(api.Assignment, api.Assignment.id == api.SubmittedAssignment.assignment_id)
        .filter(api.Assignment.name == exam.id, api.BaseCell.name.startswith(GRADE_ID), *conditions)
        .options(*_only_stored_columns())
    )
    return [(student, int(name.removeprefix(GRADE_ID)), *rest) for student, name, *rest in query]


def _only_stored_columns() -> list[Any]:
    """nbgrader's models compute totals in subqueries whenever they are loaded."""
    from nbgrader import api
    from sqlalchemy.orm import load_only

    grade: Any = api.Grade
    columns = grade.auto_score, grade.manual_score, grade.extra_credit, grade.needs_manual_grade
    notebook: Any = api.SubmittedNotebook
    return [load_only(*columns), load_only(notebook.late_submission_penalty)]


def questions(grade: Grade) -> dict[int, dict[str, dict[str, Any]]]:
    """The parts of each question, by its number in the notebook."""
    found = defaultdict[int, dict[str, dict[str, Any]]](dict)
    for name, part in grade.parts.items():
        found[part["place"] + 1][name] = part
    return found


def score_of(parts: dict[str, dict[str, Any]]) -> float:
    return round(sum(part["score"] for part in parts.values()), 4)


def leave_to_a_person(about: dict[str, str], tests: list[str]) -> None:
    """Take the score from these cells of the submission that nbgrader is grading."""
    if not tests:
        return
    gradebook = _opened(about["db_url"])
    try:
        for test in tests:
            cell = gradebook.find_grade(
                test, about["notebook"], about["assignment"], about["student"]
            )
            cell.auto_score, cell.needs_manual_grade = None, cell.manual_score is None
        gradebook.db.commit()
    finally:
        gradebook.db.remove()


def pull(exam: Exam, only: Student | None = None) -> None:
    with connected(exam) as gradebook:
        if gradebook is None:
            return
        from nbgrader import api

        typed = [api.Grade.manual_score.isnot(None) | (api.Grade.extra_credit != 0)]
        typed += [api.SubmittedAssignment.student_id == nbgrader_id(only)] if only else []
        rows = _cells(gradebook, exam, *typed)
        roster = Roster.load(exam.course.database) if rows else Roster([])
        for name, number, cell, _ in rows:
            student = roster.find(name)
            parts = questions(next(ledger.grades(exam, [student.id])))[number] if student else {}
            score = (cell.auto_score or 0 if cell.manual_score is None else cell.manual_score) + (
                cell.extra_credit or 0
            )
            is_open = any(part["verdict"] == "review" for part in parts.values())
            if student and parts and (is_open or abs(score - score_of(parts)) > 1e-3):
                ledger.override_exercise(
                    exam,
                    student.id,
                    min(parts).partition(".")[0],
                    score,
                    "the formgrader",
                    "Marked by hand in nbgrader.",
                )


def push(exam: Exam, graded: list[tuple[str, Grade]] | None = None) -> None:
    """`graded` pairs nbgrader's ids with grades; by default it is the whole class."""
    with connected(exam) as gradebook:
        if gradebook is None:
            return
        from nbgrader import api

        if graded is None:
            students = Roster.load(exam.course.database).students
            graded = [
                (nbgrader_id(students[g.student]), g)
                for g in ledger.grades(exam)
                if g.score is not None
            ]
        for name, grade in graded:
            rows = _cells(gradebook, exam, api.SubmittedAssignment.student_id == name)
            if not rows:  # The work came by another way than nbgrader's.
                gradebook.update_or_create_student(name)
                gradebook.update_or_create_submission(exam.id, name)
                rows = _cells(gradebook, exam, api.SubmittedAssignment.student_id == name)
            own = questions(grade)
            for _, number, cell, notebook in rows:
                cell.auto_score = score_of(own[number]) - (cell.extra_credit or 0)
                if cell.manual_score is not None:
                    cell.manual_score = cell.auto_score
                cell.needs_manual_grade = not own[number].keys().isdisjoint(grade.pending)
                # Lateness, and a score set for the whole exam, have only this place in nbgrader.
                notebook.late_submission_penalty = (
                    round(score_of(grade.parts) - (grade.score or 0), 4) or None
                )
        gradebook.db.commit()
