"""The progress file: SQLite in the user's data folder, safe against Ctrl-C and two terminals."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from grader.errors import QuizError

FORMAT = 1

_TABLES = [
    "CREATE TABLE current (exercise TEXT PRIMARY KEY, seed TEXT NOT NULL)",
]


def data_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("QUIZ_HOME") or user_data_path("regression-quiz", appauthor=False))


class Progress:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "progress.sqlite"

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=20)) as database, database:
                database.execute("BEGIN IMMEDIATE")
                version = database.execute("PRAGMA user_version").fetchone()[0]
                if version > FORMAT:
                    raise QuizError(f"{self.path} was made by a newer regression-quiz; upgrade.")
                if version == 0:
                    for statement in [*_TABLES, f"PRAGMA user_version = {FORMAT}"]:
                        database.execute(statement)
                yield database
        except (OSError, sqlite3.Error) as error:
            raise QuizError(
                f"Cannot use the progress file {self.path} ({error}). Set QUIZ_HOME to another "
                "folder, or move the file away to start afresh."
            ) from error

    def current_seed(self, exercise: str, *, new: bool = False) -> int:
        """The seed of the variant that the student is working on. The first is drawn at random."""
        with self._transaction() as database:
            query = "SELECT seed FROM current WHERE exercise = ?"
            row = database.execute(query, [exercise]).fetchone()
            seed = int(row[0]) if row else None
            while seed is None or (new and row and seed == int(row[0])):
                seed = secrets.randbelow(1_000_000)
            self._set(database, exercise, seed)
        return seed

    def set_current(self, exercise: str, seed: int) -> None:
        with self._transaction() as database:
            self._set(database, exercise, seed)

    @staticmethod
    def _set(database: sqlite3.Connection, exercise: str, seed: int) -> None:
        database.execute("REPLACE INTO current VALUES (?, ?)", [exercise, str(seed)])
