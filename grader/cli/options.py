"""The options and the output that commands share."""

import json
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.errors import QuizError

if TYPE_CHECKING:
    from grader.bank.catalog import Bank

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

bank_option = click.option(
    "--bank",
    "bank_path",
    type=click.Path(exists=True, path_type=Path),
    envvar="QUIZ_BANK",
    help="A bank.yaml or its folder; by default the one here, or else the built-in bank.",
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

    return load_bank(path or ("bank.yaml" if Path("bank.yaml").is_file() else None))


def columns() -> int:
    return max(min(shutil.get_terminal_size().columns - 1, 100), 40)


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def note(message: str) -> None:
    click.echo(message, err=True)


def save_new(path: Path, text: str) -> None:
    """Write a file, but never over one that may hold somebody's work."""
    if path.exists() and path.read_bytes().replace(b"\r\n", b"\n") != text.encode():
        raise QuizError(f"{path} exists already. Choose another name, or delete it first.")
    path.write_text(text, encoding="utf-8")
    note(f"Saved {path}")
