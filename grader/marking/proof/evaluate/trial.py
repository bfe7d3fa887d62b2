"""The value of an expression on one trial design."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.random import PCG64, RandomState

from grader.errors import UnreadableAnswer
from grader.expr.tree import Node, name
from grader.marking.proof.display import display
from grader.marking.proof.evaluate import calculus, indices, matrices
from grader.marking.proof.evaluate.functions import (
    OF_A_MATRIX,
    OF_A_NUMBER,
    OF_A_SQUARE,
    symmetric_power,
)
from grader.marking.proof.evaluate.matrices import (
    CannotJudge,
    Identity,
    Matrix,
    Undefined,
    constant,
    is_scalar,
    shape,
    transpose,
)
from grader.marking.proof.symbols import Symbols

#: What a world may break besides a definition: that an inverse cancels, and that it is symmetric.
INVERSE, SYMMETRY = "the inverse", "the inverse's symmetry"

_MAX_POWER, _MAX_IDENTITY = 64, 30
#: The numbers that one design and those moved from it may hold. Each derivative multiplies them.
_MAX_NUMBERS = 6_000_000


@dataclass(frozen=True)
class Design:
    """What a trial is worked out from."""

    symbols: Symbols
    number: int
    #: The symbol that varies, if one does, and its value at the optimum.
    variable: str = ""
    optimum: Matrix = None
    #: The world in which each thing is broken.
    broken: Mapping[str, int] = field(default_factory=dict)
    n_worlds: int = 1
    #: The standardised errors at each point, as a row.
    errors: Matrix = None


@lru_cache(maxsize=1024)
def arbitrary(purpose: str, size: tuple[int, ...]) -> Matrix:
    """Random numbers that are the same each time."""
    return RandomState(PCG64([*purpose.encode()])).normal(0.2, 1, size)


class Trial:
    """Raises Undefined or CannotJudge. Use it under `np.errstate(all="ignore")`."""

    def __init__(
        self, design: Design, values: Mapping[str, Matrix], moved_from: "Trial | None" = None
    ) -> None:
        self.design, self.symbols, self.values = design, design.symbols, values
        self.depth: int = moved_from.depth + 1 if moved_from else 0
        self._room: list[int] = moved_from._room if moved_from else [_MAX_NUMBERS]
        self._known: dict[Node, Matrix] = {}
        #: In which worlds two expressions are equal, for each pair that has been compared.
        self.compared: dict[tuple[Node, Node], Matrix] = {}
        #: The trials that are moved from this one, by what they are for.
        self.moved: dict[object, Trial] = {}

    def fork(self) -> "Trial":
        """A trial that starts from what this one knows, and leaves this one as it is."""
        other = Trial(self.design, self.values)
        other._known, other.compared = dict(self._known), dict(self.compared)
        return other

    def moved_to(self, changed: Mapping[str, Matrix]) -> "Trial":
        if self.depth == 3:
            raise CannotJudge("derivatives are nested too deeply")
        return Trial(self.design, {**self.values, **changed}, self)

    def value(self, node: Node) -> Matrix:
        found = self._known.get(node)
        if found is None:
            try:
                found = self._known[node] = _OPERATIONS.get(node.op, _function)(self, node)
            except UnreadableAnswer:
                raise
            except (ValueError, IndexError) as error:  # NumPy's, for axes that do not match
                raise CannotJudge(f"{display(node)} is outside what is checked") from error
            self._room[0] -= getattr(found, "size", 1)
            if self._room[0] < 0:
                raise UnreadableAnswer("this is too large to check. Take smaller steps.")
        return found

    def array(self, node: Node) -> Matrix:
        value = self.value(node)
        if isinstance(value, Identity):
            raise CannotJudge("the size of I is not clear; write I_n, for instance")
        return value

    def scalar(self, node: Node) -> Matrix:
        if not is_scalar(self.value(node)):
            raise Undefined(f"{self.describe(node)}, where a number is needed")
        return self.value(node)

    def square(self, node: Node, lacks: str) -> Matrix:
        rows, columns = shape(self.array(node))
        if rows != columns:
            raise Undefined(f"{self.describe(node)}, so it has no {lacks}")
        return self.value(node)

    def size(self, node: Node) -> int:
        value = self.array(node)
        size = value.flat[0].round(9)
        if not is_scalar(value) or size % 1 or not 0 <= size <= _MAX_IDENTITY:
            raise CannotJudge(f"{display(node)} is not a size")
        return int(size)

    def in_world_only(self, what: str, change: Matrix) -> Matrix:
        """A change that is made only in the world that breaks something."""
        chosen = np.arange(self.design.n_worlds) == self.design.broken[what]
        return chosen.reshape(-1, 1, 1, 1, 1, 1, 1) * change

    def loose_value(self, purpose: str, size: tuple[int, ...], is_random: bool) -> Matrix:
        """Any value of a shape. A random one is linear in the errors."""
        value = arbitrary(purpose, (1, 1, *size))
        if is_random and self.design.errors is not None:
            weights = arbitrary(f"{purpose}?", (self.design.errors.shape[1], value.size)) / 2
            value = value + (self.design.errors @ weights).reshape(1, -1, *size)
        return value

    def size_name(self, size: int) -> str:
        """A size in the problem's own letters."""
        for symbol in ["n", "p", *self.symbols.order] if size > 1 else []:
            if symbol in self.symbols.order and not self.symbols.is_random(name(symbol)):
                value = self.value(name(symbol))
                if is_scalar(value) and value.flat[0] == size:
                    return display(name(symbol))
        return str(size)

    def shape_name(self, node: Node) -> str:
        value = self.value(node)
        if isinstance(value, Identity):
            return "a square matrix"
        return "a number" if is_scalar(value) else "×".join(map(self.size_name, shape(value)))

    def describe(self, node: Node) -> str:
        return f"{display(node)} is {self.shape_name(node)}"


