"""Making a course folder, or whatever one lacks."""

import os
from contextlib import ExitStack, closing
from pathlib import Path

import sqlalchemy as sql

from grader.course import gitignore, tables
from grader.course.course import IF_SECRET_IS_LOST, Course, own_gradebook
from grader.course.database import Database
from grader.course.moving import GRADEBOOK, refuse_if_moved
from grader.course.secret import SECRET, Secret, has_secret
from grader.errors import QuizError
from grader.files import write_atomically

_STARTER = Path(__file__).with_name("starter")


def start_course(folder: Path, new_secret: bool = False) -> list[Path]:
    """Leaves all that the folder has. Returns what was made."""
    before = _contents(folder)
    try:
        _provide_secret(folder, new_secret)
        _provide_files(folder)
    except BaseException:
        # A new secret may be in a gradebook by now.
        for path in _contents(folder) - before - ({folder / SECRET} if new_secret else set()):
            path.unlink()
        raise
    return sorted(_contents(folder) - before)


def _contents(folder: Path) -> set[Path]:
    """Without SQLite's journals, which another process may be using."""
    names = [".gitignore", "course.yaml", "exams/sample.yaml", "roster.csv", GRADEBOOK, SECRET]
    return {folder / name for name in names if os.path.lexists(folder / name)}


def _provide_files(folder: Path) -> None:
    files = {"roster.csv": b"id,name,email\n"}
    if not (folder / "course.yaml").exists():
        for name in ("course.yaml", "exams/sample.yaml"):
            files[name] = (_STARTER / name).read_bytes()
    for name, content in files.items():
        if not os.path.lexists(folder / name):
            write_atomically(folder / name, content)
    (folder / "exams").mkdir(exist_ok=True)
    gitignore.start(folder)
    (folder / GRADEBOOK).touch(mode=0o600)
    with closing(Database(folder / GRADEBOOK)) as database:
        database.open()


def _provide_secret(folder: Path, is_new_wanted: bool) -> None:
    """A secret is never made unasked beside a gradebook that was made with another."""
    secret, path = Secret.read(folder), folder / SECRET
    if os.path.lexists(path) and (is_new_wanted or not secret):
        raise QuizError(
            f"{path} is {'there already' if secret else 'damaged'}, and is never replaced. Restore "
            "the course's own from a backup, or move this one away first."
        )
    url = Course(folder).database_url if not secret and (folder / "course.yaml").exists() else None
    locations = [own_gradebook(folder), url]

    def check(connection: sql.Connection) -> None:
        if not (secret.fits(connection) if secret else is_new_wanted or not has_secret(connection)):
            raise QuizError(
                f"The gradebook was made with a {SECRET} that is not in {folder}. Restore it from "
                f"a backup. {IF_SECRET_IS_LOST}"
            )
        if not (secret or url):  # Only the server knows whether the course had a secret.
            refuse_if_moved(connection)

    with ExitStack() as stack:
        databases = [stack.enter_context(closing(Database(at))) for at in locations if at]
        for database in databases:
            database.open(check)
        if secret is None:
            made = Secret.new()
            for database in databases if is_new_wanted else []:
                stack.enter_context(database.writing()).execute(
                    tables.course.update().values(secret_fingerprint=made.fingerprint)
                )
            made.save(folder)
