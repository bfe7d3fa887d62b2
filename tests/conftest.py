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
    monkeypatch.delenv("QUIZ_BANK", raising=False)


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
