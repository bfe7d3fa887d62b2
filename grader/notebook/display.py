"""Papers, variants and results as Markdown, which every notebook front end typesets."""

import re
from typing import Any

from grader.bank.variant import Variant
from grader.course.graded_sheet import Reading
from grader.marking.records import Paper, Question, Result, escape
from grader.render.paper_text import digits_advice, points


def _with_plots(markdown: str, paper: Paper) -> str:
    for name, plot in paper.plots.items():
        if f"]({name})" in markdown:
            from grader.render.html import data_uri
            from grader.render.plots import png

            markdown = markdown.replace(f"]({name})", f"]({data_uri(png(plot))})")
    return markdown


def statement_markdown(paper: Paper, title: str, variable: str) -> str:
    """`variable` is the prefix under which the data can be reached, with {} for a name."""
    names = ", ".join(f"`{variable.format(name)}`" for name in paper.data)
    notes = " ".join(filter(None, [names and f"In Python: {names}.", digits_advice(paper)]))
    return _with_plots(f"### {escape(title)}\n\n{paper.statement}\n\n{notes}", paper)


def question_markdown(paper: Paper, question: Question, label: str) -> str:
    options = "".join(f"\n\n&emsp;**{option.label}.** {option.text}" for option in question.options)
    return _with_plots(
        f"**{label}** ({points(question.points)}). {question.prompt}{options}", paper
    )


def reading_markdown(reading: Reading, question: Question) -> str:
    if reading.status == "blank":
        return f"*No answer yet.* {escape(question.how)}"
    fence = "`" * (3 + max(map(len, re.findall("`+", reading.read_as or "")), default=0))
    shown = (
        f"\n\n{fence}\n{reading.read_as.rstrip()}\n{fence}"
        if "\n" in (reading.read_as or "") and reading.read_as
        else f" `{reading.read_as}`"
    )
    lines = [f"Read as{shown}"] * bool(reading.read_as) + [f"**{escape(reading.message)}**"] * bool(
        reading.message
    )
    return "\n\n".join(lines)


def _variant(variant: Variant) -> str:
    paper = variant.paper
    parts = [question_markdown(paper, question, escape(question.id)) for question in paper.parts]
    title = f"{paper.title} (seed {variant.seed})"
    return "\n\n".join([statement_markdown(paper, title, '.paper.data["{}"]'), *parts])


def _result(result: Result) -> str:
    lines = [f"**Score: {result.score:g} of {result.max_score:g}**"]
    for part in result.parts.values():
        feedback = "" if part.feedback == "Correct." else part.feedback
        lines.append(
            f"**{escape(part.id)}**: {part.verdict}, {part.score:g} of {part.max_score:g}. "
            f"{feedback}"
        )
    return "\n\n".join(lines)


def register(shell: Any) -> None:
    formatter = shell.display_formatter.formatters["text/markdown"]
    formatter.for_type(Variant, _variant)
    formatter.for_type(Result, _result)
    plain = shell.display_formatter.formatters["text/plain"]
    plain.for_type(Variant, lambda v, printer, _: printer.text(f"<{v.paper.id}, seed {v.seed}>"))
