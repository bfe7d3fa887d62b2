"""The options and the output that commands share."""

import getpass
import json
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from grader.bank.catalog import Bank
    from grader.course.course import Course
    from grader.course.exams import Exam

FILE = click.Path(dir_okay=False, path_type=Path)
EXISTING = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

bank_option = click.option(
    "--bank",
    "bank_path",
    type=click.Path(exists=True, path_type=Path),
    envvar="QUIZ_BANK",
    help="A bank.yaml or its folder; by default the one here, or else the built-in bank.",
)
by_option = click.option(
    "--by",
    "who",
    default=getpass.getuser,
    metavar="NAME",
    help="Who decides; by default your login name.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_option = click.option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help="The variant; by default your current one.",
)


def open_bank(path: Path | None) -> "Bank":
    from grader.bank.catalog import load_bank
    from grader.course.settings import course_bank, find_course, read_settings

    if path or Path("bank.yaml").is_file():
        return load_bank(path or "bank.yaml")
    folder = find_course()
    return course_bank(folder, read_settings(folder)) if folder else load_bank()


def open_course() -> "Course":
    from grader.course.course import Course

    course = Course()
    click.get_current_context().call_on_close(course.close)
    return course


def open_exam(name: str) -> "Exam":
    """The exam, with whatever was decided in nbgrader's gradebook since it was last looked at."""
    from grader.course.exams import load_exam

    exam = load_exam(open_course(), name)
    if exam.nbgrader_database:
        from grader.notebook.gradebook import pull

        pull(exam)
    return exam


def track(items: Sequence[Any], label: str) -> Iterator[Any]:
    """A progress bar in a terminal, and an occasional line for long work elsewhere."""
    if sys.stderr.isatty():
        with click.progressbar(items, label=label, file=sys.stderr, hidden=len(items) < 10) as bar:
            yield from bar
        return
    for done, item in enumerate(items):
        if done and done % 250 == 0:
            note(f"{label}: {done} of {len(items)}")
        yield item


def harmless(text: str) -> str:
    """Somebody's text, without the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def columns() -> int:
    return max(min(shutil.get_terminal_size().columns - 1, 100), 40)


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def note(message: str) -> None:
    click.echo(harmless(message), err=True)


def save_new(path: Path, text: str) -> None:
    """Write a file, but never over one that may hold somebody's work."""
    from grader.outputs import require_folder_of, start_of, write_output

    require_folder_of(path)
    content = text.encode()

    def is_same(old: Path) -> bool:
        return start_of(old, 2 * len(content) + 1).replace(b"\r\n", b"\n") == content

    write_output(path, content, is_same)
    note(f"Saved {path}")
