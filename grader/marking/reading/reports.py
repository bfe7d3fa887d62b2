"""Several results at once: lines and tables of a summary, a reported test, a fitted equation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.errors import UnreadableAnswer
from grader.marking.reading.cleaning import EQUALS, mask, split, unbracket
from grader.marking.reading.labels import Wanted, position_of, statistic_named
from grader.marking.reading.remarks import CONCLUDING, is_qualified, without_remark
from grader.marking.reading.scalars import is_scalar, read_scalar


class Fact(NamedTuple):
    """One number of a report. `term` is its label, or the name of its row."""

    statistic: str | None
    term: str
    value: float


_MOST_LINES = 200
_NUMBER = r"[+-]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][+-]?\d+)?"
_CELL = re.compile(rf"<?{_NUMBER}|NaN|NA")
_STARS = re.compile(r"(?<=\d)\s++(?:\*{1,3}|\.)\s*$|(?<=\d)\*{1,3}\s*$")
#: The headings of one column that hold spaces, as R, statsmodels and Excel print them.
_HEADING = re.compile(
    r"(?:Std\.?|Standard) Err(?:or|\.)?|std err|[tF] (?:value|Stat)|(?:Sum|Mean)(?: of)? Sq"
    r"|(?:Lower|Upper) [\d.]+%|[\d.]+ %|\S+",
    re.I,
)
_ENDS = {
    "lower": r"\[0?\.\d+|[0-5](?:\.\d)? ?%|Lower.*|conf\.low",
    "upper": r".*\]|9.*%|Upper.*|conf\.high",
}
_COEFFICIENT_ROW = ["estimate", "standard-error", "t", "p", "lower", "upper"]
_CLAUSES = (
    r"[,;]\s+|;|\n|\.\s+(?=[^\W\d])|(?<=\d),(?=[^\W\d])|\s(?:and|so|with|then|giving)\s"
    r"|(?<![:=\s])\s{2,}+(?![\d=.-])"
)
_DEGREES = re.compile(r"\s(?:on|with) (?:(\d+) and )?(\d+) (?:degrees of freedom|d\.?f\b\.?)", re.I)
_TEST = re.compile(r"\b[tF]_?\s?\(\(?(?:df ?= ?)?(?:(\d+)[,;] ?)?(\d+)\)?\)")
_TERM = re.compile(
    rf"\s*(?P<sign>[+-]?)\s*(?:\((?P<inside>{_NUMBER})\)|(?P<size>{_NUMBER}))?\s*[*·×]?\s*"
    r"(?P<name>[^\W\d][\w\u0300-\u036f.]*(?:[(\[]\0*[)\]])*|[(\[]\0*[)\]])?\s*"
)


def _is_value(cell: str) -> bool:
    return bool(_CELL.fullmatch(cell))


def _row(line: str) -> tuple[str, list[str]]:
    """A line's label, and the numbers that end it."""
    cells = re.sub(r"< +(?=\d)", "<", _STARS.sub("", line)).replace(" | ", " ").strip("| ").split()
    first = len(cells)
    while first and _is_value(cells[first - 1]):
        first -= 1
    return " ".join(cells[:first]), cells[first:]


def _columns(line: str) -> list[str | None]:
    return [
        next((end for end, form in _ENDS.items() if re.fullmatch(form, heading)), None)
        or statistic_named(heading)
        for heading in _HEADING.findall(line.replace(" | ", " ").strip("| "))
        if heading.lower() not in ("term", "source", "variable", "predictor")
    ]


def _is_coefficient_row(cells: list[str]) -> bool:
    """With no heading, a row is known by its t value being the estimate over its error."""
    if len(cells) not in (4, 6) or not all(map(is_scalar, cells[:3])):
        return False
    estimate, error, t = map(read_scalar, cells[:3])
    return error > 0 and abs(estimate / error - t) <= 0.02 * abs(t) + 0.002


