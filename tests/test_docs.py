"""The manual's examples, run as a reader would run them."""

import doctest
import os
import re
import shlex
from pathlib import Path

import pytest

from grader.bank.random_data import DRAW_FUNCTIONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def follow(text, quiz, before=lambda words: None):
    """Run each shell block, and save each block that the text says to put in a file."""
    blocks = re.finditer(r"(?:`([\w./-]+\.\w+)` with this[^`]*?)?```(\w+)\n(.*?)```", text, re.S)
    for file, language, code in (block.groups() for block in blocks):
        if file:
            Path(file).write_text(code, encoding="utf-8")
        for words in (
            shlex.split(line, comments=True) for line in code.splitlines() if language == "sh"
        ):
            before(words)
            if words[0] == "cd":
                os.chdir(words[1])
            else:
                assert words[0] == "quiz"
                yield quiz(*words[1:])


def test_the_authoring_guide_leads_to_a_checked_exercise(quiz):
    outputs = [result.stdout for result in follow(page("authoring.md"), quiz)]
    assert re.search(r"tutoring .* ok", outputs[-2])
    assert "Two coefficients are estimated" in outputs[-1]


def test_new_can_copy_an_exercise_and_never_overwrites(quiz):
    quiz("new", "mine", "--from", "intervals-simple")
    quiz("check", "--bank", "bank", "--seeds", 5)
    assert "exists already" in quiz("new", "mine", "--topic", "other", status=1).stderr


def test_the_python_examples_give_what_the_page_says():
    text = page("python.md").replace("```", "\n")
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, "python.md", "", 0)
    )
    assert results.attempted
    assert not results.failed


def test_the_reference_names_every_function():
    text = page("exercise-reference.md")
    assert [name for name in DRAW_FUNCTIONS if not re.search(rf"`{name}\b", text)] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []
