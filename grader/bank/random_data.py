"""Seeded streams, and the random functions that an exercise's `draw` section may use."""

import hashlib
import json
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
from numpy.random import PCG64, RandomState

from grader.expr.evaluate import Formula
from grader.expr.functions import Function, lifted, whole
from grader.expr.reference import AUTHOR_FUNCTIONS
from grader.expr.rounding import Arithmetic
from grader.expr.values import Value


def stream(*identity: int | str) -> RandomState:
    """A stream of its own for each identity. NumPy promises to keep RandomState's output."""
    digest = hashlib.sha256(json.dumps(identity).encode()).digest()
    return RandomState(PCG64(int.from_bytes(digest[:16])))


class Drawing(Arithmetic):
    """Exact arithmetic with the stream of one drawn name."""

    def __init__(self, *identity: int | str) -> None:
        self._identity = identity

    @cached_property
    def random(self) -> RandomState:
        return stream(*self._identity)


def _size(sizes: tuple[float, ...]) -> tuple[int, ...] | None:
    if len(sizes) > 2:
        raise TypeError
    return tuple(map(whole, sizes)) or None


def _integer(random: RandomState, low: float, high: float, *sizes: float) -> Any:
    if low > high:
        raise ValueError("the lower limit comes first.")
    return random.randint(whole(low), whole(high) + 1, _size(sizes), dtype=np.int64)


def _sample(random: RandomState, items: Any, count: float | None = None) -> Any:
    """So many of the items without replacement, or all of them shuffled."""
    if count is not None and count > len(items):
        raise ValueError(f"there are only {len(items)} items to choose {count:g} from.")
    chosen = random.permutation(len(items))[: None if count is None else whole(count)]
    return tuple(items[i] for i in chosen) if isinstance(items, tuple) else items[chosen]


def _scatter(random: RandomState, s: float, *predictors: Any) -> Any:
    """Errors that leave the fitted coefficients as they were set, and give exactly this s."""
    X = np.column_stack([np.ones(len(predictors[0])), *predictors])
    errors = random.normal(size=len(X))
    errors -= X @ np.linalg.lstsq(X, errors)[0]
    return errors * s * np.sqrt((len(X) - X.shape[1]) / (errors @ errors))


_RANDOM: dict[str, Callable[..., Any]] = {
    "integer": _integer,
    "uniform": lambda random, low, high, *sizes: random.uniform(low, high, _size(sizes)),
    "normal": lambda random, mean, sd, *sizes: random.normal(mean, sd, _size(sizes)),
    "choice": lambda random, *items: items[_integer(random, 0, len(items) - 1)],
    "sample": _sample,
    "scatter": _scatter,
}


def _with_stream(operation: Callable[..., Any]) -> Function:
    def function(drawing: Drawing, *args: Value) -> Value:
        return lifted(partial(operation, drawing.random))(drawing, *args)

    return function


DRAW_FUNCTIONS = AUTHOR_FUNCTIONS | {name: _with_stream(f) for name, f in _RANDOM.items()}


@lru_cache(maxsize=4096)
def draw_formula(text: str) -> Formula:
    return Formula(text, DRAW_FUNCTIONS)
