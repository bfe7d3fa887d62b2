"""A whole answer that should be one number: labelled, worked, or pasted from software."""

import re
from functools import partial

from grader.errors import UnreadableAnswer
from grader.marking.reading.cleaning import chain, clean, unbracket, without_introduction
from grader.marking.reading.labels import ANYTHING, Wanted
from grader.marking.reading.printouts import read_printout
from grader.marking.reading.remarks import without_remark
from grader.marking.reading.reports import picked_number
from grader.marking.reading.scalars import PLAIN_NUMBER, is_scalar, read_scalar
from grader.marking.reading.sentences import numbers_in_sentence
from grader.marking.reading.units import without_units

_MOST_NUMBERS = 40
#: With a unit after them, these are one number and not two.
_GROUPED = re.compile(r"(?<![\w.,])[1-9]\d{0,2}(?: \d{3})+(?= ?(?:[^\W\d]{2}|[€£]))")
_TIMES = re.compile(r"(?<=\d) ?[x×] (?=[a-z]{2,}er\b|as )")


def read_number(text: str, wanted: Wanted = ANYTHING) -> float:
    if PLAIN_NUMBER.fullmatch(text):
        return read_scalar(text)
    text = _GROUPED.sub(lambda found: found[0].replace(" ", ""), clean(text, single=True))
    text, factor = without_units(_TIMES.sub(" times ", text).removeprefix("×"), wanted)
    picked = picked_number(text, wanted)
    if picked is None:
        try:
            picked = without_remark(partial(_one_number, percent=wanted.unit == "%"), text)
        except UnreadableAnswer:
            if len(stated := numbers_in_sentence(text)) != 1:
                raise
            [picked] = stated
    return factor * picked


def numbers_among_words(text: str) -> list[float]:
    """Every number in an answer whose words may make any of them the one that is meant."""
    if len(re.findall(r"[^\W\d]{2,}", re.sub(r"sqrt|frac|log|exp", "", text))) < 2:
        return []
    return [
        float(number) for number in PLAIN_NUMBER.findall(text.replace("−", "-"))[:_MOST_NUMBERS]
    ]


def _one_number(text: str, percent: bool) -> float:
    try:
        return _worked(text, percent)
    except UnreadableAnswer:
        printout = read_printout(text)
        if printout is None:
            raise
    values = [value for row in printout.rows for value in row]
    if len(values) > 1:
        raise UnreadableAnswer(f"this holds {len(values)} numbers, but one is asked for.")
    return values[0]


def _worked(text: str, percent: bool) -> float:
    """The last value of a chain of equalities, provided that the chain does not contradict it."""
    if re.match(r"\s*\[1\]\s", text):
        text = text.replace("[1]", "", 1).replace('"', "")
    members = [without_introduction(member) for member in chain(without_introduction(text))]
    if len(members) > 1 and re.fullmatch(r"\s*[^\W\d][\w\u0300-\u036f]*\s*", members[-1]):
        members = members if is_scalar(members[-1]) or not is_scalar(members[-2]) else members[:-1]
    last = members[-1]
    if "\n" in last.strip():
        raise UnreadableAnswer("this has several lines, but one number is asked for.")
    while (inside := unbracket(last)) is not None:
        if last.strip().startswith("[") and re.fullmatch(r"-?\d+,\d+", inside):
            raise UnreadableAnswer(f"{last.strip()} could be one number or two; drop the brackets.")
        last = inside.removesuffix(",")
    value = read_scalar(last)
    for member in filter(is_scalar, members[:-1]):
        earlier = read_scalar(member)
        scales = (1, 100, 0.01) if percent else (1,)
        decimals = len(re.sub(r"\D.*", "", re.split("[.,]", last + ".")[1]))
        slack = max(0.02 * abs(value), 0.5 * 10.0**-decimals)
        if all(abs(earlier * scale - value) > slack for scale in scales):
            raise UnreadableAnswer(
                f"the working comes to {earlier:g} but the result says {value:g}; give one value."
            )
    return value
