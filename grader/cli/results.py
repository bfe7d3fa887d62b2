"""The commands that hand marks on: feedback, report and grades."""

from pathlib import Path

import click

from grader.cli.marks import exam_argument
from grader.cli.options import FILE, FOLDER, harmless, note, open_exam, track


@click.command()
@exam_argument
@click.option("--out", type=FOLDER, metavar="DIR", help="By default feedback/EXAM.")
@click.option("--solutions", is_flag=True, help="Add the worked solutions.")
def feedback(name: str, out: Path | None, solutions: bool) -> None:
    """Write a page for each student, with marks and reasons.

    \b
    Example:
      quiz feedback midterm --solutions
    """
    from grader.course.building import file_stems
    from grader.course.documents import feedback_document
    from grader.course.earlier_outputs import is_page
    from grader.course.ledger import grades
    from grader.course.roster import Roster
    from grader.outputs import Outputs
    from grader.render.html import to_html

    exam = open_exam(name)
    students = Roster.load(exam.course.database).students
    out, stems, count = out or Path("feedback", exam.id), file_stems(exam.id, students), 0
    with Outputs() as outputs:
        outputs.folder(out)
        everybody = track(list(students.values()), "Writing")
        for student, grade in zip(everybody, grades(exam), strict=True):
            if grade.status != "missing":
                page = to_html(feedback_document(exam, student, grade, solutions))
                outputs.write(out / f"{stems[student.id]}.html", page.encode(), is_page)
                count += 1
    note(f"Wrote {count} pages to {out}.")


@click.command()
@exam_argument
@click.option("--out", type=FILE, help="By default report-EXAM.html.")
def report(name: str, out: Path | None) -> None:
    """Write the class report: scores, difficulty, discrimination, reliability and mistakes.

    \b
    Example:
      quiz report midterm
    """
    from grader.course.earlier_outputs import is_page
    from grader.course.report import report_document
    from grader.outputs import write_output
    from grader.render.html import to_html

    exam = open_exam(name)
    out = out or Path(f"report-{exam.id}.html")
    write_output(out, to_html(report_document(exam)).encode(), is_page)
    note(f"Wrote {out}.")


@click.group()
def grades() -> None:
    """Export grades, and see how one came about.

    \b
    Example:
      quiz grades export midterm --format canvas --out grades.csv
    """


@grades.command()
@exam_argument
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "canvas", "moodle", "blackboard"], case_sensitive=False),
    default="csv",
    show_default=True,
)
@click.option("--out", type=FILE, help="By default, standard output.")
@click.option(
    "--column",
    metavar="NAME",
    help="The assignment's name in the LMS; by default the exam's title.",
)
@click.option(
    "--provisional", is_flag=True, help="Write the score so far for work that awaits review."
)
def export(name: str, form: str, out: Path | None, column: str | None, provisional: bool) -> None:
    """Write the grades. Missing work, and work that awaits review, is blank and not zero.

    \b
    Example:
      quiz grades export midterm --format canvas --out grades.csv
    """
    from grader.course.earlier_outputs import is_grade_file
    from grader.course.grade_files import Export
    from grader.outputs import write_output

    job = Export(open_exam(name), column, provisional)
    content = job.text(form).encode()
    if out:
        write_output(out, content, is_grade_file)
        note(f"Wrote {out}.")
    else:
        click.echo(content, nl=False)
    for warning in job.warnings:
        note(warning)


@grades.command()
@exam_argument
@click.argument("student")
def history(name: str, student: str) -> None:
    """Show a student's submissions, and who decided what, when and why.

    \b
    Example:
      quiz grades history midterm s0042
    """
    from grader.course import ledger
    from grader.course.roster import Roster

    exam = open_exam(name)
    student = Roster.load(exam.course.database).require(student).id
    for line in ledger.history(exam, student):
        click.echo(harmless(line))
    click.echo(f"Grade: {next(ledger.grades(exam, [student])).summary}")


COMMANDS = [feedback, report, grades]
