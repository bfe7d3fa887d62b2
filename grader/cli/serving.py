"""The commands that run the server and say who may use it."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import click
from click.core import ParameterSource

from grader.cli.options import FILE, bank_option, note, open_bank, open_course
from grader.errors import QuizError


def site_address(url: str) -> str:
    """The scheme, host and port of a site's address or of a personal link."""
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.lower()}"
    except ValueError:
        pass
    raise QuizError("A server's address starts with https:// or http://, and then names a host.")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--url", default="", help="The public address, if a proxy stands in front.")
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    help="Processes; by default one for practice, and two for a course.",
)
@bank_option
def serve(host: str, port: int, url: str, workers: int | None, bank_path: Path | None) -> None:
    """Serve the practice site and, inside a course, its exams and staff pages.

    With --bank, it serves practice on that bank and nothing else.

    \b
    Example:
      quiz serve
      quiz serve --url https://quiz.example.edu --workers 4
    """
    import uvicorn

    from grader.course.settings import find_course

    source = click.get_current_context().get_parameter_source("bank_path")
    folder = bank = ""
    if find_course() and source != ParameterSource.COMMANDLINE:
        course = open_course()
        course.remember_secret()
        course.database.close()  # A fault shows here, once, and any migration is done.
        folder = str(course.folder)
    else:
        bank = str(open_bank(bank_path).path.resolve())
    url = url and site_address(url)
    settings = {"COURSE": folder, "BANK": bank, "URL": url, "HOST": host}
    os.environ.update({f"QUIZ_SERVE_{name}": value for name, value in settings.items()})
    note(f"Serving {'the course' if folder else 'practice'}. Press Ctrl-C to stop.")
    uvicorn.run(
        "grader.web.app:from_environment",
        factory=True,
        host=host,
        port=port,
        workers=workers or (2 if folder else 1),
        access_log=False,
        server_header=False,
        ws="none",
    )


@click.group()
def token() -> None:
    """Make and revoke the personal links by which people sign in to the server.

    \b
    Example:
      quiz token issue --url https://quiz.example.edu --out links.csv
    """


url_option = click.option(
    "--url", default="http://127.0.0.1:8000", show_default=True, help="The server's address."
)


@token.command()
@click.argument("names", nargs=-1, metavar="[STUDENT]...")
@url_option
@click.option("--out", type=FILE, help="A new CSV file; by default, standard output.")
def issue(names: tuple[str, ...], url: str, out: Path | None) -> None:
    """Make a link for each student who has none, as a table for a mail merge.

    A student who is named gets a new link, and their old one stops working. Links cannot be shown
    again, since only their hashes are kept.

    \b
    Example:
      quiz token issue --url https://quiz.example.edu --out links.csv
      quiz token issue s0042 --url https://quiz.example.edu
    """
    from grader.course import tokens
    from grader.course.grade_files import csv_text
    from grader.course.roster import Roster
    from grader.outputs import Outputs

    database, url = open_course().database, site_address(url)
    roster = Roster.load(database)
    with Outputs() as outputs, database.writing() as connection:
        people = [tokens.Person(roster.require(name).id) for name in names] or sorted(
            set(map(tokens.Person, roster.students)) - tokens.holders(connection),
            key=lambda person: person.id,
        )
        rows = [["id", "name", "email", "link", "token"]]
        for person, secret in tokens.issue(connection, people).items():
            student = roster.students[person.id]
            email = student.details.get("email", "")
            rows.append([student.id, student.name, email, f"{url}/login#{secret}", secret])
        # Written before the commit, so that no token is ever stored that nobody has seen.
        if out:
            outputs.write(out, csv_text(rows).encode("utf-8-sig"), mode=0o600)
        else:
            click.echo(csv_text(rows).encode(), nl=False)
    note(f"Made {len(rows) - 1} links to {url}. Whoever has one can act as that student.")


@token.command()
@click.argument("name")
@url_option
def staff(name: str, url: str) -> None:
    """Make a link to the staff pages. Decisions made through it are kept under NAME.

    \b
    Example:
      quiz token staff "Head TA" --url https://quiz.example.edu
    """
    from grader.course import tokens

    url = site_address(url)
    with open_course().database.writing() as connection:
        [secret] = tokens.issue(connection, [tokens.Person(name, is_staff=True)]).values()
    click.echo(f"{url}/login#{secret}")


@token.command()
@click.argument("name")
@click.option("--staff", "is_staff", is_flag=True, help="NAME is a member of staff.")
def revoke(name: str, is_staff: bool) -> None:
    """Make somebody's link stop working, at once. Their work stays.

    \b
    Example:
      quiz token revoke s0042
    """
    from grader.course import tokens
    from grader.course.roster import Roster

    database = open_course().database
    name = name if is_staff else Roster.load(database).require(name).id
    with database.writing() as connection:
        if not tokens.revoke(connection, tokens.Person(name, is_staff)):
            raise QuizError(f"{name} has no link.")
    note(f"The link of {name} no longer works.")


COMMANDS = [serve, token]
