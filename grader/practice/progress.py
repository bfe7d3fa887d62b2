"""The progress file: SQLite in the user's data folder, safe against Ctrl-C and two terminals."""

import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import QuizError

if TYPE_CHECKING:
    from grader.marking.records import Result

FORMAT = 1

_TABLES = [
    "CREATE TABLE current (exercise TEXT PRIMARY KEY, seed TEXT NOT NULL)",
    """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY, time REAL NOT NULL, exercise TEXT NOT NULL, seed TEXT NOT NULL,
        part TEXT NOT NULL, credit REAL NOT NULL, mistake TEXT, mistake_title TEXT,
        helped INTEGER NOT NULL)""",
]


def data_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("QUIZ_HOME") or user_data_path("regression-quiz", appauthor=False))


@dataclass(frozen=True)
class Attempt:
    #: Rises with time.
    id: int
    exercise: str
    seed: str
    part: str
    credit: float
    mistake: str | None
    mistake_title: str | None
    #: Whether it came after a hint or feedback, and so does not count toward mastery.
    helped: bool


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

    def current_seed(self, exercise: str, *, new: bool = False, keep: bool = True) -> int:
        """The seed of the variant that the student is working on. The first is drawn at random.

        A seed that is drawn becomes the current one, unless `keep` is false.
        """
        with self._transaction() as database:
            query = "SELECT seed FROM current WHERE exercise = ?"
            row = database.execute(query, [exercise]).fetchone()
            if row and not new:
                return int(row[0])
            seed = secrets.randbelow(999_999)
            seed += bool(row) and seed >= int(row[0])
            if keep:
                self._set(database, exercise, seed)
        return seed

    def set_current(self, exercise: str, seed: int) -> None:
        with self._transaction() as database:
            self._set(database, exercise, seed)

    @staticmethod
    def _set(database: sqlite3.Connection, exercise: str, seed: int) -> None:
        database.execute("REPLACE INTO current VALUES (?, ?)", [exercise, str(seed)])

    def record(
        self,
        exercise: str,
        seed: int,
        result: "Result",
        titles: dict[str, str],
        *,
        helped: bool = False,
    ) -> None:
        """Keep the parts that were marked. A blank or unreadable answer costs no attempt."""
        rows = [
            (
                time.time(),
                exercise,
                str(seed),
                part.id,
                part.score / part.max_score,
                part.mistake,
                titles.get(part.mistake or ""),
                helped,
            )
            for part in result.parts.values()
            if part.verdict in ("correct", "partial", "incorrect")
        ]
        if rows:
            with self._transaction() as database:
                database.executemany(
                    "INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", rows
                )

    def attempts(self) -> list[Attempt]:
        query = (
            "SELECT id, exercise, seed, part, credit, mistake, mistake_title, helped FROM attempts"
        )
        with self._transaction() as database:
            return [Attempt(*row) for row in database.execute(f"{query} ORDER BY id")]
