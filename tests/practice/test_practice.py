import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from grader.practice.progress import Progress

EXERCISE = """
    title: {title}
    draw: {{a: "integer(3, 9999)"}}
    statement: "a is {{{{ a }}}}."
    steps: {{s: 2}}
    parts:
      - {{id: s, kind: number, prompt: Give s., hint: It is even., mistakes: [variance-for-sd]}}
"""


@pytest.fixture
def two_exercises(own_bank, monkeypatch):
    bank = own_bank(EXERCISE.format(title="First"), "So s is {{ s }}.")
    text = bank.path_of("mine").read_text(encoding="utf-8").replace("First", "Second")
    bank.path_of("mine").with_stem("next").write_text(text, encoding="utf-8")
    monkeypatch.setenv("QUIZ_BANK", str(bank.path))


def report(quiz):
    return json.loads(quiz("progress", "--json").stdout)


def test_a_wrong_answer_brings_a_hint_then_feedback_then_the_solution(quiz, two_exercises):
    output = quiz("practice", typed="4\n4\n4\na\n2\n\nq\n").stdout
    marks = ["It is even", "This uses s²", "So s is 2", "All correct"]
    assert sorted(marks, key=output.index) == marks
    assert len(set(re.findall(r"mine, seed (\d+)", output))) == 2


def test_practice_returns_to_what_went_wrong_and_skips_what_is_mastered(quiz, two_exercises):
    quiz("submit", "next", "-a", "s=4")
    assert re.findall("First|Second", quiz("practice", typed="2\n\n\n").stdout) == [
        "Second",
        "First",
    ]
    assert re.findall("First|Second", quiz("practice", typed="quit\n").stdout) == ["First"]


def test_progress_shows_mastery_and_recurring_mistakes(quiz, two_exercises):
    for seed in (1, 1, 2):
        quiz("submit", "mine", "--seed", seed, "-a", "s=4")
    quiz("submit", "next", "-a", "s=2")
    found = report(quiz)
    assert [(t["mastery"], t["to_revisit"]) for t in found["topics"]] == [(0.5, ["mine"])]
    assert [(m["id"], m["count"]) for m in found["mistakes"]] == [("variance-for-sd", 2)]
    assert "2×  s² in place of s" in quiz("progress").stdout


def test_an_unreadable_answer_costs_no_attempt_and_a_helped_one_is_no_mastery(quiz, two_exercises):
    quiz("submit", "mine", "-a", "s=1,234")
    assert report(quiz)["topics"][0]["tried"] == 0
    quiz("practice", typed="4\n2\n")
    assert report(quiz)["topics"][0]["mastered"] == 0


def test_an_interrupt_keeps_what_was_answered(quiz, two_exercises, monkeypatch):
    lines = iter(["2"])

    def typed(lead, multiline):
        for line in lines:
            return line
        raise KeyboardInterrupt

    monkeypatch.setattr("grader.cli.terminal.typed", typed)
    assert "saved" in quiz("practice").stdout
    assert report(quiz)["topics"][0]["mastered"] == 1


def test_many_terminals_at_once_lose_nothing_and_agree_on_the_variant(bank):
    result = bank.variant("simple-fit", 0).mark({"s": 1})

    def work(_):
        Progress().record("simple-fit", 0, result, {})
        return Progress().current_seed("simple-fit")

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(work, range(40)))) == 1
    assert len(Progress().attempts()) == 40


def test_a_newer_or_damaged_file_is_named_and_left_alone(quiz):
    path = Progress().path
    path.parent.mkdir()
    sqlite3.connect(path).execute("PRAGMA user_version = 99").connection.close()
    assert "newer" in quiz("progress", status=1).stderr
    path.write_bytes(b"not a database" * 99)
    assert "progress.sqlite" in quiz("progress", status=1).stderr
    assert "Score" in quiz("submit", "simple-fit", "--seed", 1, "-a", "s=1").stdout
    assert path.read_bytes() == b"not a database" * 99


def test_a_terminal_is_told_where_the_plot_is(quiz):
    saved = re.search("Saved (.*)", quiz("show", "diagnose-residual-plot").stderr)[1]
    assert Path(saved).read_bytes().startswith(b"\x89PNG")
