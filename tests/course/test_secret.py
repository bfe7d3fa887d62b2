"""A lost or changed secret is noticed."""

import os
import shutil
from pathlib import Path

import pytest

BUILD = ["exam", "build", "midterm.yaml", "--format", "sheet", "--out", "out"]
EXPORT = ["export", "moodle", "midterm.yaml", "--variants", "1", "--out", "midterm.xml"]
USERS = [
    ["init", "."],
    BUILD,
    [*BUILD, "--refreeze"],
    ["exam", "build", "exams/sample.yaml"],
    ["exam", "open", "midterm.yaml"],
    ["regrade", "midterm", "--apply"],
    EXPORT,
    ["serve", "--url", "not a URL"],
]


@pytest.mark.parametrize("content", [None, "", "another secret " * 4])
def test_every_command_that_uses_the_secret_refuses_without_it(on_either, built, refused, content):
    built.enrol("dee")
    shutil.move("secret.key", "../kept")
    if content is not None:
        Path("secret.key").write_text(content, "ascii")
    for command in USERS:
        if command[0] == "init" and content and os.environ.get("QUIZ_DATABASE_URL"):
            continue  # With a secret in the folder, init has no need of the server.
        message = refused(*command)
        assert "secret.key" in message, command
        assert "backup" in message
    shutil.move("../kept", "secret.key")
    built.build()
    assert Path("out/papers/midterm-dee.txt").exists()


def test_work_is_still_graded_without_the_secret(on_either, built):
    Path("secret.key").unlink()
    built.quiz("grade", "midterm", "out/keys")
    assert set(built.scores().values()) == {"7"}


def test_a_course_that_has_only_exported_notices_too(course, refused):
    course.exam()
    course.quiz(*EXPORT)
    Path("secret.key").unlink()
    assert "Restore it" in refused("init", ".")


def test_a_secret_that_nothing_depends_on_is_made_again(course):
    course.enrol("ann")
    Path("secret.key").unlink()
    assert "Made secret.key" in course.quiz("init", ".").stderr


def test_a_new_secret_serves_new_exams_and_never_the_old(on_either, built, refused):
    assert "never replaced" in refused("init", ".", "--new-secret")
    shutil.move("secret.key", "../kept")
    built.quiz("init", ".", "--new-secret")
    built.quiz("exam", "build", "exams/sample.yaml", "--format", "sheet")
    built.quiz("grade", "midterm", "out/keys")
    built.build()
    built.enrol("dee")
    for command in (BUILD, ["regrade", "midterm"]):
        assert "midterm were drawn from another secret.key" in refused(*command)
    shutil.move("../kept", "secret.key")
    built.quiz("regrade", "midterm")
    assert "sample were drawn from another" in refused("regrade", "sample")


def test_lettered_versions_are_known_by_their_secret(course):
    course.exam()
    course.build("--variants", 2)
    assert "Wrote 3 papers" in course.build("--variants", 3).stderr
