"""Keeping secrets, and students' names and work, out of git."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from grader.files import write_atomically

_RULES = Path(__file__).with_name("starter") / "gitignore"
_FIRST_RULE = b"secret.key"
#: Only today's rules have this line, so a rule that is deleted on purpose is not put back.
_HEADING = b"# Rosters and submissions, in each form that is read."


def _lines(folder: Path) -> list[bytes]:
    path = folder / ".gitignore"
    return path.read_bytes().splitlines() if path.exists() else []


def _save(folder: Path, lines: list[bytes]) -> None:
    write_atomically(Path(os.path.realpath(folder / ".gitignore")), b"\n".join(lines) + b"\n")


def start(folder: Path) -> None:
    """Add our rules to any that the folder has."""
    lines = _lines(folder)
    if _FIRST_RULE in lines:
        update(folder)
    else:
        _save(folder, lines + _RULES.read_bytes().splitlines())


def update(folder: Path) -> None:
    """Complete an earlier version's rules. Exceptions come after them, and so still hold."""
    lines = _lines(folder)
    if _FIRST_RULE in lines and _HEADING not in lines:
        at = lines.index(_FIRST_RULE) + 1
        lines[at:at] = [rule for rule in _RULES.read_bytes().splitlines() if rule not in lines]
        _save(folder, lines)


def cover(folder: Path, private: Iterable[Path]) -> None:
    """Name the rosters and submissions that no rule covers, since they may have any name at all."""
    lines = _lines(folder)
    rules, added = [os.fsdecode(line) for line in lines], []
    for path in map(Path.resolve, private):
        # A folder with YAML in it is more than a folder of submissions.
        if folder not in path.parents or (path.is_dir() and any(path.rglob("*.yaml"))):
            continue
        relative = path.relative_to(folder)
        rule = "/" + re.sub(r"[][*?\\ ]", r"\\\g<0>", relative.as_posix())
        folders = relative.parts if path.is_dir() else relative.parts[:-1]
        names = [*relative.parts, *(f"{name}/" for name in folders)]
        if rule not in rules and not any(fnmatchcase(n, old) for n in names for old in rules):
            added.append(os.fsencode(rule))
    if added and _FIRST_RULE in lines:
        with suppress(OSError):  # The work is stored, so the command has not failed.
            _save(folder, lines + added)
