"""The commands that set up a course and its exams: init, roster and exam."""

from datetime import UTC, datetime
from pathlib import Path

import click

from grader.cli.options import (
    EXISTING,
    FILE,
    FOLDER,
    json_option,
    note,
    open_course,
    open_exam,
    print_json,
    track,
)
from grader.errors import QuizError


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option(
    "--new-secret", is_flag=True, help="Go on with a new secret, if the old one is lost for good."
)
def init(folder: Path, new_secret: bool) -> None:
    """Make a course folder. The instructor's other commands run inside it.

    \b
    Example:
      quiz init stats-201
    """
    from grader.course.secret import SECRET
    from grader.course.starting import start_course

    for path in start_course(folder, new_secret):
        note(f"Made {path}")
    note(f"Back up {SECRET} with the gradebook. Next: cd {folder}, then quiz roster import FILE")


@click.group()
def roster() -> None:
    """Import and list the students.

    \b
    Example:
      quiz roster import canvas-export.csv
    """


@roster.command("import")
@click.argument("file", type=EXISTING)
@click.option("--id", "id_", metavar="COLUMN", help="The column of ids: its heading or number.")
@click.option("--name", metavar="COLUMN", help="The column of full names.")
@click.option("--first-name", metavar="COLUMN", help="The column of first names.")
@click.option("--last-name", metavar="COLUMN", help="The column of last names.")
@click.option("--email", metavar="COLUMN", help="The column of e-mail addresses.")
@click.option("--login", metavar="COLUMN", help="The column of login names.")
def import_students(file: Path, **columns: str | None) -> None:
    """Add and update students from an LMS's export or a plain list. Nobody is removed.

    \b
    Example:
      quiz roster import class.xlsx --id "Reg. no." --name Candidate
    """
    from grader.course import gitignore
    from grader.course.roster import import_roster
    from grader.course.roster_file import read_roster

    course = open_course()
    found = read_roster(file, {name.rstrip("_"): text for name, text in columns.items() if text})
    added, changed, absent = import_roster(course.database, found)
    gitignore.cover(course.folder, [file])
    note(
        f"Read {len(found.students)} students, by {found.id_column}: {added} added, "
        f"{changed} updated."
    )
    if found.ignored:
        note(
            f"Columns not used: {', '.join(found.ignored)}. --id, --name and --email can map them."
        )
    if absent:
        note(f"{absent} students on the roster are not in this file, and were kept.")


@roster.command("list")
@json_option
def list_students(as_json: bool) -> None:
    """List the students.

    \b
    Example:
      quiz roster list
    """
    from grader.course.roster import Roster

    students = Roster.load(open_course().database).students.values()
    if as_json:
        print_json([{"id": student.id, **student.details} for student in students])
        return
    for student in students:
        click.echo(f"{student.id}\t{student.name}\t{student.details.get('email', '')}")


@click.group()
def exam() -> None:
    """Build exams, and open them on the server.

    \b
    Example:
      quiz exam build exams/sample.yaml --format pdf --out build
    """


@exam.command()
@click.argument("file", type=EXISTING)
@click.option(
    "--variants",
    type=click.IntRange(1, 5000),
    metavar="N",
    help="Make N lettered versions, not one paper for each student.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["pdf", "html", "sheet", "notebook"], case_sensitive=False),
    default="pdf",
    show_default=True,
)
@click.option(
    "--out", type=FOLDER, metavar="DIR", help="Where papers/ and keys/ go; by default build/EXAM."
)
@click.option(
    "--refreeze",
    is_flag=True,
    help="Discard the frozen papers of an exam that nobody has sat, and draw anew.",
)
def build(file: Path, variants: int | None, form: str, out: Path | None, refreeze: bool) -> None:
    """Draw and freeze an exam's papers, and write them with their keys.

    Building again, in any format, gives the same papers, and one more for each late joiner.

    \b
    Example:
      quiz exam build exams/sample.yaml --format pdf --out build
      quiz exam build exams/final.yaml --variants 4 --format html --out build
    """
    from grader.course.building import write_exam, writer_for
    from grader.course.freezing import plan_freeze
    from grader.outputs import Outputs

    course = open_course()
    planned = plan_freeze(course, file, variants, refreeze, track)
    out = out or Path("build", planned.exam.id)
    with Outputs() as outputs:
        if form == "notebook":
            from grader.notebook.building import personal_notebook

            write_exam(planned, outputs, out, "ipynb", personal_notebook, track)
        else:
            with writer_for(form, course.settings.paper) as (extension, write):
                write_exam(planned, outputs, out, extension, write, track)
        planned.store()
    note(
        f"Wrote {len(planned.holders)} papers to {out / 'papers'}. Their keys, for staff only, are "
        f"in {out / 'keys'}."
    )


@exam.command()
@click.argument("name", metavar="EXAM")
@click.option("--out", type=FILE, help="By default answers-EXAM.xlsx.")
def spreadsheet(name: str, out: Path | None) -> None:
    """Write a blank workbook in which to type the answers from paper, for `quiz grade`.

    \b
    Example:
      quiz exam spreadsheet midterm --out answers.xlsx
    """
    from grader.course.answer_table import blank_workbook
    from grader.course.roster import Roster
    from grader.outputs import is_stream, write_output

    frozen = open_exam(name)
    out = out or Path(f"answers-{frozen.id}.xlsx")
    if out.suffix.lower() != ".xlsx" and not is_stream(out):
        raise QuizError("The spreadsheet is a workbook, so its name must end in .xlsx.")
    write_output(out, blank_workbook(frozen, Roster.load(frozen.course.database)))
    note(f"Wrote {out}. Fill it in, then: quiz grade {frozen.id} {out}")


@exam.command("open")
@click.argument("file", type=EXISTING)
def open_(file: Path) -> None:
    """Freeze an exam's papers, and let students see them on `quiz serve` from its `opens` time.

    \b
    Example:
      quiz exam open exams/homework.yaml
    """
    from grader.course.freezing import plan_freeze

    planned = plan_freeze(open_course(), file, track=track)
    frozen = planned.exam
    if frozen.lettered:
        raise QuizError(
            f"{frozen.id} has lettered versions; a server needs one paper for each student."
        )
    planned.store()
    frozen.update(is_open=True)
    note(f"{frozen.id} is open to {len(planned.holders)} students.")


@exam.command()
@click.argument("name", metavar="EXAM")
@click.option("--undo", is_flag=True, help="Hide the marks again.")
@click.option("--anyway", is_flag=True, help="Release although an extension is still running.")
def release(name: str, undo: bool, anyway: bool) -> None:
    """Show marks and solutions on the server, and accept no more work there.

    \b
    Example:
      quiz exam release homework
    """
    found = open_exam(name)
    extensions = found.spec.extensions.items()
    running = [who for who, extra in extensions if extra.due and extra.due > datetime.now(UTC)]
    if running and not (undo or anyway):
        raise QuizError(
            f"The extension of {', '.join(running)} is still running, and a release would end it "
            "and show the solutions. Wait, or add --anyway."
        )
    found.update(released=not undo)
    note(f"The marks of {name} are {'hidden' if undo else 'released'}.")


COMMANDS = [init, roster, exam]
