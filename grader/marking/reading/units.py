"""Units and words of scale after a number, turned into the unit that a part asks for."""

import re
from functools import lru_cache
from typing import NamedTuple

from grader.errors import UnreadableAnswer
from grader.expr.spelling import plain
from grader.marking.reading.labels import Wanted
from grader.marking.reading.scalars import read_scalar

#: The spellings of each unit, with what it measures and its size.
_UNITS = {
    "s|secs?|seconds?": ("time", 1),
    "mins?|minutes?": ("time", 60),
    "h|hrs?|hours?": ("time", 3600),
    "days?": ("time", 86400),
    "weeks?": ("time", 604800),
    "months?": ("time", 2629800),
    "years?|yrs?": ("time", 31557600),
    "μg|micrograms?": ("mass", 1e-6),
    "mg|milligrams?": ("mass", 1e-3),
    "g|grams?": ("mass", 1),
    "kg|kilos?|kilograms?": ("mass", 1e3),
    "tonnes?": ("mass", 1e6),
    "mm|millimet(?:re|er)s?": ("length", 1e-3),
    "cm|centimet(?:re|er)s?": ("length", 1e-2),
    "m|met(?:re|er)s?": ("length", 1),
    "km|kilomet(?:re|er)s?": ("length", 1e3),
    "ml|mL|millilit(?:re|er)s?": ("volume", 1e-3),
    "l|L|lit(?:re|er)s?": ("volume", 1),
    "p|pence|cents?": ("money", 0.01),
    "€|£|[Ee]uros?|EUR|pounds?|GBP|dollars?|USD": ("money", 1),
    "Wh": ("energy", 1),
    "kWh": ("energy", 1e3),
    "MWh": ("energy", 1e6),
    "W|watts?": ("power", 1),
    "kW|kilowatts?": ("power", 1e3),
    "kPa": ("pressure", 1e3),
    "MPa": ("pressure", 1e6),
    "N|newtons?": ("force", 1),
    "kN": ("force", 1e3),
    "miles?|ft|feet|inch(?:es)?|lbs?|tons?|ha|mpg|mph|mmHg|ppm|bpm|k?Hz|bar|[VAJK]|°[ ]?[CF]?"
    "|degrees?(?![ ]of)|units?|points?|marks?": ("other", 1),
}
_SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "k": 1e3}

_UNIT = rf"(?:{'|'.join(_UNITS)})(?![^\W\d]|\.[fp]\b|[014-9]|[23][\d.]|\(\d)"
_SQUARED = r"(?:\^\(2\)|\^?2)|[ ]squared\b"
_PHRASE = rf"""
    (?:in[ ])?
    (?P<scale>(?:thousand|[mb]illion)s?\b(?:[ ]of\b)?|k(?=€|£|EUR|\b)|(?:€|£)(?:k|1,?000s?)\b)?
    [ ]?(?P<square>square[ ]|sq\.?[ ])?(?P<unit>{_UNIT})?
    (?(unit)(?P<power>{_SQUARED}|\^\(3\)|\^?3)?|)
    (?:[ ]?(?:/|per\b)[ ]?(?P<count>10+[ ]?)?(?P<per>{_UNIT})(?:\^\([23]\)|\^?[23])?)?
"""
_DECLARED = re.compile(_PHRASE, re.X)
_MEASURE = re.compile(
    rf"""(?<![\w.,])(?P<money>(?:€|£|EUR|GBP|USD)[ ]?)?
         (?P<value>(?:(?<=[€£])-)?(?:\d[\d,']*+(?:\.\d++(?:,\d\d?\b)?)?|\.\d++)(?:[eE][+-]?\d++)?)(?<!,)
         [ ]?(?P<open>\()?{_PHRASE}(?(open)\)(?P<outer>\^\(?2\)?)?|)""",
    re.X,
)
_AFTER_ALL = re.compile(
    rf"(?<=[)\]])[ ]?(?P<open>\()?{_PHRASE}(?(open)\)(?P<outer>\^\(?2\)?)?|)", re.X
)
_PERCENT = re.compile(r"[ ]?(?:%|\bper[ ]?cent(?:age[ ]points?)?\b)(?![ ]?(?:[CP]I|conf|pred|int))")


#: In a rate or a square, % is the unit of the response, and does not divide by 100.
_RATE_OR_SQUARE = re.compile(r"[ ]?\(?%\)?(?:\^\(?2\)?|[ ]?/[ ]?[^\W\d]+|(?=[ ]per\b))")