def table_facts(text: str) -> list[Fact]:
    """The numbers in tables of coefficients, intervals or sums of squares."""
    facts: list[Fact] = []
    columns: list[str | None] = []
    for line in text.split("\n")[:_MOST_LINES]:
        label, cells = _row(line)
        if not cells:
            headings = _columns(line)
            if len(headings) > 1 and sum(map(bool, headings)) > len(headings) / 2:
                columns = headings
            continue
        if label.endswith((":", "=")) and (len(cells) == 1 or columns):
            continue
        own = columns or (_COEFFICIENT_ROW if label and _is_coefficient_row(cells) else [])
        if label and len(cells) > 1 and len(cells) <= len(own):
            label = re.sub(r"^\d+ ", "", label)
            facts += [
                Fact(column, label, read_scalar(cell))
                for column, cell in zip(own, cells, strict=False)
                if is_scalar(cell)
            ]
    return facts


def _labelled_facts(text: str) -> Iterator[Fact]:
    """The numbers in `label = value` and `label: value`, and the degrees of freedom of a test."""
    for degrees in [*_DEGREES.finditer(text), *_TEST.finditer(text)]:
        yield Fact("df", "", float(degrees[2]))
        if degrees[1]:
            yield Fact("df-model", "", float(degrees[1]))
    for clause in split(_DEGREES.sub("", text), _CLAUSES)[:_MOST_LINES]:
        if aside := re.search(r"(?<=[\d%]) \(\0+\)\.?\s*$", mask(clause)):
            inside = clause[aside.start() :].strip(" .")[1:-1]
            yield from (fact for fact in _labelled_facts(inside) if fact.statistic)
        label, *members = split(clause, rf"{EQUALS}|:|\s(?:is|was|of)\s(?=[-\d.])")
        if not members:
            label, members = _row(clause)
            members = members if len(members) == 1 else []
        try:
            if members and re.search(r"[^\W\d]", label):
                value = without_remark(read_scalar, members[-1].strip())
                label = CONCLUDING.sub("", label.strip())
                yield Fact(statistic_named(label), label, value)
        except UnreadableAnswer:
            continue


def equation_terms(text: str) -> list[Fact]:
    """The coefficients of a fitted equation such as `y = 11.4 - 1.23 x`, or else nothing."""
    right = split(text.strip().rstrip("."), rf"{EQUALS}|:|\bis\s")[-1]
    masked, at, terms = mask(right), 0, list[tuple[str, int, str]]()
    while at < len(right):
        term = _TERM.match(masked, at)
        assert term is not None  # every piece of the pattern is optional
        name = right[term.start("name") : term.end("name")]
        size, at = term["size"], term.end()
        if size is None and (inside := unbracket(name)) and is_scalar(inside):
            after = _TERM.match(masked, at)
            is_named = after is not None and not (after["sign"] or after["size"])
            size, name = (
                inside,
                right[after.start("name") : after.end("name")] if after and is_named else "",
            )
            at = after.end() if after and is_named else at
        if not (size or name) or (terms and not term["sign"]) or len(terms) == 50:
            return []
        if size is None and re.fullmatch(r"e|ε|eps\w*|error", name):
            continue
        if name in ("and", "to", "or", "then") or (name and not re.search(r"[^\W\d]", name)):
            return []
        terms.append((name or "intercept", -1 if term["sign"] == "-" else 1, size or "1"))
    if len(terms) < 2 or [name for name, _, _ in terms].count("intercept") != 1:
        return []
    return [Fact("estimate", name, sign * read_scalar(size)) for name, sign, size in terms]


def picked_number(text: str, wanted: Wanted) -> float | None:
    """The one number that a part asks for, out of several that say what they are."""
    if wanted.statistic == "estimate" and wanted.names and (terms := equation_terms(text)):
        if len(terms) == 2:  # a line has one slope, whatever its predictor is called
            terms = [t if t.term == "intercept" else t._replace(term="slope") for t in terms]
        return _only([t for t in terms if position_of(t.term, wanted.names) is not None])
    in_tables = [fact for fact in table_facts(text) if fact.statistic == wanted.statistic]
    if in_tables and wanted.statistic:
        rows = [fact for fact in in_tables if position_of(fact.term, wanted.names) is not None]
        if position_of("slope", wanted.names) is not None and not rows:
            rows = [f for f in in_tables if position_of(f.term, ["intercept"]) is None]
        if rows or not wanted.names:
            return _only(rows or in_tables)
    facts = list(_labelled_facts(re.sub(r"^<\w+ test: (.*)>$", r"\1", text)))
    if len(facts) < 2:
        return None
    names = [*wanted.names, wanted.id]
    by_statistic = [fact for fact in facts if fact.statistic and fact.statistic == wanted.statistic]
    by_name = [f for f in facts if not f.statistic and position_of(f.term, names) is not None]
    return _only(by_statistic or (by_name if wanted.statistic in (None, "estimate") else []))


