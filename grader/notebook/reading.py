"""Taking a student's answers from a saved notebook, without running any of it."""

import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from grader.course.exam_paper import ExamPaper
from grader.errors import QuizError
from grader.files import decode
from grader.notebook.code import literal_answers
from grader.notebook.staleness import CodeSoFar

if TYPE_CHECKING:
    from grader.course.hand_ins import HandIn

#: The media type of the output in which a run records a value.
RECORD = "application/vnd.regression-quiz+json"
MAX_CELLS = 3000

Cell = dict[str, Any]

_HEADING = re.compile(r"\s*[#*_ ]*Answer (\d+[a-z]+|\d+\.\w+)[*_:. ]*(?:\n|$)", re.I)
_CALL = re.compile(r"""^[^#\n]*\banswer\(\s*["']([\w.-]+)["']""", re.M)


def source_of(cell: Cell) -> str:
    source = cell.get("source", "")
    return source if isinstance(source, str) else "".join(source)


def labels_in(source: str) -> list[str]:
    return _CALL.findall(source)


def prose_answers(cells: list[Cell]) -> Iterator[tuple[str, str]]:
    """Cells that are known by their heading or their metadata, whatever their type has become."""
    for cell in cells:
        source = source_of(cell)
        heading = _HEADING.match(source)
        label = (
            heading[1].lower()
            if heading
            else cell.get("metadata", {}).get("quiz", {}).get("answer")
        )
        if isinstance(label, str) and not _CALL.search(source):
            yield (
                label,
                re.sub(
                    r"^```.*\n?", "", source[heading.end() if heading else 0 :], flags=re.M
                ).strip("\n"),
            )


def records(cell: Cell) -> list[dict[str, str]]:
    found = (output.get("data", {}).get(RECORD) for output in cell.get("outputs", []))
    fields = ("label", "text", "paper", "ran")
    return [
        r
        for r in found
        if isinstance(r, dict) and all(isinstance(r.get(name), str) for name in fields)
    ]


@dataclass
class Answers:
    #: Each label with every different answer that the notebook gives for it.
    texts: dict[str, list[str]] = field(default_factory=dict)
    #: The labels whose values only a run can give, with the reason.
    stale: dict[str, str] = field(default_factory=dict)
    #: Why a run gave no value, by label.
    failed: dict[str, str] = field(default_factory=dict)
    #: The ids of the papers that the student's run used.
    papers: list[str] = field(default_factory=list)

    def add(self, label: str, text: str) -> None:
        if text.strip() and text not in self.texts.setdefault(label, []):
            self.texts[label].append(text)

    def on(self, paper: ExamPaper, doubts: dict[str, str]) -> dict[str, str]:
        """The answers by part. Whatever a person must look at is added to `doubts`."""
        paper, found = paper.in_listed_order(), dict[str, list[str]]()
        for label, texts in self.texts.items():
            if slot := paper.slot_named(label):
                found[slot.name] = [*dict.fromkeys([*found.get(slot.name, []), *texts])]
        for label, reason in self.stale.items():
            if slot := paper.slot_named(label):
                doubts[slot.name] = f"The value of {label} is not known: {reason}."
        for label, reason in self.failed.items():
            if (slot := paper.slot_named(label)) and not found.get(slot.name):
                doubts[f"{slot.name}:failed"] = (
                    f"Running the notebook gave no value for {label}: {reason}."
                )
        for name, texts in found.items():
            if len(texts) > 1:
                doubts[name] = (
                    "The notebook gives different answers: "
                    f"{' and '.join(text[:60] for text in texts[:3])}."
                )
        if others := set(self.papers) - {paper.id}:
            doubts["identity"] = (
                f"The notebook was run with paper {min(others)[:20]}, which is not the "
                "student's own."
            )
        return {name: texts[-1] for name, texts in found.items() if texts}


def read_answers(cells: list[Cell]) -> Answers:
    answers, above = Answers(), CodeSoFar()
    for label, text in prose_answers(cells):
        answers.add(label, text)
    # Parsing warns of such things as a stray backslash in a student's string.
    with warnings.catch_warnings(action="ignore"):
        for cell in cells:
            source = source_of(cell)
            if "answer(" in source:
                _read_calls(cell, above, answers)
            if cell.get("cell_type") == "code":
                above.add(source)
    return answers


def _read_calls(cell: Cell, above: CodeSoFar, answers: Answers) -> None:
    source = source_of(cell)
    literals = literal_answers(source)
    is_code = literals is not None or cell.get("cell_type") == "code"
    recorded = {record["label"]: record for record in records(cell)}
    answers.papers += [record["paper"] for record in recorded.values()]
    labels = [*(literals or ()), *(labels_in(source) if is_code else ()), *recorded]
    for label in dict.fromkeys(labels):
        if literals and label in literals:
            answers.add(label, literals[label])
        elif label not in recorded:
            answers.stale[label] = "its cell was not run, or failed"
        elif reason := above.staleness(source, recorded[label]["ran"].split()):
            answers.stale[label] = reason
        else:
            answers.add(label, recorded[label]["text"])


def read_notebook_file(data: bytes, name: str) -> "HandIn":
    from grader.course.hand_ins import HandIn

    try:
        notebook = json.loads(decode(data))
        cells, about = notebook["cells"], notebook.get("metadata", {}).get("quiz", {})
        if len(cells) > MAX_CELLS:
            raise QuizError(f"it has more than {MAX_CELLS:,} cells.")
        answers, exam, paper = (
            read_answers(cells),
            str(about.get("exam", "")),
            str(about.get("paper", "")),
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise QuizError("it is not a notebook that can be opened.") from error
    if not (exam or answers.texts or answers.stale):
        raise QuizError("it is a notebook with no answer cells.")
    doubts: dict[str, str] = {}
    hand_in = HandIn(name, lambda own: answers.on(own, doubts), paper, exam, doubts=doubts)
    hand_in.fallback_paper_id = answers.papers[-1] if answers.papers else ""
    return hand_in