class _Unit(NamedTuple):
    scale: float | None
    measures: str | None
    size: float
    power: int
    #: The unit after "per": what it measures, and its size.
    per: tuple[str, float] | None


def _known(word: str) -> tuple[str, float]:
    return next(unit for spellings, unit in _UNITS.items() if re.fullmatch(spellings, word))


def _unit(found: re.Match[str]) -> _Unit:
    word = found["scale"] or ""
    scale = next((size for name, size in _SCALES.items() if name in word), 1e3 if word else None)
    is_money = found.groupdict().get("money") or word[:1] in ("€", "£")
    measures, size = _known(found["unit"]) if found["unit"] else ("money" if is_money else None, 1)
    per = _known(found["per"]) if found["per"] else None
    power = 3 if "3" in (found["power"] or "") else 2 if found["power"] or found["square"] else 1
    return _Unit(scale, measures, size, power, per and (per[0], per[1] * int(found["count"] or 1)))


@lru_cache(maxsize=256)
def _asked(text: str) -> _Unit:
    found = _DECLARED.match(plain(text).lstrip("("))
    assert found is not None  # every piece of the pattern is optional
    return _unit(found)


def _factor(typed: _Unit, wanted: Wanted) -> float:
    """What a number in the typed unit is multiplied by. A unit of another kind changes nothing."""
    if wanted.at_face_value:
        return 1.0
    asked = _asked(wanted.unit)
    is_alike = typed.measures is not None and typed.measures == asked.measures
    factor = typed.size / asked.size if is_alike else 1.0
    if typed.scale or is_alike:
        factor *= (typed.scale or 1) / (asked.scale or 1)
    factor **= asked.power if is_alike else 1
    if typed.per and asked.per and typed.per[0] == asked.per[0]:
        factor *= asked.per[1] / typed.per[1]
    return factor


def without_units(text: str, wanted: Wanted, *, shared: bool = False) -> tuple[str, float]:
    """A cleaned text with each measure in the asked unit, and a factor for all of its values.

    That factor comes from a unit after a closing bracket. With `shared`, so does a unit that
    only the last number has, as in "8.1 to 11.2 thousand".
    """
    if wanted.unit.startswith("%") or wanted.at_face_value:
        text = _PERCENT.sub("", text)
    elif "%" in text:
        text = _RATE_OR_SQUARE.sub("", text)
    if not re.search(r"[\d)\]] ?\(?[^\W\d]|[€£°]", text):
        return text, 1.0
    measures = [m for m in _MEASURE.finditer(text) if _has_unit(m)]
    after = [m for m in _AFTER_ALL.finditer(text) if _has_unit(m)]
    if shared and len(measures) == 1 and not after:
        [last] = measures
        if not re.search(r"\d", text[last.end() :]) and not last["money"]:
            return text[: last.end("value")] + text[last.end() :], _factor(_unit(last), wanted)
    factors = {_factor(_unit(found), wanted) for found in after}
    if len(factors) > 1:
        raise UnreadableAnswer("this has several units; give the answer once.")
    for found in sorted([*measures, *after], key=lambda m: m.start(), reverse=True):
        value = _converted(found, wanted) if found in measures else ""
        end = found.start() + len(found[0].rstrip(" "))
        text = text[: found.start()] + value + text[end:]
    return text, factors.pop() if factors else 1.0


def _has_unit(found: re.Match[str]) -> bool:
    """In "1.96 s = 7.1" or "0.03 p = 0.4" the letter is a name, and no unit."""
    if len(found["unit"] or "") == 1 and found["unit"].isalpha() and not found["per"]:
        following = found.string[found.end() : found.end() + 7]
        if re.match(r"\s*(?:[=<>*]|-?value|[-+/] ?\w|[_'])", following):
            return False
    return bool(found["scale"] or found["unit"] or found.groupdict().get("money"))


def _converted(found: re.Match[str], wanted: Wanted) -> str:
    value, unit = found["value"], _unit(found)
    factor = _factor(unit, wanted)
    # Money is not given to three decimals, so the comma in £9,152 groups digits.
    if unit.measures == "money" and not unit.scale and factor != 1:
        value = re.sub(r"^(-?[1-9]\d{0,2}),(\d{3})$", r"\1\2", value)
    if factor == 1:
        return value
    return f"{read_scalar(value) * factor:.12g}"
