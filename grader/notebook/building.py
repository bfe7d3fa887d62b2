"""Writing an exam's notebook: one for each student, or nbgrader's one for the whole class."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

from grader.course.exam_paper import ExamKey, ExamPaper
from grader.course.exams import Exam
from grader.course.roster import Student
from grader.marking.records import escape
from grader.notebook import bundle
from grader.notebook.display import question_markdown, statement_markdown
from grader.notebook.reading import Cell
from grader.render.paper_text import part_label

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
#: Begins the grade_id of each cell that holds a question's marks.
GRADE_ID = "quiz-question-"

_PROSE = ("derivation", "essay")
_HOW = """\
**First run all cells**, to see your questions. Then, in each answer cell, put your answer in place
of `...`: a number, a list, an array, `True` or `False`, or text in quotes such as `"B"` or
`"2.3 +/- 0.4"`. Running the cell shows how it was read. Add cells of your own as you like.
Before you hand in, run all cells and save."""
# Without our configuration nbgrader would give full marks for this cell. It refuses an excess.
_GUARD = """\
if "paper" in globals():
    paper.check({number})
### BEGIN HIDDEN TESTS
# regression-quiz marks this question. If nbgrader runs this, its configuration is missing.
999999 if __import__("os").environ.get("NBGRADER_EXECUTION") == "autograde" else None
### END HIDDEN TESTS"""


def _markdown(source: str, **metadata: Any) -> Cell:
    return {"cell_type": "markdown", "metadata": metadata, "source": source}


def _code(source: str, shown: str = "", **metadata: Any) -> Cell:
    outputs = (
        [{"output_type": "display_data", "metadata": {}, "data": {"text/markdown": shown}}]
        if shown
        else []
    )
    return {
        "cell_type": "code",
        "metadata": metadata,
        "source": source,
        "execution_count": None,
        "outputs": outputs,
    }


def _answer_cells(
    label: str, is_prose: bool, shown: str = "", answer: str | None = None
) -> Iterator[Cell]:
    if not is_prose:
        yield _code(f'paper.answer("{label}", {"..." if answer is None else repr(answer)})', shown)
        return
    yield _code(f'paper.prompt("{label}")', shown)
    yield _markdown(
        f"**Answer {label}**\n\n" + (f"```\n{answer}\n```" if answer else ""),
        quiz={"answer": label},
    )
    yield _code(f'paper.preview("{label}")')


def _notebook(exam: Exam, opening: Cell, cells: list[Cell], about: str = "", **quiz: str) -> bytes:
    introduction = "\n\n".join(
        filter(None, [f"# {escape(exam.spec.title)}", about, exam.spec.instructions, _HOW])
    )
    cells = [
        cell | {"id": f"cell-{i}"}
        for i, cell in enumerate([_markdown(introduction), opening, *cells])
    ]
    metadata = {
        "kernelspec": KERNEL,
        "language_info": {"name": "python"},
        "quiz": {"exam": exam.id, **quiz},
    }
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _opening(arguments: str, **metadata: Any) -> Cell:
    imports = "import numpy as np\nfrom grader.notebook.student import open_paper"
    return _code(
        f"{imports}\n\npaper = open_paper({arguments})", quiz={"opening": True}, **metadata
    )


def personal_notebook(
    exam: Exam, paper: ExamPaper, key: ExamKey | None, student: Student | None, stem: str
) -> bytes:
    """Its outputs are filled in, so that it can be read before it is run."""
    listed, answers, cells = paper.in_listed_order(), key.answers if key else {}, []
    for number, item in enumerate(listed.items, 1):
        shown = statement_markdown(item, f"Question {number}. {item.title}", f"q{number}.{{}}")
        cells.append(_code(f"q{number} = paper.question({number})", shown))
        for slot in (slot for slot in listed.slots() if slot.number == number):
            shown = question_markdown(item, slot.question, slot.lettered)
            cells += _answer_cells(
                slot.lettered, slot.question.kind in _PROSE, shown, answers.get(slot.name)
            )
    packed = "".join(f'    "{line}"\n' for line in textwrap.wrap(bundle.pack(paper), 2000))
    opening = _opening(f'"{exam.id}", packed=(\n{packed})', jupyter={"source_hidden": True})
    about = (
        escape(f"{student.name} ({student.id}).")
        if student
        else "Name this file after your student id."
    )
    return _notebook(exam, opening, cells, f"{about} Paper {paper.id}.", paper=paper.id)


def class_notebook(exam: Exam) -> bytes:
    """Where an exercise is picked at random, there are cells for the longest that could be."""
    cells = []
    for number, place in enumerate(exam.blueprint, 1):
        cells.append(_code(f"q{number} = paper.question({number})"))
        parts = [exam.course.bank.exercise(exercise).spec.parts for exercise in place.candidates]
        for position in range(max(map(len, parts))):
            is_prose = all(own[position].kind in _PROSE for own in parts if position < len(own))
            cells += _answer_cells(f"{number}{part_label(position)}", is_prose)
        about = {
            "grade": True,
            "grade_id": f"{GRADE_ID}{number}",
            "locked": True,
            "points": place.points,
        }
        cells.append(
            _code(
                _GUARD.format(number=number),
                nbgrader=about | {"solution": False, "task": False, "schema_version": 3},
            )
        )
    return _notebook(exam, _opening(f'"{exam.id}"'), cells)
