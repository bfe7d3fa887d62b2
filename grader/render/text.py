"""Markdown as plain text, for terminals and answer sheets."""

import re
import textwrap
from typing import TYPE_CHECKING

from grader.render.maths import pad, to_text, width

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

#: Holds a short formula together while lines are wrapped.
_GLUE = "\u00a0"
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def as_text(markdown: str, columns: int = 88) -> str:
    if re.fullmatch(r"[A-Z][\w ,.;:?()'-]*", markdown):  # spares `quiz submit` the parser's import
        return textwrap.fill(markdown, columns)
    from grader.render.markdown import parse

    return _CONTROLS.sub("", _blocks(parse(markdown), columns)).replace(_GLUE, " ")


def hanging(lead: str, markdown: str, columns: int) -> str:
    """Text that starts after a label, and goes on indented to match."""
    return hang(lead, as_text(markdown, max(columns - len(lead), 20)))


def hang(lead: str, text: str) -> str:
    return lead + textwrap.indent(text, " " * len(lead))[len(lead) :]


def _blocks(parent: "SyntaxTreeNode", columns: int) -> str:
    return "\n\n".join(_block(node, columns) for node in parent.children)


def _block(node: "SyntaxTreeNode", columns: int) -> str:
    if node.type in ("paragraph", "heading"):
        lines = filter(str.strip, _inline(node).split("\n"))
        return "\n".join(
            line
            if line.startswith("    ")
            else textwrap.fill(
                line.strip(), columns, break_on_hyphens=False, break_long_words=False
            )
            for line in lines
        ).strip("\n")
    if node.type == "math_block":
        return _displayed(node.content)
    if node.type in ("fence", "code_block"):
        return textwrap.indent(node.content.rstrip("\n"), "    ")
    if node.type == "table":
        return _table(node, columns)
    if node.type in ("bullet_list", "ordered_list"):
        first = int(node.attrs.get("start", 1))
        return "\n".join(
            hang("- " if node.type == "bullet_list" else f"{i}. ", _blocks(item, columns - 4))
            for i, item in enumerate(node.children, first)
        )
    return "-" * 20 if node.type == "hr" else textwrap.indent(_blocks(node, columns - 2), "  ")


def _displayed(latex: str) -> str:
    return textwrap.indent(to_text(latex.strip(), display=True), "    ")


def _inline(node: "SyntaxTreeNode") -> str:
    if node.type == "math_inline":
        text = to_text(node.content)
        return text.replace(" ", _GLUE) if len(text) < 40 else text
    if node.type == "math_inline_double":
        return f"\n{_displayed(node.content)}\n"
    if node.type in ("softbreak", "hardbreak"):
        return " " if node.type == "softbreak" else "\n"
    if node.type == "image":
        return f"\n[Plot {node.attrs['src']}. {''.join(map(_inline, node.children))}]\n"
    if node.type in ("text", "code_inline"):
        return node.content
    return "".join(map(_inline, node.children))


def _table(node: "SyntaxTreeNode", columns: int) -> str:
    rows = [row for section in node.children for row in section.children]
    texts = [[_inline(cell) for cell in row.children] for row in rows]
    widths = [max(map(width, column)) for column in zip(*texts, strict=True)]
    left = ["right" not in str(cell.attrs.get("style")) for cell in rows[0].children]
    texts.insert(1, ["-" * size for size in widths])
    # A table that is too wide goes on underneath, with its first column repeated.
    panels = [[0]]
    for j in range(1, len(widths)):
        if len(panels[-1]) > 1 and 2 + sum(widths[k] + 2 for k in [*panels[-1], j]) > columns:
            panels.append([0])
        panels[-1].append(j)
    return "\n\n".join(
        "\n".join(
            "    " + "  ".join(pad(row[j], widths[j], left[j]) for j in panel).rstrip()
            for row in texts
        )
        for panel in panels
    )
