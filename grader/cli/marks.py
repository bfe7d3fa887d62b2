"""The commands that make and change marks: grade, review, override and regrade."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import FILE, by_option, json_option, note, open_exam, print_json, track

if TYPE_CHECKING:
    from grader.course.exams import Exam

exam_argument = click.argument("name", metavar="EXAM")


def _pass_on(exam: "Exam") -> None:
    """Keep nbgrader's gradebook in step with a change made here."""
    if exam.nbgrader_database:
        from grader.notebook.gradebook import push

        push(exam)


@click.command()
@exam_argument
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@json_option
def grade(name: str, paths: tuple[Path, ...], as_json: bool) -> None:
    """Mark and store sheets or notebooks, from files, folders or an LMS's zip, or a spreadsheet.

    Grading the same files twice changes nothing. Notebooks are never executed.

    \b
    Example:
      quiz grade midterm submissions.zip
      quiz grade midterm typed-answers.xlsx
    """
    from grader.course import gitignore
    from grader.course.grading import Grader
    from grader.course.hand_ins import Collector
    from grader.course.ledger import grades
    from grader.course.roster import Roster
    from grader.notebook.reading import read_notebook_file

    exam = open_exam(name)
    roster = Roster.load(exam.course.database)
    collector = Collector(exam, roster, {".ipynb": read_notebook_file})
    outcome = Grader(exam, roster).grade(collector.collect(paths), track)
    _pass_on(exam)
    if outcome.stored:
        gitignore.cover(exam.course.folder, paths)
    statuses, flags = Counter[str](), []
    for found in grades(exam):
        statuses[found.status] += 1
        flags += [(found.student, reason) for reason in found.flags.values()]
        flags += [(found.student, "Different submissions conflict.")] * (
            "conflict" in found.pending
        )
    if as_json:
        print_json(vars(outcome) | {"students": statuses, "flags": flags})
    for line in collector.notes:
        note(line)
    for source, cause in outcome.failed:
        note(f"Not graded: {source}: {cause}")
    for student, reason in flags:
        note(f"Flagged: {student}: {reason}")
    note(
        f"Stored {outcome.stored} submissions; {outcome.unchanged} were there already, and "
        f"{len(outcome.failed)} could not be graded."
    )
    note(
        f"Students: {statuses['graded']} graded, {statuses['review']} awaiting review, "
        f"{statuses['missing']} with no work."
    )
    if statuses["review"] or flags:
        note(f"Next: quiz review {exam.id}")
    if not (outcome.stored or outcome.unchanged):
        sys.exit(1)


@click.command()
@exam_argument
@click.option("--list", "only_list", is_flag=True, help="List the queue, and ask nothing.")
@json_option
@by_option
def review(name: str, only_list: bool, as_json: bool, who: str) -> None:
    """Decide essays, unchecked proofs, unreadable answers, flags and conflicts, one by one.

    \b
    Example:
      quiz review midterm
    """
    from grader.cli.reviewer import walk
    from grader.course.review import queue

    exam = open_exam(name)
    cases = queue(exam)
    if as_json:
        print_json(
            [
                {
                    "student": c.student,
                    "kind": c.kind,
                    "subject": c.subject,
                    "reason": c.reason,
                    "answer": c.submission.answers.get(c.subject),
                }
                for c in cases
            ]
        )
    elif only_list:
        for case in cases:
            click.echo(f"{case.student}\t{case.kind}\t{case.subject}")
    else:
        walk(exam, cases, who)
        _pass_on(exam)
        note(f"{len(queue(exam))} left to review.")


@click.command()
@exam_argument
@click.argument("student")
@click.option(
    "--part",
    metavar="PART",
    help="Such as 2a, 2.slope or simple-fit.slope; by default the whole exam.",
)
@click.option("--score", type=float, help="The new score.")
@click.option(
    "--use", "submission", type=int, metavar="N", help="Make this submission the one that counts."
)
@click.option("--reason", required=True, help="Kept with the decision, and shown to the student.")
@by_option
def override(
    name: str,
    student: str,
    part: str | None,
    score: float | None,
    submission: int | None,
    reason: str,
    who: str,
) -> None:
    """Set a score by hand. It survives regrades.

    \b
    Example:
      quiz override midterm s0042 --part 2.slope --score 1 --reason "Right in the working"
    """
    from grader.course import ledger
    from grader.course.roster import Roster

    if (score is None) == (submission is None):
        raise click.UsageError("Give either --score or --use.")
    exam = open_exam(name)
    student = Roster.load(exam.course.database).require(student).id
    if submission is not None:
        ledger.choose(exam, student, submission, who, reason)
    else:
        ledger.override(exam, student, part, score or 0, who, reason)
    _pass_on(exam)
    click.echo(f"{student}: {next(ledger.grades(exam, [student])).summary}")


@click.command()
@exam_argument
@click.option("--file", type=FILE, help="The exam file, if it has moved.")
@click.option("--apply", "--yes", "apply", is_flag=True, help="Store the changes without asking.")
@click.option("--never-lower", is_flag=True, help="Keep any score that would fall.")
@click.option("--reason", default="Regrade", help="Kept with the regrade.")
@by_option
def regrade(
    name: str, file: Path | None, apply: bool, never_lower: bool, reason: str, who: str
) -> None:
    """Apply a corrected key, tolerance, dropped part or deadline to the stored answers.

    First mend the exercise, or the exam file. The changes are shown before anything is stored.

    \b
    Example:
      quiz regrade midterm
      quiz regrade midterm --apply --never-lower --reason "Key to 2.s was wrong"
    """
    from grader.course.regrading import plan_regrade

    exam = open_exam(name)
    plan = plan_regrade(exam, file, never_lower, track)
    for change in plan.changes:
        why = ", ".join(change.parts) or "lateness"
        click.echo(
            f"{change.student}: {change.before:g} -> {change.after:g} "
            f"({why}){' kept' * change.is_kept}"
        )
    for line in sorted(plan.notes):
        note(line)
    up, down = (sum(sign * (c.after - c.before) > 0 for c in plan.changes) for sign in (1, -1))
    note(f"{len(plan.keys)} keys change. {up} scores rise and {down} fall.")
    if plan.is_empty:
        note("There is nothing to apply.")
    elif apply or (sys.stdin.isatty() and click.confirm("Apply?", err=True)):
        plan.apply(who, reason)
        _pass_on(plan.exam)
        note("Applied.")
    else:
        note("This was a preview, and nothing is stored. Add --apply to store it.")


COMMANDS = [grade, review, override, regrade]
