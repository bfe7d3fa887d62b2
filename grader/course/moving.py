"""A course's own SQLite file, once the course has moved to a database server."""

import sqlalchemy as sql

from grader.course import tables
from grader.course.database import GradebookUnavailable, is_empty
from grader.errors import QuizError

GRADEBOOK = "gradebook.sqlite"

#: The columns by which the same record is known in two copies of a gradebook.
_RECORDS = {
    tables.students: ("id",),
    tables.exams: ("id",),
    tables.submissions: ("exam", "student", "digest"),
    tables.decisions: ("exam", "kind", "who", "time"),
}


def moved_to(connection: sql.Connection) -> str | None:
    return connection.exec_driver_sql("SELECT moved_to FROM course").scalar()


def mark_as_moved(connection: sql.Connection, name: str) -> None:
    connection.execute(tables.course.update().values(moved_to=name))


def refuse_if_moved(connection: sql.Connection) -> None:
    if name := moved_to(connection):
        raise GradebookUnavailable(
            f"This course has moved to {name}, so its {GRADEBOOK} is out of date. Put that URL in "
            "QUIZ_DATABASE_URL, or after `database:` in course.yaml. To move back, rename "
            f"{GRADEBOOK}, and run `quiz init .` and `quiz database copy-from URL`."
        )


def leave(old: sql.Connection, new: sql.Connection, name: str) -> None:
    """Take the file out of use, unless the server lacks something that is in it."""
    if moved_to(old) and not is_empty(new):
        return
    if kinds := _left_behind(old, new):
        raise QuizError(
            f"{name} lacks {' and '.join(kinds)} that are in this course's {GRADEBOOK}. Check "
            "the URL. To move the course, run `quiz database copy-to URL` on an empty "
            "database before you set the URL, or fill it with `quiz database copy-from FILE`. "
            f"If the database is right as it is, rename {GRADEBOOK}."
        )
    mark_as_moved(old, name)


def _left_behind(old: sql.Connection, new: sql.Connection) -> list[str]:
    """The kinds of record of which the old gradebook has some that the new one lacks."""
    kinds = []
    for table, columns in _RECORDS.items():
        query = sql.select(*(table.c[name] for name in columns))
        if set(old.execute(query)) - set(new.execute(query)):
            kinds.append(table.name)
    return kinds
