"""Words after an answer, which may be left aside if they cannot change what it means."""

import re
from collections.abc import Callable
from typing import TypeVar

from grader.errors import UnreadableAnswer
from grader.marking.reading.cleaning import mask
from grader.marking.reading.scalars import NOT_A_VALUE

T = TypeVar("T")

_MOST_CUTS = 12
#: Where a remark may start: after a value, at a word or at a bracket that opens with one.
_START = re.compile(
    r"(?<=[\d)\]%'T.])(?:[.,;:]?\s+(?:[-*]+\s+)?(?=[^\W\d]|[(\[<>#]|->|=>|[→⇒])| ?\*+$)"
)
HEDGE = re.compile(
    r"\bor\s+(?:is it|about|maybe|so\b|more|less|higher|lower|above|below|[-.\d(\[]"
    r"|minus|negative|pos|plus)"
    r"|\b(?:maybe|perhaps|possibly|either|actually|oops|sorry|rather|instead|correction|depending"
    r"|otherwise|ignore|scratch|wrong|incorrect|alternatively|unless|should be|I mean|wait)\b"
    r"|\bmix\w* \w* ?up\b"
    r"|\bnot (?:the answer|right|correct|it|sure)\b|\b(?:try|tries|guess)\b.*\d"
    r"|\b(?:don't|do not) think|\bif\b.*\d|\?.*\d",
    re.I | re.S,
)
#: Directly after a number, these words are part of its value.
_PART_OF_THE_VALUE = re.compile(
    r"""(?:hundred|thousand|\w+illion|dozen|grand|lakh|crore|point|per\s?(?:cent|mill|thousand|hundred)|hal[fv]
       |third|quarter|\w+(?<!mon)ths?\b(?<!length)(?<!strength)(?<!width)|squared|cubed|sqrt|root
       |factorial|negative|minus|plus|over|divided|multiplied|times(?!\s(?:as|[a-z]+er\b|the\svar))
       |or\b|and\s(?:up|above|below|a\b)|not?\b|at\s(?:least|most)|(?:max|min)(?:imum)?\W*$|to\sthe
       |[xy]_?(?:bar|hat)|pi\b|e\b|sigma|beta|alpha|theta|lambda|mu\b|log|ln\b|exp\b)""",
    re.X | re.I,
)
_DOWNWARD = re.compile(
    r"\W*(?:an?\s)?(?:less|lower|fewer|smaller|below|down|decrease|drop|fall|reduction)", re.I
)
#: What follows these explains or compares the answer, so its numbers are not answers.
_EXPLAINS = re.compile(
    r"""(?:because|since|as\b|which|that\sis|i\.e|meaning|indicating|suggesting|using|from|where
       |compared|vs\b|versus|against|exceed|greater|larger|bigger|well\s|above|below|less\sthan
       |more\sthan|rounded|approx|[<>#])""",
    re.X | re.I,
)
CONCLUDING = re.compile(r"\b(?:so|hence|therefore|thus|then|giving)\s", re.I)
_CONDITION = re.compile(r"(?:when|if|at|for|with|given|using|since)\s[^,:]*", re.I)
#: As in "a 71 m² flat", where the number says which case is meant.
DESCRIBING = re.compile(r"\ban? \d[\d.]*", re.I)
_ASIDE = re.compile(r"(?:the )?(?:p|df|p.?value)\b", re.I)
_QUALIFIED = re.compile(
    r"""\b(not|\w+n't|but|except|over|under|above|below|than|at\sleast|at\smost|up\sto|outside|beyond)
        \s(?:(?:between|in|from|within|about|equal\sto|be)\s)?[(\[]?-?\.?\d(?![\d.,]*\s(?:obs|days|cases))""",
    re.X | re.I,
)
#: Such as "(house 129)" or "(4 s.f.)".
_LABEL_OR_DIGITS = re.compile(
    r"\((?:(?!and|but)[a-z]{3,} #?\d+|\d ?(?:s\.? ?f|d\.? ?p)\.?)\)\.?", re.I
)
#: A number whose role is said, so that it is not another answer.
WITH_ITS_ROLE = re.compile(
    r"""(?:\b(?:on|at|for|with|per|each|every|of|in|over|than|by|among|across|under|all|last|first)\s
           (?:(?:the|an?|every|each|extra|additional)\s)*(?:[a-z_]+\s?=?\s?)?
         |\b(?:observation|point|study|model|row|column|part|step|question|line)s?\s
         |\b(?:p|p.?val(?:ue)?|d\.?f\.?|n|k|se|s\.e\.|alpha|α|x_?0?|crit\w*(?:\svalue)?|[tF].?crit\w*)
           \s?(?:[=<>:≈]=?|is|of)?\s?(?:about\s)?)
         -?[\d.,]*\d(?:e-?\d+)?(?:\sand\s\d+)?
       |[\d.]+\s?(?:%|d\.?\s?[fp]\b|s\.?\s?f\b|degrees|sig|decimal|obs|coef|param|predictor|slope)
       |(?<=[^\W\d])_?\d+|\^\(?-?\d\)?|\b[ntFp]\s?[-+]\s?(?:[pk]\s?-\s?)?\d""",
    re.X | re.I,
)


