"""Vectors and matrices: brackets, separators, constructors, factors and transposes."""

import re
from collections.abc import Iterable

from grader.errors import UnreadableAnswer
from grader.expr.spelling import MAX_NESTING
from grader.marking.reading.cleaning import (
    chain,
    mask,
    split,
    without_introduction,
)
from grader.marking.reading.printouts import read_printout
from grader.marking.reading.scalars import finite, is_scalar, read_scalar

Grid = list[list[float]]

MAX_ENTRIES = 2500

_GROUP = r"[(\[]\0*[)\]]"
_CONSTRUCTORS = "c|t|matrix|rbind|cbind|diag|eye"
_SCALED = re.compile(
    rf"""(?P<factor>[^\n,;]*?)(?<![ ])[ ]*+(?:[*×·][ ]*+)?
         (?P<array>(?:(?<![^\W\d])(?:{_CONSTRUCTORS}))?{_GROUP})
         (?P<transpose>'|\.T|\^\s*[TtΤ⊤']|\^\(\0{{1,3}}\))?
         (?:[ ]*(?P<operator>[/*×·])(?P<operand>[^\n,;]++))?\.?""",
    re.X,
)
_PLAIN_ENTRY = r"-?[0-9]{1,30}(?:\.[0-9]+)?"
_PLAIN_ROW = rf"{_PLAIN_ENTRY}(?:, {_PLAIN_ENTRY})+"
_PLAIN_GRID = re.compile(
    rf"\({_PLAIN_ROW}\)|\[{_PLAIN_ROW}\]|\[\[{_PLAIN_ROW}\](?:, \[{_PLAIN_ROW}\])+\]"
)
_ROW_LABEL = re.compile(r"\b[Rr](?:ow ?)?(\d{1,3}) ?[:=]")
_LOOSE_COMMA = r"(?<!\d),|,(?!\d)"
# A space separates entries unless it touches an operator. In "1 -2" the minus is a sign.
_SPACE = r"(?<![-+*/^×·\s])\s+(?![*/^×·%\s]|[-+]\s)"


def plain_grid(text: str) -> Grid | None:
    """The rows of `(1.5, -2)` or `[[1, 2], [3, 4]]`. Most answers are so, and need no cleaning."""
    if len(text) > 1000 or not _PLAIN_GRID.fullmatch(text):
        return None
    grid = [[float(cell) for cell in row.split(",")] for row in text.strip("[]()").split("], [")]
    return grid if len({len(row) for row in grid}) == 1 else None


def read_grid(text: str, *, flat: bool) -> Grid:
    """The rows of a cleaned text. `flat` says that a vector, not a matrix, is expected."""
    printout = read_printout(text)
    grid = printout.rows if printout else _labelled(text, flat)
    _limit(sum(map(len, grid)))
    if len({len(row) for row in grid}) > 1:
        lengths = ", ".join(str(len(row)) for row in grid[:10])
        raise UnreadableAnswer(f"the rows differ in length: they have {lengths} entries.")
    return [list(map(finite, row)) for row in grid]


def flatten(grid: Grid, wanted: str = "a vector") -> list[float]:
    if len(grid) > 1 and len(grid[0]) > 1:
        raise UnreadableAnswer(
            f"this is a {len(grid)}×{len(grid[0])} matrix, but {wanted} is asked for."
        )
    return [entry for row in grid for entry in row]


