"""A practice session in a terminal: a hint, then feedback, then the solution."""

import click

from grader.bank.catalog import Bank
from grader.bank.variant import Variant
from grader.cli import terminal
from grader.cli.options import columns
from grader.marking.records import PartResult, Question, Result
from grader.practice.mastery import next_exercise, standings
from grader.practice.progress import Progress
from grader.render.paper_text import question_text, statement_text
from grader.render.text import as_text, hanging


def session(bank: Bank, topic: str | None, first: str | None) -> None:
    progress, entries, done = Progress(), bank.entries(topic), list[str]()
    click.echo("At any prompt, type ? for a hint, Enter to skip, or quit to stop.")
    exercise = first
    try:
        while True:
            exercise = exercise or next_exercise(standings(entries, progress.attempts()), done).id
            done.append(exercise)
            _work(bank.variant(exercise, progress.current_seed(exercise, new=True)), progress)
            reply = _line(
                "\nEnter for the next exercise, a for a fresh variant of this one, or q to stop:"
            )
            if reply.strip().lower() == "q":
                break
            exercise = exercise if reply.strip().lower() in ("a", "again") else None
    except (EOFError, KeyboardInterrupt):
        click.echo()
    click.echo("Your progress is saved. `quiz progress` shows it.")


def _line(lead: str) -> str:
    return _unless_quitting(terminal.typed(lead, multiline=False))


def _unless_quitting(text: str) -> str:
    if text.strip().lower() in ("quit", "exit"):
        raise EOFError
    return text


def _work(variant: Variant, progress: Progress) -> None:
    paper = variant.paper
    click.echo(f"\n{terminal.title(paper, variant.seed)}\n\n{statement_text(paper, columns())}")
    terminal.save_files(variant)
    answers: dict[str, str] = {}
    # Every part is asked, even after one that went wrong.
    solved = [_part(variant, question, answers, progress) for question in paper.parts]
    if all(solved):
        click.secho("\nAll correct.", fg="green", bold=True)
    if (
        not all(solved)
        or _line("Type s for the worked solution, or Enter to go on:").strip() == "s"
    ):
        click.secho("\nWorked solution", bold=True)
        click.echo(f"\n{as_text(variant.solution, columns())}")


def _part(
    variant: Variant, question: Question, answers: dict[str, str], progress: Progress
) -> bool:
    """Whether the part was answered rightly in the end."""
    click.echo(f"\n{question_text(question, columns())}")
    if question.multiline:
        click.echo("  End with an empty line.")
    hint, hinted, helped = variant.hint(question.id), False, False
    # With two options, a second try would be no test.
    tries_left = 1 if question.kind == "boolean" or len(question.options) == 2 else 3
    while text := _unless_quitting(terminal.typed(f"{question.id}>", question.multiline)):
        if text.strip() == "?":
            hinted = True
            click.echo(hanging("  Hint: ", hint or "There is none for this part.", columns()))
            continue
        result = variant.mark(answers | {question.id: text}).parts[question.id]
        if result.verdict == "unreadable":
            _tell(result)
            continue
        answers[question.id] = text
        progress.record(
            variant.paper.id,
            variant.seed,
            Result({result.id: result}),
            variant.mistake_titles,
            helped=helped,
        )
        if result.verdict == "correct" or variant.key.rules[question.id].by_a_person:
            _tell(result)
            return True
        helped, tries_left = True, tries_left - 1
        if hint and not hinted and tries_left:
            hinted = True
            click.echo(hanging("  Not yet. Hint: ", hint, columns()))
        else:
            _tell(result)
        if not tries_left:
            break
        click.echo("  Try again, or press Enter to go on.")
    return False


def _tell(result: PartResult) -> None:
    colour = {"correct": "green", "incorrect": "red"}.get(result.verdict, "yellow")
    click.secho(hanging("  ", result.feedback, columns()), fg=colour)
