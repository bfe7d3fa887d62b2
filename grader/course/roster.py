"""The students in the gradebook, and finding one by any of the names that systems give them."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import sqlalchemy as sql

from grader.course import tables
from grader.course.database import Database
from grader.course.roster_file import RosterFile, whole_id
from grader.errors import QuizError, suggestion
from grader.tables import heading

_IDENTIFIERS = ("number", "login", "email")


@dataclass(frozen=True)
class Student:
    id: str
    details: dict[str, str]

    @property
    def name(self) -> str:
        return self.details.get("name", "")


def _name_key(name: str) -> str:
    """The same for "Doe, Al" and "Al Doe"."""
    return " ".join(sorted(map(heading, name.replace(",", " ").split())))


class Roster:
    def __init__(self, students: Iterable[Student]) -> None:
        self.students = {student.id: student for student in students}
        self._index: dict[tuple[str, str], set[str]] = defaultdict(set)
        for student in self.students.values():
            for text in filter(None, [student.id, *map(student.details.get, _IDENTIFIERS)]):
                self._index["id", text.casefold()].add(student.id)
                self._index["loose", text.casefold().lstrip("0").partition("@")[0]].add(student.id)
            self._index["canvas", student.details.get("canvas_id", "")].add(student.id)
            self._index["name", _name_key(student.name)].add(student.id)

    @classmethod
    def load(cls, database: Database) -> "Roster":
        with database.reading() as connection:
            rows = connection.execute(sql.select(tables.students))
            return cls(sorted((Student(*row) for row in rows), key=lambda student: student.id))

    @classmethod
    def one(cls, database: Database, name: str) -> Student | None:
        """A student by id, or else by login or e-mail, without loading the class if possible."""
        column = tables.students.c
        with database.reading() as connection:
            rows = connection.execute(
                sql.select(tables.students).where(
                    (column.id == name) | (column.details["login"].as_string() == name)
                )
            ).all()
        return cls(Student(*row) for row in rows).exactly(name) or cls.load(database).find(name)

    def names_of(self, student: Student) -> list[str]:
        """The ids, logins and addresses that mean this student and no other."""
        names = [student.id, *filter(None, map(student.details.get, _IDENTIFIERS))]
        return [
            name
            for name in [*names, *(name.partition("@")[0] for name in names)]
            if self.find(name) == student
        ]

    def _only(self, kind: str, text: str) -> Student | None:
        found = self._index.get((kind, text), ()) if text else ()
        return self.students[next(iter(found))] if len(found) == 1 else None

    def exactly(self, text: str) -> Student | None:
        text = unicodedata.normalize("NFC", text)  # macOS takes accents apart in file names.
        return self.students.get(text) or self._only("id", text.strip().casefold())

    def find(self, text: str) -> Student | None:
        """By id, login, e-mail or full name, even if a spreadsheet dropped leading zeros."""
        loose = self._only("loose", whole_id(text.strip()).casefold().lstrip("0"))
        return self.exactly(text) or loose or self._only("name", _name_key(text))

    def by_canvas_id(self, number: str) -> Student | None:
        return self._only("canvas", number)

    def require(self, text: str) -> Student:
        if student := self.find(text):
            return student
        raise QuizError(
            f"No one student on the roster is {text!r}.{suggestion(text, self.students)}"
        )


def import_roster(database: Database, file: RosterFile) -> tuple[int, int, int]:
    """Adds and updates, and removes nobody. Returns how many were added, changed and absent."""
    known, seen = Roster.load(database), dict[str, str]()
    added, changed = [], []
    for given_id, details in file.students.items():
        student = _same_person(known, given_id, details)
        if student is None:
            added.append({"id": given_id, "details": details})
        elif seen.setdefault(student.id, given_id) != given_id:
            raise QuizError(
                f"Both {seen[student.id]} and {given_id} match the student {student.id}."
            )
        elif student.details | details != student.details:
            changed.append({"student": student.id, "details": student.details | details})
    with database.writing() as connection:
        if added:
            connection.execute(tables.students.insert(), added)
        if changed:
            where = tables.students.c.id == sql.bindparam("student")
            connection.execute(tables.students.update().where(where), changed)
        for text in {*file.assignments} - {*connection.scalars(sql.select(tables.lms_columns))}:
            connection.execute(tables.lms_columns.insert(), {"heading": text})
    return len(added), len(changed), len(known.students) - len(seen)


def _same_person(known: Roster, given_id: str, details: dict[str, str]) -> Student | None:
    """Another system may key the same person by a login, or an e-mail address."""
    if student := known.exactly(given_id) or known.by_canvas_id(details.get("canvas_id", "")):
        return student
    if (
        given_id.isdigit()
        and (student := known.find(given_id))
        and student.name == details.get("name", "")
    ):
        return student  # A spreadsheet has dropped, or kept, the leading zeros.
    for kind in _IDENTIFIERS:
        student = known.exactly(details.get(kind, ""))
        if student and student.details.get("number", details.get("number")) == details.get(
            "number", student.details.get("number")
        ):
            return student
    return None
