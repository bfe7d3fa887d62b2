"""The tree that every formula becomes, however it was typed."""

from collections.abc import Iterator
from typing import NamedTuple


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
        return frozenset(node.text for node in self.walk() if node.op == "name")


def name(text: str) -> Node:
    return Node("name", (), text)


def number(text: str) -> Node:
    return Node("number", (), text)


def apply(op: str, *args: Node) -> Node:
    return Node(op, args)
