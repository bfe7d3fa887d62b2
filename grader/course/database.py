"""Opening a gradebook, on SQLite or PostgreSQL, and bringing it to the current format."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from threading import Lock
from typing import Any

import sqlalchemy as sql
from pydantic_core import from_json, to_json
from sqlalchemy import Connection, exc

from grader.course.tables import metadata
from grader.errors import QuizError

_MIGRATIONS = Path(__file__).parent / "migrations"
_REVISIONS = sorted(path.name[:4] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))


class Database:
    def __init__(self, location: str | Path) -> None:
        try:
            url = (
                sql.URL.create("sqlite", database=str(location))
                if isinstance(location, Path)
                else sql.make_url(location)
            )
            if url.drivername in ("postgres", "postgresql"):
                url = url.set(drivername="postgresql+psycopg")
            self.name, self.is_sqlite = url.render_as_string(), url.drivername == "sqlite"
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
        self._upgrade()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except (exc.OperationalError, exc.InterfaceError) as error:
            raise GradebookUnavailable(
                f"Cannot use the gradebook {self.name}: {error.orig}"
            ) from error

    @contextmanager
    def writing(self, about: str = "") -> Iterator[Connection]:
        """A transaction that excludes the others about the same thing, and commits at its end."""
        with self._writer if self.is_sqlite else nullcontext(), self.reading() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(
                    sql.select(sql.func.pg_advisory_xact_lock(sql.func.hashtext(about)))
                )
            yield connection
            connection.commit()

    def _upgrade(self) -> None:
        try:
            with self.reading() as connection:
                has_version = sql.inspect(connection).has_table("alembic_version")
                version = (
                    connection.scalar(sql.text("SELECT version_num FROM alembic_version"))
                    if has_version
                    else None
                )
        except exc.DatabaseError as error:
            raise QuizError(
                f"{self.name} is not a gradebook ({error.orig}). Restore a backup."
            ) from error
        if version is not None and version not in _REVISIONS:
            raise QuizError(f"{self.name} was made by a newer regression-quiz; upgrade to open it.")
        if version != _REVISIONS[-1]:
            from alembic import command
            from alembic.config import Config

            with self.writing() as connection:
                config = Config(attributes={"connection": connection})
                config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
                command.upgrade(config, "head")

    def copy_to(self, other: "Database") -> int:
        """Copy one consistent state of this gradebook into an empty one. Returns the row count."""
        copied = 0
        with self.reading() as source, other.writing() as target:
            source.exec_driver_sql(
                "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            if any(
                target.execute(sql.select(table).limit(1)).first()
                for table in metadata.sorted_tables
            ):
                raise QuizError(
                    f"{other.name} holds a course already. Copy only into an empty one."
                )
            for table in metadata.sorted_tables:
                for rows in (
                    source.execute(sql.select(table).execution_options(yield_per=200))
                    .mappings()
                    .partitions()
                ):
                    target.execute(table.insert(), list(map(dict, rows)))
                    copied += len(rows)
                if not other.is_sqlite and table.autoincrement_column is not None:
                    sequence = sql.func.pg_get_serial_sequence(table.name, "id")
                    target.execute(sql.select(sql.func.setval(sequence, sql.func.max(table.c.id))))
        return copied

    def close(self) -> None:
        self._engine.dispose()


class GradebookUnavailable(QuizError):
    """The fault is not the caller's, and trying again later may work."""


def _prepare_sqlite(connection: Any, _: Any) -> None:
    # sqlite3 must not open transactions itself, since writers need BEGIN IMMEDIATE.
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
