"""The commands that back up, restore and move the gradebook."""

import click

from grader.cli.options import note, open_course


@click.group()
def database() -> None:
    """Back up, restore or move the gradebook.

    \b
    Example:
      quiz database copy-to backup.sqlite
    """


@database.command("copy-to")
@click.argument("target", metavar="FILE|URL")
def copy_to(target: str) -> None:
    """Copy the gradebook to a new SQLite file or an empty database, even while it is in use.

    A copy from SQLite to PostgreSQL moves the course: the SQLite file is then no longer used.

    \b
    Example:
      quiz database copy-to backup.sqlite
      quiz database copy-to postgresql://quiz@localhost/stats201
    """
    from grader.course import backups
    from grader.course.database import Database

    rows, has_moved = backups.copy_to(open_course(), target)
    note(f"Copied {rows} rows to {Database(target).name if '://' in target else target}.")
    if has_moved:
        note(
            "The course has moved there. Put the URL in QUIZ_DATABASE_URL, or after `database:` in "
            "course.yaml."
        )


@database.command("copy-from")
@click.argument("source", metavar="FILE|URL")
def copy_from(source: str) -> None:
    """Restore a copy into this course's gradebook, which must be empty.

    \b
    Example:
      quiz database copy-from backup.sqlite
    """
    from grader.course import backups

    note(f"Copied {backups.copy_from(open_course(), source)} rows.")


COMMANDS = [database]
