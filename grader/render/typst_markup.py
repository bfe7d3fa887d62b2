"""Markdown as Typst. All text goes in string literals, so none of it can be code."""

import re
from collections.abc import Callable
from functools import cache
from itertools import groupby

from markdown_it.tree import SyntaxTreeNode

from grader.render.markdown import parse
from grader.render.maths import RenderError, to_mathml, width
from grader.render.patterns import by_pattern
from grader.render.typst_maths import maths, width_at_most
from grader.render.typst_strings import string

#: Of one column of verbatim text, in ems.
_TYPED_WIDTH = 0.5
_FIGURES = re.compile(r"-?[\d.]+")


def _fitted(content: str, ems: float, room: float) -> str:
    """Fitting lays a thing out three times, so what surely fits is spared it."""
    return f"fitted({content})" if ems > room else content


def _formula(latex: str, display: bool, room: float) -> str:
    try:
        tree = to_mathml(latex.strip(), display)
    except RenderError:
        return f"#raw({string(latex)})"
    body = maths(tree)
    return f"#({_fitted(f'$ {body} $', width_at_most(tree), room)});" if display else f"${body}$"


def verbatim(text: str, room: float) -> str:
    text = text.expandtabs(4)
    columns = max(map(width, text.split("\n")))
    lines = _fitted(f"typed({string(text)})", columns * _TYPED_WIDTH, room - 1)
    return f"#pad(left: 1em, {lines});"


def _content(node: SyntaxTreeNode, room: float) -> str:
    kind = node.type
    if kind.startswith("math"):
        return _formula(node.content, kind != "math_inline", room)
    if kind == "code_inline":
        return f"#raw({string(node.content)});"
    if kind in ("fence", "code_block"):
        return verbatim(node.content.rstrip("\n"), room)
    if kind == "image":
        return f"#plot({string(str(node.attrs['src']))});"
    if kind == "table":
        return _table(node)
    if kind in ("bullet_list", "ordered_list"):
        items = ", ".join(f"[{_content(item, room - 2).strip()}]" for item in node.children)
        return f"#{'list' if kind == 'bullet_list' else 'enum'}({items});"
    inside = ""
    for is_plain, run in groupby(node.children, lambda child: child.type in ("text", "softbreak")):
        if not is_plain:
            inside += "".join(_content(child, room) for child in run)
        elif text := "".join(child.content if child.type == "text" else " " for child in run):
            inside += f"#{string(text)};"
    if kind in ("strong", "em", "heading"):
        inside = f"#{'emph' if kind == 'em' else 'strong'}[{inside}];"
    return inside + {"paragraph": "\n\n", "heading": "\n\n", "hardbreak": " \\\n"}.get(kind, "")


def _table(node: SyntaxTreeNode) -> str:
    rows = [row for section in node.children for row in section.children]
    sides = [
        "right" if "right" in str(cell.attrs.get("style")) else "left" for cell in rows[0].children
    ]
    cells = ", ".join(f"[{_content(cell, 0)}]" for row in rows for cell in row.children)
    # A row of numbers has a known height, which saves measuring it.
    heights = [
        "figures" if all(_FIGURES.fullmatch(cell[0].content) for cell in row.children) else "auto"
        for row in rows
    ]
    return f"#align(center, ruled(({', '.join(sides)},), rows: ({', '.join(heights)},), {cells}));"


@cache
def markup(room: float) -> Callable[[str], str]:
    """The converter for lines of so many ems."""
    return by_pattern(lambda markdown: _content(parse(markdown), room))
