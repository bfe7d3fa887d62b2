"""The files that a kernel needs in order to run, and no more of the folders that hold them."""

import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import grader

# A prefix is never shown whole: it may be a home, or the course folder itself.
_IN_A_PREFIX = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "share", "pyvenv.cfg")
_IN_ETC = ("alternatives", "fonts", "ld.so.cache", "localtime", "matplotlibrc", "R")
_ASK_PYTHON = "import json, sys; print(json.dumps([[sys.prefix, sys.base_prefix], sys.path]))"


def files_of(program: Path, private: Sequence[Path]) -> list[Path]:
    """The system's programs and libraries, and those of `program`, a kernel's interpreter."""
    is_python = program.name.startswith("python")
    prefixes, search_path = _ask(program) if is_python else ([program.parent.parent], [])
    found = [Path("/etc", name) for name in _IN_ETC]
    for prefix in [Path("/"), Path("/usr"), Path("/usr/local"), *prefixes]:
        found += [prefix / name for name in _IN_A_PREFIX]
    for entry in search_path:
        if entry.name in ("site-packages", "dist-packages"):
            found.append(entry)
        elif _is_within(entry, found):
            continue
        elif not _is_within(entry, private):
            found += _importable(entry)
    return [path for path in [*found, Path(grader.__file__).parent] if os.access(path, os.R_OK)]


def python_path() -> str:
    """PYTHONPATH, without the entries whose meaning depends on the working folder."""
    entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return os.pathsep.join(entry for entry in entries if Path(entry).is_absolute())


@cache
def _ask(python: Path) -> tuple[list[Path], list[Path]]:
    """A fresh interpreter is asked, since this one's sys.path may begin with the course folder."""
    said = subprocess.run(
        [python, "-c", _ASK_PYTHON],
        cwd="/",
        env=os.environ | {"PYTHONPATH": python_path()},
        capture_output=True,
        check=True,
    )
    prefixes, search_path = json.loads(said.stdout.splitlines()[-1])
    return [*map(Path, prefixes)], [Path(entry) for entry in search_path if entry]


def _is_within(path: Path, folders: Sequence[Path]) -> bool:
    return any(path.resolve().is_relative_to(folder.resolve()) for folder in folders)


def _importable(folder: Path) -> Iterator[Path]:
    """An editable checkout, or a folder on PYTHONPATH, holds much besides modules."""
    if folder.is_file():  # A zip file.
        yield folder
    for pattern in ("*.py", "*.so", "*.dist-info", "*.egg-info"):
        yield from (path for path in folder.glob(pattern) if not path.name.endswith("_config.py"))
    yield from (path.parent for path in folder.glob("*/__init__.py"))
