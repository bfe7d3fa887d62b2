"""One number, as digits or as arithmetic."""

import math
import re

import numpy as np

from grader.errors import ExpressionError, UnreadableAnswer
from grader.expr.evaluate import compile_tree
from grader.expr.functions import CALCULATOR
from grader.expr.parser import parse
from grader.expr.rounding import EXACT
from grader.expr.spelling import GREEK
from grader.expr.tokens import MAX_FORMULA_LENGTH, Token, Vocabulary
from grader.expr.values import wrap

PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
NOT_A_VALUE = re.compile(
    r"[+-]?(?:na|nan|n/a|inf|infinity|∞|null|none|<na>|#\w[\w/]*[!?]?)", re.IGNORECASE
)
_CONSTANTS = {"pi": wrap(math.pi), "e": wrap(math.e)}
_SPELLINGS = {"π": "pi", "√": "sqrt", "ln": "log", "log_10": "log10"}


class _Arithmetic(Vocabulary):
    """All that a student may use for a number. Data, steps and models are out of reach."""

    word = re.compile(r"log_?10|[π√]|[^\W\dπ][\w\u0300-\u036f]*")
    signs = frozenset("+-*·/^()[]%")
    indexing = False

    def read_word(self, word: str, following: str) -> list[Token]:
        if root := re.fullmatch(r"sqrt(\d+)", word):
            return [Token("function", "sqrt"), Token("number", root[1])]
        meaning = _SPELLINGS.get(word.lower(), word.lower())
        if meaning in CALCULATOR:
            return [Token("function", meaning)]
        if meaning == "pi" or (word == "e" and following == "^"):
            return [Token("name", meaning)]
        raise ExpressionError(f"{word[:30]} is not a number; give the value in digits.")


_ARITHMETIC = _Arithmetic()

_TRAILER = re.compile(
    r"""(?: (?:,|(?<!\s))\s*+\(?(?:(?:rounded|correct)\s)?(?:to\s)?\d\s?
             (?:s\.?\s?f|d\.?\s?p|sig\w*\.?\s?(?:fig|digit)\w*|decimals?(?:\splaces?)?)\.?\)?
           | (?<!\s)\s*+\((?:approx\w*\.?|rounded)\)
           | (?<=\d)\.\.\. | (?<=\d)[L×]
           | (?<=\d)[ ]?:[ ]?1 | (?<=[^\d.\s])\. | ; )$""",
    re.X,
)
# "370 patients": any noun may be the unit, but some words would change the value.
_COUNTED = re.compile(r"(?<=\d) +(?:[A-Za-z][a-z]{3,}(?: [a-z]+){0,3})$")
CHANGES_A_VALUE = re.compile(
    rf"\b(?:{'|'.join(GREEK)}|hundred|thousand|\w+illion|dozen|grand|lakh|crore|point\b|per "
    r"?cent\b|hal[fv]"
    r"|third|quarter|\w+(?<!mon)ths?\b|squared|cubed|sqrt|root|factorial|negative|minus"
    r"|plus|over|divided|or\b|not?\b"
    r"|less|lower|fewer|decrease"
    r"|more|least|most|times (?!as\b|larger|higher)|[xy](?:bar|hat)|per ?mill)",
    re.I,
)
_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_WORDS = {word: str(value) for value, word in enumerate(_COUNTS)}
_WORDS |= {"no change": "0", "unchanged": "0"}
_NUMBER_WORD = re.compile(rf"^(?:{'|'.join(_WORDS)})$", re.I)
_DIGITS = re.compile(r"(?<![\w.])\d+(?:[.,'_]\d+)+|(?<![\w.]),\d+")


def read_scalar(text: str) -> float:
    """The value of a cleaned text that has no label."""
    text = text.strip()
    if not PLAIN_NUMBER.fullmatch(text):
        text = _regular(text)
    return finite(float(text) if PLAIN_NUMBER.fullmatch(text) else _calculate(text))


def finite(value: float) -> float:
    if not math.isfinite(value):
        raise UnreadableAnswer("the value is too large to be a number.")
    return value


def is_scalar(text: str) -> bool:
    try:
        read_scalar(text)
    except UnreadableAnswer:
        return False
    return True