def _named(trial: Trial, node: Node) -> Matrix:
    symbol = node.text
    if symbol in trial.values:
        return trial.values[symbol]
    if symbol not in trial.symbols.defined:
        if symbol not in ("I", "pi"):
            raise CannotJudge(f"{display(node)} has not been defined")
        return Identity(constant(1)) if symbol == "I" else constant(np.pi)
    value = trial.value(trial.symbols.defined[symbol])
    is_random = symbol in trial.symbols.random
    if (
        symbol not in trial.design.broken
        or isinstance(value, Identity)
        or (is_random and trial.depth)
    ):
        return value
    change = trial.loose_value(symbol, value.shape[2:], is_random)
    if shape(value)[0] == shape(value)[1] and np.allclose(value[0], transpose(value)[0]):
        change = (change + transpose(change)) / 2
    # A sum of squares stays positive.
    change = np.abs(change) if is_scalar(change) and change.shape[1] == 1 else change
    return value + trial.in_world_only(symbol, 0.3 * change)


def _arithmetic(trial: Trial, node: Node) -> Matrix:
    a, b = trial.value(node.args[0]), trial.value(node.args[1])
    if node.op == "*":
        result = matrices.multiply(a, b)
    else:
        result = matrices.add(a, b, 1 if node.op == "+" else -1)
    if result is None:
        left, right = map(trial.describe, node.args)
        raise Undefined(f"{left} and {right}, so {display(node)} is undefined")
    return result


def _quotient(trial: Trial, node: Node) -> Matrix:
    top, bottom = trial.value(node.args[0]), trial.value(node.args[1])
    if is_scalar(bottom):
        if np.abs(bottom[0]).max() < 1e-20:
            raise Undefined(f"{display(node.args[1])} is zero, and there is no dividing by it")
        return matrices.multiply(top, 1 / bottom)
    # MATLAB's A/B is A times the inverse of B.
    if not is_scalar(top) and (*shape(trial.array(node.args[0]))[1:],) * 2 == shape(
        trial.array(node.args[1])
    ):
        return top @ trial.value(Node("inv", node.args[1:]))
    raise Undefined(f"{trial.describe(node.args[1])}, and there is no dividing by a matrix")


def _inverse(trial: Trial, node: Node) -> Matrix:
    value = trial.value(node.args[0])
    if isinstance(value, Identity):
        return Identity(1 / value.scale)
    if is_scalar(value):
        return 1 / value
    value = trial.square(node.args[0], "inverse")
    if not (np.isfinite(value).all() and np.linalg.cond(value[0]).max() < 1e10):
        raise Undefined(f"{display(node.args[0])} is singular, so it has no inverse")
    inverse, size = np.linalg.inv(value), shape(value)
    for what in (INVERSE, SYMMETRY):
        if what in trial.design.broken:
            twist = np.eye(size[0]) + trial.in_world_only(what, 0.3 * arbitrary(what, size))
            inverse = twist @ inverse @ transpose(twist) if what == INVERSE else twist @ inverse
    return inverse


