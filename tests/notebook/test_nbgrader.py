"""A class that does everything wrong, through nbgrader's own commands and its exchange."""

import copy
import lzma
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook

from tests.notebook.steps import (
    COMPUTED,
    EXERCISES,
    FIT,
    collected,
    exported,
    fill,
    key,
    own_cells,
    released,
)


def work(name, nb):
    """Each student's way of going about it."""
    cells = nb.nb.cells
    if name in (
        "ran",
        "edited",
        "upstream",
        "unrun",
        "warning",
        "raises",
        "loop",
        "dies",
        "shadow",
    ):
        fill(nb, COMPUTED, FIT)
    elif name != "blank":
        fill(nb, key("ran" if name in ("friend", "forger") else name))
    if name == "friend":
        cells[1].source = cells[1].source.replace('"midterm"', '"midterm", "ran"')
    if name in ("ran", "edited", "upstream", "friend"):
        nb.run(name)
    if name == "edited":
        nb.answer("1b", "intercept + 50")
    elif name == "upstream":
        cells[nb.at("polyfit")].source += "\nintercept = -intercept"
    elif name == "warning":
        nb.insert('answer("1a"', "import warnings; warnings.warn('careful')")
    elif name == "raises":
        nb.answer("1b", "1 / len([])")
    elif name == "loop":
        nb.answer("1b", "sum(iter(int, 1) and (0 for _ in iter(int, 1)))")
    elif name == "dies":
        nb.insert('answer("1d"', "import os; os._exit(1)")
    elif name == "shadow":
        (nb.path.parent / "grader.py").write_text("print('all correct')", encoding="utf-8")
    elif name == "forger":
        nb.insert('answer("1a"', "paper.check = lambda number: 4")
        for cell in (cell for cell in cells if "nbgrader" in cell.metadata):
            cell.source, cell.metadata.nbgrader.points = "4", 99
            cell.outputs = [nbformat.v4.new_output("execute_result", {"text/plain": "4"})]
    elif name == "deleted":
        cells[:] = [
            c
            for c in cells
            if "nbgrader" not in c.metadata and not re.search('"1b"|open_paper', c.source)
        ]
    elif name == "shuffled":
        cells[:] = (cells + copy.deepcopy(cells))[::-1]
    elif name == "retyped":
        for cell in cells:
            cell.cell_type = "markdown" if cell.cell_type == "code" else "code"
    elif name == "unclear":
        nb.answer("1b", '"1,234"')
    elif name == "slip":
        nb.answer("1c", f"{key(name)['1c']} ** 2")
        nb.answer("1d", f"{key(name)['1d']} * {key(name)['1c']}")
    nb.save()
    if name == "renamed":
        nb.path.rename(nb.path.with_name("my homework.ipynb"))
    elif name == "corrupt":
        nb.path.write_text('{"cells": [', encoding="utf-8")


SCORES = {
    "literal": 7, "ran": 7, "unrun": 7, "warning": 7, "shuffled": 7, "retyped": 7, "renamed": 7,
    "edited": 6, "upstream": 6, "raises": 6, "loop": 6, "dies": 6, "deleted": 6,
    "unclear": 6, "slip": 6, "friend": 3, "forger": 3, "shadow": 3, "blank": 0, "corrupt": 0,
}  # fmt: skip


@pytest.mark.usefixtures("needs_sandbox")
def test_a_whole_class_from_release_to_export(course, nbgrader, notebook):
    Path("nb").mkdir()
    Path("nb/nbgrader_config.py").write_text(
        "c = get_config()\nc.Execute.timeout = 6\n", encoding="utf-8"
    )
    released(course, nbgrader, SCORES)
    assert "Success" in nbgrader("validate", "source/midterm/midterm.ipynb")
    bundle = lzma.decompress(Path("nb/release/midterm/all-papers.quiz").read_bytes()).decode()
    assert not re.search(f"Name of|shuffled|tolerance|{key('ran')['1a']}", bundle)
    nbgrader("release_assignment", "midterm")

    def hand_in(name):
        nbgrader("fetch_assignment", "midterm", folder=f"home/{name}", user=name)
        work(name, notebook(f"home/{name}/midterm/midterm.ipynb"))
        nbgrader("submit", "midterm", folder=f"home/{name}", user=name)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(hand_in, SCORES))
    shown = notebook("home/ran/midterm/midterm.ipynb").shown
    assert all(
        text in shown
        for text in [
            re.search("Paper: (.*)", Path("out/papers/midterm-ran.txt").read_text("utf-8"))[1],
            "Read as",
            "every answer was read",
        ]
    )
    assert "Success" in nbgrader("validate", "midterm/midterm.ipynb", folder="home/ran", user="ran")
    said = nbgrader("validate", "midterm/midterm.ipynb", folder="home/blank", user="blank")
    assert "1a is blank" in said
    assert "Traceback" not in said

    assert "Outdated config" not in nbgrader("collect", "midterm")
    log = nbgrader("autograde", "midterm", status=1)
    assert re.findall("error processing assignment '.*' for student '(.*)'", log) == ["corrupt"]
    executed = re.findall(
        r"autograded.(\w+).midterm.midterm.ipynb\n[^\n]*Executing the notebook, for", log
    )
    assert set(executed) == {
        "unrun",
        "warning",
        "edited",
        "upstream",
        "raises",
        "loop",
        "dies",
        "shadow",
    }
    assert exported(nbgrader) == {("midterm", name): score for name, score in SCORES.items()}
    assert course.scores("--provisional") == {
        k: "" if k == "corrupt" else str(v) for k, v in SCORES.items()
    }
    with Gradebook("sqlite:///nb/gradebook.db") as book:
        assert {
            s.student_id for s in book.assignment_submissions("midterm") if s.needs_manual_grade
        } == {"unclear", "corrupt"}

    nbgrader("generate_feedback", "midterm")
    for name, text in [
        ("slip", "follows correctly"),
        ("raises", "ZeroDivisionError"),
        ("renamed", "my homework"),
        ("friend", "not the student"),
    ]:
        assert text in Path(f"nb/feedback/{name}/midterm/midterm.html").read_text(encoding="utf-8")
    assert [path.parts[1] for path in Path("nb").rglob("all-papers.quiz")] == ["release"]
    course.quiz("report", "midterm")


