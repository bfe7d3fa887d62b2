"""The answer sheet: plain text with a headed slot for each part, written and read here.

All that stands under a heading is the answer, verbatim, so there is nothing to quote or escape.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.errors import QuizError, suggestion
from grader.marking.records import Paper
from grader.render.paper_text import paper_text

FORMAT = 1
COLUMNS = 88

_TITLE = re.compile(r"\s*regression-quiz answer sheet, format (\d{1,6})\s*", re.I)
_FIELD = re.compile(r"\s*([A-Za-z]+)\s*:(.*)")
_HEADING = re.compile(r"\s*={2,}\s*answer:?\s*([\w.-]+)\s*=+(.*)", re.I)
_DAMAGED_HEADING = re.compile(r"\s*(?:={3,}\s*answer\b.*|answer:?\s*[\w.-]+\s*={3,}\s*)", re.I)
INSTRUCTIONS = "Type each answer under its heading below. Leave the headings as they are."


@dataclass(frozen=True)
class Sheet:
    #: The lines at the top, such as `exercise` and `seed`, by their names in lower case.
    fields: dict[str, str]
    answers: dict[str, str]
    name: str

    def answers_to(self, slots: Sequence[str]) -> dict[str, str]:
        """The answers, if the headings are those expected. A lost one would merge two answers."""
        expected = {slot.lower(): slot for slot in slots}
        answers = {expected.get(slot.lower(), slot): text for slot, text in self.answers.items()}
        for slot in [*answers, *slots]:
            if slot not in slots:
                raise QuizError(
                    f"{self.name} has a heading {slot}, which is no part.{suggestion(slot, slots)}"
                )
            if slot not in answers:
                raise QuizError(f"{self.name} has lost the heading '=== answer: {slot} ==='.")
        return answers


def write_sheet(fields: Mapping[str, object], questions: str, answers: Mapping[str, str]) -> str:
    top = [f"regression-quiz answer sheet, format {FORMAT}"]
    top += [f"{name}: {' '.join(str(value).split())}" for name, value in fields.items()]
    slots = [f"=== answer: {slot} ===\n{answer}\n" for slot, answer in answers.items()]
    return "\n".join([*top, "", questions, "", INSTRUCTIONS, "", *slots])


def practice_sheet(paper: Paper, seed: int) -> str:
    questions = f"{paper.title}\n\n{paper_text(paper, COLUMNS)}"
    blank = {question.id: "" for question in paper.parts}
    return write_sheet({"Exercise": paper.id, "Seed": seed}, questions, blank)


def read_sheet(text: str, name: str) -> Sheet:
    lines = list(enumerate(text.split("\n"), 1))
    start = next((i for i, line in lines if _TITLE.fullmatch(line)), None)
    if start is None:
        raise QuizError(
            f"{name} is not an answer sheet: its first line, 'regression-quiz answer sheet', is "
            "missing. Save a sheet as plain text, and give a table of answers by its own path."
        )
    if int(re.findall(r"\d+", lines[start - 1][1])[0]) > FORMAT:
        raise QuizError(f"{name} was made by a newer regression-quiz; upgrade to read it.")
    fields: dict[str, str] = {}
    slots: dict[str, list[str]] = {}
    current, at_top = None, True
    for number, line in lines[start:]:
        if heading := _HEADING.fullmatch(line):
            if heading[1] in slots:
                raise QuizError(f"{name}, line {number}: a second heading for {heading[1]}.")
            current = slots[heading[1]] = [heading[2]]
        elif _DAMAGED_HEADING.fullmatch(line):
            raise QuizError(f"{name}, line {number}: a heading must read '=== answer: PART ==='.")
        elif current is not None:
            current.append(line)
        elif at_top and (field := _FIELD.fullmatch(line)):
            fields.setdefault(field[1].lower(), field[2].strip())
        elif line.strip():
            at_top = False
    if not slots:
        raise QuizError(f"{name} has lost its '=== answer: PART ===' headings.")
    return Sheet(fields, {slot: _trimmed(lines) for slot, lines in slots.items()}, name)


def _trimmed(lines: list[str]) -> str:
    """Without blank lines at either end. Spaces stay, since they align pasted tables."""
    filled = [i for i, line in enumerate(lines) if line.strip()]
    return "\n".join(lines[filled[0] : filled[-1] + 1]) if filled else ""
