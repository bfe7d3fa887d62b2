"""A calculator and a book of tables, for simulated students. It uses nothing from the product.

A student is a function of a paper and a Calculator, which yields a Work for each route or mistake.
"""

import math
from dataclasses import dataclass
from functools import cache

from scipy import stats

#: The student for each exercise, by its id.
STUDENTS = {}


def student(exercise):
    def register(function):
        STUDENTS[exercise] = function
        return function

    return register


@dataclass(frozen=True)
class Work:
    """Answers by part id: numbers, lists, lists of rows, or pairs for intervals."""

    name: str
    answers: dict
    #: For a mistake, `answers` holds only the parts that it spoils.
    honest: bool = True


def _rounding(operation):
    def method(self, other):
        return self.again(operation(self, other))

    return method


class Written(float):
    """A number on paper. The result of every operation on it is rounded to `digits`."""

    def __new__(cls, value, digits):
        number = super().__new__(cls, value)
        number.digits = digits
        return number

    def again(self, value):
        return Written(float(f"{value:.{self.digits}g}"), self.digits)

    __add__, __radd__ = _rounding(float.__add__), _rounding(float.__radd__)
    __sub__, __rsub__ = _rounding(float.__sub__), _rounding(float.__rsub__)
    __mul__, __rmul__ = _rounding(float.__mul__), _rounding(float.__rmul__)
    __truediv__, __rtruediv__ = _rounding(float.__truediv__), _rounding(float.__rtruediv__)
    __pow__ = _rounding(float.__pow__)

    def __neg__(self):
        return Written(-float(self), self.digits)

    def __abs__(self):
        return Written(abs(float(self)), self.digits)


class Calculator:
    """Keeps so many significant digits. With 15 it is a student who rounds only at the end."""

    def __init__(self, digits):
        self.digits = digits

    def __call__(self, printed):
        """A printed number, or nested lists of them, copied in full."""
        if isinstance(printed, list | tuple):
            return [self(item) for item in printed]
        return Written(float(printed), self.digits)

    def _rounded(self, value):
        return self(0).again(value)

    def sqrt(self, value):
        return self._rounded(math.sqrt(value))

    def log(self, value):
        return self._rounded(math.log(value))

    def exp(self, value):
        return self._rounded(math.exp(value))

    def sum(self, terms):
        """Each subtotal is rounded."""
        first, *rest = terms
        total = self(first)
        for term in rest:
            total += term
        return total

    def dot(self, u, v):
        return self.sum(self(a) * b for a, b in zip(u, v, strict=True))

    def product(self, A, B):
        return [[self.dot(row, column) for column in zip(*B, strict=True)] for row in A]

    def t(self, probability, df):
        """From a three-decimal table. With no degrees of freedom given, the normal quantile."""
        return self(_quantile(probability, df and round(df)))


@cache
def _quantile(probability, df):
    return round(stats.t.ppf(probability, df) if df else stats.norm.ppf(probability), 3)
