"""The tree that every formula becomes, however it was typed."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from grader.errors import ExpressionError

#: Trees are walked by recursion, and a long sum or product is as deep as it is long.
MAX_DEPTH = 100
MAX_NODES = 2000


class Node(NamedTuple):
    """`op` is an operator or a function; a "number", "name" or "text" leaf has `text` instead."""

    op: str
    args: tuple["Node", ...] = ()
    text: str = ""

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(node.args)

    def names(self) -> frozenset[str]:
        return _names(self)


@lru_cache(maxsize=4096)
def _names(tree: Node) -> frozenset[str]:
    return frozenset(node.text for node in tree.walk() if node.op == "name")


def within_limits(tree: Node) -> Node:
    """The tree, if it is safe to walk. A shared branch counts each time that it is used."""
    level, size = [tree], 0
    for _ in range(MAX_DEPTH + 1):
        size += len(level)
        if size > MAX_NODES:
            raise ExpressionError(f"written out, this has more than {MAX_NODES:,} symbols.")
        if not (level := [arg for node in level for arg in node.args]):
            return tree
    raise ExpressionError(f"a formula may have at most {MAX_DEPTH} operations in a row.")


def name(text: str) -> Node:
    return Node("name", (), text)


def number(text: str) -> Node:
    return Node("number", (), text)


def apply(op: str, *args: Node) -> Node:
    return Node(op, args)
