"""A slip in an output's path destroys nothing, and ordinary paths work."""

import json
import os
import shutil
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and permissions")

EXPORT = ["midterm.yaml", "--variants", "1", "--out"]
COMMANDS = {
    "report": ["report", "midterm", "--out"],
    "grades": ["grades", "export", "midterm", "--out"],
    "canvas-grades": ["grades", "export", "midterm", "--format", "canvas", "--out"],
    "moodle": ["export", "moodle", *EXPORT],
    "canvas": ["export", "canvas", *EXPORT],
    "spreadsheet": ["exam", "spreadsheet", "midterm", "--out"],
    "links": ["token", "issue", "--out"],
    "backup": ["database", "copy-to"],
    "sheet": ["show", "simple-fit", "--seed", "1", "--sheet"],
    "data": ["show", "simple-fit", "--seed", "1", "--csv"],
}
BUILD = ["exam", "build", "midterm.yaml", "--out", "out", "--format"]
ROSTERS = {
    "canvas.csv": "Student,ID,SIS User ID,SIS Login ID,Section,Midterm (501),Current Score\r\n"
    "    Points Possible,,,,,10.00,(read only)\r\nAnn,101,ann,ann,A,8.50,85.00\r\n",
    "logins.csv": "Username,Name\r\nann,Ann\r\n",
    "ids.txt": "ann\nbob\n",
}


@posix
@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_no_output_replaces_a_file_of_the_course_or_the_user(built, refused, tmp_path, command):
    sheet = built.hand_in("ann")
    built.quiz("show", "simple-fit", "--seed", 1)
    built.quiz("new", "mine")
    built.quiz("exam", "spreadsheet", "midterm", "--out", "answers.xlsx")
    built.quiz("token", "issue", "ann", "--out", "links.csv")
    built.quiz("database", "copy-to", "backup.db")
    shutil.copytree(".", "../other")
    own = ROSTERS | {"notes.html": "<!doctype html><p>Mine", "questions.xml": "<quiz></quiz>"}
    for name, text in own.items():
        Path(name).write_bytes(text.encode())
    with zipfile.ZipFile("submissions.zip", "w") as archive:
        archive.write(sheet)
    Path("soft.xlsx").symlink_to("gradebook.sqlite")
    Path("hard.xlsx").hardlink_to("secret.key")
    Path("here").symlink_to(".")
    paths = """gradebook.sqlite gradebook.sqlite-wal gradebook.sqlite-shm gradebook.sqlite-journal
        secret.key course.yaml .gitignore midterm.yaml exams/sample.yaml roster.csv class.csv
        bank/bank.yaml bank/solutions/general/mine.md bank/exercises/general/new.yaml answers.xlsx
        links.csv backup.db submissions.zip soft.xlsx hard.xlsx here/class.csv exams/../class.csv
        absent/../class.csv ../other/gradebook.sqlite ../other/secret.key ../other/class.csv"""
    for path in [*paths.split(), *own, sheet, tmp_path / "home" / "progress.sqlite"]:
        assert "Error: " in refused(*command, path), path


def test_yesterdays_outputs_are_replaced(built):
    built.quiz("grade", "midterm", built.hand_in("ann"))
    for score in (1.25, 2):
        built.quiz("override", "midterm", "ann", "--score", score, "--reason", f"Worth {score}")
        for form in ("canvas", "moodle", "blackboard", "csv"):
            built.quiz("grades", "export", "midterm", "--format", form, "--out", "grades.csv")
        built.quiz("report", "midterm")
        built.quiz("feedback", "midterm")
        built.quiz("schema", "schema")
        built.quiz("show", "leverage-or-outlier", "--new", "--plots", "p")
        for system in ("moodle", "canvas"):
            built.quiz("export", system, *EXPORT, system)
    assert "Name of ann,2,7" in Path("grades.csv").read_text("utf-8")
    assert "Worth 2" in Path("feedback/midterm/midterm-ann.html").read_text("utf-8")


def test_a_grade_file_that_a_person_has_added_to_is_kept(built, refused):
    built.quiz(*COMMANDS["grades"], "grades.csv")
    Path("grades.csv").write_bytes(Path("grades.csv").read_bytes().replace(b"\r\n", b",Notes\r\n"))
    assert "Choose another name" in refused(*COMMANDS["grades"], "grades.csv")


