"""Grades as CSV files: a plain one, and those that Canvas, Moodle and Blackboard import."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

import sqlalchemy as sql

from grader.course import tables
from grader.course.exams import Exam
from grader.course.grades import Grade
from grader.course.ledger import grades, total
from grader.course.roster import Roster, Student
from grader.errors import QuizError
from grader.tables import heading

Cell = str | float | None


def csv_text(rows: Iterable[Sequence[Cell]]) -> str:
    """A spreadsheet would run text that starts like a formula, so it gets a leading apostrophe."""

    def cell(value: Cell) -> str:
        if isinstance(value, str):
            return "'" + value if re.match(r"[=+@\t\r]|-(?![\d.]+$)", value) else value
        return "" if value is None else f"{round(value, 2):.10g}"

    file = io.StringIO()
    csv.writer(file).writerows([cell(value) for value in row] for row in rows)
    return file.getvalue()


@dataclass
class Export:
    exam: Exam
    #: The LMS's own heading for the assignment, if the instructor names it.
    column: str | None = None
    #: Whether work that awaits review is written with its score so far.
    provisional: bool = False
    warnings: list[str] = field(default_factory=list)

    def text(self, form: str) -> str:
        students = Roster.load(self.exam.course.database).students
        found = [(students[grade.student], grade) for grade in map(_slim, grades(self.exam))]
        for status, outcome in [
            (
                "review",
                "given the score so far" if self.provisional else "left blank until `quiz review`",
            ),
            ("missing", "left blank, which is not zero"),
        ]:
            if ids := [student.id for student, grade in found if grade.status == status]:
                what = "awaiting review" if status == "review" else "with no work"
                self.warnings.append(
                    f"{len(ids)} {what}, {outcome}: {', '.join(ids[:8])}{', …' * (len(ids) > 8)}"
                )
        writers: dict[str, Callable[[list[tuple[Student, Grade]]], list[list[Cell]]]] = {
            "csv": self._plain,
            "canvas": self._canvas,
            "moodle": self._moodle,
            "blackboard": self._blackboard,
        }
        return csv_text(writers[form](found))

    def _score(self, grade: Grade) -> float | None:
        return grade.score if self.provisional or not grade.pending else None

    def _plain(self, found: list[tuple[Student, Grade]]) -> list[list[Cell]]:
        exercises = list(
            dict.fromkeys(e for place in self.exam.blueprint for e in place.candidates)
        )
        rows: list[list[Cell]] = [
            [
                "student",
                "name",
                "score",
                "max_score",
                "status",
                "provisional",
                "late_penalty",
                "flags",
                *exercises,
            ]
        ]
        for student, grade in found:
            by_exercise: dict[str, float] = {}
            for name, part in grade.parts.items():
                exercise = name.partition(".")[0]
                by_exercise[exercise] = by_exercise.get(exercise, 0) + part["score"]
            about: list[Cell] = [
                grade.status,
                grade.score if grade.pending else None,
                grade.penalty or None,
                " ".join(grade.flags),
            ]
            rows.append(
                [
                    student.id,
                    student.name,
                    self._score(grade),
                    grade.max_score,
                    *about,
                    *map(by_exercise.get, exercises),
                ]
            )
        return rows

    def _known_column(self, suffix: str) -> str | None:
        """The heading under which an imported gradebook already has this assignment."""
        with self.exam.course.database.reading() as connection:
            known = [
                text
                for text in connection.scalars(sql.select(tables.lms_columns))
                if re.search(suffix, text)
            ]
        wanted = (
            {heading(self.column)}
            if self.column
            else {heading(self.exam.spec.title), heading(self.exam.id)}
        )
        matches = [text for text in known if heading(re.sub(suffix, "", text)) in wanted]
        return matches[0] if len(matches) == 1 else self.column

    def _canvas(self, found: list[tuple[Student, Grade]]) -> list[list[Cell]]:
        # Canvas ignores a column that is named like one of its own totals.
        title = re.sub(
            r"(?i)\b(final|current) (score|grade|points)", r"\1-\2", self.exam.spec.title
        )
        column = self._known_column(r" \(\d+\)$") or title
        rows: list[list[Cell]] = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column]
        ]
        rows.append(["    Points Possible", "", "", "", "", total(self.exam)])
        for student, grade in found:
            about = student.details.get
            # ID is Canvas's own number: any other id there could match another student.
            sis_id = (
                about("sis_id", "")
                if about("canvas_id")
                else about("number", "" if "@" in student.id or about("login") else student.id)
            )
            login = (
                about("sis_login")
                or about("login")
                or ("" if sis_id or about("canvas_id") else student.id)
            )
            rows.append(
                [
                    student.name,
                    about("canvas_id", ""),
                    sis_id,
                    login,
                    about("section", ""),
                    self._score(grade),
                ]
            )
        return rows

    def _moodle(self, found: list[tuple[Student, Grade]]) -> list[list[Cell]]:
        """One blank identifier or non-numeric grade aborts Moodle's import, so none is written."""
        scored = [(student, grade) for student, grade in found if self._score(grade) is not None]
        kinds = {"email": "Email address", "login": "Username"}
        kind = next(
            (k for k in kinds if all(k in student.details for student, _ in scored)), "number"
        )
        rows: list[list[Cell]] = [
            [kinds.get(kind, "ID number"), self.column or self.exam.spec.title]
        ]
        for student, grade in scored:
            if kind not in student.details and student.id in student.details.values():
                raise QuizError(
                    f"Moodle needs one kind of identifier for everyone, and {student.id} "
                    "has no e-mail address or ID number. Import Moodle's list of "
                    "participants first."
                )
            rows.append([student.details.get(kind, student.id), self._score(grade)])
        return rows

    def _blackboard(self, found: list[tuple[Student, Grade]]) -> list[list[Cell]]:
        column = self._known_column(r"(?: \[.*\])? ?\|\d+$")
        if not column or "|" not in column:
            column = f"{column or self.exam.spec.title} [Total Pts: {total(self.exam):g} Score]"
            self.warnings.append(
                "Blackboard will make this a new text column, worth no points. To fill a "
                "graded one, create it "
                "there, import a fresh download with `quiz roster import`, and export "
                "again with --column NAME."
            )
        rows: list[list[Cell]] = [["Last Name", "First Name", "Username", "Student ID", column]]
        for student, grade in found:
            about = student.details.get
            rows.append(
                [
                    about("last_name", student.name),
                    about("first_name", ""),
                    about("login", student.id),
                    about("number", ""),
                    self._score(grade),
                ]
            )
        return rows


def _slim(grade: Grade) -> Grade:
    """Without answers and feedback, which a whole class's would fill the memory."""
    return replace(
        grade,
        submission=None,
        rivals=[],
        parts={k: {"score": v["score"]} for k, v in grade.parts.items()},
    )
