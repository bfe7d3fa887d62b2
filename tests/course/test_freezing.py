"""A build happens whole or not at all, and never takes work or decisions with it."""

from pathlib import Path

import pytest

from grader.course.course import Course
from grader.course.exams import load_exam
from grader.course.freezing import plan_freeze
from grader.course.sitting import Sitting
from grader.errors import QuizError

BUILD = ["exam", "build", "midterm.yaml", "--format", "sheet", "--out", "out"]


@pytest.fixture
def opened(course):
    made = Course()
    yield made
    made.close()


@pytest.mark.parametrize("event", ["sheet", "draft", "score", "release"])
def test_a_refreeze_is_refused_after_work_or_a_decision(on_either, built, refused, opened, event):
    if event == "sheet":
        built.quiz("grade", "midterm", built.hand_in("ann"))
    elif event == "draft":
        Sitting(load_exam(opened, "midterm"), "ann", 0).save_draft({"1.slope": "2"})
    elif event == "score":
        built.quiz("override", "midterm", "ann", "--score", 5, "--reason", "Marked on paper")
    else:
        built.quiz("exam", "release", "midterm")
    built.exam("[simple-fit]")
    assert "cannot be replaced. Give the exam a new id" in refused(*BUILD, "--refreeze")


def test_a_score_entered_during_a_refreeze_stops_it(on_either, built, opened):
    built.exam("[simple-fit]")
    planned = plan_freeze(opened, Path("midterm.yaml"), refreeze=True)
    built.quiz("override", "midterm", "ann", "--score", 5, "--reason", "Marked on paper")
    with pytest.raises(QuizError, match="Scores have been entered"):
        planned.store()
    assert (built.scores()["ann"], built.grades()["ann"]["max_score"]) == ("5", "7")


@pytest.mark.parametrize(
    ("exercises", "more"),
    [
        ("[simple-fti]", ""),
        ("[simple-fit]", "corrections: {simple-fit.x: {drop: true}}"),
        ("[simple-fit, mine]", ""),
    ],
    ids=["typo", "correction", "cannot-be-drawn"],
)
def test_a_refreeze_that_fails_leaves_the_exam(on_either, built, refused, exercises, more):
    built.quiz("new", "mine")
    Path("bank/solutions/general/mine.md").write_text("{{ 1 / 0 }}", "utf-8")
    built.exam(exercises, more)
    refused(*BUILD, "--refreeze")


def test_a_refreeze_keeps_the_exam_open_and_the_record_of_a_regrade(on_either, built, opened):
    built.quiz("exam", "open", "midterm.yaml")
    built.exam(more="due: 2030-03-01 17:00 UTC")
    built.quiz("regrade", "midterm", "--apply", "--reason", "Later")
    built.exam("[simple-fit]")
    built.build("--refreeze")
    assert load_exam(opened, "midterm").is_open
    assert "regraded the exam: Later" in built.quiz("grades", "history", "midterm", "ann").stdout


def test_a_lettered_exam_that_cannot_be_opened_keeps_its_rules(course, refused):
    course.exam()
    course.build("--variants", 2)
    course.exam(more="due: 2030-03-01 17:00 UTC")
    assert "lettered" in refused("exam", "open", "midterm.yaml")


def test_first_builds_at_once_all_succeed(on_either, course, process):
    course.enrol(*(f"s{i}" for i in range(20)))
    course.exam(more="due: 2030-03-01 17:00 Europe/London")
    for build in [process(*BUILD) for _ in range(3)]:
        assert "Wrote 20 papers" in build.communicate()[1]
    course.quiz("grade", "midterm", "out/keys")
    assert set(course.scores().values()) == {"7"}
    assert list(Path("out").rglob(".*")) == []


@pytest.mark.parametrize(("exercises", "variants"), [("[simple-fit]", None), (None, 2)])
def test_of_two_different_first_builds_the_later_is_refused(
    on_either, course, opened, everything, exercises, variants
):
    course.enrol("ann")
    course.exam(*filter(None, [exercises]))
    slower = plan_freeze(opened, Path("midterm.yaml"), variants)
    course.exam()
    course.build()
    before = everything()
    with pytest.raises(QuizError, match="Another command changed midterm"):
        slower.store()
    assert everything() == before


@pytest.mark.parametrize(
    ("form", "room"),
    [("pdf", 0), ("pdf", 40_000), ("pdf", 200_000), ("sheet", 40_000)],
    ids=["no-room", "papers", "pile", "gradebook"],
)
def test_a_build_on_a_full_disk_changes_nothing(course, process, everything, form, room):
    course.enrol(*(f"s{i}" for i in range(12)))
    course.exam()
    before = everything()
    build = process(*BUILD, "--format", form, room=room)
    message = build.communicate()[1]
    assert (build.returncode, message[:7], message.count("\n")) == (1, "Error: ", 1), message
    assert everything() == before


def test_init_on_a_full_disk_leaves_no_half_made_course(quiz, process):
    assert process("init", "new", room=1000).communicate()[1].startswith("Error: ")
    assert [path for path in Path("new").rglob("*") if path.is_file()] == []
