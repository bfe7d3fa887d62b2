"""Matrix arithmetic by the rules of paper, with no broadcasting of rows or columns.

A value has seven axes: the world, the point, three free indices, rows and columns. Worlds are
explained in designs.py. Points are values of the errors, or steps about a variable for a
derivative. An axis on which a value does not depend has length 1, and 1×1 is a scalar.
"""

from typing import Any, NamedTuple

import numpy as np

Matrix = Any

POINT, INDEX_AXES = 1, (2, 3, 4)
#: Multiples of one random error vector. They come first, and show whether a value is quadratic.
NOISE_PROBES = (1, -1, 2, -2, 0)

_RELATIVE, _AROUND_ZERO = 1e-7, 2e-9
_ALL_BUT_WORLD = (1, 2, 3, 4, 5, 6)


class Undefined(Exception):
    """An expression has no value, as when shapes do not match. The message says why."""


class CannotJudge(Exception):
    """An expression may be sound, but lies outside what can be evaluated here."""


class Identity(NamedTuple):
    """A multiple of a bare I, which takes its size from what it meets."""

    scale: Matrix


def constant(value: Any) -> Matrix:
    return np.atleast_2d(np.asarray(value, dtype=float))[None, None, None, None, None]


def axis_of(index: str) -> int:
    return {"i": 2, "j": 3}.get(index, 4)


def unit_vector(index: str, size: int) -> Matrix:
    """The column that has its 1 in the place of an index."""
    return np.eye(size).reshape([size if axis in (axis_of(index), 5) else 1 for axis in range(7)])


def shape(a: Matrix) -> tuple[int, int]:
    return a.shape[5:]


def is_scalar(a: Matrix) -> bool:
    return not isinstance(a, Identity) and a.shape[5:] == (1, 1)


def transpose(a: Matrix) -> Matrix:
    return a if isinstance(a, Identity) else a.swapaxes(5, 6)


def _is_zero(a: Matrix) -> bool:
    return a.size == 1 and not a.any()


def _indices_fit(a: Matrix, b: Matrix) -> bool:
    """They do not for y_i and β_i, whose indices run over different things."""
    return all(m == n or m == 1 or n == 1 for m, n in zip(a.shape[2:5], b.shape[2:5], strict=True))


def conformed(a: Matrix, b: Matrix) -> tuple[Matrix, Matrix] | None:
    """Two arrays that can be added or compared. A bare I or 0 takes the other's shape."""
    if isinstance(a, Identity) and isinstance(b, Identity):
        return a.scale, b.scale
    if isinstance(b, Identity):
        pair = conformed(b, a)
        return pair and (pair[1], pair[0])
    if isinstance(a, Identity):
        rows, columns = shape(b)
        fits = rows == columns and (rows > 1 or _is_zero(b))
        return (a.scale * np.eye(rows), b) if fits else None
    if a.shape == b.shape:
        return a, b
    fits = _indices_fit(a, b) and (shape(a) == shape(b) or _is_zero(a) or _is_zero(b))
    return (a, b) if fits else None


def add(a: Matrix, b: Matrix, sign: int) -> Matrix | None:
    if (pair := conformed(a, b)) is None:
        return None
    total = pair[0] + pair[1] if sign > 0 else pair[0] - pair[1]
    is_identity = is_scalar(total) and (isinstance(a, Identity) or isinstance(b, Identity))
    return Identity(total) if is_identity else total


def multiply(a: Matrix, b: Matrix) -> Matrix | None:
    if isinstance(a, Identity) or isinstance(b, Identity):
        left, right = (m.scale if isinstance(m, Identity) else m for m in (a, b))
        product = left * right
        return Identity(product) if is_scalar(product) else product
    if _is_zero(a) or _is_zero(b):  # a bare 0 may stand for a matrix of any shape
        return constant(0)
    if is_scalar(a) or is_scalar(b):
        return a * b if _indices_fit(a, b) else None
    return a @ b if a.shape[6] == b.shape[5] and _indices_fit(a, b) else None


def tolerance(a: Matrix, b: Matrix) -> float:
    return float(_RELATIVE * (np.abs(a).max() + np.abs(b).max()) + _AROUND_ZERO)


def agreement(a: Matrix, b: Matrix) -> Matrix:
    """Whether two values are equal, in each world."""
    if (pair := conformed(a, b)) is None:
        return np.zeros(1, bool)
    a, b = pair
    gap = np.abs(a - b).max(axis=_ALL_BUT_WORLD)
    return gap <= 2 * _RELATIVE * np.abs(a).max(axis=_ALL_BUT_WORLD) + _AROUND_ZERO


def in_world(a: Matrix, world: int) -> Matrix:
    if isinstance(a, Identity):
        return Identity(in_world(a.scale, world))
    return a[world : world + 1] if len(a) > 1 else a


def ratio(a: Matrix, b: Matrix) -> float | None:
    """The number c, other than 0, for which a = c b."""
    if (pair := conformed(a, b)) is None:
        return None
    a, b = pair if pair[0].shape == pair[1].shape else np.broadcast_arrays(*pair)
    at = np.unravel_index(np.abs(b).argmax(), b.shape)
    if not min(abs(a[at]), abs(b[at])) > 1e3 * _AROUND_ZERO:
        return None
    factor = float(a[at] / b[at])
    return factor if np.abs(a - factor * b).max() <= 10 * tolerance(a, a) else None


def degree_in_errors(a: Matrix) -> int:
    """0, 1 or 2, or else 3 for anything that is not a polynomial of such a degree."""
    if isinstance(a, Identity) or a.shape[POINT] == 1:
        return 0
    once, twice = (a[:, at] + a[:, at + 1] - 2 * a[:, 4] for at in (0, 2))
    odd = a[:, 2] - a[:, 3] - 2 * (a[:, 0] - a[:, 1])
    allowed = tolerance(a, a)
    if not max(np.abs(twice - 4 * once).max(), np.abs(odd).max()) <= allowed:
        return 3
    return 2 if np.abs(once).max() > allowed else 1


def expectation(a: Matrix) -> Matrix:
    if isinstance(a, Identity):
        return Identity(expectation(a.scale))
    if a.shape[POINT] == 1:
        return a
    if degree_in_errors(a) > 2:
        raise CannotJudge("it needs moments above the second")
    return a[:, len(NOISE_PROBES) :].mean(axis=POINT, keepdims=True)
