"""An auto-graded exercise and quiz bank for linear regression."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from grader.errors import AuthorError, QuizError, UnreadableAnswer

if TYPE_CHECKING:
    from grader.bank.catalog import load_bank
    from grader.marking.kinds import read_answer

__all__ = ["AuthorError", "QuizError", "UnreadableAnswer", "load_bank", "read_answer"]

# Imported on first use, so that `quiz --help` does not wait for NumPy.
_HOMES = {"load_bank": "grader.bank.catalog", "read_answer": "grader.marking.kinds"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    if shell := "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        import_module("grader.notebook.display").register(shell)
    return getattr(import_module(_HOMES[name]), name)
