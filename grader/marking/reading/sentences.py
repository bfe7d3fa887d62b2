"""The last resort for an answer in a sentence: its numbers that are neither labels nor working."""

import re

from grader.marking.reading.cleaning import EQUALS, mask, split
from grader.marking.reading.remarks import DESCRIBING, HEDGE, WITH_ITS_ROLE, is_qualified
from grader.marking.reading.scalars import CHANGES_A_VALUE, is_scalar, read_scalar

_CLAUSES = r"[,;:]\s|\n|\.\s|\s(?:and|to|so|while|whereas)\s"
_NUMERAL = re.compile(
    r"(?<![\w.^)\]])[+-]?(?>\d[\d.,]*\d|\.?\d+)(?>[eE][+-]?\d+)?+(?>/\d+)?+%?(?![\w^(])"
)
#: A whole number that says which case is meant, as in "house 98".
_NUMBERED = re.compile(r"\b(?:house|case|flat|car|unit|no\.|#)\s?#?\d+\b(?![.,]\d)", re.I)
_CONDITION = re.compile(r"\b(?:when|at|for|with|given) \w+ ?= ?-?[\d.]+", re.I)
_ARITHMETIC = re.compile(r"\d\s*[-+*/×·^±]|[*/×·^±]\s*[\d(]|[-+]\s+\d|\0|\d\s+\d")
_DENIAL = re.compile(r"(?:\bnot|n't|\bnever|\bcannot)\b[^,;.]*\d", re.I)
_DOWNWARD = re.compile(
    r"\b(?:less|lower(?! (?:end|limit|bound))|fewer|down|decreas|drop|f[ae]ll|reduc)", re.I
)


def numbers_in_sentence(text: str) -> list[float]:
    """The values that a cleaned text states, or nothing if its words leave them in doubt."""
    if not re.search(r"[^\W\d]{3}|\(=", text):
        return []
    text = _without_asides(text)
    if HEDGE.search(text) or _DENIAL.search(text) or is_qualified(text):
        return []
    values = []
    for clause in split(text, _CLAUSES):
        clause = _NUMBERED.sub("", split(_CONDITION.sub("", clause), EQUALS)[-1])
        for other_number in (DESCRIBING, WITH_ITS_ROLE):
            if len(_NUMERAL.findall(clause)) > 1:
                clause = other_number.sub("", clause)
        numerals = list(_NUMERAL.finditer(clause))
        if not numerals:
            continue
        numeral, following = numerals[0][0], clause[numerals[0].end() :].split()[:2]
        if (
            len(numerals) > 1
            or not is_scalar(numeral)
            or _ARITHMETIC.search(mask(clause.replace(numeral, "0")))
        ):
            return []
        if CHANGES_A_VALUE.search(" ".join(following)) or any(
            len(w) == 1 for w in following[:1] if w.isalpha()
        ):
            return []
        if _DOWNWARD.search(clause) and not numeral.startswith("-"):
            return []
        values.append(read_scalar(numeral))
    return values


def _without_asides(text: str) -> str:
    """Without each bracket that follows a space and opens with a word or an equals sign."""
    for aside in reversed(list(re.finditer(r" \(\0+\)", mask(text)))):
        inside = text[aside.start() + 2 : aside.end() - 1]
        if re.match(r"=|.*[^\W\d]{3}(?<!sqr)(?<!qrt)(?<!log)(?<!exp)", inside) and not (
            HEDGE.search(inside) or CHANGES_A_VALUE.fullmatch(inside)
        ):
            text = text[: aside.start()] + text[aside.end() :]
    return text
