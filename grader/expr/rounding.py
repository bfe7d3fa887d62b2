"""How the result of each operation is written down: exactly, rounded, or disturbed at random."""

from functools import cache

import numpy as np

from grader.expr.values import Value

RUNS = 96
TABLE_UNIT = 0.001


def last_place(value: Value, digits: int) -> Value:
    """The size of one unit in the last of so many significant digits."""
    return 10.0 ** (np.floor(np.log10(np.abs(value) + 1e-200)) + (1 - digits))


def significant(value: Value, digits: int) -> Value:
    unit = last_place(value, digits)
    return np.rint(value / unit) * unit


class Arithmetic:
    """Exact arithmetic, and the base of the kinds that round."""

    exact = True
    #: By hand every operation is rounded; with software, only the result of a whole formula.
    by_hand = True

    def write(self, value: Value) -> Value:
        return value

    def look_up(self, value: Value) -> Value:
        """A value that comes from a printed table."""
        return value


EXACT = Arithmetic()


class Rounded(Arithmetic):
    """What a careful student does: keep so many digits, and use a three-decimal table."""

    exact = False

    def __init__(self, digits: int, by_hand: bool = True) -> None:
        self.digits, self.by_hand = digits, by_hand

    def write(self, value: Value) -> Value:
        return self._to_unit(value, last_place(value, self.digits))

    def look_up(self, value: Value) -> Value:
        return self._to_unit(value, np.maximum(last_place(value, self.digits), TABLE_UNIT))

    def _to_unit(self, value: Value, unit: Value) -> Value:
        return np.rint(value / unit) * unit


@cache
def _noise() -> Value:
    # A fixed table, so that a variant's tolerances are the same every time it is drawn.
    table = np.random.RandomState(np.random.PCG64(0)).uniform(-0.5, 0.5, (1021, RUNS))
    table -= table.mean(axis=1, keepdims=True)
    return table / (table.std(axis=1, keepdims=True) * np.sqrt(12))


class Disturbed(Rounded):
    """Many students at once: each run gets its own random error of the size of the rounding."""

    _used = 0

    def _to_unit(self, value: Value, unit: Value) -> Value:
        if value.shape[-1] == 1:
            inexact = np.abs((value / unit + 0.5) % 1 - 0.5) > 1e-6
            if not inexact.any():
                return value
            unit = unit * inexact
        start, self._used = self._used, self._used + value.size // value.shape[-1]
        noise = _noise().take(np.arange(start, self._used), axis=0, mode="wrap")
        return value + unit * noise.reshape(*value.shape[:-1], RUNS)
