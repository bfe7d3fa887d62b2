"""The command that sets up nbgrader."""

from importlib.util import find_spec
from pathlib import Path

import click

from grader.cli.options import EXISTING, FOLDER, note, open_course, track
from grader.errors import QuizError


@click.group()
def nbgrader() -> None:
    """Give an exam through nbgrader.

    \b
    Example:
      quiz nbgrader setup exams/homework.yaml --course-dir ../nbgrader-course
    """


@nbgrader.command()
@click.argument("file", type=EXISTING)
@click.option(
    "--course-dir",
    "folder",
    type=FOLDER,
    required=True,
    metavar="DIR",
    help="The nbgrader course, new or existing.",
)
def setup(file: Path, folder: Path) -> None:
    """Add an exam, its students and our configuration to an nbgrader course.

    From then on, use nbgrader's own commands.

    \b
    Example:
      quiz nbgrader setup exams/homework.yaml --course-dir ../nbgrader-course
    """
    if find_spec("nbgrader") is None:
        raise QuizError("nbgrader is not installed. Install the extra: pip install '.[nbgrader]'.")
    from grader.course.freezing import plan_freeze
    from grader.notebook.starting import set_up

    planned = plan_freeze(open_course(), file, track=track)
    exam = planned.exam
    if exam.lettered:
        raise QuizError(
            f"{exam.id} has lettered versions; nbgrader needs one paper for each student."
        )
    planned.store()
    for line in set_up(exam, folder):
        note(line)
    note(f"Next, in {folder}: nbgrader generate_assignment {exam.id}")


COMMANDS = [nbgrader]
