"""The operators and the functions of work by hand, on values that carry runs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.expr.rounding import Arithmetic
from grader.expr.values import Value, describe_shape, tidy, unwrap, wrap
from grader.linalg import distributions

#: Takes the arithmetic in force, then the arguments.
Function = Callable[..., Value]


def _written(operation: Callable[..., Value], arity: int = 1) -> Function:
    def function(arithmetic: Arithmetic, *args: Value) -> Value:
        if len(args) != arity:  # a ufunc would take an extra argument for its output
            raise TypeError
        return arithmetic.write(operation(*args))

    return function


def _from_table(operation: Callable[..., Value]) -> Function:
    return lambda arithmetic, *args: arithmetic.look_up(operation(*args))


def _exact(operation: Callable[..., Value]) -> Function:
    return lambda _, *args: operation(*args)


def _test(operation: Callable[..., Any]) -> Function:
    def function(_: Arithmetic, *args: Value) -> Value:
        sides = [a if isinstance(a, np.ndarray) else np.asarray(a)[..., None] for a in args]
        return operation(*sides).astype(float)

    return function


def lifted(operation: Callable[..., Any]) -> Function:
    """A function written for plain numbers and arrays, applied to each run in turn."""

    def function(_: Arithmetic, *args: Value) -> Value:
        runs = max((a.shape[-1] for a in args if isinstance(a, np.ndarray)), default=1)
        results = [wrap(operation(*[unwrap(a, run) for a in args])) for run in range(runs)]
        return results[0] if runs == 1 else np.concatenate(results, axis=-1)

    return function


def whole(value: Any) -> int:
    if value != int(value):
        raise ValueError(f"{value:g} should be a whole number.")
    return int(value)


def positions(index: Any, length: int) -> Any:
    """Positions counted from 1, as NumPy counts them."""
    index = np.asarray(index)
    if not all(1 <= at <= length and at % 1 == 0 for at in index.ravel().tolist()):
        raise ValueError(f"a position must be a whole number from 1 to {length}.")
    return index.astype(int) - 1


def _sum(arithmetic: Arithmetic, terms: Value) -> Value:
    if terms.ndim == 1:
        return terms
    if arithmetic.exact or len(terms) == 1:
        return terms.sum(axis=0)
    subtotals = terms.cumsum(axis=0)[1:]
    return subtotals[-1] + (arithmetic.write(subtotals) - subtotals).sum(axis=0)


def _mean(arithmetic: Arithmetic, terms: Value) -> Value:
    return arithmetic.write(_sum(arithmetic, terms) / (len(terms) if terms.ndim > 1 else 1))


def _variance(arithmetic: Arithmetic, x: Value) -> Value:
    squares = arithmetic.write(arithmetic.write(x - _mean(arithmetic, x)) ** 2)
    return arithmetic.write(_sum(arithmetic, squares) / (len(x) - 1))


def _multiply(arithmetic: Arithmetic, a: Value, b: Value) -> Value:
    """Entry by entry for two vectors; a matrix product when either side is a matrix."""
    if a.ndim == 1 or b.ndim == 1 or a.ndim == b.ndim == 2:
        return arithmetic.write(a * b)
    left, right = (m if m.ndim == 3 else m[:, None] for m in (a, b))
    if left.shape[1] != right.shape[0]:
        shapes = [describe_shape(m.shape[:-1]) for m in (a, b)]
        raise ValueError(f"{shapes[0]} cannot multiply {shapes[1]}.")
    if arithmetic.exact:
        return tidy((left.transpose(2, 0, 1) @ right.transpose(2, 0, 1)).transpose(1, 2, 0))
    products = left.swapaxes(0, 1)[:, :, None] * right[:, None]
    return tidy(_sum(arithmetic, arithmetic.write(products)))


def _power(arithmetic: Arithmetic, base: Value, exponent: Value) -> Value:
    if base.ndim < 3:
        return arithmetic.write(base**exponent)
    powers = np.linalg.matrix_power(base.transpose(2, 0, 1), whole(unwrap(exponent)))
    return arithmetic.write(powers.transpose(1, 2, 0))


def _transpose(a: Value) -> Value:
    return a if a.ndim == 1 else tidy(a[None] if a.ndim == 2 else a.swapaxes(0, 1))


def _stack(*items: Value) -> Value:
    if all(isinstance(item, str) for item in items):
        return items
    return tidy(np.stack(np.broadcast_arrays(*items)))


def _entry(array: Value, *indices: Value) -> Value:
    if isinstance(array, tuple):
        chosen = np.array(array)[positions(unwrap(indices[0]), len(array))]
        return tuple(chosen.tolist()) if chosen.ndim else str(chosen)
    if len(indices) >= array.ndim:
        raise ValueError(f"{describe_shape(array.shape[:-1])} has no such entry.")
    for axis, index in reversed(list(enumerate(indices))):
        array = array.take(positions(unwrap(index), array.shape[axis]), axis=axis)
    return array


def _column(table: Value, which: Value) -> Value:
    if isinstance(table, dict):
        if which not in table:
            raise ValueError(f"the rows have only the columns {', '.join(table)}.")
        return wrap(table[which])
    return _entry(_transpose(table), which)


def _diagonal(a: Value) -> Value:
    """The diagonal of a matrix, or the diagonal matrix of a vector."""
    return a.diagonal().T if a.ndim == 3 else np.eye(len(a))[..., None] * a


def _if(condition: Value, yes: Value, no: Value) -> Value:
    return np.where(condition.astype(bool), yes, no)


def _extreme(pick: Callable[..., Value]) -> Function:
    def function(_: Arithmetic, *args: Value) -> Value:
        if len(args) > 1:
            return pick(np.broadcast_arrays(*args), axis=0)
        return pick(args[0].reshape(-1, args[0].shape[-1]), axis=0)

    return function


def _size(axis: int) -> Function:
    def size(a: Value) -> Value:
        return wrap(len(a) if isinstance(a, tuple) else (*a.shape[:-1], 1, 1)[axis])

    return _exact(size)


def _columns(*parts: Any) -> Any:
    """Columns side by side; a number is repeated to fill its column."""
    n = max(len(np.atleast_1d(part)) for part in parts)
    return np.column_stack([np.full(n, part) if np.ndim(part) == 0 else part for part in parts])


OPERATORS: dict[str, Function] = {
    "+": _written(np.add, 2),
    "-": _written(np.subtract, 2),
    "*": _multiply,
    "/": _written(np.divide, 2),
    "^": _power,
    "±": _written(lambda centre, half: _stack(centre - half, centre + half), 2),
    "negate": _exact(np.negative),
    "'": _exact(_transpose),
    "entry": _exact(_entry),
    "list": _exact(_stack),
    "==": _test(np.equal),
    "!=": _test(np.not_equal),
    "<": _test(np.less),
    "<=": _test(np.less_equal),
    ">": _test(np.greater),
    ">=": _test(np.greater_equal),
    "and": _test(np.logical_and),
    "or": _test(np.logical_or),
    "not": _test(np.logical_not),
}

CALCULATOR: dict[str, Function] = {
    "sqrt": _written(np.sqrt),
    "exp": _written(np.exp),
    "log": _written(np.log),
    "log10": _written(np.log10),
    "abs": _written(np.abs),
}

BY_HAND: dict[str, Function] = CALCULATOR | {
    "sum": _sum,
    "mean": _mean,
    "var": _variance,
    "sd": lambda arithmetic, x: arithmetic.write(np.sqrt(_variance(arithmetic, x))),
    "inv": lambda arithmetic, a: _power(arithmetic, a, wrap(-1)),
    "tr": lambda arithmetic, a: _sum(arithmetic, _diagonal(a)) if a.ndim == 3 else a,
    "det": _written(lambda a: np.linalg.det(a.transpose(2, 0, 1))),
    "diag": _exact(_diagonal),
    "if": _exact(_if),
    "min": _extreme(np.min),
    "max": _extreme(np.max),
    "all": _extreme(lambda a, axis: np.all(a, axis) * 1.0),
    "any": _extreme(lambda a, axis: np.any(a, axis) * 1.0),
    "spread": _extreme(np.ptp),
    "which_max": _extreme(lambda a, axis: np.argmax(a, axis) + 1.0),
    "which_min": _extreme(lambda a, axis: np.argmin(a, axis) + 1.0),
    "length": _size(0),
    "n_columns": _size(1),
    "round": lifted(lambda a, decimals=0: np.round(a, whole(decimals)) + 0.0),
    "signif": lifted(lambda a, digits: np.vectorize(lambda v: float(f"{v:.{whole(digits)}g}"))(a)),
    "floor": _exact(lambda a: np.floor(a)),
    "sign": _exact(lambda a: np.sign(a)),
    "sort": _exact(lambda a: np.sort(a, axis=0)),
    "order": _exact(lambda a: np.argsort(a, axis=0, kind="stable") + 1.0),
    "median": _exact(lambda a: np.median(a, axis=0)),
    "column": _exact(_column),
    "columns": lifted(_columns),
    "join": lifted(lambda *parts: np.hstack(parts)),
    "without": lifted(lambda a, i: np.delete(a, positions(i, len(a)), axis=0)),
    "repeat": lifted(lambda a, times: np.repeat(a, np.asarray(times).astype(int))),
    "ones": lifted(lambda n: np.ones(whole(n))),
    "identity": lifted(lambda n: np.eye(whole(n))),
    "sequence": lifted(lambda first, last: np.arange(whole(first), whole(last) + 1)),
    "t_quantile": _from_table(distributions.t_quantile),
    "normal_quantile": _from_table(distributions.normal_quantile),
    "f_quantile": _from_table(distributions.f_quantile),
    "t_cdf": _written(distributions.t_cdf, 2),
    "normal_cdf": _written(distributions.normal_cdf),
    "t_p_value": _written(distributions.t_p_value, 2),
    "f_p_value": _written(distributions.f_p_value, 3),
}
