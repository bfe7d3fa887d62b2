"""Tables as R, pandas and MATLAB print them, with names and indices that are not values."""

import re
from dataclasses import dataclass, field

from grader.errors import UnreadableAnswer
from grader.marking.reading.cleaning import MEANINGFUL
from grader.marking.reading.scalars import NOT_A_VALUE, is_scalar, read_scalar

_R_INDEX = re.compile(r"\s*\[\d+\]\s+(?![\s\[*/^+]|- )")
_CELL = re.compile(r"[+-]?[.,]*\d[\d.,]*(?:[eE][+-]?\d+)?|-?\d+/\d+")
_NAME = re.compile(r"\[\d*,\d*\]|[\d.]+%|(?=.*[^\W\d])(?:[^=;,<>&]+|\w+\(\w+,\d\)\d*)")
_LIST_ITEM = re.compile(r"\s*(?:(\d+)[.)]|[*•·]) +(\S+)\s*")
_MATLAB_SCALE = re.compile(r"\s*(1\.0+e[+-]\d+)\s*\*\s*")
_MATLAB_BLOCK = re.compile(r"\s*Columns? \d+(?: (?:through|and) \d+)?:?\s*")


@dataclass(frozen=True)
class Printout:
    #: The column names or, for a single column, the row names.
    names: list[str]
    rows: list[list[float]]


def read_printout(text: str) -> Printout | None:
    """The values in a printed table, or None if the text has no names or indices to drop."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) > 1 and re.fullmatch(r"\s*[\w.]+\s*=\s*", lines[0]):
        lines = lines[1:]
    if not lines:
        return None
    if lines[0].lstrip().startswith("[1]") and all(_R_INDEX.match(line) for line in lines):
        cells = [cell for line in lines for cell in line.split()[1:]]
        return Printout([], [[read_scalar(cell.strip('"')) for cell in cells or [""]]])
    items = [_LIST_ITEM.fullmatch(line) for line in lines]
    if len(items) > 1 and all(
        item and item[1] in (None, str(i)) for i, item in enumerate(items, 1)
    ):
        return Printout([], [[read_scalar(item[2])] for item in items if item])
    scale = _MATLAB_SCALE.fullmatch(lines[0])
    blocks = _blocks(lines[1:] if scale else lines)
    if not blocks or (len(blocks[0].rows) == len(lines) and not any(blocks[0].labels)):
        return None
    if len({len(block.rows) for block in blocks}) > 1:
        raise UnreadableAnswer("the pasted table is incomplete; paste all of it.")
    factor = float(scale[1]) if scale else 1.0
    rows = [
        [factor * read_scalar(cell) for piece in pieces for cell in piece]
        for pieces in zip(*(block.rows for block in blocks), strict=True)
    ]
    names = [name for block in blocks for name in block.header]
    return Printout(blocks[0].labels if len(rows[0]) == 1 < len(rows) else names, rows)


@dataclass
class _Block:
    """A header and its rows. A wide table is printed as several, one under another."""

    header: list[str]
    rows: list[list[str]]
    labels: list[str] = field(default_factory=list)


def _is_value(cell: str) -> bool:
    return bool(_CELL.fullmatch(cell) or NOT_A_VALUE.fullmatch(cell))


def _is_name(cell: str) -> bool:
    return bool(
        _NAME.fullmatch(cell)
        and not MEANINGFUL.search(cell)
        and cell.count("(") == cell.count(")")
        and not cell.startswith(("-", "+"))
        and (cell.endswith(("%", "]")) or not (is_scalar(cell) or is_scalar(f"{cell} 2")))
    )


def _cells(line: str) -> list[str]:
    line = re.sub(r"(?<=\d) %", "%", line)
    if re.search(r"\t|\|.*\|.*\|", line):
        return [cell.strip() for cell in re.split(r"[\t|]", line) if cell.strip()]
    if numbered := re.match(r"\s*[Rr]ow (\d+):(.*)", line):
        return [f"row{numbered[1]}", *numbered[2].replace(", ", " ").split()]
    return line.split()


def _blocks(lines: list[str]) -> list[_Block] | None:
    table = [_cells(line) for line in lines]
    if _has_numbered_names(lines, table):
        return [_Block(table[i], [table[i + 1]]) for i in range(0, len(table), 2)]
    blocks: list[_Block] = []
    is_series = _is_series(table)
    for position, (line, cells) in enumerate(zip(lines, table, strict=True)):
        if _MATLAB_BLOCK.fullmatch(line):
            blocks.append(_Block([], []))
            continue
        if _is_aligned_header(line, *lines[position + 1 : position + 2]):
            blocks.append(_Block([], []))
            continue
        first = next((i for i, cell in enumerate(cells) if _is_value(cell)), len(cells))
        names, values = cells[:first], cells[first:]
        if not all(map(_is_value, values)) or not all(map(_is_name, names)):
            return None
        if not values or (position == 0 and _is_numbered_header(table)):
            blocks.append(_Block(cells, []))
            continue
        if not blocks:
            blocks.append(_Block([], []))
        block = blocks[-1]
        indexed = not names and (
            len(values) == len(block.header) + 1 > 1 or (not block.header and is_series)
        )
        if indexed and not values[0].isdigit():
            return None
        label = values[0] if indexed else " ".join(names)
        if block.rows and bool(label) != bool(block.labels[0]):
            return None
        block.labels.append(label)
        block.rows.append(values[1:] if indexed else values)
    return blocks if all(block.rows for block in blocks) else None


def _is_aligned_header(line: str, below: str = "") -> bool:
    """R's names over a row of values, when a name such as "Datsun 710" holds a number."""
    words, values = line.split(), below.split()
    return (
        len(words) > len(values) > 0
        and len(line.rstrip()) == len(below.rstrip())
        and all(map(_is_value, values))
        and _is_name(words[0])
        and not any("." in word and _is_value(word) for word in words)
        and not line.rstrip().endswith("%")
    )


def _counts(cells: list[str], start: int) -> bool:
    return cells == [str(number) for number in range(start, start + len(cells))]


def _is_numbered_header(table: list[list[str]]) -> bool:
    head, *body = table
    if not body or any(len(row) != len(head) + 1 for row in body):
        return False
    return _counts(head, 0) or (_counts(head, 1) and _counts([row[0] for row in body], 1))


def _is_series(table: list[list[str]]) -> bool:
    """Two columns, of which the first counts from 0 and the second does not look like data."""
    if not all(len(row) == 2 for row in table) or not _counts([row[0] for row in table], 0):
        return False
    return all("." in row[1] for row in table) and len(table) > 2


def _has_numbered_names(lines: list[str], table: list[list[str]]) -> bool:
    """R names fitted values and leverages by row number, and prints the names over the values."""
    names, values = table[0::2], table[1::2]
    if [len(row) for row in names] != [len(row) for row in values]:
        return False
    if not all(cell.isdigit() for row in names for cell in row):
        return False
    if not all(_is_value(cell) and not cell.isdigit() for row in values for cell in row):
        return False
    numbers = [cell for row in names for cell in row]
    # The names are padded to the width of the values, which no typed row of numbers is.
    padded = lines[0].startswith("  ") or ("   " in lines[0] and _counts(numbers, 1))
    return len(set(numbers)) == len(numbers) and (
        padded or (len(numbers) > 3 and _counts(numbers, 1))
    )
