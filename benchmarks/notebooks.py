"""Marking a class's notebooks, beside stock nbgrader on a notebook with the same parts."""

import json
import os
import re
import shutil
import sys
import sysconfig
import time
from functools import partial
from importlib.util import find_spec
from itertools import islice

from benchmarks.courses import EXAM, TEN_EXERCISES, class_answers, course, quiz
from benchmarks.measuring import command, row
from grader.notebook.reading import RECORD, labels_in
from grader.notebook.staleness import fingerprint

STUDENTS, STOCK_STUDENTS, EXECUTED_STUDENTS = 300, 15, 10
WORKING = "x = np.array({value})\n{name} = x.tolist()"
NOTEBOOK = f"{EXAM}/{EXAM}.ipynb"


def nbgrader(folder, *args):
    # To make a gradebook nbgrader runs `alembic`, which an inactive environment has off the PATH.
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    environment = os.environ | {"JUPYTER_DATA_DIR": str(folder / "jupyter"), "PATH": path}
    return command([sys.executable, "-m", "nbgrader", *args], cwd=folder, env=environment)


def hand_in(folder, student, notebook):
    """Puts a notebook where `nbgrader collect` would have."""
    path = folder / "submitted" / student / NOTEBOOK
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    path.with_name("timestamp.txt").write_text("2030-03-01 10:00:00 UTC", encoding="ascii")


def released(folder):
    notebook = json.loads((folder / "release" / NOTEBOOK).read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def python_value(text):
    """Numbers and lists of them are typed bare, and all else in quotes."""
    return text if re.fullmatch(r"[-\d.,()\[\] ]+", text) else repr(text)


def filled(notebook, paper, answers):
    typed = {slot.lettered: answers[slot.name] for slot in paper.in_listed_order().slots()}
    for cell in notebook["cells"]:
        for label, text in typed.items():
            if cell["source"].startswith(f'paper.answer("{label}"'):
                cell["source"] = f'paper.answer("{label}", {python_value(text)})'
            elif cell["source"].startswith(f"**Answer {label}**"):
                cell["source"] += text
    return notebook


def worked(notebook, paper, answers, is_run=True):
    """As it is after a run, with each number worked out in a cell of its own above its answer."""
    cells, ran = [], []
    typed = {slot.lettered: answers[slot.name] for slot in paper.in_listed_order().slots()}
    for cell in filled(notebook, paper, answers)["cells"]:
        is_code = cell["cell_type"] == "code"
        for label in labels_in(cell["source"]) if is_code else ():
            if python_value(text := typed[label]) == text:
                working = WORKING.format(name=f"value_{label}", value=text)
                cells.append(cell | {"source": working, "outputs": []})
                ran.insert(0, fingerprint(working))
                cell["source"] = f'paper.answer("{label}", value_{label})'
            history = " ".join([fingerprint(cell["source"]), *ran])
            record = {"label": label, "text": text, "paper": paper.id, "ran": history}
            if is_run:
                cell["outputs"][0]["data"][RECORD] = record
        cells.append(cell)
        ran[:0] = [fingerprint(cell["source"])] * is_code
    return notebook | {"cells": cells}


def stock(folder, paper, answers, is_computed):
    """Cells like ours: an answer for each part, and a test for each question."""
    import nbformat
    from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

    from grader.notebook.building import KERNEL

    def graded(source, name, **role):
        about = {"grade": False, "solution": False, "locked": False, "task": False} | role
        about |= {"grade_id": name, "schema_version": 3}
        return new_code_cell(source, metadata={"nbgrader": about})

    cells = [new_code_cell("import numpy as np")]
    for number, item in enumerate(paper.items):
        cells.append(new_markdown_cell(item.statement))
        tests = []
        for position, question in enumerate(item.parts):
            name, text = f"a{number}_{position}", answers[f"{item.id}.{question.id}"]
            value = python_value(text)
            if is_computed and value == text:
                cells.append(new_code_cell(WORKING.format(name="value", value=value)))
                value = "value"
            cells.append(graded(f"{name} = {value}", name, solution=True))
            tests.append(f"assert {name} is not None")
        test = "\n".join(tests)
        cells.append(graded(test, f"test-{number}", grade=True, locked=True, points=item.max_score))
    notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    (folder / "source" / EXAM).mkdir(parents=True)
    nbformat.write(notebook, folder / "source" / NOTEBOOK)
    nbgrader(folder, "generate_assignment", EXAM)
    hand_in(folder, "first", notebook)
    start, _ = nbgrader(folder, "autograde", EXAM)
    shutil.rmtree(folder / "submitted")
    for student in range(1 + STOCK_STUDENTS):
        hand_in(folder, f"s{student}", notebook)
    seconds, megabytes = nbgrader(folder, "autograde", EXAM)
    # A run of one submission is subtracted, so stock nbgrader is not charged for starting.
    return (seconds - start) / STOCK_STUDENTS, megabytes


def hand_in_own_notebooks(folder, fill):
    quiz(folder, "exam", "build", "exam.yaml", "--format", "notebook", "--out", "out")
    (folder / "in").mkdir()
    for paper, answers in class_answers(folder):
        name = f"{EXAM}-{paper.holder}.ipynb"
        notebook = fill(json.loads((folder / "out/papers" / name).read_bytes()), paper, answers)
        (folder / "in" / name).write_text(json.dumps(notebook), encoding="utf-8")


def beside_stock(what, folder, is_computed, run):
    """The two are timed one after the other, so that a change in the machine's load meets both."""
    peer, megabytes = stock(folder / "stock", *next(class_answers(folder)), is_computed)
    row("Stock `nbgrader autograde`", f"{1000 * peer:.0f} ms each", f"{megabytes:.0f} MB")
    seconds, megabytes = run()
    each = seconds / STUDENTS
    row(what, f"{1000 * each:.1f} ms each, {peer / each:.1f}× as fast", f"{megabytes:.0f} MB")


def executed(folder):
    """By the clock, since the CPU time of a sandbox's processes is not passed up to its parent."""
    ours = folder / "nbgrader"
    for step in ("submitted", "autograded"):
        shutil.rmtree(ours / step)
    for paper, answers in islice(class_answers(folder), EXECUTED_STUDENTS):
        notebook = worked(released(ours), paper, answers, is_run=False)
        hand_in(ours, paper.holder, notebook)
    start = time.perf_counter()
    nbgrader(ours, "autograde", EXAM)
    each = (time.perf_counter() - start) / EXECUTED_STUDENTS
    row("`nbgrader autograde`, answers never run", f"{1000 * each:.0f} ms each, by the clock", "")


def main():
    if not find_spec("nbgrader"):
        return
    with course(TEN_EXERCISES, STUDENTS) as folder:
        ours = folder / "nbgrader"
        quiz(folder, "nbgrader", "setup", "exam.yaml", "--course-dir", ours)
        nbgrader(ours, "generate_assignment", EXAM)
        for paper, answers in class_answers(folder):
            hand_in(ours, paper.holder, filled(released(ours), paper, answers))
        run = partial(nbgrader, ours, "autograde", EXAM)
        beside_stock("`nbgrader autograde`, typed answers", folder, False, run)
        if shutil.which("bwrap"):
            executed(folder)
    for what, fill in (("typed", filled), ("computed", worked)):
        with course(TEN_EXERCISES, STUDENTS) as folder:
            hand_in_own_notebooks(folder, fill)
            run = partial(quiz, folder, "grade", EXAM, "in")
            beside_stock(f"`quiz grade`, {what} answers", folder, fill is worked, run)


if __name__ == "__main__":
    main()
