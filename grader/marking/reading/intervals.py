"""Intervals: a pair, a centre and margin, words, inequalities, or a row of software output."""

import re
from functools import partial

from grader.errors import UnreadableAnswer
from grader.marking.reading.arrays import flatten, plain_grid, read_grid
from grader.marking.reading.cleaning import (
    chain,
    clean,
    split,
    unbracket,
    without_introduction,
)
from grader.marking.reading.labels import Wanted
from grader.marking.reading.printouts import Printout, read_printout
from grader.marking.reading.remarks import without_remark
from grader.marking.reading.reports import picked_interval
from grader.marking.reading.scalars import finite, is_scalar, read_scalar
from grader.marking.reading.sentences import numbers_in_sentence
from grader.marking.reading.units import without_units

_LOW = r"lower|lwr|low|lo|lb|ll|lcl|left|min|l"
_HIGH = r"upper|upr|high|hi|ub|ul|ucl|right|max|u"
_END_LABEL = re.compile(
    rf"\b(?:(?P<low>{_LOW})|{_HIGH})\b(?:\s+(?:bound|limit|end(?:point)?))?\s*(?:[:=≈]|is\b)?", re.I
)
_PLUS_MINUS = r"±|\+\s*/\s*-|\+-|\bplus or minus\b"
_LEVEL = re.compile(r"^\s*(?:the |an? )?\d\d(?:\.\d)? ?% ?(?:[CP]I\b|[a-z ]*interval\b)", re.I)
_JOINING = re.compile(r"(?:[\s,;]|\band\b|\bthe\b)+")
#: How the columns of each interval begin in statsmodels' `summary_frame`.
_COLUMNS = {"mean-interval": "mean_ci", "prediction-interval": "obs_ci"}
#: A semicolon between the ends is the custom where the comma is the decimal mark.
_DECIMAL_COMMAS = re.compile(r"[(\[] ?-?\d+,\d+ ?; ?-?\d+,\d+ ?[)\]]")
#: As a paper reports it: 807.6 (95% CI 794 to 821).
_BESIDE_ESTIMATE = re.compile(
    r"[^()\n]{0,80}\d[^()\n]{0,20} \((\d\d ?% ?[CP]I\b[^()]{0,80})\)\.?\s*"
)
_SIGNED = r"[+-]?[\d.,]*\d(?:[eE][+-]?\d+)?%?"

_AFTER_ESTIMATE = re.compile(rf"({_SIGNED}) [(\[]({_SIGNED})(?:[,;]| to) ({_SIGNED})[)\]]")


def _ends(text: str, wanted: Wanted) -> list[float]:
    if (grid := plain_grid(text)) and len(grid) == 1:
        return grid[0]
    if "obs_ci" in text:  # pandas leaves out the middle columns of a wide table
        text = re.sub(r" \.\.\. ", " ", text)
    if beside := _BESIDE_ESTIMATE.fullmatch(text):
        text = beside[1]
    if (beside := _AFTER_ESTIMATE.fullmatch(text)) and all(map(is_scalar, beside.groups())):
        estimate, low, high = map(read_scalar, beside.groups())
        if low < estimate < high:
            return [low, high]
    text = clean(re.sub(r"(?<=\d)\.\.\.?(?=[-\d])|\s\.\.\.?\s", " to ", text))
    if _DECIMAL_COMMAS.fullmatch(text):
        text = text.replace(",", "" if wanted.at_face_value else ".")
    text, factor = without_units(text, wanted, shared=True)
    try:
        ends = picked_interval(text, wanted) or without_remark(partial(_two_ends, wanted), text)
    except UnreadableAnswer:
        if len(ends := numbers_in_sentence(text)) != 2:
            raise
    return [factor * end for end in ends]


def _two_ends(wanted: Wanted, text: str) -> list[float]:
    printout = read_printout(text) if "\n" in text or text.lstrip().startswith("[1] ") else None
    ends = _labelled_ends(text) if not (printout and printout.names) else None
    return _exactly_two(
        ends or (_printed_ends(printout, wanted) if printout else _typed_ends(text))
    )


def _exactly_two(ends: list[float]) -> list[float]:
    if len(ends) != 2:
        count = "one number" if len(ends) == 1 else f"{len(ends)} numbers"
        raise UnreadableAnswer(f"this holds {count}, but an interval has two ends: (low, high).")
    return ends


def read_interval(text: str, wanted: Wanted) -> tuple[float, float]:
    low, high = map(finite, _exactly_two(_ends(text, wanted)))
    if low > high:
        raise UnreadableAnswer(f"{low:g} is above {high:g}; give the lower end first.")
    return low, high


