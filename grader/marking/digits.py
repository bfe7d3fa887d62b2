"""Significant digits: writing a number to so many, and counting those that were typed."""

import math
import re

#: Floating point must not decide a value that lies exactly on an edge or a tie.
EDGE = 1 + 1e-9
#: The significant digits that papers ask for in an answer.
ANSWER_DIGITS = 3

_NUMERAL = re.compile(r"(\d*[.,]?\d+)(?:[eE][+-]?\d+)?")


def written(value: float, digits: int) -> str:
    """A number to so many significant digits, but with all of its whole part."""
    if 10.0 ** (digits - 1) <= abs(value) < 1e15:
        return f"{value:.0f}"
    return f"{value + 0.0:.{digits}g}"


def place(value: float, digits: int) -> float:
    """The size of one unit in the last of so many significant digits."""
    return 10.0 ** (math.floor(math.log10(abs(value) + 1e-200)) + 1 - digits)


def rounded(value: float, digits: int) -> tuple[float, float]:
    """A value to so many significant digits, with a tie broken each way."""
    return float(f"{value / EDGE:.{digits}g}"), float(f"{value * EDGE:.{digits}g}")


def rounding_error(value: float, digits: int) -> float:
    unit = place(value, digits)
    return abs((value / unit + 0.5) % 1 - 0.5) * unit


def is_cut_short(value: float, text: str) -> bool:
    """Whether a value stands in a text with too few digits. 0.85 does, but not 0.850 or 17/20."""
    if not value or rounding_error(value, ANSWER_DIGITS - 1) > 1e-9 * abs(value):
        return False
    leading = f"{abs(value):.1e}"[:3].replace(".", "").rstrip("0")
    numerals = [re.sub(r"\D", "", numeral).lstrip("0") for numeral in _NUMERAL.findall(text)]
    lengths = [len(numeral) for numeral in numerals if numeral.rstrip("0") == leading]
    return bool(lengths) and max(lengths) < ANSWER_DIGITS and "/" not in text
