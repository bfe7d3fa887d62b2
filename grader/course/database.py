"""Opening a gradebook, on SQLite or PostgreSQL, and bringing it to the current format."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from threading import Lock
from typing import Any

import sqlalchemy as sql
from pydantic_core import from_json, to_json
from sqlalchemy import Connection, exc

from grader.course import tables
from grader.errors import QuizError

_MIGRATIONS = Path(__file__).parent / "migrations"
_REVISIONS = sorted(path.name[:4] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))

#: Looks at a gradebook, and raises QuizError if it must not be used.
Check = Callable[[Connection], None]


def _no_check(connection: Connection) -> None:
    pass


class Database:
    def __init__(self, location: str | Path) -> None:
        """Nothing is touched yet. `open` makes it ready for use."""
        try:
            url = (
                sql.URL.create("sqlite", database=str(location))
                if isinstance(location, Path)
                else sql.make_url(location)
            )
            if url.drivername in ("postgres", "postgresql"):
                url = url.set(drivername="postgresql+psycopg")
            self.is_sqlite = url.get_backend_name() == "sqlite"
            #: For messages, and so without a password.
            self.name = (url.database or "") if self.is_sqlite else _public(url)
            self._engine = sql.create_engine(
                url,
                json_serializer=lambda value: to_json(value).decode(),
                json_deserializer=from_json,
                connect_args={"timeout": 60} if self.is_sqlite else {},
                pool_pre_ping=not self.is_sqlite,
                hide_parameters=True,
            )
        except ImportError as error:
            raise QuizError("PostgreSQL needs the extra: pip install '.[postgres]'.") from error
        except (exc.ArgumentError, ValueError) as error:
            raise QuizError(
                "The database URL should look like postgresql://user@host/name."
            ) from error
        # Threads queue here, which is fairer and quicker than SQLite's sleeping and retrying.
        self._writer = Lock()
        if self.is_sqlite:
            sql.event.listen(self._engine, "connect", _prepare_sqlite)
        #: These run as each connection is lent, and as each writer gets its turn.
        self.before_reading: Check = _no_check
        self.before_writing: Check = _no_check

    def open(self, check: Check = _no_check) -> None:
        """Bring it to the current format. If `check` refuses it, it stays as it was."""
        with self.reading() as connection:
            is_current = self.revision(connection) == _REVISIONS[-1]
        with self.reading() if is_current else self.writing() as connection:
            self.upgrade(connection)
            check(connection)
        if self.is_sqlite:
            # The file keeps this setting, so it is made only once the file is known to be ours.
            with self.reading() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except exc.DBAPIError as error:
            raise self.failure(error) from error

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._connection() as connection:
            self.before_reading(connection)
            yield connection

    @contextmanager
    def writing(self, about: str = "") -> Iterator[Connection]:
        """A transaction that excludes the others about the same thing, and commits at its end."""
        with self._writer if self.is_sqlite else nullcontext(), self._connection() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(
                    sql.select(sql.func.pg_advisory_xact_lock(sql.func.hashtext(about)))
                )
            self.before_writing(connection)
            yield connection
            connection.commit()

    def failure(self, error: exc.DBAPIError) -> "GradebookUnavailable":
        cause = str(error.orig).partition("\n")[0].rstrip(".")
        if isinstance(error, exc.IntegrityError):
            advice = "Another command may have changed it at the same time, so run this one again."
        elif type(error) is exc.DatabaseError and self.is_sqlite:
            advice = "It is not a gradebook, or is damaged. Check its name, or restore a backup."
        else:
            advice = "See that it can be reached and that its disk has room, and try again."
        return GradebookUnavailable(f"Cannot use the gradebook {self.name}: {cause}. {advice}")

    def revision(self, connection: Connection) -> str | None:
        """The gradebook's format, or None if the database is blank. Any other is refused."""
        names = set(sql.inspect(connection).get_table_names())
        if not names:
            return None
        if not names >= {"alembic_version", "papers", "submissions"}:
            raise QuizError(
                f"{self.name} is not a gradebook: it holds other data. Check its name. A new "
                "gradebook needs a new file or an empty database."
            )
        revision = connection.scalar(sql.text("SELECT version_num FROM alembic_version"))
        if revision not in _REVISIONS:
            raise QuizError(f"{self.name} was made by a newer regression-quiz; upgrade to open it.")
        return revision

    def upgrade(self, connection: Connection) -> None:
        """Make or migrate the tables, within the caller's transaction."""
        if self.revision(connection) != _REVISIONS[-1]:
            from alembic import command
            from alembic.config import Config

            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")

    def close(self) -> None:
        self._engine.dispose()


class GradebookUnavailable(QuizError):
    """The fault is not the caller's, and trying again later may work."""


def is_empty(connection: Connection) -> bool:
    return not any(
        connection.scalar(sql.select(sql.exists().select_from(table))) for table in tables.RECORDS
    )


def _public(url: sql.URL) -> str:
    plain = url.set(drivername=url.get_backend_name())
    return plain.difference_update_query(["password"]).render_as_string()


def _prepare_sqlite(connection: Any, _: Any) -> None:
    # sqlite3 must not open transactions itself, since writers need BEGIN IMMEDIATE.
    connection.isolation_level = None
    for pragma in ("synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
