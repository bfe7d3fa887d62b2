"""What one line of nbgrader_config.py does. Every nbgrader command imports this, so it is light."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from grader.notebook import BUNDLE

_OURS = "grader.notebook.preprocessors"


def configure(c: Any, course: Path) -> None:
    """Put regression-quiz around nbgrader's steps, keeping whatever was configured before."""
    from nbgrader.converters import Autograde, GenerateAssignment
    from nbgrader.exchange import ExchangeFactory

    layers = [*_site_configurations(), c]

    def configured(owner: Any, trait: str) -> Any:
        value = owner.class_traits()[trait].default()
        for layer in layers:
            given = layer[owner.__name__].get(trait, value)
            # `c.Autograde.x.append(y)` leaves a record of the change, not a list.
            value = given.get_value(list(value)) if hasattr(given, "get_value") else given
        return value

    c.QuizPreprocessor.course = str(course)
    if f"{_OURS}.Restore" in configured(Autograde, "sanitize_preprocessors"):
        return  # nbgrader may load one file twice.
    c.Restore.usual = configured(Autograde, "sanitize_preprocessors")
    c.Mark.usual = configured(Autograde, "autograde_preprocessors")
    c.Autograde.sanitize_preprocessors = [f"{_OURS}.Restore"]
    c.Autograde.autograde_preprocessors = [f"{_OURS}.Mark"]
    c.GenerateAssignment.preprocessors = [
        *configured(GenerateAssignment, "preprocessors"),
        f"{_OURS}.AddPapers",
    ]
    # Releasing and fetching must copy the class's papers, and nothing after them should.
    # `c.CollectApp.CourseDirectory.ignore` will not do: nbgrader discards that section.
    for step in ("submit", "collect"):
        c.ExchangeFactory[step] = _leaving_the_bundle(configured(ExchangeFactory, step))
    c.Autograde.pre_convert_hook = _Hook(configured(Autograde, "pre_convert_hook"))


def _site_configurations() -> Iterator[Any]:
    """What the course's file overrides, such as a JupyterHub's own exchange, weakest first."""
    from jupyter_core.paths import jupyter_config_path
    from traitlets.config.loader import PyFileConfigLoader

    for folder in reversed(jupyter_config_path()):
        path = Path(folder, "nbgrader_config.py")
        if os.access(path, os.R_OK) and __name__.encode() not in path.read_bytes():
            yield PyFileConfigLoader(str(path)).load_config()


def _imported(value: Any) -> Any:
    """A setting may give a class or function by its dotted name."""
    if not isinstance(value, str):
        return value
    module, _, name = value.rpartition(".")
    return getattr(import_module(module), name)


def _leaving_the_bundle(step: Any) -> type:
    usual = _imported(step)

    def start(self: Any) -> Any:
        ignored = self.coursedir.ignore
        self.coursedir.ignore = [*ignored, BUNDLE]
        try:
            return usual.start(self)
        finally:  # The formgrader releases with this same object.
            self.coursedir.ignore = ignored

    return type(usual.__name__, (usual,), {"start": start})


class _Hook:
    def __init__(self, earlier: Any) -> None:
        self.earlier = earlier

    def __call__(self, assignment: str, student: str, notebooks: list[str]) -> None:
        _share_engines()
        _adopt_renamed(notebooks)
        if hook := _imported(self.earlier):
            hook(assignment=assignment, student=student, notebooks=notebooks)


def _share_engines() -> None:
    """Autograding opens nbgrader's gradebook five times a submission, each with a new engine that
    must compile every query again. One engine serves them all, and still disconnects on closing.
    """
    import nbgrader.api

    nbgrader.api.create_engine = lambda url, **options: _engine(url, Path.cwd(), **options)


@cache
def _engine(url: str, folder: Path, **options: Any) -> Any:
    """`folder` tells apart the gradebooks that one relative URL may name."""
    from sqlalchemy import create_engine

    return create_engine(url, **options)


def _adopt_renamed(notebooks: list[str]) -> None:
    """nbgrader skips a renamed notebook.

    If just one is this exam's, it is copied to its own name.
    """
    folder = Path(notebooks[0]).parent
    proper, candidates = folder / f"{folder.name}.ipynb", []
    for path in [] if proper.exists() else map(Path, notebooks):
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            if json.loads(path.read_bytes())["metadata"]["quiz"]["exam"] == folder.name:
                candidates.append(path)
    if len(candidates) == 1:
        notebook = json.loads(candidates[0].read_bytes())
        notebook["metadata"]["quiz"]["renamed"] = candidates[0].name
        proper.write_text(json.dumps(notebook), encoding="utf-8")
        notebooks.append(str(proper))
