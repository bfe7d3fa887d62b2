"""Copying a whole gradebook: to back it up, restore it or move it. A copy is whole or absent."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sql
from sqlalchemy import exc

from grader.course import moving, tables
from grader.course.course import Course
from grader.course.database import Database, is_empty
from grader.course.secret import SECRET, Secret, stored_fingerprint
from grader.errors import QuizError
from grader.outputs import Outputs, is_stream, require_folder_of, start_of

_SQLITE = b"SQLite format 3\0"


def copy_to(course: Course, place: str) -> tuple[int, bool]:
    """Returns the number of rows, and whether the course has thereby moved to a server."""
    database, path = course.database, _file_of(place)
    if path is None:
        fingerprint = course.secret.fingerprint
        with closing(Database(place)) as server:
            if not database.is_sqlite:
                with _snapshot(database) as source:
                    return _fill(server, source, fingerprint), False
            # Writers wait until the file is out of use, so that nothing is left behind in it.
            with database.writing() as source:
                moving.mark_as_moved(source, server.name)
                return _fill(server, source, fingerprint), True
    with _snapshot(database) as source:
        if is_empty(source):
            raise QuizError(f"The gradebook {database.name} is empty, so there is nothing to copy.")
        secret = Secret.read(course.folder)
        own = secret.fingerprint if secret and secret.fits(source) else None
        return _fill_file(path, source, own), False


def copy_from(course: Course, place: str) -> int:
    """Returns the number of rows. The source is only read, whatever its format."""
    with closing(course.unopened_database()) as target, _restorable(place) as source:
        secret = Secret.read(course.folder)
        if secret and not secret.fits(source):
            raise QuizError(
                f"That gradebook was made with another {SECRET} than the one in {course.folder}, "
                f"so it may be another course's. Put the {SECRET} that was kept with it here. If "
                "that is lost for good, move this folder's away, and restore without one."
            )
        return _fill(target, source, secret.fingerprint if secret else None)


def _file_of(place: str) -> Path | None:
    """None for a database server."""
    if "://" not in place:
        return Path(place)
    database = Database(place)
    return Path(database.name) if database.is_sqlite else None


@contextmanager
def _snapshot(database: Database) -> Iterator[sql.Connection]:
    """One state of a gradebook that may be in use. Nothing done to it is committed."""
    with database.reading() as connection:
        connection.exec_driver_sql(
            "BEGIN" if database.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        )
        yield connection


@contextmanager
def _restorable(place: str) -> Iterator[sql.Connection]:
    """A backup in the current format. A file may be read-only, so a copy of it is migrated."""
    with TemporaryDirectory() as folder:
        path = _file_of(place)
        database = Database(_duplicate(path, Path(folder, "copy.sqlite")) if path else place)
        database.name = str(path or database.name)
        with closing(database), _snapshot(database) as source:
            if is_gradebook := database.revision(source):
                database.upgrade(source)
            if not is_gradebook or is_empty(source):
                raise QuizError(
                    f"{database.name} holds no course, so nothing was restored. Check its name, "
                    "or use another backup."
                )
            yield source


def _duplicate(path: Path, copy: Path) -> Path:
    if not path.is_file():
        raise QuizError(f"There is no file {path}.")
    try:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
    except sqlite3.Error as error:
        raise QuizError(
            f"Cannot restore {path}: {error}. Check its name, or use another backup."
        ) from error
    return copy


def _fill_file(path: Path, source: sql.Connection, fingerprint: str | None) -> int:
    require_folder_of(path)
    real = Path(os.path.realpath(path))
    owner = Secret.read(real.parent) if real.name == moving.GRADEBOOK else None
    if owner and not (owner.fits(source) and fingerprint in (None, owner.fingerprint)):
        raise QuizError(f"{path} is the place of another course's gradebook. Choose another name.")
    if path.is_file() and not is_stream(path) and start_of(path, len(_SQLITE)) == _SQLITE:
        with closing(Database(path)) as existing:
            return _fill(existing, source, fingerprint)
    if (journal := Path(f"{path}-wal")).exists():  # SQLite would apply it to the new file.
        raise QuizError(f"{journal} is left from another database. Choose another name.")
    with (
        Outputs(allowed_name=moving.GRADEBOOK) as outputs,
        outputs.open(path, mode=0o600) as draft,
        closing(Database(Path(draft.name))) as new,
    ):
        new.name = str(path)
        return _fill(new, source, fingerprint)


def _fill(database: Database, source: sql.Connection, fingerprint: str | None) -> int:
    """One transaction makes the tables and fills them. `fingerprint` is for a source with none."""
    fingerprint, copied = stored_fingerprint(source) or fingerprint, 0
    with database.writing() as target:
        database.upgrade(target)
        target.execute(sql.select(tables.course).with_for_update())
        moving.refuse_if_moved(target)
        if not is_empty(target) or stored_fingerprint(target) not in (None, fingerprint):
            raise QuizError(f"{database.name} holds a course already. Copy only into an empty one.")
        for table in tables.RECORDS:
            for rows in _batches(source, table):
                target.execute(table.insert(), rows)
                copied += len(rows)
            if not database.is_sqlite and table.autoincrement_column is not None:
                sequence = sql.func.pg_get_serial_sequence(table.name, "id")
                target.execute(sql.select(sql.func.setval(sequence, sql.func.max(table.c.id))))
        target.execute(tables.course.update().values(secret_fingerprint=fingerprint))
    return copied


def _batches(source: sql.Connection, table: sql.Table) -> Iterator[list[dict[str, object]]]:
    try:
        with source.execute(sql.select(table).execution_options(yield_per=200)) as result:
            for rows in result.mappings().partitions():
                yield list(map(dict, rows))
    except (exc.DBAPIError, ValueError) as error:  # Or the fault would be put down to the target.
        cause = error.orig if isinstance(error, exc.DBAPIError) else error
        raise QuizError(
            f"Nothing was copied, since the source's {table.name} cannot be read ({cause}). Try "
            "again, or use another backup."
        ) from error
