"""MathML as Typst's mathematics."""

import re
import unicodedata
from itertools import zip_longest
from xml.etree.ElementTree import Element

from grader.render.typst_strings import string

_ACCENTS = {"^": "hat", "¯": "macron", "―": "overline", "‾": "overline", "~": "tilde"}
#: In ems, with the space around a sign.
_WIDTHS = (
    dict.fromkeys("0123456789.,()[]", 0.5)
    | dict.fromkeys("abcdefghijklnopqrstuvxyzβεσ", 0.7)
    | dict.fromkeys("+−×±=", 1.35)
)


def _space(element: Element) -> float:
    size = re.fullmatch(r"(\d*\.?\d+)em", element.get("width", ""))
    return float(size[1]) if size else 0


def maths(element: Element) -> str:
    tag, text = element.tag, element.text or ""
    if tag == "mspace":
        return f"#h({_space(element)}em)"
    if tag == "mn" and re.fullmatch(r"\d+(?:\.\d+)?", text):
        return text
    if tag in ("mi", "mo", "mn", "mtext"):
        return _token(element, text)
    if tag == "mtable":
        rows = [[maths(cell) or '""' for cell in row] for row in element]
        if element.get("displaystyle") == "true":
            return " \\ ".join(" & ".join(row) for row in rows)
        return f"mat(delim: #none, align: #right, {'; '.join(', '.join(row) for row in rows)})"
    if tag == "mover" and element[1].text in _ACCENTS:
        return f"{_ACCENTS[element[1].text]}({maths(element[0])})"
    parts = [maths(child) or '""' for child in element]
    if tag in ("mfrac", "mroot"):
        return (
            f"frac({parts[0]}, {parts[1]})" if tag == "mfrac" else f"root({parts[1]}, {parts[0]})"
        )
    if tag in ("msub", "munder", "msubsup", "munderover", "msup", "mover"):
        below = f", b: {parts[1]}" if "sub" in tag or "under" in tag else ""
        above = f", t: {parts[-1]}" if "sup" in tag or "over" in tag else ""
        return f"attach({parts[0]}{below}{above})"
    row = _row(list(element), parts)
    return f"sqrt({row})" if tag == "msqrt" else row


def _token(element: Element, text: str) -> str:
    if not text.strip():
        return "space" * bool(text)
    if element.tag == "mtext":
        return f"#{string(text)}"
    if len(text) > 1 and text.isalpha():
        return f"op({string(text)})"
    if len(text) == 1 and text.isalpha():
        is_upright = element.get("mathvariant") == "normal" or "GREEK CAPITAL" in unicodedata.name(
            text
        )
        return f"upright({text})" if is_upright else text
    if text in ("/", "|"):
        return f'class("normal", \\{text})'
    return " ".join(
        f"\\{c}" if c in "\\#$\"&_^,;:()[]{}'<>*@!|.=" else c for c in text if c.strip()
    )


def _row(children: list[Element], parts: list[str]) -> str:
    for at in range(1, len(children) - 1):
        if children[at].tag == "mtable" and children[at - 1].text in ("[", "("):
            parts[at] = parts[at].replace("#none", string(children[at - 1].text or ""), 1)
            parts[at - 1] = parts[at + 1] = ""
    row = " ".join(filter(None, parts))
    return f"lr({row})" if children and children[0].get("fence") == "true" else row


def width_at_most(element: Element) -> float:
    """A bound on a formula's width, in ems."""
    tag, text = element.tag, element.text or ""
    if tag == "mspace":
        return _space(element)
    if tag == "mtable":
        columns = zip_longest(*(map(width_at_most, row) for row in element), fillvalue=0)
        return sum(1 + max(column) for column in columns)
    if not len(element):
        return sum(_WIDTHS.get(c, 1.1 if c.isalpha() else 1.7) for c in text)
    widths = list(map(width_at_most, element))
    if tag == "mfrac":
        return max(widths) + 0.3
    if tag == "mover" and element[1].text in _ACCENTS:
        return widths[0]
    if tag in ("msub", "msup", "msubsup"):
        return widths[0] + 0.8 * max(widths[1:])
    return sum(widths) + 1.2 * (tag in ("msqrt", "mroot") or element[0].get("fence") == "true")