def _printed_ends(printout: Printout, wanted: Wanted) -> list[float]:
    ends = [i for i, name in enumerate(printout.names) if re.search("lwr|upr|lower|upper|%", name)]
    if len(printout.rows) > 1 and len(printout.rows[0]) > 1:
        raise UnreadableAnswer("this table holds several intervals; paste only the row asked for.")
    if len(ends) > 2 and (prefix := _COLUMNS.get(wanted.statistic or "")):
        ends = [i for i in ends if prefix in printout.names[i]] or ends
    if len(ends) > 2:
        raise UnreadableAnswer("this row holds two intervals; give only the one asked for.")
    values = flatten(printout.rows)
    return (
        [values[i] for i in ends]
        if len(ends) == 2 and len(printout.names) == len(values)
        else values
    )


def _labelled_ends(text: str) -> list[float] | None:
    """The ends of `lower = 1.2, upper = 3.4`, in either order."""
    text = unbracket(text) or text
    labels = list(_END_LABEL.finditer(text))
    if len(labels) != 2 or bool(labels[0]["low"]) == bool(labels[1]["low"]):
        return None
    pieces = [text[labels[0].end() : labels[1].start()], text[labels[1].end() :]]
    ends = [read_scalar(_without_joining_words(piece)) for piece in pieces]
    return ends if labels[0]["low"] else ends[::-1]


def _without_joining_words(text: str) -> str:
    joins = [found for found in _JOINING.finditer(text) if found.end() == len(text)]
    return text[: joins[0].start()] if joins else text


def _typed_ends(text: str) -> list[float]:
    text = _LEVEL.sub("CI", text).strip()
    text = without_introduction(text)
    if len(split(text, "[<>]=?(?<!<-)")) > 2 and not text.startswith("<"):
        return _inequality(text)
    text = without_introduction(chain(text)[-1]).strip()
    text = re.sub(r"^(?:[CP]I|in|.*\b(?:between|from))\b", "", text, flags=re.I)
    text = re.sub(r"(?<=[)\]])(?:\.|\s+[^\W\d]\D{0,200}+)$", "", text.strip())
    if (scaled := re.fullmatch(r"(\(.*\))\s*[*×·x]\s*(10\^.{1,100})", text)) and unbracket(
        scaled[1]
    ):
        return [end * read_scalar(scaled[2]) for end in _typed_ends(scaled[1])]
    inside, bracketed = text, False
    while (inner := unbracket(inside)) is not None:
        inside, bracketed = inner, True
    margin = split(inside, _PLUS_MINUS)
    if len(margin) == 2:
        if margin[1].strip().endswith("%") and "%" not in margin[0]:
            raise UnreadableAnswer("give the margin as a number, not as a percentage.")
        centre, half_width = read_scalar(margin[0]), abs(read_scalar(margin[1].strip().lstrip("*")))
        return [centre - half_width, centre + half_width]
    for separator in (r"(?:,|(?<!\s))\s*+\b(?:to|and)\b", ";", r",\s"):
        if len(ends := split(inside, separator)) == 2:
            return [read_scalar(end) for end in ends]
    if dash := re.fullmatch(rf"\s*({_SIGNED})(?:-|\s+-\s+)({_SIGNED})\s*", inside):
        return [read_scalar(dash[1]), read_scalar(dash[2])]
    if not bracketed and re.fullmatch(r"-?\d+,\d+", inside.strip()) and is_scalar(inside):
        return [read_scalar(inside)]
    return flatten(read_grid(text, flat=True), "an interval")


def _inequality(text: str) -> list[float]:
    """The ends of `1.2 < μ < 3.4`, or of `μ > 1.2 and μ < 3.4`."""
    lows, highs = [], []
    for clause in split(text, r"\band\b|&&?|,\s"):
        sides, signs = split(clause, "[<>]=?"), re.findall("[<>]", clause)
        for left, sign, right in zip(sides, signs, sides[1:], strict=False):
            smaller, larger = (left, right) if sign == "<" else (right, left)
            if is_scalar(smaller) == is_scalar(larger):
                raise UnreadableAnswer("write the inequality as low < name < high.")
            if is_scalar(smaller):
                lows.append(read_scalar(smaller))
            else:
                highs.append(read_scalar(larger))
    if len(lows) != 1 or len(highs) != 1:
        raise UnreadableAnswer("the inequalities do not give one lower and one upper end.")
    return lows + highs
