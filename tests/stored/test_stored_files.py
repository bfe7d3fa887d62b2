"""Files that an earlier version wrote, which every later one must open.

Never make them again to mend a failure: add a migration. A new format gets a folder of its own.
"""

import json
import shutil
from pathlib import Path

import pytest

from grader.practice.progress import Progress

STORED = Path(__file__).with_name("format-1")


@pytest.fixture
def restored(course):
    """007 handed in a day late, with two parts lost, an essay marked by hand and a part dropped.

    008 has a paper, which is the stored graded sheet, and has handed nothing in.
    """
    for path in Path().glob("gradebook.sqlite*"):
        path.unlink()
    shutil.copyfile(STORED / "gradebook.sqlite", "gradebook.sqlite")
    return course


def test_the_gradebook_keeps_its_students_marks_and_decisions(restored):
    rows = restored.grades()
    columns = ("name", "score", "max_score", "late_penalty", "ols-matrix", "mle-general-mean")
    assert [rows["007"][c] for c in columns] == ["Núñez, Ann", "22.05", "27", "0.1", "2", "5.5"]
    assert rows["008"]["status"] == "missing"
    history = restored.quiz("grades", "history", "midterm", "007").stdout
    assert "Tutor set mle-general-mean.explain to 1.5: Nearly all there" in history
    assert "Lecturer regraded the exam: Not taught" in history
    canvas = restored.quiz("grades", "export", "midterm", "--format", "canvas").stdout
    assert "Midterm (501)" in canvas
    assert '"Núñez, Ann",101,007,ann,A,22.05' in canvas


def test_the_gradebook_keeps_its_papers_plots_answers_and_solutions(restored):
    restored.quiz("feedback", "midterm", "--solutions", "--out", "f")
    page = Path("f/midterm-007.html").read_text(encoding="utf-8")
    assert page.count("Worked solution") == 6
    assert all(text in page for text in ["Read a normal QQ plot", "<img", ">1 2</pre>"])


def test_the_graded_sheet_is_marked_by_its_frozen_key_in_every_kind_of_answer(restored):
    restored.quiz("grade", "midterm", STORED / "graded-sheet.txt")
    [essay] = json.loads(restored.quiz("review", "midterm", "--json").stdout)
    assert (essay["student"], essay["subject"]) == ("008", "mle-general-mean.explain")
    assert restored.scores("--provisional")["008"] == "25"


def test_the_graded_sheet_is_read_without_its_course(quiz):
    parts = json.loads(quiz("submit", STORED / "graded-sheet.txt", "--json").stdout)["parts"]
    assert [part["status"] for part in parts] == ["read"] * 21


def test_the_practice_sheet_is_marked(quiz):
    result = json.loads(quiz("submit", STORED / "practice-sheet.txt", "--json").stdout)
    assert [part["verdict"] for part in result["parts"]] == ["correct", "incorrect", "blank"]


def test_the_progress_file_keeps_its_attempts_and_current_variant(quiz, tmp_path):
    (tmp_path / "home").mkdir()
    shutil.copyfile(STORED / "progress.sqlite", tmp_path / "home" / "progress.sqlite")
    assert [(a.exercise, a.seed, a.part, a.credit, a.mistake) for a in Progress().attempts()] == [
        ("leverage-simple", "7", "h", 1, None),
        ("leverage-simple", "7", "mean_h", 0, None),
        ("intervals-simple", "3", "df", 0, "df-n-minus-1"),
    ]
    assert json.loads(quiz("show", "leverage-simple", "--json").stdout)["seed"] == 7
    assert "n − 1 degrees of freedom" in quiz("progress").stdout


def test_the_gradebook_knows_its_secret_by_its_papers(restored):
    """A migration that rewrites a stored paper would break this, since its id is a digest of it."""
    build = ["exam", "build", "exams/sample.yaml", "--format", "sheet"]
    shutil.move("secret.key", "kept")
    assert "Restore it" in restored.quiz("init", ".", status=1).stderr
    Path("secret.key").write_text("another secret " * 4, encoding="ascii")
    for command in (build, ["regrade", "midterm"]):
        assert "another secret.key" in restored.quiz(*command, status=1).stderr
    shutil.move("kept", "secret.key")
    restored.quiz(*build)


def test_the_gradebook_is_restored_as_a_backup_and_left_as_it_was(course):
    shutil.copyfile(STORED / "gradebook.sqlite", "backup.sqlite")
    course.quiz("database", "copy-from", "backup.sqlite")
    assert course.scores()["007"] == "22.05"
    assert Path("backup.sqlite").read_bytes() == (STORED / "gradebook.sqlite").read_bytes()


def test_a_gradebook_of_format_2_keeps_its_marks_and_its_keys(course):
    """007 gave a slope to two digits and one wrong entry, and had a part marked by hand."""
    stored = STORED.with_name("format-2")
    for path in Path().glob("gradebook.sqlite*"):
        path.unlink()
    shutil.copyfile(stored / "gradebook.sqlite", "gradebook.sqlite")
    assert course.scores() == {"007": "14.25", "008": ""}
    history = course.quiz("grades", "history", "midterm", "007").stdout
    assert "Tutor set simple-fit.s to 0.25: Copied from the board" in history
    course.quiz("grade", "midterm", stored / "graded-sheet.txt")
    assert course.scores() == {"007": "14.25", "008": "16"}
