"""What runs in a student's notebook. It holds no key, and marks nothing."""

import getpass
import json
import os
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display

from grader.course.exam_paper import ExamPaper, Slot
from grader.course.graded_sheet import reading_of
from grader.errors import QuizError
from grader.marking.marker import MAX_ANSWER_LENGTH, as_text
from grader.notebook import BUNDLE, OWN_PAPER, bundle
from grader.notebook.display import question_markdown, reading_markdown, statement_markdown
from grader.notebook.reading import RECORD, prose_answers
from grader.notebook.staleness import fingerprint

# nbgrader's submit leaves this folder out, so the class's papers are not handed back in.
_SHELF = Path("__pycache__")
_REMEMBERED_CELLS = 300


class NotebookError(QuizError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through our code."""
        return [str(self)]


class Data(SimpleNamespace):
    """A question's data: numbers, and NumPy arrays."""

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)


def _show(markdown: str, **more: Any) -> None:
    display({"text/markdown": markdown, **more}, raw=True)


def _is_validating() -> bool:
    return os.environ.get("NBGRADER_EXECUTION") == "validate"


class NotebookPaper:
    """Without a paper, as when staff validate the source notebook, every call does nothing."""

    def __init__(self, paper: ExamPaper | None) -> None:
        self._paper = paper and paper.in_listed_order()
        self._answers: dict[str, str] = {}

    def question(self, number: int) -> Data:
        """Show a question, and give its data."""
        if self._paper is None:
            return Data()
        item = self._paper.items[number - 1]
        _show(statement_markdown(item, f"Question {number}. {item.title}", f"q{number}.{{}}"))
        return Data(**{k: np.array(v) if isinstance(v, list) else v for k, v in item.data.items()})

    def _slot(self, label: str) -> Slot | None:
        slot = self._paper.slot_named(label) if self._paper else None
        if self._paper and not slot:
            _show(f"*Your paper has no part {label}. Leave this cell as it is.*")
        return slot

    def prompt(self, label: str) -> None:
        if slot := self._slot(label):
            ask = f"Double-click “Answer {label}” below, and write under that heading."
            _show(f"{question_markdown(slot.paper, slot.question, label)}\n\n*{ask}*")

    def answer(self, label: str, value: object) -> None:
        """Show how an answer is read, and record it in the cell's output."""
        if not (slot := self._slot(label)) or not self._paper:
            return
        text = self._answers[slot.name] = as_text(value)[: MAX_ANSWER_LENGTH + 1]
        shell: Any = get_ipython()
        history = shell.history_manager.input_hist_raw if shell else []
        ran = list(dict.fromkeys(map(fingerprint, reversed(history))))[:_REMEMBERED_CELLS]
        record = {"label": label, "text": text, "paper": self._paper.id, "ran": " ".join(ran)}
        reading = reading_markdown(reading_of(label, slot.question, text), slot.question)
        _show(
            f"{question_markdown(slot.paper, slot.question, label)}\n\n{reading}",
            **{RECORD: record},
        )

    def preview(self, label: str) -> None:
        """Show how the Markdown answer to a part is read,
        from the notebook as it was last saved.
        """
        if not (slot := self._paper and self._paper.slot_named(label)):
            return
        here = Path(os.environ.get("JPY_SESSION_NAME", "")).name
        text = ""
        for path in sorted(
            Path().glob("*.ipynb"), key=lambda p: (p.name != here, -p.stat().st_mtime)
        )[:1]:
            with suppress(ValueError, KeyError, TypeError):
                text = dict(prose_answers(json.loads(path.read_bytes())["cells"])).get(label, "")
        self._answers[slot.name] = text
        reading = reading_markdown(reading_of(label, slot.question, text), slot.question)
        _show(
            f"{reading}\n\n*This is the saved notebook. After an edit, save (Ctrl+S) and "
            "run this cell again.*"
        )

    def check(self, number: int) -> None:
        """Say which answers to a question are blank or unreadable.

        `nbgrader validate` fails on them.
        """
        if self._paper is None:
            return
        slots = [slot for slot in self._paper.slots() if slot.number == number]
        readings = [reading_of(s.lettered, s.question, self._answers.get(s.name)) for s in slots]
        faults = ", ".join(f"{r.id} is {r.status}" for r in readings if r.status != "read")
        if faults and _is_validating():
            raise NotebookError(f"Question {number}: {faults}.")
        _show(f"Question {number}: {faults or 'every answer was read'}.")


def open_paper(
    exam: str, student: str | None = None, *, packed: str | None = None
) -> NotebookPaper:
    """The student's own paper: the packed one, or theirs among the class's."""
    if packed:
        return NotebookPaper(bundle.unpack(packed))
    source = next((p for p in (Path(BUNDLE), _SHELF / BUNDLE) if p.exists()), None)
    own = Path(OWN_PAPER)
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        source = None
    names = (
        [student]
        if student
        else [*filter(None, [os.environ.get("JUPYTERHUB_USER")]), getpass.getuser()]
    )
    paper = bundle.find(source.read_bytes(), exam, names) if source else None
    if paper is None and own.exists() and not (student and source):
        paper = bundle.unpack(own.read_text(encoding="ascii"))
    if paper is None and (_is_validating() or Path.cwd().parent.name == "source"):
        return NotebookPaper(None)
    if source is None and paper is None:
        raise NotebookError(
            f"The file {BUNDLE} is missing. Fetch the assignment again with --replace."
        )
    if paper is None and source:
        student = student or input("Your student id or login name: ")
        if (paper := bundle.find(source.read_bytes(), exam, [student])) is None:
            raise NotebookError(
                f"There is no paper for {student!r}. Check the id, or ask your instructor."
            )
    assert paper is not None
    if source and not _is_validating() and Path.cwd().parent.name != "release":
        own.write_text(bundle.pack(paper), encoding="ascii")
        _SHELF.mkdir(exist_ok=True)
        source.replace(_SHELF / BUNDLE)
    _show(f"Your paper is **{paper.id}**.")
    return NotebookPaper(paper)