def _labelled(text: str, flat: bool) -> Grid:
    if len(_ROW_LABEL.findall(text)) > 1:
        rows = _ROW_LABEL.split(text)
        if rows[1::2] == [str(number) for number in range(1, len(rows) // 2 + 1)]:
            return _gathered(flatten(_array(row.strip(" \n,;."), True)) for row in rows[2::2])
    members = chain(without_introduction(text))
    last = without_introduction(members[-1])
    printout = read_printout(last) if last != text else None
    return printout.rows if printout else _array(last, flat)


def _array(text: str, flat: bool) -> Grid:
    text = text.strip()
    if re.fullmatch(r"<[^<>]*>", text):
        text = f"[{text[1:-1]}]"
    found = _SCALED.fullmatch(mask(text))
    if not found:
        return _rows(text, flat)
    factor, array, transpose, operator, operand = (
        text[found.start(part) : found.end(part)] for part in _SCALED.groupindex
    )
    # In "1 2 (3/4)" or "(1/2) (1/4)" the last bracket is an entry, not the array.
    is_entry = array.startswith("(") and not re.search(r"[,;]", array) and is_scalar(array)
    if is_entry and operator not in ("", "/") and not is_scalar(operand):  # (1/3) * [1, 2]
        if mask(operand).count("(") > MAX_NESTING:
            raise UnreadableAnswer("multiply out the factors, and give the entries.")
        scale = read_scalar(text[: found.start("operator")])
        return [[scale * entry for entry in row] for row in _array(operand, flat)]
    if is_entry and (factor or transpose or operator):
        return _rows(text, flat)
    grid = _bracketed(array, flat)
    scale = read_scalar(factor + "1" if factor.strip() in ("", "-", "+") else factor)
    if operator:
        scale *= read_scalar(f"1 {'/' if operator == '/' else '*'} {operand}")
    if transpose and re.sub(r"[\s^().]", "", transpose) not in ("'", "T", "t", "Τ", "⊤"):
        raise UnreadableAnswer("work out the power or the inverse, and give its entries.")
    return [[scale * entry for entry in row] for row in (_turned(grid) if transpose else grid)]


def _turned(grid: Grid) -> Grid:
    if len({len(row) for row in grid}) > 1:
        raise UnreadableAnswer("the rows differ in length.")
    return [list(column) for column in zip(*grid, strict=True)]


def _bracketed(text: str, flat: bool) -> Grid:
    call, inside = re.split(r"[(\[]", text[:-1], maxsplit=1)
    if call in ("c", "rbind", "cbind"):
        vectors = _gathered(_vector(split(part, "=")[-1]) for part in split(inside, ","))
        if call == "c":
            return [[entry for vector in vectors for entry in vector]]
        return _bound(vectors, call)
    if call == "t":
        return _turned(_array(inside, flat))
    if call in ("diag", "eye"):
        return _diagonal(_vector(inside))
    if call == "matrix" and len(split(inside, ",")) > 1:
        return _r_matrix(split(inside, ","))
    return _rows(inside, flat, bracketed=True)


def _vector(text: str) -> list[float]:
    if span := re.fullmatch(r"\s*(\d{1,3}):(\d{1,3})\s*", text):
        return [float(number) for number in range(int(span[1]), int(span[2]) + 1)]
    if is_scalar(text) and "," not in text:
        return [read_scalar(text)]
    return flatten(_array(text, flat=True))


def _bound(vectors: Grid, call: str) -> Grid:
    length = max(map(len, vectors))
    _limit(length * len(vectors))
    grid = [vector * length if len(vector) == 1 else vector for vector in vectors]
    return grid if call == "rbind" else _turned(grid)


def _diagonal(entries: list[float]) -> Grid:
    if len(entries) == 1:
        _limit(entries[0] * entries[0])
        entries = [1.0] * max(int(entries[0]), 1)
    _limit(len(entries) ** 2)
    return [[entry * (i == j) for j in range(len(entries))] for i, entry in enumerate(entries)]


def _limit(entries: float) -> None:
    if entries > MAX_ENTRIES:
        raise UnreadableAnswer(f"an answer may have at most {MAX_ENTRIES:,} entries.")


def _gathered(rows: Iterable[list[float]]) -> Grid:
    """Counted as they come, since a few characters such as 1:999 stand for many entries."""
    grid, total = [], 0
    for row in rows:
        total += len(row)
        _limit(total)
        grid.append(row)
    return grid


def _r_matrix(arguments: list[str]) -> Grid:
    """R's matrix(data, nrow, ncol, byrow), which fills by column unless told otherwise."""
    pairs = [[side.strip() for side in split(argument, "=")] for argument in arguments]
    order = ["data", "nrow", "ncol", "byrow", "dimnames"]
    given = {
        key: pair[1] for pair in pairs for key in order if pair[1:] and key.startswith(pair[0])
    }
    free = [key for key in order if key not in given]
    given |= dict(zip(free, (pair[0] for pair in pairs if len(pair) == 1), strict=False))
    if len(given) < len(pairs):
        raise UnreadableAnswer("matrix() takes data, nrow, ncol and byrow.")
    data = _vector(given.get("data", ""))
    n_rows, n_columns = (int(read_scalar(given.get(key, "0"))) for key in ("nrow", "ncol"))
    n_rows = n_rows or len(data) // (n_columns or 1)
    n_columns = n_columns or len(data) // (n_rows or 1)
    if n_rows < 1 or n_rows * n_columns != len(data):
        raise UnreadableAnswer(f"{len(data)} entries do not fill a matrix of that size.")
    if given.get("byrow") in ("T", "TRUE", "True", "true", "1"):
        return [data[i * n_columns : (i + 1) * n_columns] for i in range(n_rows)]
    return [data[i::n_rows] for i in range(n_rows)]


def _rows(text: str, flat: bool, bracketed: bool = False) -> Grid:
    if not text.strip():
        raise UnreadableAnswer("there are no entries.")
    masked = mask(text)
    _limit(len(re.findall(r"[^\s,;]+", masked)) / 2)
    if re.fullmatch(rf"\s*c?{_GROUP}\s*+,?\s*", masked):
        return _array(text.strip().rstrip(","), flat)
    if re.fullmatch(rf"\s*c?{_GROUP}(?:(?:[\s,;]+|(?<=\]))c?{_GROUP})+[\s,;]*", masked):
        groups = [text[group.start() : group.end()] for group in re.finditer(f"c?{_GROUP}", masked)]
        grid = _gathered(flatten(_bracketed(group, flat=True), "one row") for group in groups)
        if max(map(len, grid)) > 1 or groups[0].startswith("["):
            return grid
    lines = [line.strip(" ") for line in split(text, r"\n") if line.strip()]
    lines = [line.removesuffix(";") for line in lines]
    if len(lines) > 1 and all(";" in mask(line) for line in lines):
        return [[read_scalar(cell) for cell in split(line, ";")] for line in lines]
    rows = [row for line in lines for row in split(line, ";")]
    grid = [_entries(row, lone=flat and len(rows) > 1) for row in rows]
    # NumPy wraps a long vector at 75 characters; a typed one breaks after a comma.
    wrapped = bracketed and (len(lines[0]) > 55 or len(grid[0]) != len(grid[-1]))
    if flat and len(rows) == len(lines) and (wrapped or lines[0].endswith(",")):
        return [[entry for row in grid for entry in row]]
    return grid


def _entries(row: str, lone: bool) -> list[float]:
    """The numbers in one row. `lone` says that one number is the likeliest content."""
    row = re.sub(r"(?:,|(?<!\s))\s++and\s+", ", ", row).strip(" ").removesuffix(",")
    masked = mask(row)
    if "\t" in masked:
        cells = split(row.strip("\t "), r",?\t")
    elif re.search(r",\s", masked):
        cells = _comma_cells(row)
    else:
        cells = split(row.strip("| "), _SPACE)
        if len(cells) == 1 and not (lone and not re.search(_LOOSE_COMMA, masked)):
            cells = split(row, ",")
            if len(cells) > 1 and any(re.match(r"0\d", cell) for cell in cells):
                raise _two_readings(row)
    if not all(cell.strip() for cell in cells):
        raise UnreadableAnswer("an entry is missing between two separators.")
    return [read_scalar(cell) for cell in cells]


def _comma_cells(row: str) -> list[str]:
    """Where some commas have a space and some do not, the latter may be decimal marks."""
    cells = split(row, _LOOSE_COMMA)
    with_comma = [cell.strip() for cell in cells if "," in mask(cell)]
    if not with_comma or all(re.fullmatch(r"-?\d{1,3}(,\d{3})+\.\d+", c) for c in with_comma):
        return cells
    if "." in row:
        return split(row, ",")
    if len(with_comma) == len(cells) or any(re.match(r"-?0,", cell) for cell in with_comma):
        return cells
    raise _two_readings(with_comma[0])


def _two_readings(text: str) -> UnreadableAnswer:
    text = text.strip()[:40]
    return UnreadableAnswer(
        f"{text} could be {text.replace(',', '.')} or {text.replace(',', ' and ')}; "
        "use decimal points, or put semicolons between the entries."
    )
