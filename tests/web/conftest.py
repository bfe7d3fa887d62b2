import csv
import io
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
import sqlalchemy as sql
from fastapi.testclient import TestClient

from grader.bank.catalog import load_bank
from grader.course.course import Course
from grader.render.sheet import read_sheet
from grader.web.app import create_app
from grader.web.visit import Site


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request, course, monkeypatch):
    """Runs a test on each database. PostgreSQL gets a new one, which is dropped after."""
    if request.param == "sqlite":
        yield
        return
    if not (address := os.environ.get("QUIZ_TEST_POSTGRES")):
        pytest.skip("set QUIZ_TEST_POSTGRES to the URL of a PostgreSQL that may make databases")
    url, name = sql.make_url(address), f"quiz_test_{secrets.token_hex(4)}"
    engine = sql.create_engine(
        url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT"
    )
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        monkeypatch.setenv("QUIZ_DATABASE_URL", url.set(database=name).render_as_string(False))
        yield
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


class Classroom:
    """A course with an open exam, and everybody's token."""

    def __init__(self, course):
        self.course, self.quiz, self.courses = course, course.quiz, []

    def open(self, *exam, students=("ann", "bob"), **rules):
        self.course.enrol(*students)
        self.course.exam(*exam, **rules)
        self.course.build()
        self.quiz("exam", "open", "midterm.yaml")
        rows = csv.DictReader(io.StringIO(self.quiz("token", "issue").stdout))
        self.tokens = {row["id"]: row["token"] for row in rows}
        self.tokens["staff"] = self.quiz("token", "staff", "TA").stdout.strip().partition("#")[2]
        return self

    def key(self, student, **changes):
        """What the student would send for full marks. `q1_s="2"` changes part s of question 1."""
        sheet = read_sheet(Path(f"out/keys/midterm-{student}.txt").read_text("utf-8"), "key")
        changed = {slot[1:].replace("_", ".", 1): text for slot, text in changes.items()}
        assert changed.keys() <= sheet.answers.keys()
        return {"paper": sheet.fields["paper"], "answers": sheet.answers | changed}

    def client(self, who=None):
        if not self.courses:
            self.courses.append(Course())
            self.app = create_app(Site(load_bank(), self.courses[0]))
        client = TestClient(self.app, "http://localhost", follow_redirects=False)
        if who:
            assert client.post("/login", data={"token": self.tokens[who]}).status_code == 303
            client.headers["authorization"] = f"Bearer {self.tokens[who]}"
        page = client.get("/login").text
        client.csrf = {"csrf": page.partition('name="csrf" value="')[2].partition('"')[0]}
        return client


@pytest.fixture
def room(course):
    made = Classroom(course)
    yield made
    for opened in made.courses:
        opened.close()


class Server:
    """A real `quiz serve`, in the current folder."""

    def __init__(self, log):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url, self.log, self.process = f"http://127.0.0.1:{self.port}", log, None

    def start(self, workers=1):
        command = [sys.executable, "-m", "grader", "serve", f"--port={self.port}"]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, f"--workers={workers}"], stdout=log, stderr=log, start_new_session=True
            )
        for _ in range(600):
            with suppress(httpx.TransportError):
                httpx.get(f"{self.url}/site.js", verify=False)
                return self
            assert self.process.poll() is None, self.log.read_text("utf-8")
            time.sleep(0.1)
        raise AssertionError("the server did not start")

    def kill(self):
        if self.process and self.process.poll() is None:
            if os.name == "posix":
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
            self.process.wait()


@pytest.fixture
def server(tmp_path):
    made = Server(tmp_path / "server.log")
    yield made
    made.kill()
