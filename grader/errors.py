"""The errors that a user can cause. Each message is complete without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class QuizError(Exception):
    """Something that the user can put right."""


class UnreadableAnswer(QuizError, ValueError):
    """A student's answer has no single meaning. The message says how to retype it."""


class DesignError(QuizError, ValueError):
    """The data do not determine a least squares fit."""


class ExpressionError(QuizError, ValueError):
    """A formula cannot be parsed or evaluated."""

    def __init__(self, message: str, formula: str = "") -> None:
        super().__init__(message)
        self.formula = formula


class AuthorError(QuizError):
    """A fault in a file that an instructor wrote, with its file, line and field."""

    def __init__(self, path: Path, line: int, field: str, problem: str) -> None:
        super().__init__(path, line, field, problem)
        self.path, self.line, self.field, self.problem = path, line, field, problem

    def __str__(self) -> str:
        return ": ".join(filter(None, [f"{self.path}:{self.line}", self.field, self.problem]))


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known names, or nothing if none is near."""
    names = {name.lower(): name for name in known}
    typed = typed.lower()[:80]
    near = get_close_matches(typed, names, n=3, cutoff=0.7)
    near = near or [name for name in names if len(typed) > 2 and typed in name][:3]
    return f" Did you mean {' or '.join(names[name] for name in near)}?" if near else ""
