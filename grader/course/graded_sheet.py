"""A graded answer sheet. It can be checked for readability with neither course nor key."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace

from grader.course.exam_paper import ExamPaper
from grader.errors import QuizError, UnreadableAnswer
from grader.marking.marker import as_text, read
from grader.marking.records import Question
from grader.marking.storage import dump_question, load_question
from grader.render import text
from grader.render.paper_text import points, question_text, statement_text
from grader.render.sheet import COLUMNS, Sheet, write_sheet

_MAX_READER_BYTES = 1_000_000


def graded_sheet(
    paper: ExamPaper,
    fields: Mapping[str, str],
    instructions: str,
    stem: str,
    answers: Mapping[str, str],
) -> str:
    """`stem` begins the names of the data and plot files that go with it."""
    sections = [text.as_text(instructions, COLUMNS)] if instructions else []
    for number, item in enumerate(paper.items, 1):
        title = f"Question {number}. {item.title} ({points(item.max_score)})"
        sections += [f"{title}\n{'-' * len(title)}", statement_text(item, COLUMNS)]
        files = [f"{stem}-{number}.csv"] * item.needs_file + [
            f"{stem}-{number}-{name}.png" for name in item.plots
        ]
        sections += [f"Files: {', '.join(files)}"] * bool(files)
        sections += [question_text(q, COLUMNS, f"{number}.{q.id}") for q in item.parts]
    questions = {
        slot.label: dump_question(replace(slot.question, prompt="")) for slot in paper.slots()
    }
    reader = base64.b32encode(zlib.compress(json.dumps(questions).encode())).decode().lower()
    slots = {slot.label: answers.get(slot.name, "") for slot in paper.slots()}
    top = {"Exam": paper.exam, "Paper": paper.id, **fields, "Reader": reader}
    return write_sheet(top, "\n\n".join(sections), slots)


def sheet_answers(sheet: Sheet, paper: ExamPaper) -> dict[str, str]:
    names = {slot.label: slot.name for slot in paper.slots()}
    return {names[label]: typed for label, typed in sheet.answers_to(list(names)).items()}


def sheet_questions(sheet: Sheet) -> dict[str, Question]:
    try:
        packed = base64.b32decode(sheet.fields["reader"].upper())
        questions = json.loads(zlib.decompressobj().decompress(packed, _MAX_READER_BYTES))
        return {label: load_question(data) for label, data in questions.items()}
    except (KeyError, ValueError, TypeError, AttributeError, RecursionError, zlib.error) as error:
        raise QuizError(
            f"The 'Reader:' line of {sheet.name} is damaged, so it cannot be checked here. "
            "It can still be handed in and marked."
        ) from error


@dataclass(frozen=True)
class Reading:
    """How an answer was read. Nothing in it depends on a key."""

    id: str
    #: "read", "blank" or "unreadable".
    status: str
    read_as: str | None = None
    message: str = ""


def reading_of(label: str, question: Question, answer: object) -> Reading:
    if not (typed := as_text(answer)):
        return Reading(label, "blank", message="No answer is given.")
    try:
        value = read(question, typed)
    except UnreadableAnswer as error:
        return Reading(label, "unreadable", message=f"This cannot be read: {error} {question.how}")
    return Reading(label, "read", question.echo(value), question.caution(value, typed))
