import os
import secrets
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sql


class Server:
    """A PostgreSQL server, on which a test makes databases of its own."""

    def __init__(self, address):
        self.url, self.names = sql.make_url(address), []

    def run(self, url, *statements):
        engine = sql.create_engine(
            sql.make_url(url).set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT"
        )
        with engine.connect() as connection:
            results = [connection.execute(sql.text(statement)) for statement in statements]
            rows = [result.all() for result in results if result.returns_rows]
        engine.dispose()
        return rows

    def new(self):
        self.names.append(f"quiz_test_{secrets.token_hex(4)}")
        self.run(self.url, f"CREATE DATABASE {self.names[-1]}")
        return self.url.set(database=self.names[-1]).render_as_string(False)

    def contents(self, url):
        [names] = self.run(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        tables = self.run(url, *(f"SELECT * FROM {name}" for (name,) in names))
        return {name: sorted(map(str, rows)) for (name,), rows in zip(names, tables, strict=True)}


@pytest.fixture
def postgres():
    if not (address := os.environ.get("QUIZ_TEST_POSTGRES")):
        pytest.skip("set QUIZ_TEST_POSTGRES to the URL of a PostgreSQL that may make databases")
    server = Server(address)
    yield server
    server.run(server.url, *(f"DROP DATABASE {name} WITH (FORCE)" for name in server.names))


@pytest.fixture(params=["sqlite", "postgresql"])
def on_either(request, course, monkeypatch):
    """Runs a test on each database. It must be asked for ahead of any fixture that stores."""
    if request.param == "postgresql":
        monkeypatch.setenv("QUIZ_DATABASE_URL", request.getfixturevalue("postgres").new())


@pytest.fixture
def everything(tmp_path, request):
    """Gives the state of all the test's files and databases."""

    def content(path):
        if path.is_symlink():
            return path.readlink()
        if not path.is_file():
            return path.stat().st_mode
        if path.name in ("gradebook.sqlite", "progress.sqlite") and path.stat().st_size:
            with closing(sqlite3.connect(path)) as database:
                return list(database.iterdump())
        return path.read_bytes()

    def state():
        paths = [p for p in tmp_path.rglob("*") if not p.name.endswith(("-wal", "-shm"))]
        found = {str(path): content(path) for path in paths}
        if "postgres" in request.fixturenames:
            server = request.getfixturevalue("postgres")
            found |= {name: server.contents(server.url.set(database=name)) for name in server.names}
        return found

    return state


@pytest.fixture
def refused(quiz, everything):
    """Runs a command that must fail and change nothing. Gives its message."""

    def run(*args):
        before = everything()
        message = quiz(*args, status=1).stderr
        assert everything() == before
        return message

    return run


@pytest.fixture
def process():
    """Starts the command on its own. No file that it writes can grow beyond `room` bytes."""

    def start(*args, room=None, stdout=subprocess.PIPE):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        resource = room is not None and pytest.importorskip("resource")
        return subprocess.Popen(
            [sys.executable, "-B", "-m", "grader", *map(str, args)],
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            preexec_fn=limit if resource else None,
        )

    return start


@pytest.fixture
def lose_gradebook():
    def lose():
        for path in Path().glob("gradebook.sqlite*"):
            path.unlink()

    return lose
