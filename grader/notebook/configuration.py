"""What one line of nbgrader_config.py does. Every nbgrader command imports this, so it is light."""

import json
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from grader.notebook import BUNDLE

_OURS = "grader.notebook.preprocessors"


def configure(c: Any, course: Path) -> None:
    """Put regression-quiz around nbgrader's steps, keeping whatever was configured before."""
    from nbgrader.converters import Autograde, GenerateAssignment
    from nbgrader.coursedir import CourseDirectory

    def configured(owner: Any, trait: str) -> list[Any]:
        default = list(owner.class_traits()[trait].default())
        value = c[owner.__name__].get(trait, default)
        # `c.Autograde.x.append(y)` leaves a record of the change, not a list.
        return list(value.get_value(default) if hasattr(value, "get_value") else value)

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
    for app in ("SubmitApp", "CollectApp", "AutogradeApp", "GenerateFeedbackApp"):
        c[app].CourseDirectory.ignore = [*configured(CourseDirectory, "ignore"), BUNDLE]
    c.Autograde.pre_convert_hook = _Hook(c.Autograde.get("pre_convert_hook"))


class _Hook:
    def __init__(self, earlier: Any) -> None:
        self.earlier = earlier

    def __call__(self, assignment: str, student: str, notebooks: list[str]) -> None:
        _adopt_renamed(notebooks)
        if isinstance(hook := self.earlier, str):
            module, _, function = hook.rpartition(".")
            hook = getattr(import_module(module), function)
        if hook:
            hook(assignment=assignment, student=student, notebooks=notebooks)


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