@pytest.mark.parametrize("form", ["sheet", "notebook", "html", "pdf"])
def test_a_refreeze_replaces_the_files_of_the_last_build(course, form):
    course.enrol("ann")
    course.exam("[simple-fit, hat-idempotent]")
    course.build(form=form)
    before = {path: path.read_bytes() for path in Path("out").glob("*/*midterm-ann.*")}
    course.exam("[leverage-simple]")
    course.build("--refreeze", form=form)
    assert [path.read_bytes() != old for path, old in before.items()] == [True, True]


def test_a_build_keeps_a_sheet_that_was_filled_in_where_it_lay(built, refused):
    shutil.copyfile(built.hand_in("cy"), "out/papers/midterm-cy.txt")
    built.enrol("aaron")
    assert "midterm-cy.txt exists already" in refused(*BUILD, "sheet")


@pytest.mark.parametrize(("blank", "typed"), [(", ...)", ", 1.5)"), ("2a**", "2a** HH = H")])
def test_a_build_keeps_a_notebook_that_was_filled_in(course, refused, blank, typed):
    course.enrol("ann")
    course.exam("[simple-fit, hat-idempotent]")
    course.build(form="notebook")
    path = Path("out/papers/midterm-ann.ipynb")
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"][2:]:
        cell["source"] = cell["source"].replace(blank, typed)
    path.write_text(json.dumps(notebook), "utf-8")
    assert "exists already" in refused(*BUILD, "notebook")


@posix
@pytest.mark.parametrize(
    ("link", "command"),
    [
        ("out/keys/midterm-bob.txt", [*BUILD, "sheet"]),
        ("out/papers/midterm-bob-1.csv", [*BUILD, "sheet"]),
        ("f/midterm-bob.html", ["feedback", "midterm", "--out", "f"]),
        ("f/bank.schema.json", ["schema", "f"]),
    ],
)
def test_a_folder_of_outputs_is_written_whole_or_not_at_all(built, refused, link, command):
    built.quiz("grade", "midterm", "out/keys")
    Path("f").mkdir()
    Path(link).unlink(missing_ok=True)
    Path(link).symlink_to(Path("class.csv").resolve())
    assert "exists already" in refused(*command)


def test_a_students_own_data_file_is_kept(quiz, refused, bank):
    exercise = next(entry.id for entry in bank.entries() if entry.heading.mode == "software")
    quiz("show", exercise, "--seed", 1, "--plots", ".")
    quiz("show", exercise, "--seed", 2, "--plots", ".")
    Path("data.csv").write_text("plot,yield\n1,3.5\n", "utf-8")
    assert "exists already" in refused("show", exercise, "--seed", 2, "--plots", ".")


@posix
@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_links_and_pipes_are_written_through(built, command):
    Path("link.xlsx").symlink_to("real")
    os.mkfifo("pipe.xlsx")
    reader = os.open("pipe.xlsx", os.O_RDONLY | os.O_NONBLOCK)
    built.quiz(*command, "link.xlsx")
    assert Path("link.xlsx").is_symlink()
    with os.fdopen(reader, "rb") as pipe, ThreadPoolExecutor(1) as pool:
        with Path("pipe.xlsx").open("wb"):  # Until this closes, the reader sees no end.
            os.set_blocking(reader, True)
            received = pool.submit(pipe.read)
            built.quiz(*command, "pipe.xlsx")
        assert received.result()[:4] == Path("real").read_bytes()[:4] != b""
    assert Path("pipe.xlsx").is_fifo()


@posix
def test_a_path_that_leads_to_standard_output_appends_where_the_shell_does(built, process):
    Path("log").write_text("Earlier\n", "utf-8")
    Path("stdout").symlink_to("log")
    with Path("log").open("a") as log:
        process(*COMMANDS["grades"], "stdout", stdout=log).communicate()
    assert Path("log").read_text("utf-8").startswith("Earlier\nstudent,name,score")


@posix
def test_a_replaced_file_stays_private_and_its_link_stays_a_link(built):
    built.quiz(*COMMANDS["grades"], "grades.csv")
    Path("grades.csv").chmod(0o600)
    Path("latest.csv").symlink_to("grades.csv")
    built.quiz(*COMMANDS["canvas-grades"], "latest.csv")
    assert Path("latest.csv").is_symlink()
    assert Path("grades.csv").read_text("utf-8").startswith("Student,ID")
    assert stat.S_IMODE(Path("grades.csv").stat().st_mode) == 0o600