def picked_interval(text: str, wanted: Wanted) -> list[float] | None:
    """The ends in the row that a part asks for, of a table of coefficients or their intervals."""
    ends = [fact for fact in table_facts(text) if fact.statistic in _ENDS]
    if len(ends) > 2:
        ends = [fact for fact in ends if position_of(fact.term, wanted.names) is not None]
    return [fact.value for fact in ends] if len(ends) == 2 else None


def _only(facts: list[Fact]) -> float | None:
    if len({fact.value for fact in facts}) > 1:
        raise UnreadableAnswer("this holds more than one result; give only the one asked for.")
    return facts[0].value if facts else None


def labelled_entries(text: str, names: tuple[str, ...]) -> list[Fact]:
    """A vector's entries with their labels, if every entry has one."""
    if estimates := [fact for fact in table_facts(text) if fact.statistic == "estimate"]:
        return estimates
    if terms := equation_terms(text):
        return terms
    if entries := _names_over_values(re.sub(r"(?s)\ACall:.*Coefficients:\s*\n", "", text)):
        return entries
    text = unbracket(re.sub(r"^[^\d\n:=]{1,60}(?:=|<-)\s*c?(?=[(\[])", "", text)) or text
    # A heading may stand before the first label.
    text = re.sub(r"\A[^\d\n:=]{1,60}:\s*(?=[^\W\d]|\(Int)", "", text)
    entries = []
    for clause in filter(
        str.strip,
        split(
            text,
            r"[,;]\s+(?:and\s)?|;|\n|(?<=\d),(?=[^\W\d])|\sand\s|(?<=\d) +(?=[^\W\d]\S{0,12} ?=)",
        ),
    ):
        if (entry := _entry(clause.strip().removeprefix("row "))) is None:
            return []
        entries.append(entry)
    if len(entries) == 1:  # trace = rank = 2
        labels = [label.strip() for label in split(text, EQUALS)[:-1]]
        if len(labels) == len(names) and all(position_of(n, names) is not None for n in labels):
            return [entries[0]._replace(term=label) for label in labels]
    return entries if len(entries) > 1 else []


def _entry(clause: str) -> Fact | None:
    label, *members = split(clause, rf"{EQUALS}|:|\s(?:is|has|of|by)\s(?=[-\d.])")
    if after := re.fullmatch(
        rf"({_NUMBER}) (?:\(|for |(?=[a-z]{{4,}}\.?$))([^\W\d][^()]*)\)?\.?", clause
    ):
        label, members = after[2], [after[1]]
    elif not members:
        label, members = _row(clause.rstrip(".,"))
        if len(members) != 1 or re.search(r"\d\s", label) or label.endswith(("-", "+", "*", "/")):
            return None
    if (
        not re.search(r"[^\W\d]", label)
        or re.search(r"\b(?:not?|or|minus)\b", label)
        or is_qualified(clause)
    ):
        return None
    try:
        return Fact(None, label.strip(), without_remark(read_scalar, members[-1].strip(" ,")))
    except UnreadableAnswer:
        return None


def _names_over_values(text: str) -> list[Fact]:
    """R prints a named vector as a line of names and a line of values, as often as it needs."""
    lines = [line.strip() for line in split(text, "\n") if not line.strip().endswith(":")]
    entries = []
    for names, values in zip(lines[::2], lines[1::2], strict=False):
        labels, cells = split(names, r"\s+"), values.split()
        if len(labels) != len(cells) or not all(map(is_scalar, cells)):
            return []
        if not all(re.search(r"[^\W\d]", label) for label in labels):
            return []
        entries += [Fact(None, a, read_scalar(b)) for a, b in zip(labels, cells, strict=True)]
    return entries if len(entries) > 1 and len(lines) % 2 == 0 else []
