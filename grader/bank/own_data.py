"""Rows drawn from an author's own table."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from grader.errors import QuizError, UnreadableAnswer, suggestion
from grader.marking.reading.cleaning import clean
from grader.marking.reading.scalars import NOT_A_VALUE, read_scalar
from grader.tables import Row, heading, read_rows


@lru_cache(maxsize=32)
def complete_rows(path: Path, names: tuple[str, ...]) -> dict[str, Any]:
    """The named columns, without the rows in which any of them is missing."""
    try:
        rows = read_rows(path)
    except QuizError as error:
        raise ValueError(str(error)) from error
    wanted = list(map(heading, names))
    top = max(
        rows[:20], key=lambda row: len({*wanted} & {*map(heading, row.cells)}), default=Row(0, [])
    )
    headings = list(map(heading, top.cells))
    for name, key in zip(names, wanted, strict=True):
        if headings.count(key) != 1:
            count = "two columns" if key in headings else "no column"
            raise ValueError(
                f"{path.name} has {count} named {name}.{suggestion(name, top.cells)} Check "
                "the name."
            )
    columns = [headings.index(key) for key in wanted]
    body = [
        row
        for row in rows
        if row.number > top.number
        and row.cells != top.cells
        and not any(_is_missing(row.cell(j)) for j in columns)
    ]
    return {name: _column(path, name, j, body) for name, j in zip(names, columns, strict=True)}


def _is_missing(cell: str) -> bool:
    return cell in ("", "-", "–", ".", "?") or bool(NOT_A_VALUE.fullmatch(cell))


def _column(path: Path, name: str, column: int, rows: list[Row]) -> Any:
    cells = [
        clean(row.cell(column), single=True) if not row.cell(column).isascii() else row.cell(column)
        for row in rows
    ]
    # Accountants write -1.5 as (1.5), which would otherwise read as positive.
    cells = [re.sub(r"^\(([\d.,]+)\)$", r"-\1", cell) for cell in cells]
    if sum(bool(re.match(r"[-+$€£]?[\d.,]", cell)) for cell in cells) <= len(cells) / 2:
        return tuple(row.cell(column) for row in rows)
    # Beside 1,5 a comma is a decimal mark; beside 1.5 it groups thousands.
    if any(re.fullmatch(r"-?[\d.]+,(?:\d{1,2}|\d{4,})|-?0,\d+", cell) for cell in cells):
        grouped = re.compile(r".*,.*|-?[1-9]\d{0,2}(?:\.\d{3})+")
        cells = [c.replace(".", "").replace(",", ".") if grouped.fullmatch(c) else c for c in cells]
    elif any("." in cell for cell in cells):
        cells = [re.sub(r",(?=\d{3}(?!\d))", "", cell) for cell in cells]
    values = []
    for row, cell in zip(rows, cells, strict=True):
        try:
            values.append(read_scalar(cell.lstrip("$€£").rstrip("%€£ ")))
        except UnreadableAnswer as error:
            raise ValueError(f"{path.name}, row {row.number}, column {name}: {error}") from error
    return np.array(values)