def _regular(text: str) -> str:
    """Arithmetic with a decimal point, no digit groups and no words."""
    if not text:
        raise UnreadableAnswer("a number is missing.")
    if NOT_A_VALUE.fullmatch(text):
        raise UnreadableAnswer(f"{text} is not a finite number.")
    if len(text) > MAX_FORMULA_LENGTH:
        raise UnreadableAnswer(
            f"one number may have at most {MAX_FORMULA_LENGTH:,} characters of arithmetic."
        )
    text = re.sub(r"(?<=\d)(\.\d+)\.$", r"\1", text)
    for _ in range(3):
        text = _TRAILER.sub("", text)
    if (counted := _COUNTED.search(text)) and not CHANGES_A_VALUE.search(counted[0]):
        text = text[: counted.start()]
    text = re.sub(r"(?<!\s)\s*+per ?cent$", "%", text)
    text = re.sub(r"^(?:minus|negative)\s+", "-", text, flags=re.I)
    text = _NUMBER_WORD.sub(lambda found: _WORDS[found[0].lower()], text)
    text = re.sub(r"^([+-]?)(\d+) ([1-9]\d?)/(\d{1,2})$", _mixed_number, text)
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", text)
    text = re.sub(r"(?<=[\d)])\s*[xX]\s*(?=[\d(])", "*", text)
    text = re.sub(r"(?<=\d) [eE](?=[+-]?\d)", "e", text)
    _refuse_two_meanings(text)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}( \d{3})+([.,]\d+)?", text):
        text = text.replace(" ", "")
    return _DIGITS.sub(_decimal, text)


def _mixed_number(found: re.Match[str]) -> str:
    sign, whole, top, bottom = found.groups()
    return f"{sign}({whole} + {top}/{bottom})" if int(top) < int(bottom) else found[0]


def _refuse_two_meanings(text: str) -> None:
    if found := re.fullmatch(r"([+-]?[1-9]\d{0,2}) (\d{3})", text):
        one, two = found[1] + found[2], f"the two numbers {found[1]} and {found[2]}"
    elif found := re.fullmatch(r"([+-]?\d+)·(\d+)", text):
        one, two = f"{found[1]}.{found[2]}", f"{found[1]}*{found[2]}"
    elif found := re.fullmatch(r"([+-]?[\d.,]+)\s+([+-])([\d.,]+)", text):
        one, two = " ".join(found.groups()), f"the two numbers {found[1]} and {found[2]}{found[3]}"
    elif found := re.fullmatch(r"([+-]?[\d.,]+)\s+\((-?[\d.,]+)\)", text):
        one, two = f"{found[1]}*{found[2]}", f"{found[1]} with a remark"
    elif (found := re.fullmatch(r"(\d[\d.]*)-(\d[\d.]*)%?", text)) and _is_range(*found.groups()):
        one, two = f"{found[1]} minus {found[2]}", f"anything from {found[1]} to {found[2]}"
    elif "±" in text or "+/-" in text or "+-" in text.replace("e+", ""):
        raise UnreadableAnswer("± gives two values, but one number is asked for.")
    else:
        return
    raise UnreadableAnswer(f"{text} could be {one} or {two}; type the one that you mean.")


def _is_range(first: str, second: str) -> bool:
    both = PLAIN_NUMBER.fullmatch(first) and PLAIN_NUMBER.fullmatch(second)
    return bool(both) and float(first) < float(second) < 1.5 * float(first)


def _decimal(found: re.Match[str]) -> str:
    """Digits with commas, points or apostrophes, as Python writes them."""
    digits = found[0]
    has_exponent = found.string[found.end() : found.end() + 1] in ("e", "E")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits) and not has_exponent:
        sign = "-" if found.string[: found.start()].strip() == "-" else ""
        raise UnreadableAnswer(
            f"{sign}{digits} could be {sign}{digits.replace(',', '')} or "
            f"{sign}{digits.replace(',', '.')}; type the one that you mean."
        )
    if re.fullmatch(r"\d*[.,]\d+", digits):
        return digits.replace(",", ".")
    grouped = re.fullmatch(
        r"([1-9]\d{0,2}([.,'_])(?:\d{2}\2)*\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", digits
    )
    if not grouped or (grouped[2] == "." and re.search(r"\.\d\d\.", digits)):
        raise UnreadableAnswer(f"{digits[:40]} has more than one decimal mark.")
    return f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"


def _calculate(text: str) -> float:
    try:
        tree = parse(text, _ARITHMETIC)
        if any(node.op == "text" for node in tree.walk()):
            raise ExpressionError("quotation marks do not belong in a number.")
        with np.errstate(all="raise", under="ignore"):
            return float(compile_tree(tree, CALCULATOR)(_CONSTANTS, EXACT)[0])
    except ExpressionError as error:
        raise UnreadableAnswer(str(error)) from error
    except FloatingPointError as error:
        cause = "is too large to be a number" if "overflow" in str(error) else "is undefined"
        if "divide" in str(error) and "log" not in str(error):
            cause = "divides by zero"
        raise UnreadableAnswer(f"the arithmetic {cause}.") from error