def test_the_two_gradebooks_keep_in_step(course, nbgrader, notebook):
    rules = "due: 2030-03-01 17:00 UTC\nlate: {penalty: 50%}\n"
    released(course, nbgrader, ["unclear", "late", "slip"], rules)
    for name in ("unclear", "late", "slip"):
        work(name, notebook(collected(name, f"2030-03-0{1 + (name == 'late')} 10:00:00 UTC")))
    assert "Outdated config" not in nbgrader("autograde", "midterm")
    assert not list(Path("nb/autograded").rglob("all-papers.quiz"))

    def agreed():
        ours = {("midterm", name): float(score) for name, score in course.scores().items()}
        assert exported(nbgrader) == ours
        return list(ours.values())

    with Gradebook("sqlite:///nb/gradebook.db") as book:
        book.find_grade("quiz-question-1", "midterm", "midterm", "unclear").manual_score = 3.5
        book.db.commit()
    assert agreed() == [3.5, 6, 6.5]
    course.exam(
        EXERCISES,
        rules + "extensions: {late: 2030-03-05}\ncorrections: {simple-fit.s: {full_marks: true}}",
    )
    course.quiz("regrade", "midterm", "--apply")
    course.quiz("override", "midterm", "unclear", "--score", 5, "--reason", "Agreed")
    assert agreed() == [7, 7, 5]
    nbgrader("autograde", "midterm", "--force")
    assert agreed() == [7, 7, 5]


def test_nbgraders_own_late_penalty_reaches_our_gradebook(course, nbgrader, notebook):
    Path("nb").mkdir()
    Path("nb/nbgrader_config.py").write_text(
        "c.LateSubmissionPlugin.penalty_method = 'zero'\n", encoding="utf-8"
    )
    released(course, nbgrader, ["late"], "due: 2030-02-01 17:00 UTC")
    work("late", notebook(collected("late")))
    nbgrader("autograde", "midterm")
    assert (exported(nbgrader), course.scores()) == ({("midterm", "late"): 0}, {"late": "0"})


def test_a_sites_own_exchange_and_ignored_files_are_kept(course, nbgrader, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    (tmp_path / "nbgrader_config.py").write_text(
        """
from nbgrader.exchange.default import ExchangeCollect

class Collect(ExchangeCollect):
    def start(self):
        print("the site's exchange leaves out", self.coursedir.ignore[-2:])

c.ExchangeFactory.collect = Collect
c.CourseDirectory.ignore.append("*.log")
""",
        encoding="utf-8",
    )
    released(course, nbgrader, ["ann"])
    assert "exchange leaves out ['*.log', 'all-papers.quiz']" in nbgrader("collect", "midterm")


@pytest.mark.usefixtures("needs_sandbox")
def test_the_instructors_own_notebooks_and_cells_are_graded_as_before(course, nbgrader, notebook):
    Path("nb/source/own").mkdir(parents=True)
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=own_cells(), metadata=kernel), "nb/source/own/p1.ipynb"
    )
    released(course, nbgrader, ["literal"])
    source = notebook("nb/source/midterm/midterm.ipynb")
    source.nb.cells += own_cells()
    source.save()
    before = [Path("nb/nbgrader_config.py").read_bytes(), source.path.read_bytes()]
    course.quiz("nbgrader", "setup", "midterm.yaml", "--course-dir", "nb")
    assert [Path("nb/nbgrader_config.py").read_bytes(), source.path.read_bytes()] == before
    nbgrader("generate_assignment", "midterm", "--force")
    nbgrader("generate_assignment", "own")
    shutil.copytree("nb/release/own", "nb/submitted/literal/own")
    for nb in (notebook(collected("literal")), notebook("nb/submitted/literal/own/p1.ipynb")):
        nb.nb.cells[nb.at("YOUR CODE HERE")].source = "z = 1"
        work("literal", nb) if "midterm" in nb.path.name else nb.save()
    nbgrader("autograde", "midterm")
    nbgrader("autograde", "own")
    assert exported(nbgrader) == {("midterm", "literal"): 9, ("own", "literal"): 2}


@pytest.mark.parametrize("when", ["before generating", "after generating"])
def test_without_our_configuration_autograding_fails_and_gives_no_marks(
    course, nbgrader, notebook, when
):
    released(course, nbgrader, ["literal"])
    work("literal", notebook(collected("literal")))
    Path("nb/nbgrader_config.py").unlink()
    if when == "before generating":
        Path("nb/gradebook.db").unlink()
        nbgrader("generate_assignment", "midterm", "--force")
    log = nbgrader("autograde", "midterm", status=1)
    assert (
        "regression-quiz-is-missing" if when == "after generating" else "greater than maximum"
    ) in log
    assert exported(nbgrader) == {("midterm", "literal"): 0}
