"""Telling what a command wrote before, and may replace, from what holds a person's work."""

import csv
import json
import re
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from grader.errors import QuizError
from grader.files import read_text
from grader.outputs import Recogniser, start_of, starting_with
from grader.render.sheet import Sheet, read_sheet

_MOST_BYTES = 50_000_000
# A grade file ends its lines with CR LF. An LMS's download, which may be the roster, has the same
# first columns, but goes on to others.
_CELL = r'(?:[^",\r\n]*|"(?:[^"]|"")*")'
_GRADE_HEADINGS = re.compile(
    r"student,name,score,max_score,status,provisional,late_penalty,flags(?:,[a-z0-9_-]+)*\r\n"
    rf"|Student,ID,SIS User ID,SIS Login ID,Section,{_CELL}\r\n {{4}}Points Possible,,,,,"
    rf"|(?:Last Name,First Name,Username,Student ID|Email address|Username|ID number),{_CELL}\r\n"
)
_SCORE = re.compile(r"|-?(?:0|[1-9]\d{0,3})(?:\.\d?[1-9])?")
_TYPED_ANSWER = re.compile(r"paper\.answer\((?!\"\w+\", \.\.\.\)$)|^\*\*Answer \w+\*\*\s*\S")

_is_moodle_export = starting_with(
    b"<?xml version='1.0' encoding='utf-8'?>\n"
    b'<quiz><question type="category"><category><text>$course$/top/'
)


def is_page(path: Path) -> bool:
    """A paper, key, feedback page or report, known by the policy that keeps scripts out of it."""
    start = start_of(path, 1000).lstrip()
    return start.startswith(b"<!doctype html>") and b"default-src 'none'; img-src data:" in start


def is_unmarked_pdf(path: Path) -> bool:
    """A viewer saves annotations after the file's first end, or else under its own name."""
    content = start_of(path, _MOST_BYTES)
    return b"/Creator(Typst" in content and content.count(b"%%EOF") == 1


def is_grade_file(path: Path) -> bool:
    text = start_of(path, _MOST_BYTES).decode(errors="replace")
    if not _GRADE_HEADINGS.match(text):
        return False
    try:
        top, *rows = csv.reader(text.splitlines(keepends=True))
    except csv.Error:
        return False
    score = 2 if top[0] == "student" else -1
    return all(len(row) == len(top) and _SCORE.fullmatch(row[score]) for row in rows)


def is_lms_export(path: Path) -> bool:
    return _is_moodle_export(path) or _is_canvas_export(path)


def _is_canvas_export(path: Path) -> bool:
    """Canvas's own exports have the same layout, under names of their own."""
    try:
        with ZipFile(path) as archive:
            names = archive.namelist()
    except BadZipFile:
        return False
    return names[:1] == ["imsmanifest.xml"] and any(
        re.fullmatch(r"quiz-.*/assessment_meta\.xml", name) for name in names
    )


def _sheet(path: Path) -> Sheet | None:
    try:
        return read_sheet(read_text(path), path.name)
    except QuizError:
        return None


def is_blank_sheet(path: Path) -> bool:
    sheet = _sheet(path)
    return sheet is not None and not any(sheet.answers.values())


def is_blank_notebook(path: Path) -> bool:
    """Nobody has run it or typed in it. Jupyter would have saved each source as a list."""
    try:
        notebook = json.loads(start_of(path, _MOST_BYTES))
        return "quiz" in notebook["metadata"] and all(
            cell["id"] == f"cell-{number}"
            and not cell.get("execution_count")
            and isinstance(cell["source"], str)
            and not _TYPED_ANSWER.search(cell["source"])
            for number, cell in enumerate(notebook["cells"])
        )
    except (ValueError, LookupError, TypeError):
        return False


def earlier_paper(extension: str) -> Recogniser:
    by_extension = {"txt": is_blank_sheet, "ipynb": is_blank_notebook, "pdf": is_unmarked_pdf}
    return by_extension.get(extension, is_page)


def earlier_key(extension: str) -> Recogniser:
    """The key to a sheet or notebook is filled in, so only its folder tells it from work."""
    if extension in ("txt", "ipynb"):
        return lambda path: (path.parent.name, path.suffix) == ("keys", f".{extension}")
    return earlier_paper(extension)
