"""The values of formulas.

A numeric value is an array whose last axis counts *runs*: one for exact work, many when the same
working is repeated with different rounding errors. So a number has shape (runs,), a vector
(n, runs) and a matrix (n, m, runs), and NumPy's broadcasting combines them correctly.
Anything else (text, a tuple of labels, a fitted model) is held as it is.
"""

from typing import Any

import numpy as np

Value = Any


def wrap(plain: Any) -> Value:
    """A plain number or array as a value with one run."""
    if isinstance(plain, int | float | list | np.ndarray | np.generic):
        return tidy(np.asarray(plain, dtype=float)[..., None])
    return plain


def unwrap(value: Value, run: int = 0) -> Any:
    """One run of a value, as a plain float or array."""
    if not isinstance(value, np.ndarray):
        return value
    chosen = value[..., run % value.shape[-1]]
    return chosen if chosen.ndim else float(chosen)


def tidy(array: Value) -> Value:
    """A one-column matrix is a vector, and a 1×1 matrix a number."""
    if array.ndim == 3 and array.shape[1] == 1:
        return array[0, 0] if array.shape[0] == 1 else array[:, 0]
    return array


def describe_shape(shape: tuple[int, ...]) -> str:
    """The shape of a plain array, in words."""
    if len(shape) == 2:
        return f"a {shape[0]}×{shape[1]} matrix"
    return f"a vector of {shape[0]}" if shape else "a number"
