"""Answers that are words or letters: true or false, and the labels of options."""

import re
from collections.abc import Sequence

from grader.errors import UnreadableAnswer
from grader.marking.reading.cleaning import clean
from grader.marking.records import Option

_INTRODUCTION = re.compile(
    r"""^(?: \[1\]\s+ | bool_?(?=\() | c(?=\() | [\w ]{1,30}?\s*(?:=|<-)\s* | answers?\s*:\s*
           | (?:the\ (?:answer|statement|claim|order)|it|this|that)(?:\ is|'s)\s+
           | i\ (?:choose|pick|think)\s+ )""",
    re.X | re.I,
)


def bare_answer(text: str) -> str:
    """A word or a list of letters without its label, brackets, quotes and final stop."""
    return _INTRODUCTION.sub("", clean(text).strip()).strip(" \t\n.!\"'`*()[];")


def _simplified(text: str) -> str:
    return re.sub(r"[\s$*`]+", "", text).rstrip(".").casefold()


def read_labels(text: str, options: Sequence[Option], *, ordered: bool = False) -> list[str]:
    """The labels that an answer names, in its order. An option may also be named by its text."""
    labels = [option.label for option in options] or list("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    whole = _simplified(text)
    labelled = re.fullmatch(r"\(?(\w+)[.):](.*)", whole)
    for option in options:
        own = _simplified(option.text)
        if whole == own or (labelled and labelled.groups() == (option.label.lower(), own)):
            return [option.label]
    bare = re.sub(r"\b(?:and|then|options?|choices?|steps?)\b", " ", bare_answer(text), flags=re.I)
    words = [word for word in re.split(r"""[\s,;+&()\[\]"'.>→-]+""", bare) if word]
    # "BD" is two labels, but "bad" is a word.
    if (
        len(words) == 1
        and options
        and (ordered or words[0].isupper() or [*words[0]] == sorted(words[0]))
    ):
        words = list(words[0])
    if not words or any(word.upper() not in labels for word in words):
        raise UnreadableAnswer(f"use only the letters {labels[0]} to {labels[-1]} of the options.")
    return [word.upper() for word in words]
