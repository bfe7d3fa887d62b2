"""Tables as people save them: CSV with any common separator, tab-separated text, or xlsx."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from grader.errors import QuizError
from grader.files import decode, read_bytes

MAX_TABLE_BYTES = 50_000_000
MAX_CELLS = 5_000_000

_SEPARATORS = ",;\t|"
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f\u200b\ufeff]")
# Between digits, a no-break space groups thousands.
_NO_BREAK_SPACE = re.compile(r"(?<!\d)\u00a0|\u00a0(?!\d)")


@dataclass(frozen=True)
class Row:
    #: Counted from 1, as a spreadsheet shows it.
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_rows(path: Path) -> list[Row]:
    """Every cell as trimmed text, without empty rows, code fences or a last row of totals."""
    data = read_bytes(path, MAX_TABLE_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise QuizError(
            f"{path} is in Excel's old format, or has a password. Save it as .xlsx or CSV."
        )
    table = (
        _workbook(path, data) if data.startswith(b"PK\x03\x04") else _delimited(path, decode(data))
    )
    rows = [Row(number, list(map(_tidy, cells))) for number, cells in enumerate(table, 1)]
    rows = [row for row in rows if not re.fullmatch(r"(?:```\w*)?", "".join(row.cells))]
    if len(rows) > 1 and heading(rows[-1].cells[0]) in ("total", "totals", "grandtotal"):
        rows.pop()
    return rows


def _tidy(cell: str) -> str:
    """Cells that look the same are the same, whichever system wrote their accents and spaces."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _NO_BREAK_SPACE.sub(" ", _INVISIBLE.sub("", cell)))
    return cell.strip()


def _delimited(path: Path, text: str) -> list[list[str]]:
    def rows(separator: str, source: str) -> list[list[str]]:
        return list(csv.reader(io.StringIO(source), delimiter=separator, skipinitialspace=True))

    def regularity(separator: str) -> tuple[int, bool, int]:
        """csv.Sniffer is misled by a title line, and by decimal commas."""
        widths = [len(row) for row in rows(separator, text[:20_000]) if len(row) > 1]
        usual = max(set(widths), key=widths.count, default=0)
        return widths.count(usual), separator in "\t;", usual

    try:
        return rows(max(_SEPARATORS, key=regularity), text)
    except csv.Error as error:
        raise QuizError(f"{path} is not a table of text ({error}).") from error


def _workbook(path: Path, data: bytes) -> list[list[str]]:
    from openpyxl import load_workbook

    try:
        if (
            sum(entry.file_size for entry in ZipFile(io.BytesIO(data)).infolist())
            > 4 * MAX_TABLE_BYTES
        ):
            raise QuizError(f"{path} unpacks to more than {4 * MAX_TABLE_BYTES // 10**6} MB.")
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        tables = [
            _sheet(path, sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"
        ]
    except (BadZipFile, KeyError, ValueError, OSError, SyntaxError) as error:
        raise QuizError(
            f"{path} is not an xlsx workbook that can be read. Save it as CSV."
        ) from error
    # A cover sheet or a sheet of notes may stand before the table.
    return max(tables, key=lambda table: sum(any(row) for row in table), default=[])


def _sheet(path: Path, sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()
    table, size = [], 0
    for cells in sheet.iter_rows():
        size += len(cells) + 1
        if size > MAX_CELLS:
            raise QuizError(f"{path} has more than {MAX_CELLS:,} cells.")
        table.append([_shown(cell.value, cell.number_format or "") for cell in cells])
    return table


def _shown(value: object, number_format: str) -> str:
    """A cell as text. It keeps the leading zeros, or the percent sign, that its format shows."""
    if isinstance(value, int | float) and re.fullmatch(r"[#0.,]+ ?%", number_format):
        return f"{value * 100:.15g}%"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    if isinstance(value, int) and set(number_format) == {"0"}:
        return str(value).zfill(len(number_format))
    return "" if value is None else str(value)


def heading(text: str) -> str:
    """A column's name, for comparing: without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(character for character in letters if character.isalnum())
