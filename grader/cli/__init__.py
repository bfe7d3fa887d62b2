"""The `quiz` command. Each subcommand imports what it needs only when it runs."""

import gc
import io
import os
import sys
from typing import Any

import click

from grader.cli import (
    authoring,
    course,
    database,
    exports,
    marks,
    notebooks,
    practice,
    remote,
    results,
    serving,
    student,
)
from grader.errors import QuizError


class _Quiz(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except QuizError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if isinstance(error, BrokenPipeError):  # click ends quietly, as `| head` expects.
                raise
            cause = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(
                f"{cause}{error.strerror or error}. Put that right, and run the command again."
            ) from error


@click.group(cls=_Quiz, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="regression-quiz")
def quiz() -> None:
    """Randomized exercises on linear regression, marked fairly.

    \b
    Example:
      quiz list
      quiz show simple-fit
      quiz submit simple-fit
    """


for _module in (
    student,
    practice,
    authoring,
    course,
    database,
    marks,
    results,
    notebooks,
    exports,
    serving,
    remote,
):
    for _command in _module.COMMANDS:
        quiz.add_command(_command)


def main() -> None:
    # Matrices and documents are small, so BLAS's and Typst's threads would mostly spin idle.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "RAYON_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # Most objects are made by imports and never die, so frequent collection is wasted.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        quiz()
    finally:
        gc.freeze()
