"""A student's side of a course's server: login, fetch, and sending a sheet."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import click

from grader.cli.options import FOLDER, columns, harmless, note, print_json
from grader.cli.serving import site_address
from grader.errors import QuizError

if TYPE_CHECKING:
    from grader.render.sheet import Sheet


class Unreachable(QuizError):
    """No reply came, so it is not known whether the server did as it was asked."""


def _logins_file() -> Path:
    from grader.practice.progress import data_folder

    return data_folder() / "logins.json"


def _logins() -> dict[str, str]:
    """Tokens by server, the latest last."""
    path = _logins_file()
    try:
        return json.loads(path.read_bytes()) if path.exists() else {}
    except ValueError as error:
        raise QuizError(f"{path} is damaged. Delete it, and run `quiz login` again.") from error


def _call(server: str, path: str, body: object = None, token: str | None = None) -> Any:
    """A token goes only to the server that it was given for, whatever a sheet may say."""
    import httpx

    if not (token := token or _logins().get(server)):
        raise QuizError(f"You are not signed in to {server}. Run `quiz login` with your link.")
    try:
        response = httpx.request(
            "GET" if body is None else "POST",
            f"{server}/api/{path}",
            json=body,
            headers={"authorization": f"Bearer {quote(token)}"},
            timeout=30,
        )
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Unreachable(f"No reply came from {server} ({error}).") from error
    try:
        reply = response.json()
    except ValueError:
        reply = {}
    if response.is_success and reply:
        return reply
    problem = (
        reply.get("error") or f"{server} gave no reply of a quiz server ({response.status_code})."
    )
    is_passing = response.is_server_error or response.status_code == 429
    raise (Unreachable if is_passing else QuizError)(harmless(problem))


@click.command()
@click.argument("url")
def login(url: str) -> None:
    """Sign in to your course's server, with your personal link or its address and your token.

    \b
    Example:
      quiz login https://quiz.example.edu
    """
    from grader.files import write_atomically

    server, token = site_address(url), url.partition("#")[2]
    if not token:
        is_typed = sys.stdin.isatty()
        token = (
            click.prompt("Token", hide_input=True, err=True) if is_typed else sys.stdin.readline()
        )
    if not (token := token.rpartition("#")[2].strip()):
        raise QuizError("Give your token, or your whole personal link.")
    me = _call(server, "me", token=token)
    logins = {name: kept for name, kept in _logins().items() if name != server} | {server: token}
    write_atomically(_logins_file().resolve(), json.dumps(logins).encode(), mode=0o600)
    note(f"Signed in to {me['course']} as {me['name'] or me['student']}.")
    _list_exams(me)


def _list_exams(me: dict[str, Any]) -> None:
    for exam in me["exams"]:
        state = exam["closed"] or (f"Due {exam['due']}." if exam["due"] else "Open.")
        click.echo(harmless(f"{exam['id']}  {exam['title']}. {state}"))


@click.command()
@click.argument("exam", required=False)
@click.option("--out", type=FOLDER, default=".", metavar="DIR", help="By default, this folder.")
@click.option("--server", metavar="URL", help="By default, the one you last signed in to.")
def fetch(exam: str | None, out: Path, server: str | None) -> None:
    """Download your answer sheet for an exam, with its data. With no EXAM, list the exams.

    \b
    Example:
      quiz fetch homework
    """
    import base64

    from grader.outputs import write_output

    server = site_address(server) if server else next(reversed(_logins()), None)
    if server is None:
        raise QuizError("Run `quiz login` with your personal link first.")
    if exam is None:
        _list_exams(_call(server, "me"))
        return
    paper = _call(server, f"exams/{quote(exam, safe='')}")
    files = {name: base64.b64decode(content) for name, content in paper["files"].items()}
    files[paper["name"]] = paper["sheet"].replace("\n", f"\nServer: {server}\n", 1).encode()
    for name, content in files.items():
        path = out / Path(name).name
        if path.exists():
            note(f"Kept your {path} as it is.")
        else:
            write_output(path, content)
            note(f"Saved {path}")
    note(f"To hand in: quiz submit {out / Path(paper['name']).name} (add --check for a dry run)")


def send(sheet: "Sheet", answers: dict[str, str], as_json: bool) -> None:
    from grader.cli.handing_in import print_readings
    from grader.course.graded_sheet import Reading
    from grader.render.text import hanging

    server, exam = (
        site_address(sheet.fields["server"]),
        quote(sheet.fields.get("exam", ""), safe=""),
    )
    try:
        reply = _call(server, f"exams/{exam}", {"paper": sheet.fields["paper"], "answers": answers})
    except Unreachable as error:
        raise QuizError(
            f"{error} There is no receipt, and your answers are kept in {sheet.name}. Run the same "
            "command again: it cannot use a second attempt. If the due time is near, send that "
            "file to your instructor."
        ) from error
    if as_json:
        print_json(reply)
        return
    print_readings([Reading(**part) for part in reply["parts"]])
    for part in reply.get("marks", []):
        lead = f"\n{part['id']}  {part['verdict']}, {part['score']:g} of {part['max_score']:g}"
        click.echo(harmless(f"{lead}\n{hanging('  ', part['feedback'], columns())}"))
    lines = [f"Score: {reply['score']:g} of {reply['max_score']:g}"] if "score" in reply else []
    limit = f" of {reply['attempts']}" if reply["attempts"] else ""
    lines.append(
        f"Receipt {reply['receipt']}: attempt {reply['attempt']}{limit}, {reply['handed_in']}."
    )
    lines += ["The server had these answers already, so no attempt was used."] * reply["is_repeat"]
    lines += [f"It is late, which costs {reply['penalty']:.0%}."] * bool(reply["penalty"])
    click.echo(harmless("\n" + "\n".join(lines)))


COMMANDS = [login, fetch]
