"""The student's commands: list, show, submit and solution."""

import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import (
    FILE,
    FOLDER,
    bank_option,
    columns,
    json_option,
    note,
    open_bank,
    print_json,
    save_new,
    seed_option,
)
from grader.errors import QuizError

if TYPE_CHECKING:
    from grader.bank.catalog import Bank
    from grader.bank.variant import Variant
    from grader.render.sheet import Sheet

new_option = click.option("--new", is_flag=True, help="Draw another variant, and make it current.")


def _variant(
    bank: "Bank", exercise: str, seed: int | None, new: bool = False, keep: bool = True
) -> "Variant":
    if new and seed is not None:
        raise click.UsageError("Give --new or --seed, not both.")
    bank.exercise(exercise)
    if seed is None:
        from grader.practice.progress import Progress

        seed = Progress().current_seed(exercise, new=new, keep=keep)
    return bank.variant(exercise, seed)


@click.command("list")
@click.option("--topic", metavar="T", help="List only this topic.")
@json_option
@bank_option
def list_exercises(topic: str | None, as_json: bool, bank_path: Path | None) -> None:
    """List the exercises, by topic.

    \b
    Example:
      quiz list --topic leverage
    """
    bank = open_bank(bank_path)
    entries = bank.entries(topic)
    if as_json:
        print_json([e.heading.model_dump() | {"id": e.id, "topic": e.topic} for e in entries])
        return
    width, shown = max((len(entry.id) for entry in entries), default=0), None
    for entry in entries:
        if entry.topic != shown:
            gap, shown = "\n" * bool(shown), entry.topic
            click.secho(f"{gap}{bank.topics[shown]} ({shown})", bold=True)
        about = entry.heading
        details = f"{about.difficulty}, {about.minutes} min" + ", software" * (about.mode != "hand")
        click.echo(f"  {entry.id:{width}}  {about.title} {click.style(f'({details})', dim=True)}")


@click.command()
@click.argument("exercise", metavar="ID")
@seed_option
@new_option
@click.option("--csv", "csv_path", type=FILE, help="Save the data here.")
@click.option("--sheet", "sheet_path", type=FILE, help="Save a blank answer sheet here.")
@click.option("--plots", "plot_folder", type=FOLDER, help="Save the plots in this folder.")
@json_option
@bank_option
def show(
    exercise: str,
    seed: int | None,
    new: bool,
    csv_path: Path | None,
    sheet_path: Path | None,
    plot_folder: Path | None,
    as_json: bool,
    bank_path: Path | None,
) -> None:
    """Show a variant of an exercise, and make it your current one.

    \b
    Example:
      quiz show simple-fit --new --csv data.csv --sheet answers.txt
    """
    from dataclasses import asdict

    from grader.cli.terminal import save_files, title
    from grader.practice.progress import Progress
    from grader.render.paper_text import data_csv, paper_text
    from grader.render.sheet import practice_sheet

    variant = _variant(open_bank(bank_path), exercise, seed, new, keep=False)
    paper = variant.paper
    if as_json:
        parts = [{"kind": part.kind, **asdict(part), "how": part.how} for part in paper.parts]
        print_json(asdict(paper) | {"seed": variant.seed, "parts": parts})
    else:
        click.echo(f"{title(paper, variant.seed)}\n\n{paper_text(paper, columns())}\n")
    if not as_json or plot_folder:
        save_files(variant, plot_folder, with_data=not csv_path)
    if csv_path:
        save_new(csv_path, data_csv(paper))
    if sheet_path:
        save_new(sheet_path, practice_sheet(paper, variant.seed))
    # Only now, so that a file that is refused does not cost the student their current variant.
    with suppress(QuizError):  # With a seed given, an unwritable home must not stop the student.
        Progress().set_current(exercise, variant.seed)
    if not as_json:
        note(f"To answer: quiz submit {sheet_path or exercise}")


def _answer_in(source: str) -> str:
    from grader.files import MAX_TEXT_BYTES, decode, read_text

    if source == "-":
        return decode(sys.stdin.buffer.read(MAX_TEXT_BYTES))
    return read_text(Path(source).expanduser())


def _given_answers(pairs: tuple[str, ...]) -> dict[str, str]:
    answers: dict[str, str] = {}
    for pair in pairs:
        part, equals, text = pair.partition("=")
        if not equals:
            raise click.UsageError(f"Write -a PART=TEXT, with the part's id; got {pair[:40]!r}.")
        if part.strip() in answers:
            raise click.UsageError(f"The part {part} is answered twice.")
        answers[part.strip()] = _answer_in(text[1:]) if re.match(r"@\S", text) else text
    return answers


