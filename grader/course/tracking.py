"""How long work lets its caller show progress."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

#: Given the items of some work and a label for it, yields the items.
Tracker = Callable[[Sequence[Any], str], Iterable[Any]]


def untracked(items: Sequence[Any], label: str) -> Iterable[Any]:
    return items
