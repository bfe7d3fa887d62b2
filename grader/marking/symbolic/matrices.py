"""Matrix arithmetic by the rules of paper, with no broadcasting.

A value has four axes: the observation i, the trial point, rows and columns. 1×1 is a scalar.
"""

from typing import Any, NamedTuple

import numpy as np

Matrix = Any

#: Multiples of one random error vector. They come first, and show whether a value is quadratic.
NOISE_PROBES = (1, -1, 2, -2, 0)

_RELATIVE, _AROUND_ZERO = 1e-7, 1e-8


class Undefined(Exception):
    """An expression has no value, as when shapes do not match. The message says why."""


class CannotJudge(Exception):
    """An expression may be sound, but lies outside what can be evaluated here."""


class Identity(NamedTuple):
    """A multiple of a bare I, which takes its size from what it meets."""

    scale: Matrix


def shape(a: Matrix) -> tuple[int, int]:
    return a.shape[2:]


def is_scalar(a: Matrix) -> bool:
    return not isinstance(a, Identity) and a.shape[2:] == (1, 1)


def transpose(a: Matrix) -> Matrix:
    return a if isinstance(a, Identity) else a.swapaxes(2, 3)


def _is_zero(a: Matrix) -> bool:
    return is_scalar(a) and not a.any()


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
    if any(m != n and min(m, n) > 1 for m, n in zip(a.shape[:2], b.shape[:2], strict=True)):
        return None  # as with y_i and β_i, whose indices run over different things
    return (a, b) if shape(a) == shape(b) or _is_zero(a) or _is_zero(b) else None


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
        return np.zeros((1, 1, 1, 1))
    if a.shape[3] == b.shape[2]:
        return a @ b
    return a * b if is_scalar(a) or is_scalar(b) else None


def agreement(a: Matrix, b: Matrix) -> Matrix:
    """Whether two values are equal, at each trial point."""
    if (pair := conformed(a, b)) is None:
        return np.zeros(1, bool)
    gap, size = np.abs(pair[0] - pair[1]), np.abs(pair[0]) + np.abs(pair[1])
    return gap.max(axis=(0, 2, 3)) <= _RELATIVE * size.max(axis=(0, 2, 3)) + _AROUND_ZERO


def expectation(a: Matrix) -> Matrix:
    if isinstance(a, Identity):
        return Identity(expectation(a.scale))
    if a.shape[1] == 1:
        return a
    once, twice = a[:, 0:1] + a[:, 1:2] - 2 * a[:, 4:5], a[:, 2:3] + a[:, 3:4] - 2 * a[:, 4:5]
    if np.abs(twice - 4 * once).max() > _RELATIVE * np.abs(a).max() + _AROUND_ZERO:
        raise CannotJudge("it needs moments above the second")
    return a[:, len(NOISE_PROBES) :].mean(axis=1, keepdims=True)
