"""Writing to the paths that users give, so that a slip in one destroys nothing.

A file is replaced only if it is empty, or is recognised as an earlier output of the same kind.
That needs no list of what is precious, and holds under any name that a file is reached by.
"""

import os
import re
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, Self

from grader.errors import QuizError
from grader.files import draft_in

#: Whether an existing file is an earlier output, which holds nobody's work.
Recogniser = Callable[[Path], bool]

# Files with these names would be read as a course's own, even if they are empty or absent now.
_RESERVED = re.compile(
    r"secret\.key|\.gitignore|(gradebook|progress)\.sqlite|.*\.ya?ml|.*\.\w+-(wal|shm|journal)",
    re.I,
)


def never(path: Path) -> bool:
    return False


def start_of(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def named(name: str) -> Recogniser:
    """For a file whose name we chose, and in which nobody answers. A link may lead to another."""
    return lambda path: path.name == name


def starting_with(start: bytes) -> Recogniser:
    return lambda path: start_of(path, len(start)) == start


def _descriptor_of(path: Path) -> int | None:
    """Standard output or error, if the path leads there. It may be a file that a shell opened."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def is_stream(path: Path) -> bool:
    return path.is_fifo() or path.is_char_device() or _descriptor_of(path) is not None


def require_folder_of(path: Path) -> None:
    """For a file whose folder is not to be made, as it may be mistyped or on an absent drive."""
    if not path.parent.is_dir():
        raise QuizError(f"Cannot write {path}: there is no folder {path.parent}. Make it first.")


class Outputs:
    """Files that all appear when the `with` block ends, or not at all if it fails.

    Links are followed. A pipe or a device is written to as soon as its content is complete.
    """

    def __init__(self, allowed_name: str = "") -> None:
        """`allowed_name` is one that is kept for a course's own file, but suits this output."""
        self._allowed_name = allowed_name
        self._drafts: set[Path] = set()
        self._targets: dict[Path, Path] = {}
        self._new_folders: list[Path] = []
        self._real_folders: dict[Path, Path] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if failure is None:
                for draft, target in self._targets.items():
                    draft.replace(target)
                    self._drafts.remove(draft)
        finally:
            for draft in self._drafts:
                with suppress(OSError):  # The failure may be that it could not be made.
                    draft.unlink()
        if failure:
            for folder in reversed(self._new_folders):
                with suppress(OSError):  # Another run has put files in it.
                    folder.rmdir()

    def folder(self, path: Path, mode: int = 0o777) -> Path:
        """Make a folder if it is missing. Returns its path without links."""
        if path not in self._real_folders:
            real = Path(os.path.realpath(path))
            missing = [folder for folder in [real, *real.parents] if not folder.exists()]
            for folder in reversed(missing):
                _refuse_reserved(folder, path)
                folder.mkdir(mode if folder == real else 0o777, exist_ok=True)
                self._new_folders.append(folder)
            self._real_folders[path] = real
        return self._real_folders[path]

    def write(
        self, path: Path, content: bytes, is_earlier: Recogniser = never, mode: int = 0o666
    ) -> Path:
        """Returns where the content can be read until the block ends."""
        with self.open(path, is_earlier, mode) as file:
            file.write(content)
        return Path(file.name)

    @contextmanager
    def open(
        self, path: Path, is_earlier: Recogniser = never, mode: int = 0o666
    ) -> Iterator[BinaryIO]:
        """A draft of the file, which has a name of its own on the disk."""
        try:
            target = self.folder(path.parent) / path.name
            is_there = os.path.lexists(target)
            if is_there and target.is_symlink():
                target = Path(os.path.realpath(target))
            if target.name != self._allowed_name:
                _refuse_reserved(target, path)
            streams = is_there and is_stream(path)
            if is_there and not streams:
                mode &= _replaceable_mode(path, target, is_earlier)
            draft = draft_in(Path(tempfile.gettempdir()) if streams else target.parent)
            self._drafts.add(draft)
            with open(
                draft, "xb", opener=partial(os.open, mode=0o600 if streams else mode)
            ) as file:
                yield file
            if streams:
                _send(draft, path)
            else:
                self._targets[draft] = target
        except OSError as error:
            raise QuizError(
                f"Cannot write {path}: {error.strerror or error}. Nothing was changed. Put that "
                "right or choose another place, and run the command again."
            ) from error


def _refuse_reserved(target: Path, path: Path) -> None:
    if _RESERVED.fullmatch(target.name):
        raise QuizError(
            f"Will not write {path}: {target.name} is a name for a course's own files. "
            "Choose another name."
        )


def _replaceable_mode(path: Path, target: Path, is_earlier: Recogniser) -> int:
    """The permissions of the file to be replaced, so that a private one stays private."""
    try:
        found = target.stat()
    except FileNotFoundError:  # It is a link to a file that is yet to be made.
        return 0o777
    if not stat.S_ISREG(found.st_mode) or (found.st_size and not is_earlier(target)):
        raise QuizError(
            f"{path} exists already, and may hold something that cannot be made again. Nothing "
            "was changed. Choose another name, or move it away first."
        )
    return stat.S_IMODE(found.st_mode) | stat.S_IRUSR | stat.S_IWUSR


def _send(draft: Path, path: Path) -> None:
    descriptor = _descriptor_of(path)
    sink = os.fdopen(descriptor, "wb", closefd=False) if descriptor else path.open("wb")
    with sink, draft.open("rb") as source:
        shutil.copyfileobj(source, sink)


def write_output(
    path: Path, content: bytes, is_earlier: Recogniser = never, mode: int = 0o666
) -> None:
    with Outputs() as outputs:
        outputs.write(path, content, is_earlier, mode)