def _power(trial: Trial, node: Node) -> Matrix:
    base, value, exponent = node.args[0], trial.value(node.args[0]), trial.scalar(node.args[1])
    if isinstance(value, Identity):
        return Identity(value.scale**exponent)
    if is_scalar(value):
        return value**exponent
    power = exponent.flat[0]
    value = trial.square(base, "inverse" if power < 0 else "powers")
    if exponent.size > 1 or (2 * power) % 1 or abs(power) > _MAX_POWER:
        raise CannotJudge("only small whole and half powers of a matrix are known")
    value = trial.value(Node("inv", (base,))) if power < 0 else value
    if power % 1:
        return symmetric_power(value, abs(power))
    return np.linalg.matrix_power(value, int(abs(power)))


def _moment(trial: Trial, node: Node) -> Matrix:
    if trial.design.errors is None or trial.depth:
        raise CannotJudge("nothing is random in this problem")
    if node.op == "E":
        return matrices.expectation(trial.value(node.args[0]))
    centred = []
    for arg in (node.args[0], node.args[-1]):
        value = trial.array(arg)
        if shape(value)[1] > 1:
            raise Undefined(f"{trial.describe(arg)}, but a covariance needs a column")
        centred.append(value - matrices.expectation(value))
    return matrices.expectation(centred[0] @ transpose(centred[1]))


def _density(trial: Trial, node: Node) -> Matrix:
    """N(y; mean, variance), as a function of y."""
    gap, variance = trial.array(Node("-", node.args[:2])), trial.value(node.args[2])
    if isinstance(variance, Identity):
        variance = variance.scale * np.eye(shape(gap)[0])
    exponent = -transpose(gap) @ np.linalg.solve(variance, gap) / 2
    return np.exp(exponent) / np.sqrt(np.linalg.det(2 * np.pi * variance))[..., None, None]


def _free(trial: Trial, node: Node) -> Matrix:
    """A name in a general rule. Its text ends in ? if it is random, and in = if symmetric."""
    size = (1, 1, 1, *map(trial.size, node.args))
    value = trial.loose_value(f"{node.text}{trial.design.number}", size, node.text.endswith("?"))
    return value @ transpose(value) if node.text.endswith("=") else value


def _function(trial: Trial, node: Node) -> Matrix:
    op = node.op
    if op in ("unknown", "call"):
        unknown = node if op == "unknown" else node.args[0]
        raise CannotJudge(f"{display(unknown)} has not been defined")
    arg = node.args[0] if node.args else node
    if op == "abs":
        op = (
            "abs"
            if is_scalar(trial.value(arg))
            else "norm"
            if 1 in shape(trial.array(arg))
            else "det"
        )
    if op == "sqrt" and not is_scalar(trial.value(arg)):
        op = "root"
    if op == "diag" and trial.array(arg).size == 1:  # R's identity
        return constant(np.eye(trial.size(arg)))
    if op == "abs" or op in OF_A_NUMBER:
        return OF_A_NUMBER.get(op, np.abs)(trial.scalar(arg))
    if op in OF_A_SQUARE:
        lacks, function = OF_A_SQUARE[op]
        return function(trial.square(arg, lacks))
    if op in OF_A_MATRIX:
        return OF_A_MATRIX[op](trial.array(arg))
    raise CannotJudge(f"{display(node)} is outside what is checked")


def _eye(trial: Trial, node: Node) -> Matrix:
    return constant(np.eye(trial.size(node.args[0])))


_OPERATIONS: dict[str, Callable[[Trial, Node], Matrix]] = {
    "name": _named,
    "number": lambda _, node: constant(float(node.text)),
    "ones": lambda trial, _: constant(np.ones((trial.size(name("n")), 1))),
    "+": _arithmetic,
    "-": _arithmetic,
    "*": _arithmetic,
    "/": _quotient,
    "'": lambda trial, node: transpose(trial.value(node.args[0])),
    "negate": lambda trial, node: matrices.multiply(constant(-1), trial.value(node.args[0])),
    "inv": _inverse,
    "^": _power,
    "eye": _eye,
    "E": _moment,
    "Cov": _moment,
    "density": _density,
    "free": _free,
    **indices.OPERATIONS,
    **calculus.OPERATIONS,
}
