"""A course folder: its settings, secret, banks and gradebook."""

import hmac
import json
import os
import secrets
import shutil
from functools import cached_property
from pathlib import Path

from grader.bank.catalog import Bank
from grader.course.database import Database
from grader.course.settings import course_bank, find_course, read_settings
from grader.errors import QuizError

_STARTER = Path(__file__).with_name("starter")
SECRET, GRADEBOOK = "secret.key", "gradebook.sqlite"


class Course:
    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or find_course()
        self.settings = read_settings(folder)
        assert folder is not None
        self.folder = folder.resolve()

    @cached_property
    def database(self) -> Database:
        url = os.environ.get("QUIZ_DATABASE_URL") or self.settings.database
        if not url and not (self.folder / GRADEBOOK).exists():
            raise QuizError(
                f"{self.folder} has no {GRADEBOOK}. Restore it from a backup, or run `quiz init .` "
                "there to start an empty one."
            )
        return Database(url or self.folder / GRADEBOOK)

    @cached_property
    def bank(self) -> Bank:
        return course_bank(self.folder, self.settings)

    @cached_property
    def _secret(self) -> bytes:
        path = self.folder / SECRET
        secret = path.read_bytes().strip() if path.exists() else b""
        if len(secret) < 32:
            raise QuizError(f"{path} is missing or damaged. Restore it from a backup.")
        return secret

    def close(self) -> None:
        if "database" in vars(self):
            self.database.close()

    def digest(self, *identity: str | int) -> bytes:
        """What only the holder of the secret can compute from an identity."""
        return hmac.digest(self._secret, json.dumps(identity).encode(), "sha256")

    def seed(self, exam: str, holder: str | int, exercise: str) -> int:
        """A version or an export has its index in the student's place."""
        return int.from_bytes(self.digest(exam, holder, exercise))


def start_course(folder: Path) -> list[Path]:
    """Make whatever a course folder lacks, and leave all that it has. Returns what was made."""
    (folder / "exams").mkdir(parents=True, exist_ok=True)
    before = set(folder.glob("*")) | set(folder.glob("exams/*"))
    if folder / "course.yaml" not in before:
        for name in ("course.yaml", "exams/sample.yaml"):
            if folder / name not in before:
                shutil.copyfile(_STARTER / name, folder / name)
    if folder / "roster.csv" not in before:
        (folder / "roster.csv").write_text("id,name,email\n", encoding="utf-8")
    ignore, rules = folder / ".gitignore", (_STARTER / "gitignore").read_bytes()
    if not ignore.exists() or SECRET.encode() not in ignore.read_bytes():
        with ignore.open("ab") as file:
            file.write(b"\n" * bool(file.tell()) + rules)
    for name in (SECRET, GRADEBOOK):
        (folder / name).touch(mode=0o600)
    if folder / SECRET not in before:
        (folder / SECRET).write_text(secrets.token_hex(32) + "\n", encoding="ascii")
    Database(folder / GRADEBOOK).close()
    return sorted((set(folder.glob("*")) | set(folder.glob("exams/*"))) - before)
