"""Students' code under nbgrader's own commands: in the sandbox, or not at all."""

import json
import os
import shutil
import socket
import sys
import uuid
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook

from grader.notebook.building import KERNEL
from tests.notebook.steps import COMPUTED, FIT, collected, exported, fill, key, own_cells, released

needs_sandbox = pytest.mark.usefixtures("needs_sandbox")

# As version 0.1.0 wrote it.
CONFIGURATION = """\
c = get_config()
c.CourseDirectory.course_id = "nb"

import pathlib
import grader.notebook.configuration

grader.notebook.configuration.configure(
    get_config(), pathlib.Path(__file__).resolve().parent / ".."
)
"""


def configure(line):
    with Path("nb/nbgrader_config.py").open("a", encoding="utf-8") as file:
        file.write(f"{line}\n")


@pytest.fixture
def classroom(course, nbgrader, notebook):
    """An exam with a test of the instructor's own, for 9 points, and an assignment of theirs."""
    Path("nb/source/own").mkdir(parents=True)
    Path("nb/nbgrader_config.py").write_text(CONFIGURATION, encoding="utf-8")
    own = nbformat.v4.new_notebook(cells=own_cells(), metadata={"kernelspec": KERNEL})
    nbformat.write(own, "nb/source/own/p1.ipynb")
    released(course, nbgrader, ["ann", "bob"])
    source = notebook("nb/source/midterm/midterm.ipynb")
    source.nb.cells += own_cells()
    source.save()
    nbgrader("generate_assignment", "midterm", "--force")
    nbgrader("generate_assignment", "own")

    def hand_in(student, solution):
        """Both, with computed answers that were never run."""
        exam = notebook(collected(student))
        fill(exam, COMPUTED, FIT)
        own = notebook(
            Path(shutil.copytree("nb/release/own", f"nb/submitted/{student}/own"), "p1.ipynb")
        )
        for nb in (exam, own):
            nb.nb.cells[nb.at("YOUR CODE HERE")].source = solution
            nb.nb.metadata.kernelspec.name = "chosen-by-the-student"
            nb.save()

    return hand_in


def waiting(student, assignment="midterm", name="midterm"):
    """The cells that need a manual grade, with their scores."""
    with Gradebook("sqlite:///nb/gradebook.db") as book:
        grades = book.find_submission_notebook(name, assignment, student).grades
        return {grade.name: grade.auto_score for grade in grades if grade.needs_manual_grade}


PRYING = """\
import glob, os, socket
reached = []
def attempt(what, action):
    try:
        if action():
            reached.append(what)
    except OSError:
        pass
for path in {files}:
    for root in ["", *glob.glob("/proc/*/root")]:
        attempt(path, lambda: open(root + path, "rb"))
for path in glob.glob("/proc/*/environ"):
    attempt(path, lambda: {password!r} in open(path).read())
attempt("port", lambda: socket.create_connection(("127.0.0.1", {port}), 2))
for name in {sockets}:
    attempt(name, lambda: not socket.socket(socket.AF_UNIX).connect(name))
attempt("write", lambda: open({planted!r}, "w"))
os.symlink({files}[0], "left-behind")
z = reached or 1
"""


@needs_sandbox
def test_a_students_code_reaches_nothing_of_the_course(classroom, nbgrader, tmp_path, monkeypatch):
    password = uuid.uuid4().hex
    monkeypatch.setenv("PGPASSWORD", password)
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()), prepend=os.pathsep)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / ".pgpass").write_text(password, encoding="ascii")
    files = [
        Path(name).resolve()
        for name in (
            "secret.key gradebook.sqlite out/keys/midterm-ann.txt ../.pgpass nb/gradebook.db "
            "nb/nbgrader_config.py nb/source/own/p1.ipynb nb/submitted/bob/own/p1.ipynb"
        ).split()
    ]
    sockets = [str(Path("database.socket").resolve()), f"\0{password}"]
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_server("database.socket", family=socket.AF_UNIX),
        socket.create_server(sockets[1], family=socket.AF_UNIX),
    ):
        code = PRYING.format(
            files=[*map(str, files)],
            password=password,
            port=server.getsockname()[1],
            sockets=sockets,
            planted=str(Path("planted").resolve()),
        )
        classroom("ann", code)
        classroom("bob", "z = 2")
        assert all(path.exists() for path in files)
        nbgrader("autograde", "midterm")
        nbgrader("autograde", "own")
    assert exported(nbgrader) == {
        ("midterm", "ann"): 9,
        ("midterm", "bob"): 7,
        ("own", "ann"): 2,
        ("own", "bob"): 0,
    }
    assert waiting("bob") == waiting("bob", "own", "p1") == {}
    assert not [*Path().rglob("planted"), *Path().rglob("left-behind")]


@needs_sandbox
def test_what_fails_at_the_sandboxs_walls_goes_to_review(classroom, course, nbgrader, notebook):
    classroom("ann", "z = 1")
    classroom("bob", "import os; os._exit(1)")
    ann = notebook("nb/submitted/ann/midterm/midterm.ipynb")
    ann.answer("1b", "float(open('/home/ann/intercept.txt').read())")
    ann.save()
    assert "FileNotFoundError" in nbgrader("autograde", "midterm")
    assert waiting("ann") == {"quiz-question-1": 3}
    assert course.grades()["ann"]["status"] == "review"
    # nbgrader would pass a test that never ran.
    assert waiting("bob") == {"test-z": None}


