"""Markdown and LaTeX as Typst. All text goes in string literals, so none of it can be code."""

import re
import unicodedata
from xml.etree.ElementTree import Element

from markdown_it.tree import SyntaxTreeNode

from grader.render.markdown import parse
from grader.render.maths import RenderError, to_mathml
from grader.render.patterns import by_pattern

_ACCENTS = {"^": "hat", "¯": "macron", "―": "overline", "‾": "overline", "~": "tilde"}
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"}


def string(text: str) -> str:
    return '"' + re.sub(r'[\\"\x00-\x1f\x7f]', lambda found: _ESCAPES.get(found[0], ""), text) + '"'


def _maths(element: Element) -> str:
    tag, text = element.tag, element.text or ""
    if tag == "mspace":
        size = re.fullmatch(r"([\d.]+)em", element.get("width", ""))
        return f"#h({size[1]}em)" if size else ""
    if tag == "mn" and re.fullmatch(r"\d+(?:\.\d+)?", text):
        return text
    if tag in ("mi", "mo", "mn", "mtext"):
        return _token(element, text)
    if tag == "mtable":
        rows = [[_maths(cell) or '""' for cell in row] for row in element]
        if element.get("displaystyle") == "true":
            return " \\ ".join(" & ".join(row) for row in rows)
        return f"mat(delim: #none, align: #right, {'; '.join(', '.join(row) for row in rows)})"
    if tag == "mover" and element[1].text in _ACCENTS:
        return f"{_ACCENTS[element[1].text]}({_maths(element[0])})"
    parts = [_maths(child) or '""' for child in element]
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


def _formula(latex: str, display: bool) -> str:
    try:
        body = _maths(to_mathml(latex.strip(), display))
    except RenderError:
        return f"#raw({string(latex)})"
    return f"#fitted($ {body} $)" if display else f"${body}$"


def _content(node: SyntaxTreeNode) -> str:
    kind = node.type
    if kind == "text":
        return f"#{string(node.content)};" if node.content else ""
    if kind.startswith("math"):
        return _formula(node.content, kind != "math_inline") + ";" * (kind != "math_inline")
    if kind in ("fence", "code_block", "code_inline"):
        block = "false" if kind == "code_inline" else "true"
        return f"#raw(block: {block}, {string(node.content.rstrip(chr(10)))});"
    if kind == "image":
        return f"#plot({string(str(node.attrs['src']))}, {string(node.content)});"
    if kind == "table":
        return _table(node)
    if kind in ("bullet_list", "ordered_list"):
        items = ", ".join(f"[{_content(item).strip()}]" for item in node.children)
        return f"#{'list' if kind == 'bullet_list' else 'enum'}({items});"
    inside = "".join(map(_content, node.children))
    if kind in ("strong", "em", "heading"):
        inside = f"#{'emph' if kind == 'em' else 'strong'}[{inside}];"
    ends = {"paragraph": "\n\n", "heading": "\n\n", "softbreak": " ", "hardbreak": " \\\n"}
    return inside + ends.get(kind, "")


def _table(node: SyntaxTreeNode) -> str:
    rows = [row for section in node.children for row in section.children]
    sides = [
        "right" if "right" in str(cell.attrs.get("style")) else "left" for cell in rows[0].children
    ]
    cells = ", ".join(f"[{_content(cell)}]" for row in rows for cell in row.children)
    return f"#align(center, ruled(({', '.join(sides)},), {cells}));"


@by_pattern
def markup(markdown: str) -> str:
    return _content(parse(markdown))
