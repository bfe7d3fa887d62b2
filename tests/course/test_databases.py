"""Backing up, restoring and moving a gradebook, and keeping courses apart."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sql

from grader.course.course import Course
from grader.course.roster import Roster
from grader.errors import QuizError

COPY_TO, COPY_FROM = ["database", "copy-to"], ["database", "copy-from"]
VARIABLE = "QUIZ_DATABASE_URL"


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def students(quiz):
    return [row["id"] for row in json.loads(quiz("roster", "list", "--json").stdout)]


@pytest.fixture
def graded(built):
    built.quiz("grade", "midterm", built.hand_in("ann"))
    return built


@pytest.fixture
def second(quiz, monkeypatch):
    """Goes to a new course folder, with the named files of the first."""

    def go(*names):
        Path("../second").mkdir()
        for name in names:
            shutil.copy(name, "../second")
        monkeypatch.chdir("../second")
        quiz("init", ".")
        Path("class.csv").write_text("id\nzed\n", "utf-8")

    return go


def test_a_backup_that_runs_out_of_room_leaves_no_file(graded, process, everything):
    before = everything()
    assert process(*COPY_TO, "backup.sqlite", room=40_000).communicate()[1][:7] == "Error: "
    assert everything() == before


def test_a_copy_that_fails_at_its_last_table_leaves_nothing(graded, refused, postgres):
    execute("gradebook.sqlite", "UPDATE marks SET parts = '{'")
    for target in ("backup.sqlite", postgres.new()):
        assert "Nothing was copied" in refused(*COPY_TO, target)


def test_a_move_that_the_server_refuses_half_way_leaves_the_course(graded, refused, postgres):
    execute("gradebook.sqlite", "UPDATE submissions SET source = 'a' || char(0)")
    url = postgres.new()
    assert "Cannot use the gradebook postgresql://" in refused(*COPY_TO, url)
    assert "holds no course" in refused(*COPY_FROM, url)
    assert graded.scores()["ann"] == "7"


def test_only_a_whole_gradebook_with_a_course_in_it_is_restored(graded, refused, second):
    graded.quiz(*COPY_TO, "../backup.sqlite")
    whole = Path("../backup.sqlite").read_bytes()
    second("secret.key")
    Path("blank").touch()
    Path("cut").write_bytes(whole[: len(whole) // 2])
    shutil.copyfile("gradebook.sqlite", "empty")
    execute("foreign", "CREATE TABLE attempts (id)")
    for source in ("blank", "cut", "empty", "foreign", "class.csv", "absent", "sqlite:///absent"):
        assert source.removeprefix("sqlite:///") in refused(*COPY_FROM, source)
    graded.quiz(*COPY_FROM, "../backup.sqlite")
    assert graded.scores()["ann"] == "7"
    assert Path("../backup.sqlite").read_bytes() == whole


def test_an_empty_gradebook_makes_no_backup(course, refused):
    assert "nothing to copy" in refused(*COPY_TO, "backup.sqlite")


def test_another_courses_backup_is_refused(on_either, course, refused, second, monkeypatch):
    course.enrol("ann")
    course.quiz(*COPY_TO, "../backup.sqlite")
    monkeypatch.delenv(VARIABLE, raising=False)
    second()
    assert "another course's" in refused(*COPY_FROM, "../backup.sqlite")
    Path("secret.key").unlink()
    course.quiz(*COPY_FROM, "../backup.sqlite")
    assert students(course.quiz) == ["ann"]


def test_a_backup_takes_the_gradebooks_name_but_not_another_courses_place(graded, refused):
    assert "no folder" in refused(*COPY_TO, "../backups/gradebook.sqlite")
    Path("../backups").mkdir()
    graded.quiz(*COPY_TO, "../backups/gradebook.sqlite")
    graded.quiz("init", "../other")
    assert "another course's" in refused(*COPY_TO, "../other/gradebook.sqlite")


def test_an_emptied_gradebook_is_not_taken_for_a_new_one(graded, refused):
    Path("gradebook.sqlite").write_bytes(b"")
    assert "Restore it" in refused("roster", "list")


def test_another_programs_database_is_left_alone(graded, refused, postgres, monkeypatch):
    url = postgres.new()
    postgres.run(url, "CREATE TABLE students (id text)")
    for command in (COPY_TO, COPY_FROM):
        assert "not a gradebook" in refused(*command, url)
    monkeypatch.setenv(VARIABLE, url)
    assert "not a gradebook" in refused("roster", "list")


def test_a_course_folder_can_be_moved_and_copied(on_either, graded, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    shutil.copytree("course", "copy")
    Path("course").rename("moved")
    for folder in ("copy", "moved"):
        monkeypatch.chdir(tmp_path / folder)
        graded.enrol(folder)
        graded.build()
        assert graded.scores()["ann"] == "7"


def test_after_a_move_the_old_file_never_answers(graded, refused, postgres, monkeypatch):
    url, running = postgres.new(), Course()
    Roster.load(running.database)
    graded.quiz(*COPY_TO, url)
    graded.quiz("init", ".")
    for command in (
        ["grades", "export", "midterm"],
        ["roster", "import", "class.csv"],
        [*COPY_TO, "backup.sqlite"],
    ):
        assert "has moved to postgresql://" in refused(*command)
    for use in (running.database.reading, running.database.writing):
        with pytest.raises(QuizError, match="has moved"), use():
            pass
    running.close()
    monkeypatch.setenv(VARIABLE, url)
    graded.quiz("override", "midterm", "ann", "--score", 3, "--reason", "Copied")
    monkeypatch.delenv(VARIABLE)
    Path("gradebook.sqlite").rename("old.sqlite")
    graded.quiz("init", ".")
    graded.quiz(*COPY_FROM, url)
    assert graded.scores()["ann"] == "3"


def test_the_old_file_keeps_no_password(graded, postgres, refused):
    url = sql.make_url(postgres.new())
    password = url.password or os.environ.get("PGPASSWORD", "unneeded")
    said = graded.quiz(*COPY_TO, url.update_query_dict({"password": password})).stderr
    assert password not in said + refused("roster", "list")


def test_a_course_begun_on_a_server_never_uses_its_file(course, refused, postgres, monkeypatch):
    monkeypatch.setenv(VARIABLE, postgres.new())
    course.enrol("ann")
    course.quiz(*COPY_TO, "backup.sqlite")
    monkeypatch.delenv(VARIABLE)
    assert VARIABLE in refused("roster", "list")
    assert VARIABLE in refused(*COPY_FROM, "backup.sqlite")
    Path("secret.key").unlink()
    assert VARIABLE in refused("init", ".")


def test_a_url_is_refused_while_the_file_has_work_that_it_lacks(
    graded, refused, postgres, monkeypatch
):
    graded.quiz(*COPY_TO, "backup.sqlite")
    graded.quiz("override", "midterm", "bob", "--score", 3, "--reason", "Oral")
    monkeypatch.setenv(VARIABLE, postgres.new())
    assert "lacks students" in refused("roster", "list")
    graded.quiz(*COPY_FROM, "backup.sqlite")
    assert "lacks decisions" in refused("roster", "list")


def test_a_lost_server_is_restored_from_a_backup(graded, refused, postgres, monkeypatch):
    graded.quiz(*COPY_TO, url := postgres.new())
    monkeypatch.setenv(VARIABLE, url)
    graded.quiz(*COPY_TO, "backup.sqlite")
    monkeypatch.setenv(VARIABLE, postgres.new())
    assert "copy-from" in refused("roster", "list")
    graded.quiz(*COPY_FROM, "backup.sqlite")
    graded.quiz("grade", "midterm", graded.hand_in("bob"))
    assert graded.scores() == {"ann": "7", "bob": "7", "cy": ""}


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_database_belongs_to_one_course(course, refused, second, monkeypatch, request, kind):
    url = "sqlite:///../shared" if kind == "sqlite" else request.getfixturevalue("postgres").new()
    monkeypatch.setenv(VARIABLE, url)
    course.enrol("ann")
    second()
    for command in (["roster", "import", "class.csv"], ["roster", "list"], ["token", "staff", "T"]):
        assert "a database of its own" in refused(*command)
    Path("secret.key").unlink()
    assert "secret.key is missing" in refused("roster", "import", "class.csv")


def test_of_two_courses_that_open_an_empty_database_one_writes(
    course, postgres, second, monkeypatch
):
    monkeypatch.setenv(VARIABLE, postgres.new())
    with closing(Course()) as slower:
        Roster.load(slower.database)
        second()
        course.enrol("zed")
        with pytest.raises(QuizError, match="a database of its own"), slower.database.writing():
            pass


def test_several_machines_share_a_course(graded, postgres, second, monkeypatch, lose_gradebook):
    graded.quiz(*COPY_TO, url := postgres.new())
    monkeypatch.setenv(VARIABLE, url)
    second("secret.key", "course.yaml", "midterm.yaml")
    graded.enrol("zed")
    graded.build()
    # A clone of the course's repository has neither file, and can still grade.
    Path("secret.key").unlink()
    lose_gradebook()
    graded.quiz("grade", "midterm", graded.hand_in("zed"))
    monkeypatch.chdir("../course")
    assert graded.scores() == {"ann": "7", "bob": "", "cy": "", "zed": "7"}