def without_remark(read: Callable[[str], T], text: str) -> T:
    """What `read` makes of a cleaned text, up to the first remark that is harmless."""
    masked = mask(text)
    for start, _ in zip(_START.finditer(masked), range(_MOST_CUTS), strict=False):
        head, remark = text[: start.start()], text[start.end() :]
        if (
            not re.search(r"\d", head)
            or _CONDITION.fullmatch(head)
            or (DESCRIBING.fullmatch(head) and re.search(r"\d", remark))
        ):
            continue
        try:
            value = _asserted(read, head)
        except UnreadableAnswer:
            continue
        if _is_harmless(head, start[0], remark):
            return value
        if re.match(r"[-+\d.(\[]", head) and re.match(r"[(\[]?[^\W\d]{2,}.*\b(?:is|are)\b", remark):
            # Read as a whole, all before "is" would be taken for an introduction.
            raise UnreadableAnswer("this holds more than one result; give only the one asked for.")
    try:
        return _asserted(read, text)
    except UnreadableAnswer:
        # Working may come first, as in "det = 256, so the inverse is ...".
        working, *conclusions = CONCLUDING.split(text)
        if (
            not conclusions
            or "=" not in working
            or HEDGE.search(text)
            or _ASIDE.match(conclusions[-1])
        ):
            raise
        return _asserted(read, conclusions[-1])


def is_qualified(text: str) -> bool:
    """Whether a value is denied, or given only as a bound."""
    return bool(_QUALIFIED.search(text))


def _asserted(read: Callable[[str], T], text: str) -> T:
    if re.search(r"(?:n't|\bnot) (?:think|believe|know)", text):
        raise UnreadableAnswer("this does not say what the value is; give the value itself.")
    if re.search(r"\d.{0,80}\bbut\b.{0,40}\b(?:gives?|gets?|got|says?) -?\.?\d", text):
        raise UnreadableAnswer("this holds more than one result; give only the one asked for.")
    if qualified := _QUALIFIED.search(text):
        raise UnreadableAnswer(f"'{qualified[1]}' leaves the value open; give the value itself.")
    return read(text)


def _is_harmless(head: str, gap: str, remark: str) -> bool:
    words = remark.lstrip("([-=>→⇒ ") if remark[:1] != ">" else remark
    if HEDGE.search(remark):
        return False
    if not remark:
        return True
    if _LABEL_OR_DIGITS.fullmatch(remark) or re.fullmatch(r"d\.?f\.?", remark):
        return True
    if not re.search(r"[^\W\d]{2}|[^\W\d] ?[=<>-]|^[(\[][^\W\d].$|^[<>]|^\(.*=", remark):
        return False  # a factor, or a further entry
    if NOT_A_VALUE.fullmatch(remark.split()[0].rstrip(",;")) or re.match(r"x ?\d", remark):
        return False
    is_attached = not gap.strip() and "\n" not in gap and remark[0] not in "([#"
    if is_attached and (
        _PART_OF_THE_VALUE.match(words) or re.fullmatch(r"(?!df)[^\W\d]\w?\W*", words)
    ):
        return False
    if re.fullmatch(r"\W*(?:negative|minus|squared|in (?:hundreds|\w+ions|thousands))\W*", words):
        return False
    # "1.2 lower" may be -1.2, but "-1.2, a decrease" is clear.
    if _DOWNWARD.match(words) and "than" not in words and "-" not in head:
        return False
    if _EXPLAINS.match(words) or (remark[0] == "(" and "=" in words and remark.endswith(")")):
        return not (is_attached and re.match(r"[<>].*[<>]", words))
    return not re.search(r"\d", WITH_ITS_ROLE.sub("", remark))
