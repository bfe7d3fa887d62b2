"""A course folder: its settings, secret, banks and gradebook, which must all belong together."""

import os
from contextlib import closing, suppress
from functools import cached_property, partial
from pathlib import Path

import sqlalchemy as sql

from grader.bank.catalog import Bank
from grader.course import gitignore, moving, tables
from grader.course.database import Database, GradebookUnavailable
from grader.course.moving import GRADEBOOK
from grader.course.secret import SECRET, Secret, has_secret, stored_fingerprint
from grader.course.settings import course_bank, find_course, read_settings
from grader.errors import QuizError

__all__ = ["GRADEBOOK", "IF_SECRET_IS_LOST", "SECRET", "Course", "own_gradebook"]

IF_SECRET_IS_LOST = (
    f"If it is lost for good, run `quiz init . --new-secret` with no {SECRET} in the folder. The "
    "exams built so far then keep their papers and marks, but cannot be regraded or given to late "
    "joiners."
)


def own_gradebook(folder: Path) -> Path | None:
    """The folder's SQLite file, unless it is missing or has been emptied."""
    path = folder / GRADEBOOK
    return path if path.exists() and path.stat().st_size else None


class Course:
    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or find_course()
        self.settings = read_settings(folder)
        assert folder is not None
        self.folder = folder.resolve()
        #: The database that is used in place of the folder's own file, if there is one.
        self.database_url = os.environ.get("QUIZ_DATABASE_URL") or self.settings.database

    def unopened_database(self) -> Database:
        if location := self.database_url or own_gradebook(self.folder):
            return Database(location)
        raise QuizError(
            f"{self.folder} has no {GRADEBOOK}. Restore it from a backup, or run `quiz init .` "
            "there to start an empty one. If the course is on PostgreSQL, set QUIZ_DATABASE_URL."
        )

    @cached_property
    def database(self) -> Database:
        database = self.unopened_database()
        try:
            database.open(
                partial(self._check_named, database)
                if self.database_url
                else moving.refuse_if_moved
            )
        except QuizError:
            database.close()
            raise
        if database.is_sqlite:  # The course may move while a server is still running.
            database.before_reading = database.before_writing = moving.refuse_if_moved
        if self.database_url and Secret.read(self.folder):
            with database.reading() as connection:
                if stored_fingerprint(connection) is None:  # The first course to write gets it.
                    database.before_writing = self.claim
        with suppress(OSError):  # An archived course may be read-only.
            gitignore.update(self.folder)
        return database

    def _check_named(self, database: Database, connection: sql.Connection) -> None:
        """Any folder can name a URL, so the folder must show that it is the database's course."""
        secret = Secret.read(self.folder)
        if secret and not secret.fits(connection):
            raise self._wrong_secret(database.name)
        path = own_gradebook(self.folder)
        if database.is_sqlite:
            moving.refuse_if_moved(connection)
            if path and not secret and path.resolve() != Path(database.name).resolve():
                raise self._lost_secret()
        elif path and os.access(self.folder, os.W_OK):
            with closing(Database(path)) as own:
                own.open()
                with own.writing() as old:
                    # A folder that has used the server before may go on grading without a secret.
                    if not (secret or moving.moved_to(old)):
                        raise self._lost_secret()
                    moving.leave(old, connection, database.name)

    @cached_property
    def bank(self) -> Bank:
        return course_bank(self.folder, self.settings)

    @cached_property
    def secret(self) -> Secret:
        """It is given out only if it is the one that the gradebook was made with."""
        with self.database.reading() as connection:
            return self._secret_for(connection)

    def _secret_for(self, connection: sql.Connection) -> Secret:
        secret = Secret.read(self.folder)
        if secret is None and not has_secret(connection):
            raise QuizError(
                f"{self.folder / SECRET} is missing or damaged. Restore it from a backup or, as no "
                "paper has been drawn from it, make another with `quiz init .`."
            )
        if secret is None:
            raise self._lost_secret()
        if not secret.fits(connection):
            raise self._wrong_secret(self.database.name)
        return secret

    def claim(self, connection: sql.Connection) -> None:
        """Tie the gradebook to the secret, in the transaction that first depends on it."""
        moving.refuse_if_moved(connection)
        connection.execute(sql.select(tables.course).with_for_update())
        fingerprint = self._secret_for(connection).fingerprint
        unclaimed = tables.course.update().where(tables.course.c.secret_fingerprint.is_(None))
        connection.execute(unclaimed.values(secret_fingerprint=fingerprint))

    def remember_secret(self) -> None:
        """For a use of the secret that stores nothing else by which a change would be noticed."""
        with self.database.writing() as connection:
            self.claim(connection)

    def _lost_secret(self) -> QuizError:
        return GradebookUnavailable(
            f"{self.folder / SECRET} is missing or damaged. Restore it from a backup. "
            f"{IF_SECRET_IS_LOST}"
        )

    def _wrong_secret(self, name: str) -> QuizError:
        return GradebookUnavailable(
            f"{name} was made with another {SECRET} than the one in {self.folder}. If it is "
            "another course's gradebook, give this course a database of its own. If it is this "
            f"course's, restore {SECRET} from a backup. {IF_SECRET_IS_LOST}"
        )

    def close(self) -> None:
        if "database" in vars(self):
            self.database.close()

    def digest(self, *identity: str | int) -> bytes:
        return self.secret.digest(*identity)

    def seed(self, exam: str, holder: str | int, exercise: str) -> int:
        """A version or an export has its index in the student's place."""
        return int.from_bytes(self.digest(exam, holder, exercise))
