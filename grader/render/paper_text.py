"""A paper and its data as plain text."""

import csv
import io
from string import ascii_lowercase

from grader.errors import QuizError
from grader.marking.records import Paper, Question
from grader.render.text import as_text, hanging


def part_label(position: int) -> str:
    return ascii_lowercase[position % 26] * (position // 26 + 1)


def points(value: float) -> str:
    return f"{value:g} point{'s' * (value != 1)}"


def digits_advice(paper: Paper) -> str:
    if not any(question.needs_digits for question in paper.parts):
        return ""
    return (
        f"Keep at least {paper.digits} significant digits as you work. Give answers to at least "
        "three significant digits, unless they are exact with fewer."
    )


def statement_text(paper: Paper, columns: int) -> str:
    return as_text(f"{paper.statement}\n\n{digits_advice(paper)}", columns)


def question_text(question: Question, columns: int, label: str | None = None) -> str:
    lines = [f"[{label or question.id}]  {points(question.points)}"]
    lines.append(hanging("  ", question.prompt, columns))
    lines += [hanging(f"    {o.label}. ", o.text, columns) for o in question.options]
    return "\n".join([*lines, f"  {question.how}"])


def paper_text(paper: Paper, columns: int) -> str:
    questions = [question_text(question, columns) for question in paper.parts]
    return "\n\n".join([statement_text(paper, columns), *questions])


def data_csv(paper: Paper) -> str:
    if not paper.columns:
        raise QuizError(f"{paper.id} has no table of data to save.")
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(paper.columns)
    writer.writerows(zip(*(paper.data[name] for name in paper.columns), strict=True))
    return file.getvalue()