def _from_sheet(bank: "Bank", sheet: "Sheet") -> tuple["Variant", dict[str, str]]:
    seed = sheet.fields.get("seed", "")
    if "exercise" not in sheet.fields or not seed.isdecimal() or len(seed) > 100:
        raise QuizError(f"{sheet.name} has lost the lines at its top that say what it is for.")
    variant = bank.variant(sheet.fields["exercise"], int(seed))
    return variant, sheet.answers_to([question.id for question in variant.paper.parts])


@click.command()
@click.argument("target", metavar="ID|SHEET")
@seed_option
@new_option
@click.option(
    "-a",
    "--answer",
    "pairs",
    multiple=True,
    metavar="PART=TEXT",
    help="Answer a part. PART=@FILE reads a file, and PART=@- standard input.",
)
@click.option("--check", is_flag=True, help="Show how a graded sheet is read, and do not send it.")
@json_option
@bank_option
def submit(
    target: str,
    seed: int | None,
    new: bool,
    pairs: tuple[str, ...],
    check: bool,
    as_json: bool,
    bank_path: Path | None,
) -> None:
    """Mark your answers to an exercise, or a filled answer sheet.

    In a terminal, with no answers given, it asks for them part by part. A graded sheet is not
    marked: you see how each answer was read, and it is sent if it came from a server.

    \b
    Example:
      quiz submit simple-fit --seed 7 -a slope=1.25 -a "intercept=3,5"
      quiz submit hat-idempotent -a proof=@proof.txt
      quiz submit hat-idempotent < proof.txt
      quiz submit answers.txt
    """
    from grader.cli import terminal
    from grader.practice.progress import Progress

    bank, answers = open_bank(bank_path), _given_answers(pairs)
    if not bank.find(target) and (Path(target).is_file() or Path(target).suffix):
        if answers or new or seed is not None:
            raise click.UsageError("A sheet holds its own seed and answers; give it alone.")
        from grader.files import read_text
        from grader.render.sheet import read_sheet

        sheet = read_sheet(read_text(Path(target)), target)
        if "paper" in sheet.fields:
            from grader.cli.handing_in import submit_graded

            submit_graded(sheet, as_json, check)
            return
        variant, answers = _from_sheet(bank, sheet)
    elif answers and new:
        raise click.UsageError("--new would mark your answers against numbers you have not seen.")
    elif not answers and not sys.stdin.isatty():
        parts = [part.id for part in bank.exercise(target).parts]
        piped = _answer_in("-") if "proof" in parts or len(parts) == 1 else ""
        if not piped.strip():
            raise click.UsageError(
                f"Give answers as -a PART=TEXT. The parts are {', '.join(parts)}."
            )
        variant, answers = (
            _variant(bank, target, seed),
            {"proof" if "proof" in parts else parts[0]: piped},
        )
    else:
        variant = _variant(bank, target, seed, new)
    if not answers:
        click.echo(terminal.title(variant.paper, variant.seed), err=True)
        answers = terminal.ask_all(variant)
        note("")
    result = variant.mark(answers)
    try:
        Progress().record(variant.paper.id, variant.seed, result, variant.mistake_titles)
    except QuizError as error:
        note(f"This attempt was not recorded. {error}")
    if as_json:
        print_json({"id": variant.paper.id, "seed": variant.seed} | terminal.result_json(result))
    else:
        click.echo(f"{terminal.title(variant.paper, variant.seed)}\n")
        terminal.print_result(result)


@click.command()
@click.argument("exercise", metavar="ID")
@seed_option
@json_option
@bank_option
def solution(exercise: str, seed: int | None, as_json: bool, bank_path: Path | None) -> None:
    """Show the worked solution, in the variant's own numbers.

    \b
    Example:
      quiz solution simple-fit --seed 7
    """
    from grader.cli.terminal import title
    from grader.render.text import as_text, hang

    variant = _variant(open_bank(bank_path), exercise, seed)
    answers = variant.key.answers
    if as_json:
        print_json(
            {"id": exercise, "seed": variant.seed, "solution": variant.solution, "answers": answers}
        )
        return
    click.echo(f"{title(variant.paper, variant.seed)}\n\n{as_text(variant.solution, columns())}\n")
    click.secho("Answers", bold=True)
    for part, answer in answers.items():
        click.echo(hang(f"  {part:{max(map(len, answers))}}  ", answer))


COMMANDS = [list_exercises, show, submit, solution]
