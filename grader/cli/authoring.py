"""The author's commands: new, check and schema."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import FOLDER, bank_option, json_option, note, open_bank, print_json
from grader.errors import QuizError

if TYPE_CHECKING:
    from grader.stress import Report


def _stress(bank_path: Path | None, seeds: range, exercise: str) -> "Report":
    from grader.stress import stress

    return stress(open_bank(bank_path), exercise, seeds)


def _reports(bank_path: Path | None, ids: list[str], seeds: range) -> Iterator["Report"]:
    from concurrent.futures import ProcessPoolExecutor

    work = partial(_stress, bank_path, seeds)
    if len(ids) == 1:
        yield work(ids[0])
        return
    with ProcessPoolExecutor(min(os.cpu_count() or 1, len(ids), 8)) as pool:
        yield from pool.map(work, ids)


def _print_report(report: "Report", width: int) -> None:
    honest, mistakes = report.honest_rejected, report.mistakes_accepted
    status = click.style("ok", fg="green") if report.passed else click.style("FAILED", fg="red")
    click.echo(
        f"{report.exercise:{width}}  {report.redraw_rate:7.0%}"
        f"  {f'{len(honest.misses)}/{honest.tried}':>15}"
        f"  {f'{len(mistakes.misses)}/{mistakes.tried}':>17}  {len(report.errors):6}  {status}"
    )
    findings = [(seed, f"rejected honest {what}") for seed, what in honest.misses[:5]]
    findings += [(seed, f"accepted {what}") for seed, what in mistakes.misses[:5]]
    findings += list({what: (seed, what) for seed, what in reversed(report.errors)}.values())[::-1]
    for seed, what in findings:
        click.echo(f"    seed {seed}: {what}")
    if report.redraw_rate > 0.5:
        for reason, count in report.redraws.most_common(2):
            click.echo(f"    {count / report.redraws.total():.0%} of redraws: {reason}")
    if report.shared_keys and report.seeds >= 20 and min(report.shared_keys.values()) > 0.1:
        click.echo("    note: the numeric keys change little from seed to seed")


@click.command()
@click.argument("exercises", nargs=-1, metavar="[ID]...")
@click.option(
    "--seeds",
    default=100,
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="How many seeds to try; 100 by default.",
)
@click.option("--topic", metavar="T", help="Check only this topic.")
@json_option
@bank_option
def check(
    exercises: tuple[str, ...], seeds: int, topic: str | None, as_json: bool, bank_path: Path | None
) -> None:
    """Stress-test exercises over many seeds.

    Reports redraws, honest answers rejected, mistakes accepted, steps that disagree with the key
    and text that does not render. The exit status is 1 if any exercise fails.

    \b
    Example:
      quiz check simple-fit --seeds 1000
    """
    bank = open_bank(bank_path)
    ids = list(exercises) or bank.ids(topic)
    if not ids:
        raise QuizError(f"There are no exercises under {bank.folder / 'exercises'}.")
    for exercise in ids:
        bank.path_of(exercise)
    running = _reports(bank_path, ids, range(seeds))
    hidden = not sys.stderr.isatty()
    with click.progressbar(running, len(ids), "Checking", hidden, file=sys.stderr) as bar:
        reports = list(bar)
    if as_json:
        print_json([report.as_json() for report in reports])
    else:
        width = max(len("exercise"), *map(len, ids))
        click.secho(
            f"{'exercise':{width}}  redraws  honest rejected  mistakes accepted  errors", bold=True
        )
        for report in reports:
            _print_report(report, width)
    failed = sum(not report.passed for report in reports)
    note(f"{len(reports) - failed} of {len(reports)} exercises passed on {seeds} seeds.")
    sys.exit(1 if failed else 0)


@click.command()
@click.argument("folder", type=FOLDER)
def schema(folder: Path) -> None:
    """Write the JSON Schemas by which an editor checks your YAML.

    \b
    Example:
      quiz schema my-bank/schema
    """
    from grader.bank.starting import write_schemas

    for path in write_schemas(folder):
        note(f"Saved {path}")


@click.command()
@click.argument("exercise", required=False, metavar="[ID]")
@click.option("--topic", default="general", metavar="T", help="Its folder; by default, general.")
@click.option(
    "--bank",
    "folder",
    type=FOLDER,
    envvar="QUIZ_BANK",
    help="The bank's folder; by default this one if it is a bank, or else ./bank.",
)
@click.option("--from", "source", metavar="ID", help="Start from a copy of this built-in exercise.")
def new(exercise: str | None, topic: str, folder: Path | None, source: str | None) -> None:
    """Start an exercise from a commented template, and a private bank if there is none.

    \b
    Example:
      quiz new seedlings --bank my-bank
      quiz new my-intervals --bank my-bank --from intervals-simple
    """
    from grader.bank.starting import start_exercise

    folder = folder or Path("." if Path("bank.yaml").is_file() else "bank")
    exercise = exercise or "example"
    for path in start_exercise(folder, exercise, topic, source):
        note(f"Saved {path}")
    note(f"Edit it, then run: quiz check {exercise} --bank {folder}")


COMMANDS = [new, check, schema]
