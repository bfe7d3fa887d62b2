"""The course's secret, and telling whether a gradebook was made with it."""

import base64
import hmac
import json
import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path

import sqlalchemy as sql

from grader.course import tables
from grader.files import write_atomically

SECRET = "secret.key"
#: How many of an exam's papers are tried. One would do, unless its secret once changed unnoticed.
_PAPERS_TRIED = 20


@dataclass(frozen=True)
class Secret:
    key: bytes = field(repr=False)

    @classmethod
    def read(cls, folder: Path) -> "Secret | None":
        """None if it is missing or damaged."""
        path = folder / SECRET
        key = path.read_bytes().strip() if path.exists() else b""
        return cls(key) if len(key) >= 32 else None

    @classmethod
    def new(cls) -> "Secret":
        return cls(secrets.token_hex(32).encode())

    def save(self, folder: Path) -> None:
        write_atomically(Path(os.path.realpath(folder / SECRET)), self.key + b"\n", mode=0o600)

    def digest(self, *identity: str | int) -> bytes:
        """What only the holder of the secret can compute from an identity."""
        return hmac.digest(self.key, json.dumps(identity).encode(), "sha256")

    @property
    def fingerprint(self) -> str:
        return self.digest("fingerprint").hex()

    def paper_id(self, exam: str, who: str | int, content: str) -> str:
        """It depends on the content, so that a sheet from a discarded build matches no paper."""
        code = base64.b32encode(self.digest("paper", exam, who, content)).decode()
        return f"{code[:5]}-{code[5:10]}".translate(str.maketrans("IO", "89"))

    def drew(self, connection: sql.Connection, exam: str | None = None) -> bool:
        """Whether stored papers, of one exam or of any, have the ids that this secret gives."""
        exams, papers = tables.exams.c, tables.papers.c
        for exam_id, lettered in connection.execute(sql.select(exams.id, exams.lettered)).all():
            if exam not in (None, exam_id):
                continue
            query = sql.select(papers.id, papers.holder, sql.cast(papers.content, sql.Text))
            query = query.where(papers.exam == exam_id).order_by(papers.holder).limit(_PAPERS_TRIED)
            for paper_id, holder, content in connection.execute(query).all():
                if paper_id == self.paper_id(exam_id, identity(holder, lettered), content):
                    return True
        return False

    def fits(self, connection: sql.Connection) -> bool:
        """Whether nothing in the gradebook says that it belongs to another secret."""
        return (
            stored_fingerprint(connection) == self.fingerprint
            or not has_secret(connection)
            or self.drew(connection)
        )


def identity(holder: str, lettered: bool) -> str | int:
    """What stands for a paper's holder when a seed is derived: a version has its index."""
    if not lettered:
        return holder
    return sum((ord(sign) - ord("A") + 1) * 26**at for at, sign in enumerate(holder[::-1])) - 1


def stored_fingerprint(connection: sql.Connection) -> str | None:
    return connection.scalar(sql.select(tables.course.c.secret_fingerprint))


def has_secret(connection: sql.Connection) -> bool:
    """Whether the gradebook depends on some secret. One of format 1 shows it only by its papers."""
    any_paper = sql.select(tables.papers.c.id).limit(1)
    return bool(stored_fingerprint(connection) or connection.scalar(any_paper))
