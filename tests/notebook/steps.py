"""What staff and students do in an nbgrader course."""

import csv
import re
import shutil
from pathlib import Path

import nbformat

EXERCISES = "[simple-fit, hat-idempotent]"
PROOF = "HH = X(X'X)^-1 X'X (X'X)^-1 X'\n= H"
FIT = """\
slope, intercept = np.polyfit(q1.x, q1.y, 1)
s = np.sqrt(np.sum((q1.y - intercept - slope * q1.x) ** 2) / (len(q1.x) - 2))"""
COMPUTED = {
    "1a": "slope",
    "1b": "intercept",
    "1c": "s",
    "1d": "s / np.std(q1.x) / len(q1.x) ** 0.5",
}


def key(student):
    text = Path(f"out/keys/midterm-{student}.txt").read_text(encoding="utf-8")
    return dict(zip(COMPUTED, re.findall(r"answer: 1\.\w+ ===\n(.*)", text), strict=True))


def fill(notebook, answers, working=""):
    notebook.insert('answer("1a"', working)
    for label, code in answers.items():
        notebook.answer(label, code)
    notebook.write("2a", PROOF)


def exported(nbgrader):
    nbgrader("export")
    with Path("nb/grades.csv").open(encoding="utf-8") as file:
        return {
            (row["assignment"], row["student_id"]): float(row["score"])
            for row in csv.DictReader(file)
        }


def released(course, nbgrader, students, more=""):
    course.enrol(*students)
    course.exam(EXERCISES, more)
    course.quiz("nbgrader", "setup", "midterm.yaml", "--course-dir", "nb")
    course.build()
    nbgrader("generate_assignment", "midterm")


def collected(student, time="2030-03-01 10:00:00 UTC"):
    """A copy of the release where nbgrader would have collected it."""
    folder = Path(shutil.copytree("nb/release/midterm", f"nb/submitted/{student}/midterm"))
    (folder / "timestamp.txt").write_text(time, encoding="ascii")
    return folder / "midterm.ipynb"


def own_cells():
    def cell(source, name, **about):
        about = {
            "grade": False,
            "solution": False,
            "locked": False,
            "schema_version": 3,
            "grade_id": name,
        } | about
        return nbformat.v4.new_code_cell(source, metadata={"nbgrader": about})

    return [
        cell("### BEGIN SOLUTION\nz = 1\n### END SOLUTION", "z", solution=True),
        cell("assert z == 1", "test-z", grade=True, points=2),
    ]