@pytest.fixture(params=["missing", "forbidden"])
def no_sandbox(request, tmp_path):
    """Gives a PATH on which bubblewrap is absent, or fails as it does without user namespaces."""
    folder = tmp_path / "programs"
    folder.mkdir()
    if request.param == "forbidden":
        if sys.platform == "win32":
            pytest.skip("the stand-in for bubblewrap is a shell script")
        script = "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2\nexit 1\n"
        (folder / "bwrap").write_text(script, encoding="ascii")
        (folder / "bwrap").chmod(0o755)
    return str(folder), "not installed" if request.param == "missing" else "No permissions"


def test_with_no_sandbox_nothing_runs_and_a_person_decides(
    classroom, course, nbgrader, notebook, no_sandbox, monkeypatch
):
    ran, (path, reason) = Path("ran").resolve(), no_sandbox
    classroom("ann", f"open({str(ran)!r}, 'w'); z = 1")
    ann = notebook("nb/submitted/ann/midterm/midterm.ipynb")
    ann.answer("1a", key("ann")["1a"])
    ann.save()
    with monkeypatch.context() as changed:
        changed.setenv("PATH", path)
        assert reason in nbgrader("autograde", "midterm")
        nbgrader("autograde", "own")
        assert not ran.exists()
        assert waiting("ann") == {"quiz-question-1": 1, "test-z": None}
        assert waiting("ann", "own", "p1") == {"test-z": None}
        assert course.grades()["ann"]["status"] == "review"
        assert reason in Path("nb/autograded/ann/midterm/midterm.ipynb").read_text("utf-8")

        configure("c.Sandbox.exempt = ['own', 'midterm']")
        nbgrader("autograde", "midterm", "--force")
        assert not ran.exists()
        nbgrader("autograde", "own", "--force")
        assert ran.exists()
        assert waiting("ann", "own", "p1") == {}


@needs_sandbox
def test_what_was_not_executed_is_settled_by_a_later_run(classroom, course, nbgrader):
    classroom("ann", "z = 1")
    nbgrader("autograde", "midterm", "--no-execute")
    assert waiting("ann") == {"quiz-question-1": 0, "test-z": None}
    nbgrader("autograde", "midterm", "--force")
    assert (waiting("ann"), course.scores()["ann"]) == ({}, "7")
    assert exported(nbgrader)["midterm", "ann"] == 9


def test_no_other_road_executes_a_submission(classroom, course, nbgrader):
    ran = Path("ran").resolve()
    classroom("ann", f"open({str(ran)!r}, 'w'); z = 1")
    path = "submitted/ann/midterm/midterm.ipynb"
    nb = json.loads(Path("nb", path).read_bytes())
    nb["metadata"]["kernelspec"] = KERNEL
    Path("nb", path).write_text(json.dumps(nb), encoding="utf-8")
    assert "validate has no sandbox" in nbgrader("validate", path, status=1)
    course.quiz("grade", "midterm", f"nb/{path}")
    assert course.grades()["ann"]["status"] == "review"
    configure("c.Autograde.autograde_preprocessors = ['nbgrader.preprocessors.Execute']")
    assert "regression-quiz-is-missing" in nbgrader("autograde", "midterm", status=1)
    assert not ran.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege")
def test_links_among_a_students_files_are_not_followed(course, nbgrader, notebook, tmp_path):
    released(course, nbgrader, ["ann", "bob", "cy", "di"])
    nbgrader("release_assignment", "midterm")
    secret, planted = Path("secret.key").resolve(), Path("planted").resolve()
    inbound = tmp_path / "exchange/nb/inbound"
    sent = Path(
        shutil.copytree("nb/release/midterm", inbound / "ann+midterm+2030-03-01 10:00:00 UTC+a")
    )
    (sent / "notes[1].txt").symlink_to(secret)
    (sent / "folder").symlink_to(Path("out").resolve())
    (inbound / "di+midterm+2030-03-01 10:00:00 UTC+a").symlink_to(sent)
    assert nbgrader("collect", "midterm").count("which is a link") >= 3
    assert [path.as_posix() for path in Path("nb/submitted").glob("*/*/*")] == [
        "nb/submitted/ann/midterm/midterm.ipynb"
    ]

    # Work that is unpacked from an archive does not pass through `collect`.
    ann = Path("nb/submitted/ann/midterm").resolve()
    (ann / "data.csv").write_text("1,2", encoding="ascii")
    (ann / "same.csv").symlink_to("data.csv")
    (ann / "notes.txt").symlink_to(secret)
    bob, cy = collected("bob"), collected("cy")
    bob.unlink()
    bob.symlink_to(ann / "midterm.ipynb")
    cy.rename(cy.with_name("renamed.ipynb"))
    cy.symlink_to(planted)
    assert "is a link to a file outside" in nbgrader("autograde", "midterm", status=1)
    assert sorted(path.name for path in Path("nb/autograded").glob("*/*/*")) == [
        "data.csv",
        "midterm.ipynb",
        "same.csv",
    ]
    assert not planted.exists()
