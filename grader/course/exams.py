"""An exam in the gradebook: its rules, and its frozen papers and keys."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import sqlalchemy as sql

from grader.course import tables
from grader.course.course import Course
from grader.course.exam_file import ExamFile, Place, read_exam
from grader.course.exam_paper import ExamKey, ExamPaper
from grader.errors import QuizError, suggestion

_LATEST_KEY = (
    sql.select(tables.keys.c.content)
    .where(tables.keys.c.paper == sql.bindparam("paper"))
    .order_by(tables.keys.c.id.desc())
    .limit(1)
)
_PAPER = sql.select(tables.papers).where(
    tables.papers.c.exam == sql.bindparam("exam"), tables.papers.c.holder == sql.bindparam("holder")
)


@dataclass(frozen=True)
class Exam:
    course: Course
    spec: ExamFile
    file: str
    blueprint: list[Place]
    lettered: bool
    #: Whether a server shows it to students.
    is_open: bool = False
    released: bool = False
    nbgrader_database: str | None = None

    @property
    def id(self) -> str:
        return self.spec.id

    @cached_property
    def holders(self) -> dict[str, str]:
        """Who or which version each paper is for, by the paper's id."""
        query = sql.select(tables.papers.c.id, tables.papers.c.holder).where(
            tables.papers.c.exam == self.id
        )
        with self.course.database.reading() as connection:
            rows = connection.execute(query).all()
        ordered = sorted(rows, key=lambda row: (self.lettered and len(row.holder), row.holder))
        return {row.id: row.holder for row in ordered}

    def paper(self, holder: str) -> ExamPaper | None:
        with self.course.database.reading() as connection:
            row = connection.execute(_PAPER, {"exam": self.id, "holder": holder}).first()
        return ExamPaper.load(*row) if row else None

    def paper_by_id(self, paper_id: str) -> ExamPaper:
        with self.course.database.reading() as connection:
            row = connection.execute(
                sql.select(tables.papers).where(tables.papers.c.id == paper_id)
            ).one()
        return ExamPaper.load(*row)

    def key(self, paper: ExamPaper) -> ExamKey:
        with self.course.database.reading() as connection:
            return ExamKey.load(connection.scalar(_LATEST_KEY, {"paper": paper.id}), paper)

    @property
    def has_submissions(self) -> bool:
        query = sql.select(tables.submissions.c.id).where(tables.submissions.c.exam == self.id)
        with self.course.database.reading() as connection:
            return connection.execute(query.limit(1)).first() is not None

    def update(self, **columns: Any) -> None:
        with self.course.database.writing() as connection:
            connection.execute(tables.exams.update().where(tables.exams.c.id == self.id), columns)


def _exam(course: Course, row: Any) -> Exam:
    places = [Place(**place) for place in row.blueprint]
    spec = ExamFile.model_validate(row.spec)
    return Exam(
        course,
        spec,
        row.file,
        places,
        row.lettered,
        row.is_open,
        row.released,
        row.nbgrader_database,
    )


def all_exams(course: Course) -> list[Exam]:
    with course.database.reading() as connection:
        return [
            _exam(course, row)
            for row in connection.execute(sql.select(tables.exams).order_by("id"))
        ]


_BY_ID = sql.select(tables.exams).where(tables.exams.c.id == sql.bindparam("exam"))


def exam_in(connection: sql.Connection, course: Course, exam_id: str) -> Exam | None:
    row = connection.execute(_BY_ID, {"exam": exam_id}).first()
    return _exam(course, row) if row else None


def find_exam(course: Course, exam_id: str) -> Exam | None:
    with course.database.reading() as connection:
        return exam_in(connection, course, exam_id)


def load_exam(course: Course, name: str) -> Exam:
    """By its id, or by the path of its file."""
    if name.endswith((".yaml", ".yml")):
        name = read_exam(Path(name), course.settings.timezone)[0].id
    if exam := find_exam(course, name):
        return exam
    hint = (
        suggestion(name, [exam.id for exam in all_exams(course)])
        or " Build it with `quiz exam build`."
    )
    raise QuizError(f"The gradebook has no exam {name!r}.{hint}")
