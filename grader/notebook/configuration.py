"""What one line of nbgrader_config.py does. Every nbgrader command imports this, so it is light."""

import glob
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from grader.notebook import BUNDLE

_OURS = "grader.notebook.preprocessors"


def configure(c: Any, course: Path) -> None:
    """Put regression-quiz around nbgrader's steps, keeping whatever was configured before."""
    from nbgrader.apps import ValidateApp
    from nbgrader.converters import Autograde, GenerateAssignment
    from nbgrader.coursedir import CourseDirectory
    from nbgrader.exchange import ExchangeFactory
    from traitlets.config import Application

    layers = [*_site_configurations(), c]

    def configured(owner: Any, trait: str) -> Any:
        value = owner.class_traits()[trait].default()
        for layer in layers:
            given = layer[owner.__name__].get(trait, value)
            # `c.Autograde.x.append(y)` leaves a record of the change, not a list.
            value = given.get_value(list(value)) if hasattr(given, "get_value") else given
        return value

    if Application.initialized() and isinstance(app := Application.instance(), ValidateApp):
        root = Path(configured(CourseDirectory, "root") or app.coursedir.root)
        for setting in ("submitted_directory", "autograded_directory"):
            _refuse_to_validate(app, root / configured(CourseDirectory, setting))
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
    c.ExchangeFactory.collect = _leaving_links(c.ExchangeFactory.collect)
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


def _leaving_links(usual: Any) -> type:
    """nbgrader would copy what a link points at, which may be the secret or a classmate's work.

    `nbgrader submit` makes no links, so one in the exchange was put there by hand.
    """

    def do_copy(self: Any, src: str, dest: str, log: Any = None) -> None:
        links = [path for path in [Path(src), *Path(src).rglob("*")] if path.is_symlink()]
        for link in links:
            self.log.warning("Not collecting %s, which is a link.", link)
        if Path(src) in links:
            return
        ignored = self.coursedir.ignore
        self.coursedir.ignore = [*ignored, *(glob.escape(link.name) for link in links)]
        try:
            usual.do_copy(self, src, dest)
        finally:
            self.coursedir.ignore = ignored

    return type(usual.__name__, (usual,), {"do_copy": do_copy})


def _refuse_to_validate(app: Any, folder: Path) -> None:
    """The steps of `nbgrader validate` cannot be configured, so it cannot be given the sandbox."""
    for pattern in app.extra_args:
        for path in map(Path, glob.glob(pattern)):  # noqa: PTH207 (as nbgrader expands them)
            if path.parent.resolve().is_relative_to(folder.resolve()):
                app.fail("validate has no sandbox. Use autograde for a student's work: %s", path)


class _Hook:
    def __init__(self, earlier: Any) -> None:
        self.earlier = earlier

    def __call__(self, assignment: str, student: str, notebooks: list[str]) -> None:
        _adopt_renamed(notebooks)
        if hook := _imported(self.earlier):
            hook(assignment=assignment, student=student, notebooks=notebooks)


def _adopt_renamed(notebooks: list[str]) -> None:
    """nbgrader skips a renamed notebook.

    If just one is this exam's, it is copied to its own name.
    """
    folder = Path(notebooks[0]).parent
    proper, candidates = folder / f"{folder.name}.ipynb", []
    if os.path.lexists(proper):
        return
    for path in (path for path in map(Path, notebooks) if not path.is_symlink()):
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            if json.loads(path.read_bytes())["metadata"]["quiz"]["exam"] == folder.name:
                candidates.append(path)
    if len(candidates) == 1:
        notebook = json.loads(candidates[0].read_bytes())
        notebook["metadata"]["quiz"]["renamed"] = candidates[0].name
        proper.write_text(json.dumps(notebook), encoding="utf-8")
        notebooks.append(str(proper))
