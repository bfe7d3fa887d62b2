"""Values as Markdown and LaTeX, for statements and worked solutions."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.expr.functions import positions, whole
from grader.marking.digits import written

#: A value that needs no more significant digits than this is printed in full.
FULL_DIGITS = 7


def entries_of(value: Any) -> list[float]:
    # Most values are single numbers, on which NumPy is slow.
    return [value] if type(value) is float else np.asarray(value).ravel().tolist()


def is_printable(value: Any) -> bool:
    """Whether every digit of a number or an array can be printed."""
    return all(
        v % 1 == 0 or abs(float(f"{v:.{FULL_DIGITS}g}") - v) <= 1e-12 * abs(v) + 1e-14
        for v in entries_of(value)
    )


def cells(value: Any, digits: int) -> list[str]:
    """The entries as text. Data that print in full share one number of decimals."""
    if isinstance(value, tuple):
        return list(value)
    entries = entries_of(value)
    noise = 1e-11 * max(map(abs, entries)) if len(entries) > 1 else 1e-14
    entries = [0.0 if abs(entry) < noise else entry for entry in entries]
    if not is_printable(entries):
        return [_padded(entry, digits) for entry in entries]
    texts = [written(entry, FULL_DIGITS) for entry in entries]
    if len(texts) == 1:
        return texts
    decimals = max(len(f"{float(text):.14f}".rstrip("0").partition(".")[2]) for text in texts)
    return texts if decimals > 7 else [f"{entry + 0.0:.{decimals}f}" for entry in entries]


def _padded(value: float, digits: int) -> str:
    """A rounded value keeps its trailing zeros, which say how far it is good."""
    if value == 0 or abs(value) >= 10 ** (digits - 1):
        return written(value, digits)
    return f"{value:#.{digits}g}".rstrip(".")


def _each(value: Any, write: Callable[[float], str]) -> str | tuple[str, ...]:
    return tuple(map(write, value)) if np.ndim(value) else write(value)


def fixed(value: Any, decimals: float) -> str | tuple[str, ...]:
    return _each(value, lambda entry: f"{entry:z.{whole(decimals)}f}")


def p_text(value: Any) -> str | tuple[str, ...]:
    """P-values as R prints them."""
    return _each(
        value, lambda p: "<2e-16" if p < 2e-16 else f"{p:.2e}" if p < 1e-4 else f"{p:#.3g}"
    )


def hide(value: Any, *gaps: Any) -> tuple[str, ...]:
    """A column with gaps to fill: each position is followed by the text that stands there."""
    texts = cells(value, 4)
    for position, text in zip(gaps[::2], gaps[1::2], strict=True):
        texts[positions(position, len(texts))] = text
    shown = [v for v, text in zip(value, texts, strict=True) if text not in gaps[1::2]]
    if not isinstance(value, tuple) and not is_printable(shown):
        raise ValueError("round the column before hiding some of its entries.")
    return tuple(texts)


def _latex(cell: str) -> str:
    return re.sub(r"e\+?(-?)0*(\d+)$", r" \\times 10^{\1\2}", cell) if "e" in cell else cell


def as_markdown(value: Any, digits: int, in_maths: bool) -> str:
    """A number, a list in prose, or a column vector or matrix in mathematics."""
    if isinstance(value, str):
        return value
    texts = cells(value, digits)
    if isinstance(value, float):
        return _latex(texts[0]) if in_maths else texts[0]
    if not in_maths and np.ndim(value) < 2:
        return ", ".join(texts)
    rows = np.reshape([_latex(text) for text in texts], (len(value), -1))
    matrix = "\\begin{bmatrix} " + " \\\\ ".join(" & ".join(r) for r in rows) + " \\end{bmatrix}"
    return matrix if in_maths else f"${matrix}$"


def table(columns: list[tuple[str, Any]], digits: int, across: bool) -> str:
    """Labelled vectors as a Markdown table, running down the page or across it."""
    lines = [[label, *cells(value, digits)] for label, value in columns]
    if len({len(line) for line in lines}) != 1:
        raise ValueError("the columns of a table must have one length.")
    rows = lines if across else [list(row) for row in zip(*lines, strict=True)]
    is_text = (
        [across, *[False] * len(rows[0])] if across else [isinstance(v, tuple) for _, v in columns]
    )
    rule = [":--" if text else "--:" for text, _ in zip(is_text, rows[0], strict=False)]
    rows = [[cell.replace("|", "\\|") for cell in row] for row in rows]
    return (
        "\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], rule, *rows[1:]]) + "\n\n"
    )


def printout(columns: list[tuple[str, Any]], digits: int) -> str:
    """Labelled vectors in aligned columns, as software prints them. The first names the rows."""
    lines = [[label, *cells(value, digits)] for label, value in columns]
    if len({len(line) for line in lines}) != 1:
        raise ValueError("the columns of a printout must have one length.")
    padded = [
        [f"{cell:{'>' if j else '<'}{max(map(len, line))}}" for cell in line]
        for j, line in enumerate(lines)
    ]
    return "\n".join("  ".join(row).rstrip() for row in zip(*padded, strict=True))
