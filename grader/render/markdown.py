"""Markdown with tables and $LaTeX$, parsed to the tree that every writer walks."""

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin


def new_parser() -> MarkdownIt:
    # Raw HTML is off, so that no text can become markup.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)


_PARSER = new_parser()


def parse(markdown: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(_PARSER.parse(markdown))
