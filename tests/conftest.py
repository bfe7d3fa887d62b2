import csv
import io
import re
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner
from hypothesis import settings

import grader
from grader.cli import quiz as command

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    """Other people's certified results, which are read in place and never copied."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "reference"
    if not folder.is_dir():
        pytest.skip("the NIST and ISLP data are not beside this checkout, in ../shared/reference")
    return folder


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("QUIZ_HOME", str(tmp_path / "home"))
    for variable in ("QUIZ_BANK", "QUIZ_COURSE", "QUIZ_DATABASE_URL"):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture(scope="session")
def bank():
    return grader.load_bank()


@pytest.fixture
def own_bank(tmp_path):
    """Makes a bank whose one exercise, `mine`, has the given YAML."""

    def make(exercise, solution=None, settings="title: Mine", encoding="utf-8"):
        folder = tmp_path / "bank"
        for name, text in [
            ("bank.yaml", settings),
            ("exercises/topic/mine.yaml", exercise),
            ("solutions/topic/mine.md", solution),
        ]:
            if text is not None:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(dedent(text).lstrip("\n").encode(encoding))
        return grader.load_bank(folder / "bank.yaml")

    return make


@pytest.fixture
def quiz(tmp_path, monkeypatch):
    """Runs the command in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*args, status=0, typed=None):
        result = CliRunner().invoke(command, list(map(str, args)), typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


class Instructor:
    """A course folder to work in, with the steps that most tests need."""

    def __init__(self, quiz):
        self.quiz = quiz

    def enrol(self, *students):
        Path("class.csv").write_text(
            "id,name\n" + "".join(f"{s},Name of {s}\n" for s in students), "utf-8"
        )
        self.quiz("roster", "import", "class.csv")

    def exam(self, exercises="[simple-fit, leverage-simple]", more=""):
        text = f"id: midterm\ntitle: Midterm\nexercises: {exercises}\n{dedent(more)}"
        Path("midterm.yaml").write_text(text, encoding="utf-8")

    def build(self, *options, form="sheet", out="out", status=0):
        return self.quiz(
            "exam", "build", "midterm.yaml", "--format", form, "--out", out, *options, status=status
        )

    def hand_in(self, student, name=None, **changes):
        """The student's key, with some answers changed. `q1_s="2"` changes part s of question 1."""
        text = Path(f"out/keys/midterm-{student}.txt").read_text(encoding="utf-8")
        for slot, answer in changes.items():
            heading = re.escape(f"=== answer: {slot[1:].replace('_', '.', 1)} ===\n")
            text, count = re.subn(
                f"({heading}).*?(?=\n===|\\Z)", lambda m, a=answer: m[1] + a, text, flags=re.S
            )
            assert count == 1
        path = Path("in", name or f"midterm-{student}.txt")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def grades(self, *options):
        text = self.quiz("grades", "export", "midterm", *options).stdout
        return {row["student"]: row for row in csv.DictReader(io.StringIO(text))}

    def scores(self, *options):
        return {student: row["score"] for student, row in self.grades(*options).items()}


@pytest.fixture
def course(quiz, monkeypatch):
    quiz("init", "course")
    monkeypatch.chdir("course")
    # A fixed secret makes every test's papers the same from run to run.
    Path("secret.key").write_text("0123456789abcdef" * 4, encoding="ascii")
    return Instructor(quiz)


@pytest.fixture
def built(course):
    """Three students, and the sheets of an exam of 7 points."""
    course.enrol("ann", "bob", "cy")
    course.exam()
    course.build()
    return course
