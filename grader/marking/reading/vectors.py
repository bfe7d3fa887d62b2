"""A whole answer that should be a vector or a matrix."""

import re

from grader.errors import UnreadableAnswer
from grader.marking.reading.arrays import Grid, flatten, plain_grid, read_grid
from grader.marking.reading.cleaning import clean
from grader.marking.reading.labels import Wanted, in_order, position_of
from grader.marking.reading.remarks import without_remark
from grader.marking.reading.reports import labelled_entries
from grader.marking.reading.sentences import numbers_in_sentence
from grader.marking.reading.units import without_units

_SIZE = re.compile(r"(?:[^\d\n]{0,40}\s)?(\d{1,9})\s*(?:[xX×*]|by)\s*(\d{1,9})(?: matrix)?\.?\s*")


def read_vector(text: str, wanted: Wanted) -> list[float]:
    if grid := plain_grid(text):
        return flatten(grid)
    text, factor = without_units(clean(text), wanted)
    if labelled := labelled_entries(text, wanted.names):
        entries = in_order([e.term for e in labelled], [e.value for e in labelled], wanted.names)
    else:
        entries = _listed(text)
    return [factor * entry for entry in entries]


def _listed(text: str) -> list[float]:
    try:
        entries = without_remark(_unlabelled, text)
        # With one entry only, what looked like a remark is the rest, as in "3 and none".
        entries = entries if len(entries) > 1 else _unlabelled(text)
    except UnreadableAnswer:
        if len(entries := numbers_in_sentence(text)) < 2:
            raise
    if len(entries) == 1 and re.search(r"[^\W\d]{3}", text):
        if re.search(r"\bboth\b", text, re.I):
            return entries * 2
        raise UnreadableAnswer("only one entry was found; list them all.")
    return entries


def _unlabelled(text: str) -> list[float]:
    if size := _SIZE.fullmatch(text):  # of a matrix
        return [float(size[1]), float(size[2])]
    return flatten(read_grid(text, flat=True))


def has_unknown_labels(text: str, wanted: Wanted) -> bool:
    """Whether the answer has words that may say which entry is which, but could not be used."""
    text = without_units(clean(text), wanted)[0]
    if labelled := labelled_entries(text, wanted.names):
        return any(position_of(entry.term, wanted.names) is None for entry in labelled)
    return bool(re.search(r"[^\W\d]{4}", re.sub("sqrt|and|then", "", text)))


def read_matrix(text: str, wanted: Wanted) -> Grid:
    if grid := plain_grid(text):
        return grid
    text, factor = without_units(clean(text), wanted)
    grid = without_remark(lambda head: read_grid(head, flat=False), text)
    return [[factor * entry for entry in row] for row in grid]
