"""Seeded streams, and the random functions that an exercise's `draw` section may use."""

import hashlib
import json
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import PCG64, RandomState

from grader.bank import made_to_order
from grader.bank.own_data import complete_rows
from grader.expr.evaluate import Formula
from grader.expr.functions import Function, lifted, whole
from grader.expr.reference import AUTHOR_FUNCTIONS
from grader.expr.rounding import Arithmetic
from grader.expr.values import Value, unwrap


def stream(*identity: int | str) -> RandomState:
    """A stream of its own for each identity. NumPy promises to keep RandomState's output."""
    digest = hashlib.sha256(json.dumps(identity).encode()).digest()
    return RandomState(PCG64(int.from_bytes(digest[:16])))


class Drawing(Arithmetic):
    """Exact arithmetic with the stream of one drawn name."""

    def __init__(self, folder: Path, *identity: int | str) -> None:
        self.folder, self._identity = folder, identity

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


_RANDOM: dict[str, Callable[..., Any]] = {
    "integer": _integer,
    "uniform": lambda random, low, high, *sizes: random.uniform(low, high, _size(sizes)),
    "normal": lambda random, mean, sd, *sizes: random.normal(mean, sd, _size(sizes)),
    "choice": lambda random, *items: items[_integer(random, 0, len(items) - 1)],
    "sample": _sample,
} | {function.__name__: function for function in made_to_order.FUNCTIONS}


def _with_stream(operation: Callable[..., Any]) -> Function:
    def function(drawing: Drawing, *args: Value) -> Value:
        return lifted(partial(operation, drawing.random))(drawing, *args)

    return function


def _rows(drawing: Drawing, file: str, count: Value, *names: str) -> dict[str, Any]:
    """So many rows at random from a table beside the exercise, in the table's own order."""
    if not names:
        raise ValueError('name the columns, as in rows("cars.csv", 30, "weight", "mpg").')
    columns = complete_rows(drawing.folder / file, names)
    chosen = np.sort(_sample(drawing.random, np.arange(len(columns[names[0]])), unwrap(count)))
    return {
        k: tuple(v[i] for i in chosen) if isinstance(v, tuple) else v[chosen]
        for k, v in columns.items()
    }


DRAW_FUNCTIONS = (
    AUTHOR_FUNCTIONS | {name: _with_stream(f) for name, f in _RANDOM.items()} | {"rows": _rows}
)


@lru_cache(maxsize=4096)
def draw_formula(text: str) -> Formula:
    return Formula(text, DRAW_FUNCTIONS)


@lru_cache(maxsize=4096)
def is_random(formula: Formula) -> bool:
    return any(
        node.op in DRAW_FUNCTIONS.keys() - AUTHOR_FUNCTIONS.keys()
        for node in formula.tree.walk()
        if node.args
    )
