"""What students must not reach: the places that hold a course, and links that lead to them."""

import shutil
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_config_path, jupyter_runtime_dir
from nbgrader.exchange.default import Exchange
from sqlalchemy import make_url

from grader.course.course import GRADEBOOK, SECRET, Course
from grader.errors import QuizError

_STEPS = ("source", "release", "submitted", "autograded", "feedback", "solution")


def private_paths(course: Course, coursedir: Any) -> list[Path]:
    """Any of these may lie inside the Python installation, as nbgrader's default exchange does."""
    root, exchange = Path(coursedir.root), Exchange(coursedir=coursedir, config=coursedir.config)
    urls = [coursedir.db_url, course.database_url]
    databases = [make_url(url).database for url in urls if url and url.startswith("sqlite")]
    return [
        course.folder,
        *(course.folder / name for name in (SECRET, GRADEBOOK, "exams", "bank")),
        *(course.folder / name for name in course.settings.banks),
        root,
        *(root / getattr(coursedir, f"{step}_directory") for step in _STEPS),
        *(root / f"{name}{suffix}" for name in databases if name for suffix in ("", "-wal")),
        *map(Path, [exchange.root, exchange.cache, jupyter_runtime_dir(), *jupyter_config_path()]),
    ]


def undo_links(submitted: Path, autograded: Path, source: Path, notebook: str) -> list[Path]:
    """nbgrader copies what a link points at, with the instructor's rights.

    This removes the copies of whatever lies outside the submission, and returns their names.
    """
    links = [
        path.relative_to(submitted)
        for path in submitted.rglob("*")
        if path.is_symlink() and not path.resolve().is_relative_to(submitted.resolve())
    ]
    if Path(notebook) in links:
        raise QuizError(f"{submitted / notebook} is a link to a file outside the submission.")
    copies = [name for name in links if (autograded / name).is_file()]
    for name in copies:
        (autograded / name).unlink()
        if (source / name).is_file() and name.suffix != ".ipynb":
            shutil.copy(source / name, autograded / name)
    return copies
