"""Showing papers and marks in a terminal, and asking for answers there."""

import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from grader.bank.variant import Variant
from grader.cli.options import columns, note
from grader.errors import UnreadableAnswer
from grader.marking.marker import read
from grader.marking.records import Paper, Question, Result
from grader.outputs import named, starting_with, write_output
from grader.practice.progress import data_folder
from grader.render.paper_text import data_csv, question_text, statement_text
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


def save_files(
    variant: Variant, folder: Path | None = None, *, with_data: bool = True
) -> list[Path]:
    """Save the plots and the data file that a terminal cannot show, and say where they are."""
    paper, files = variant.paper, {}
    if paper.needs_file and with_data:
        files["data.csv"] = data_csv(paper).encode()
    if paper.plots:
        from grader.render.plots import png

        files |= {f"{name}.png": png(plot) for name, plot in paper.plots.items()}
    is_chosen = folder is not None
    folder = folder or data_folder() / "files" / f"{paper.id}-{variant.seed}"
    for name, content in files.items():
        # In the student's own folder, other data under this name may be theirs.
        first_line = content[: content.index(b"\n") + 1]
        is_earlier = starting_with(first_line) if is_chosen else named(name)
        write_output(folder / name, content, is_earlier)
        note(f"Saved {folder / name}")
    return [folder / name for name in files]


def ask_all(variant: Variant) -> dict[str, str]:
    note(f"\n{statement_text(variant.paper, columns())}")
    save_files(variant)
    answers = {}
    with suppress(EOFError):  # Ctrl-D hands in what has been typed so far.
        for question in variant.paper.parts:
            answers[question.id] = _ask(question)
    return answers


def _ask(question: Question) -> str:
    """An answer that can be read, or none. An unreadable one is asked for again."""
    note(f"\n{question_text(question, columns())}")
    if question.multiline:
        note("  End with an empty line.")
    cautioned = ""
    while text := typed(f"{question.id}>", question.multiline):
        try:
            caution = question.caution(read(question, text), text)
        except UnreadableAnswer as error:
            note(f"  That could not be read: {error} Try again, or press Enter to skip.")
        else:
            if not caution or text == cautioned:
                break
            note(f"  {caution} Type it again, changed or not, or press Enter to keep it.")
            cautioned = text
    return text or cautioned


def typed(lead: str, multiline: bool) -> str:
    """One line, or all the lines up to an empty one. Raises EOFError if the input has ended."""
    lines: list[str] = []
    while not lines or (multiline and lines[-1].strip() and lines[0].strip() not in ("?", "quit")):
        click.echo("... " if lines else f"{lead} ", nl=False, err=True)
        lines.append(sys.stdin.readline())
    if not lines[0]:
        raise EOFError
    return "".join(lines).rstrip()
