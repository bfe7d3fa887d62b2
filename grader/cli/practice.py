"""The commands practice and progress."""

from pathlib import Path

import click

from grader.cli.options import bank_option, json_option, open_bank, print_json
from grader.errors import QuizError

_BAR = 20


@click.command()
@click.argument("exercise", required=False, metavar="[ID]")
@click.option("--topic", metavar="T", help="Stay within this topic.")
@bank_option
def practice(exercise: str | None, topic: str | None, bank_path: Path | None) -> None:
    """Practise what you last got wrong, or have not seen yet.

    A wrong answer brings a hint, then feedback on the mistake, and at last the worked solution.

    \b
    Example:
      quiz practice --topic leverage
    """
    bank = open_bank(bank_path)
    if not bank.ids(topic):
        raise QuizError("There are no exercises to practise.")
    from grader.cli.tutor import session

    session(bank, topic, exercise)


@click.command()
@json_option
@bank_option
def progress(as_json: bool, bank_path: Path | None) -> None:
    """Show your mastery by topic, and the mistakes that you keep making.

    \b
    Example:
      quiz progress
    """
    from grader.practice.mastery import standings, summary
    from grader.practice.progress import Progress

    bank, attempts = open_bank(bank_path), Progress().attempts()
    report = summary(standings(bank.entries(), attempts), attempts, bank.topics)
    if as_json:
        print_json(report)
        return
    width = max((len(row["topic"]) for row in report["topics"]), default=0)
    for row in report["topics"]:
        filled = round(_BAR * row["mastery"])
        bar = click.style("█" * filled, fg="green") + "·" * (_BAR - filled)
        counts = f"{row['mastered']} of {row['exercises']} mastered, {row['tried']} tried"
        click.echo(f"{row['topic']:{width}}  {bar} {row['mastery']:4.0%}  {counts}")
    if revisit := [exercise for row in report["topics"] for exercise in row["to_revisit"]]:
        click.echo(f"\nTo revisit: {', '.join(revisit)}")
    if report["mistakes"]:
        click.secho("\nYour mistakes, most frequent first", bold=True)
    for row in report["mistakes"][:10]:
        click.echo(f"  {row['count']}×  {row['title']} ({', '.join(row['exercises'])})")
    if not attempts:
        click.echo("\nNothing is recorded yet. Start with `quiz practice`.")


COMMANDS = [practice, progress]
