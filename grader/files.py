"""Reading the text files that users save, and writing files whole."""

import os
from functools import partial
from pathlib import Path

from grader.errors import QuizError

MAX_TEXT_BYTES = 2_000_000


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with every line ending as a newline."""
    from bs4.dammit import UnicodeDammit

    if not data:  # The library would warn of it.
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise QuizError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > limit:
        raise QuizError(f"{path} is larger than the limit of {limit / 1e6:g} MB.")
    return data


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    return decode(read_bytes(path, limit))


def draft_in(folder: Path) -> Path:
    """A hidden name that no other run is using."""
    return folder / f".quiz-{os.urandom(8).hex()}.part"


def write_atomically(path: Path, content: bytes, mode: int = 0o666) -> None:
    """A reader, or a run that was killed, sees the old file or the new one and never a part.

    It replaces whatever has that name, even a link. A path that a user gave needs `grader.outputs`.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_in(path.parent)
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            file.write(content)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
