"""Reading what was handed in: sheets in folders and zips, and spreadsheets of answers."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo
from zoneinfo import ZoneInfo

from grader.course.answer_table import AnswerTable, header_of
from grader.course.exam_paper import ExamPaper
from grader.course.exams import Exam
from grader.course.graded_sheet import sheet_answers
from grader.course.roster import Roster, Student
from grader.errors import QuizError
from grader.files import MAX_TEXT_BYTES, decode, read_bytes
from grader.render.sheet import read_sheet
from grader.tables import Row, read_rows

MAX_FILE_BYTES = 20_000_000
MAX_ZIP_ENTRIES = 50_000
MAX_ZIP_BYTES = 2_000_000_000

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_CANVAS = re.compile(r"[^_]*_(?:LATE_)?(\d+)_\d+_")
_MOODLE = re.compile(r"([^/]+?)_\d+_assignsubmission_(?:file|onlinetext)")
_BLACKBOARD = re.compile(r"_([^_]+(?:_[^_]+)?)_attempt_(\d{4}(?:-\d\d){5})(_|\.txt$)")


@dataclass
class HandIn:
    source: str
    #: The answers by part, given the paper that they are said to be for.
    answers: Callable[[ExamPaper], dict[str, str]]
    paper_id: str = ""
    exam_id: str = ""
    #: The paper that it was worked on, which counts only if nothing else says whose it is.
    fallback_paper_id: str = ""
    #: Who it is from, if anything but its own content says so.
    student: Student | None = None
    #: Who it says that it is from.
    signed: str = ""
    handed_in: float | None = None
    origin: str = "file"
    #: Parts that a person must look at, with the reason.
    doubts: dict[str, str] = field(default_factory=dict)


#: Reads one file's bytes, given its name.
Reader = Callable[[bytes, str], HandIn]
#: Each source's name, and the call that reads it or raises QuizError.
Pending = tuple[str, Callable[[], HandIn]]


def read_sheet_file(data: bytes, name: str) -> HandIn:
    if data.startswith((b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf", b"\x89PNG", b"\xff\xd8")):
        raise QuizError(
            "it is not plain text. Ask for the sheet as a .txt file, or type its answers in."
        )
    if len(data) > MAX_TEXT_BYTES:
        raise QuizError(f"it is larger than the limit of {MAX_TEXT_BYTES / 1e6:g} MB.")
    sheet = read_sheet(decode(data), "the file")
    if "seed" in sheet.fields:
        raise QuizError("it is a practice sheet, not a paper of this exam.")
    about = sheet.fields.get
    return HandIn(
        name,
        partial(sheet_answers, sheet),
        about("paper", ""),
        about("exam", ""),
        signed=about("student", ""),
    )


class Collector:
    def __init__(self, exam: Exam, roster: Roster, readers: Mapping[str, Reader]) -> None:
        """`readers` are by file extension. Any other file is taken for an answer sheet."""
        self.exam, self.roster, self.readers = exam, roster, readers
        self._tables: list[tuple[str, AnswerTable]] = []

    @property
    def notes(self) -> list[str]:
        """What was noticed about the spreadsheets' columns while their rows were graded."""
        return [f"{name}: {text}" for name, table in self._tables for text in sorted(table.notes)]

    def collect(self, paths: Sequence[Path]) -> list[Pending]:
        found: list[Pending] = []
        for path in paths:
            files = sorted(p for p in path.rglob("*") if p.is_file()) if path.is_dir() else [path]
            for file in files:
                name = file.relative_to(path.parent).as_posix() if file != path else file.name
                try:
                    if file.suffix.lower() == ".zip":
                        found += self._zipped(file)
                    elif file == path and _is_table(file):
                        found += self._rows(file)
                    elif file == path or not self._is_clutter(name):
                        found.append(
                            (
                                name,
                                partial(
                                    self._read,
                                    name,
                                    partial(read_bytes, file, MAX_FILE_BYTES),
                                    file.resolve(),
                                ),
                            )
                        )
                except QuizError as error:
                    found.append((name, partial(_fail, error)))
        return found

    def _is_clutter(self, name: str) -> bool:
        """What systems and the build put beside the sheets."""
        path, receipt = PurePosixPath(name), _BLACKBOARD.search(name)
        is_hidden = path.name.startswith((".", "~$")) or {"__MACOSX", ".ipynb_checkpoints"} & {
            *path.parts
        }
        is_support = re.search(rf"{re.escape(self.exam.id)}-.*-\d+(?:\.csv|-\w+\.png)$", path.name)
        return bool(
            is_hidden
            or is_support
            or path.name in ("Thumbs.db", "desktop.ini", "timestamp.txt")
            or path.suffix == ".quiz"
            or (receipt and receipt[3] != "_")
        )

    def _zipped(self, path: Path) -> Iterator[Pending]:
        """Entries are read into memory one at a time, and nothing is ever unpacked to disk."""
        try:
            archive = ZipFile(path)
        except (BadZipFile, OSError, ValueError) as error:
            raise QuizError("it is not a zip file that can be opened.") from error
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        if (
            len(entries) > MAX_ZIP_ENTRIES
            or sum(entry.file_size for entry in entries) > MAX_ZIP_BYTES
        ):
            raise QuizError(
                f"a zip may hold {MAX_ZIP_ENTRIES:,} files and {MAX_ZIP_BYTES // 10**9} GB."
            )
        for entry in entries:
            name = f"{path.name}/{entry.filename}".replace("\\", "/")
            if not self._is_clutter(name):
                yield name, partial(self._read, name, partial(_unzip, archive, entry))

    def _read(self, name: str, content: Callable[[], bytes], file: Path | None = None) -> HandIn:
        path = PurePosixPath(name)
        if path.suffix.lower() in _TABLES:
            raise QuizError("it is a spreadsheet. If it holds typed-in answers, give its own path.")
        hand_in = self.readers.get(path.suffix.lower(), read_sheet_file)(content(), name)
        if found := _BLACKBOARD.search(path.name):
            hand_in.student = self.roster.exactly(found[1]) or self.roster.exactly(
                found[1].rpartition("_")[2]
            )
            zone = ZoneInfo(self.exam.spec.timezone) if self.exam.spec.timezone else UTC
            try:
                hand_in.handed_in = (
                    datetime.strptime(found[2], "%Y-%m-%d-%H-%M-%S")
                    .replace(tzinfo=zone)
                    .timestamp()
                )
            except ValueError as error:
                raise QuizError(f"its name holds an impossible time, {found[2]}.") from error
        elif found := _MOODLE.search(name):
            hand_in.student = self.roster.find(found[1])
        elif found := _CANVAS.match(path.name):
            hand_in.student = self.roster.by_canvas_id(found[1])
            if "_LATE_" in path.name and self.exam.spec.due:
                hand_in.doubts["late"] = "Canvas calls it late, but does not say by how much."
        if hand_in.student:
            hand_in.origin = "lms"
        elif (
            file
            and file.parent.name == self.exam.id
            and (student := self.roster.exactly(file.parents[1].name))
        ):
            hand_in.student, hand_in.origin, hand_in.handed_in = (
                student,
                "nbgrader",
                _nbgrader_time(file.parent),
            )
        elif not (
            self.exam.lettered
            and path.stem.removeprefix(f"{self.exam.id}-") in self.exam.holders.values()
        ):
            hand_in.student = self.roster.exactly(path.stem.removeprefix(f"{self.exam.id}-"))
        return hand_in

    def _rows(self, path: Path) -> Iterator[Pending]:
        table, rows_of = AnswerTable(path), defaultdict[str, list[Row]](list)
        self._tables.append((path.name, table))
        for row in table.rows:
            student = self.roster.find(row.cell(table.student))
            own = rows_of[student.id if student else f"row {row.number}"]
            own.append(row)
            source = f"{path.name}, row {row.number}"
            yield source, partial(self._row, source, table, row, own)

    def _row(self, source: str, table: AnswerTable, row: Row, own: list[Row]) -> HandIn:
        """`own` is all the rows of this student. Two that differ may hide a mistyped id."""
        name, paper = row.cell(table.student), row.cell(table.paper)
        if not (name or paper):
            raise QuizError("it names no student and no paper.")
        if other := next((other for other in own if other.cells != row.cells), None):
            raise QuizError(f"row {other.number} is also {name}'s. Keep one row for each student.")
        doubts: dict[str, str] = {}
        return HandIn(
            source,
            partial(table.answers, row, doubts),
            paper,
            student=self.roster.require(name) if name else None,
            origin="spreadsheet",
            doubts=doubts,
        )


def _is_table(path: Path) -> bool:
    """Excel saves tab-separated text as .txt, which is a sheet's extension too."""
    if path.suffix.lower() != ".txt":
        return path.suffix.lower() in _TABLES
    text = decode(read_bytes(path, MAX_FILE_BYTES))
    return "===" not in text and "\0" not in text and header_of(read_rows(path)) is not None


def _nbgrader_time(folder: Path) -> float | None:
    """When nbgrader's exchange received the submission in submitted/STUDENT/EXAM."""
    try:
        stamp = datetime.fromisoformat(
            (folder / "timestamp.txt").read_text("ascii").strip().removesuffix(" UTC")
        )
    except (OSError, ValueError):
        return None
    return stamp.replace(tzinfo=stamp.tzinfo or UTC).timestamp()


def _unzip(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.file_size > MAX_FILE_BYTES:
        raise QuizError(f"it is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    try:
        with archive.open(entry) as file:
            return file.read(MAX_FILE_BYTES)
    except (BadZipFile, RuntimeError, NotImplementedError, zlib.error, EOFError, OSError) as error:
        raise QuizError("it is damaged in the zip, or has a password.") from error


def _fail(error: QuizError) -> HandIn:
    raise error
