"""Personal tokens for the server. Only their hashes are stored."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass

import sqlalchemy as sql

from grader.course import tables
from grader.course.database import Database

_column = tables.tokens.c
_BY_HASH = sql.select(_column.holder, _column.is_staff).where(_column.hash == sql.bindparam("hash"))


@dataclass(frozen=True)
class Person:
    #: A student's id, or the name under which a member of staff's decisions are kept.
    id: str
    is_staff: bool = False


def _hashed(token: str) -> str:
    # 160 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(token.strip().encode(errors="replace")).hexdigest()


def revoke(connection: sql.Connection, person: Person) -> int:
    own = (_column.holder == person.id) & (_column.is_staff == person.is_staff)
    return connection.execute(tables.tokens.delete().where(own)).rowcount


def issue(connection: sql.Connection, people: Iterable[Person]) -> dict[Person, str]:
    """A new token for each, in place of any that they had."""
    issued = {person: secrets.token_hex(20) for person in people}
    for person, token in issued.items():
        revoke(connection, person)
        row = {"hash": _hashed(token), "holder": person.id, "is_staff": person.is_staff}
        connection.execute(tables.tokens.insert(), row)
    return issued


def holders(connection: sql.Connection) -> set[Person]:
    rows = connection.execute(sql.select(_column.holder, _column.is_staff))
    return {Person(*row) for row in rows}


def holder_of(database: Database, token: str) -> Person | None:
    with database.reading() as connection:
        row = connection.execute(_BY_HASH, {"hash": _hashed(token)}).first()
    return Person(*row) if row else None
