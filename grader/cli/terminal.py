"""Showing papers and marks in a terminal, and asking for answers there."""

import sys
from dataclasses import asdict
from typing import Any

import click

from grader.cli.options import columns, note
from grader.errors import UnreadableAnswer
from grader.marking.marker import read
from grader.marking.records import Paper, Question, Result
from grader.render.paper_text import question_text, statement_text
from grader.render.text import hanging

_COLOURS = {"correct": "green", "incorrect": "red", "blank": "reset"}


def title(paper: Paper, seed: int) -> str:
    return f"{click.style(paper.title, bold=True)}  ({paper.id}, seed {seed})"


def result_json(result: Result) -> dict[str, Any]:
    parts = [asdict(part) for part in result.parts.values()]
    return {"score": result.score, "max_score": result.max_score, "parts": parts}


def print_result(result: Result) -> None:
    width = max(map(len, result.parts))
    for part in result.parts.values():
        verdict = click.style(f"{part.verdict:10}", fg=_COLOURS.get(part.verdict, "yellow"))
        read_as = f"  read as {part.read_as}" if part.read_as and "\n" not in part.read_as else ""
        click.echo(f"{part.id:{width}}  {verdict}  {part.score:.3g}/{part.max_score:g}{read_as}")
        if part.verdict != "blank" and part.feedback != "Correct.":
            click.echo(hanging("    ", part.feedback, columns()))
    click.secho(f"\nScore: {round(result.score, 2):g} of {result.max_score:g}", bold=True)


def ask_all(paper: Paper) -> dict[str, str]:
    note(f"\n{statement_text(paper, columns())}")
    return {question.id: ask(question) for question in paper.parts}


def ask(question: Question) -> str:
    """An answer that can be read, or none. An unreadable one is asked for again."""
    note(f"\n{question_text(question, columns())}")
    if question.multiline:
        note("  End with an empty line.")
    while text := _typed(question):
        try:
            read(question, text)
        except UnreadableAnswer as error:
            note(f"  That could not be read: {error} Try again, or press Enter to skip.")
        else:
            break
    return text


def _typed(question: Question) -> str:
    lines: list[str] = []
    while not lines or (question.multiline and lines[-1].strip()):
        lead = "..." if lines else f"{question.id}>"
        click.echo(f"{lead} ", nl=False, err=True)
        # Ctrl-D gives an empty line, and so ends the answer without losing it.
        lines.append(sys.stdin.readline().rstrip("\n"))
    return "\n".join(lines).rstrip()
