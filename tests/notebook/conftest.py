import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient


@pytest.fixture(scope="session")
def needs_sandbox():
    """Asks bubblewrap itself, so that a fault in our own use of it fails and is not skipped."""
    trial = "bwrap --unshare-all --unshare-user --disable-userns --ro-bind / / --proc /proc true"
    if not shutil.which("bwrap") or subprocess.run(trial.split(), capture_output=True).returncode:
        pytest.skip("there is no bubblewrap 0.8 or later here that may make user namespaces")


class Notebook:
    """A notebook on disk, worked as a student would."""

    def __init__(self, path):
        self.path = Path(path)
        self.nb = nbformat.read(path, as_version=4)

    def at(self, text):
        return next(i for i, cell in enumerate(self.nb.cells) if text in cell.source)

    def answer(self, label, code):
        self.nb.cells[self.at(f'answer("{label}"')].source = f'paper.answer("{label}", {code})'

    def write(self, label, text):
        self.nb.cells[self.at(f"**Answer {label}**")].source += text

    def insert(self, before, source):
        self.nb.cells.insert(self.at(before), nbformat.v4.new_code_cell(source))

    def save(self):
        self.path.write_text(json.dumps(self.nb), encoding="utf-8")

    def run(self, user=""):
        self.save()
        client = NotebookClient(
            self.nb, allow_errors=True, resources={"metadata": {"path": self.path.parent}}
        )
        client.execute(env=os.environ | {"JUPYTERHUB_USER": user})
        self.save()

    @property
    def shown(self):
        return "\n".join(
            out.get("data", {}).get("text/markdown", "")
            for cell in self.nb.cells
            for out in cell.get("outputs", [])
        )


@pytest.fixture
def notebook():
    return Notebook


@pytest.fixture
def nbgrader(tmp_path, monkeypatch):
    """Runs the real command.

    Students run it in homes of their own, with no configuration of ours.
    """
    exchange = tmp_path / "exchange"
    exchange.mkdir(mode=0o777)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))

    def run(*args, folder="nb", user="teacher", status=0):
        options = [f"--Exchange.root={exchange}", "--CourseDirectory.course_id=nb"]
        options += [f"--CourseDirectory.student_id={user}"] * (args[0] == "submit")
        Path(folder).mkdir(parents=True, exist_ok=True)
        done = subprocess.run(
            [sys.executable, "-m", "nbgrader", *args, *options],
            cwd=folder,
            env=os.environ | {"JUPYTERHUB_USER": user},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stderr[-3000:]
        return done.stdout + done.stderr

    return run
