"""Trying every sensible reading of ambiguous text, the likeliest first."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import TypeVar

from grader.errors import ExpressionError

T = TypeVar("T")

_MOST_TRIES = 40
_MOST_DEPARTURES = 3


class Choices:
    """The decisions of one reading. One kind of ambiguity is decided alike throughout."""

    def __init__(self, fixed: dict[str, int]) -> None:
        self.fixed = fixed
        self.met: dict[str, int] = {}

    def pick(self, ambiguity: str, count: int = 2) -> int:
        """Which of so many readings to take, where 0 is the usual one."""
        self.met[ambiguity] = max(count, self.met.get(ambiguity, 0))
        return min(self.fixed.get(ambiguity, 0), count - 1)


def readings(read: Callable[[Choices], T]) -> Iterator[T]:
    """Each distinct result of `read`. If there is none, this raises the usual reading's error."""
    pending, tried = deque([dict[str, int]()]), {frozenset[tuple[str, int]]()}
    found: list[T] = []
    first_error: ExpressionError | None = None
    for _ in range(_MOST_TRIES):
        if not pending:
            break
        choices = Choices(pending.popleft())
        try:
            result = read(choices)
        except ExpressionError as error:
            first_error = first_error or error
        else:
            if result not in found:
                found.append(result)
                yield result
        if len(choices.fixed) < _MOST_DEPARTURES:
            for ambiguity, count in choices.met.items():
                for other in range(1, count if ambiguity not in choices.fixed else 0):
                    fixed = choices.fixed | {ambiguity: other}
                    if frozenset(fixed.items()) not in tried:
                        tried.add(frozenset(fixed.items()))
                        pending.append(fixed)
    if first_error and not found:
        raise first_error
