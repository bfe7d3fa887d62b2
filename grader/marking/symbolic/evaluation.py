"""The value of a symbolic expression on one trial design."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from grader.errors import UnreadableAnswer
from grader.expr.tree import Node, apply, name, number
from grader.marking.symbolic import matrices
from grader.marking.symbolic.display import display
from grader.marking.symbolic.matrices import (
    CannotJudge,
    Identity,
    Matrix,
    Undefined,
    agreement,
    is_scalar,
    shape,
    transpose,
)
from grader.marking.symbolic.symbols import Symbols

_MAX_POWER = 64
_MAX_IDENTITY = 30
#: The numbers that one design and those moved from it may hold. Each derivative multiplies them.
_MAX_NUMBERS = 3_000_000
_SCALAR_FUNCTIONS = {"log": np.log, "exp": np.exp, "sqrt": np.sqrt}
#: A five-point central difference, which is exact for a quadratic.
_STEP = 0.002
_OFFSETS, _WEIGHTS = _STEP * np.array([-2, -1, 1, 2]), np.array([1, -8, 8, -1]) / (12 * _STEP)


def constant(value: Matrix) -> Matrix:
    return np.atleast_2d(np.asarray(value, dtype=float))[None, None]


class Trial:
    """Raises Undefined or CannotJudge. Use it under `np.errstate(all="ignore")`."""

    def __init__(
        self,
        symbols: Symbols,
        values: Mapping[str, Matrix],
        variable: str = "",
        moved_from: "Trial | None" = None,
    ) -> None:
        self.symbols, self.values, self.variable = symbols, values, variable
        self._depth: int = moved_from._depth + 1 if moved_from else 0
        self._room: list[int] = moved_from._room if moved_from else [_MAX_NUMBERS]
        self._known: dict[Node, Matrix] = {}

    def fork(self, variable: str) -> "Trial":
        """A trial that starts from what this one knows, and leaves this one as it is."""
        other = Trial(self.symbols, self.values, variable)
        other._known = dict(self._known)
        return other

    def value(self, node: Node) -> Matrix:
        found = self._known.get(node)
        if found is None:
            try:
                found = self._known[node] = self._compute(node)
            except UnreadableAnswer:
                raise
            except (ValueError, IndexError) as error:  # NumPy's, for axes that do not match
                raise CannotJudge(f"{display(node)} is outside what is checked") from error
            self._room[0] -= np.size(found)
            if self._room[0] < 0:
                raise UnreadableAnswer("this is too large to check. Take smaller steps.")
        return found

    def array(self, node: Node) -> Matrix:
        value = self.value(node)
        if isinstance(value, Identity):
            raise CannotJudge("the size of I is not clear; write I_n, for instance")
        return value

    def _compute(self, node: Node) -> Matrix:
        op, args = node.op, node.args
        if op == "name":
            return self._named(node.text)
        if op == "number":
            return constant(float(node.text))
        if op in ("+", "-", "*"):
            a, b = self.value(args[0]), self.value(args[1])
            result = (
                matrices.multiply(a, b) if op == "*" else matrices.add(a, b, 1 if op == "+" else -1)
            )
            return self._mismatch(node) if result is None else result
        if op == "'":
            return transpose(self.value(args[0]))
        if op == "negate":
            return matrices.multiply(constant(-1), self.value(args[0]))
        if op == "/":
            if not is_scalar(self.value(args[1])):
                raise Undefined(f"{self.describe(args[1])}, and there is no dividing by a matrix")
            return matrices.multiply(self.value(args[0]), 1 / self.value(args[1]))
        if op in ("^", "inv"):
            return self._power(args[0], self._scalar(args[1]) if op == "^" else constant(-1))
        if op in _SCALAR_FUNCTIONS:
            return _SCALAR_FUNCTIONS[op](self._scalar(args[0]))
        if op in ("E", "Cov"):
            return self._moment(node)
        if op in ("∇", "at", "argmax", "argmin") and self.variable:
            return self._of_the_variable(node)
        return self._of_a_matrix(node)

    def _named(self, symbol: str) -> Matrix:
        if symbol in self.values:
            return self.values[symbol]
        if symbol in self.symbols.defined:
            return self.value(self.symbols.defined[symbol])
        if symbol in ("I", "pi"):
            return Identity(constant(1)) if symbol == "I" else constant(np.pi)
        raise CannotJudge(f"{display(name(symbol))} has not been defined")

    def _scalar(self, node: Node) -> Matrix:
        if not is_scalar(self.value(node)):
            raise Undefined(f"{self.describe(node)}, where a number is needed")
        return self.value(node)

    def _square(self, node: Node, lacks: str) -> Matrix:
        rows, columns = shape(self.array(node))
        if rows != columns:
            raise Undefined(f"{self.describe(node)}, so it has no {lacks}")
        return self.value(node)

    def _power(self, base: Node, exponent: Matrix) -> Matrix:
        value = self.value(base)
        if isinstance(value, Identity):
            return Identity(value.scale**exponent)
        if is_scalar(value):
            return value**exponent
        power = exponent.flat[0]
        value = self._square(base, "inverse" if power < 0 else "powers")
        if exponent.size > 1 or power % 1 or abs(power) > _MAX_POWER:
            raise CannotJudge("only small whole powers of a matrix are known")
        if power < 0 and not (np.isfinite(value).all() and np.linalg.cond(value).max() < 1e10):
            raise Undefined(f"{display(base)} is singular, so it has no inverse")
        return np.linalg.matrix_power(value, int(power))

    def _moment(self, node: Node) -> Matrix:
        if self.variable or not self.symbols.random:
            raise CannotJudge("nothing is random in this problem")
        if node.op == "E":
            return matrices.expectation(self.value(node.args[0]))
        centred = []
        for arg in (node.args[0], node.args[-1]):
            value = self.array(arg)
            if shape(value)[1] > 1:
                raise Undefined(f"{self.describe(arg)}, but a covariance needs a column")
            centred.append(value - matrices.expectation(value))
        return matrices.expectation(centred[0] @ transpose(centred[1]))

    def _of_a_matrix(self, node: Node) -> Matrix:
        op, arg = node.op, node.args[0]
        if op == "at":
            return self.value(arg)
        if op == "tr":
            return np.trace(self._square(arg, "trace"), axis1=2, axis2=3)[..., None, None]
        if op == "det":
            return np.linalg.det(self._square(arg, "determinant"))[..., None, None]
        if op == "pinv":
            return np.linalg.pinv(self.array(arg), rcond=1e-10)
        if op == "norm":
            return np.sqrt((self.array(arg) ** 2).sum(axis=(2, 3), keepdims=True))
        if op == "row" and len(self.array(arg)) == 1 and not is_scalar(self.value(arg)):
            return self.array(arg).transpose(2, 1, 3, 0)
        if op == "eye" and self.array(arg).size == 1:
            size = self.value(arg).item()
            if 1 <= size <= _MAX_IDENTITY and size % 1 == 0:
                return constant(np.eye(int(size)))
        if op in ("∑", "∏"):
            return self._over_observations(op, arg)
        raise CannotJudge(f"{'this derivative' if op in '∂∇' else op} is outside what is checked")

    def _over_observations(self, op: str, arg: Node) -> Matrix:
        arg = self._entrywise(arg)
        if len(self.array(arg)) == 1 and shape(self.value(arg))[0] > 1:
            arg = apply("row", arg)
        terms = self.array(arg) if op == "∑" else self._scalar(arg)
        if len(terms) == 1:
            terms = terms.repeat(int(self._named("n").item()), axis=0)
        return terms.sum(axis=0, keepdims=True) if op == "∑" else terms.prod(axis=0, keepdims=True)

    def _entrywise(self, node: Node) -> Node:
        """R writes sum(e^2) with no index, and means the squares of the entries."""
        if node.op == "^" and shape(self.array(node.args[0]))[0] > 1 == len(
            self.value(node.args[0])
        ):
            return apply("^", apply("row", node.args[0]), node.args[1])
        return (
            Node(node.op, tuple(map(self._entrywise, node.args)))
            if node.op in ("*", "/", "negate")
            else node
        )

    def moved_to(self, points: Matrix) -> "Trial":
        if self._depth == 3:
            raise CannotJudge("derivatives are nested too deeply")
        drawn = {symbol: self.values[symbol] for symbol in self.symbols.drawn}
        return Trial(self.symbols, drawn | {self.variable: points}, self.variable, self)

    @cached_property
    def _around(self) -> "Trial":
        points = self.values[self.variable]
        if points.shape[1] > 200:
            raise CannotJudge("only first and second derivatives are checked")
        size = points.shape[2]
        shifts = _OFFSETS[:, None, None, None] * np.eye(size)[None, :, :, None]
        return self.moved_to((points[0][:, None, None] + shifts).reshape(1, -1, size, 1))

    def _of_the_variable(self, node: Node) -> Matrix:
        points, arg = self.values[self.variable], node.args[0]
        _, n_points, size, _ = points.shape
        if node.op == "at":
            where = self.array(node.args[1])
            if shape(where) != (size, 1) or len(where) > 1:
                raise CannotJudge(
                    f"{display(node)} is not at a value of {display(name(self.variable))}"
                )
            return self.moved_to(where).value(arg)
        if node.op == "∇":
            values = self._around.array(arg)
            if min(shape(values)) > 1:
                raise CannotJudge("the derivative of a matrix is not checked")
            values = np.broadcast_to(values, (len(values), 4 * size * n_points, *shape(values)))
            return np.einsum(
                "ibsjm,s->ibjm", values.reshape(len(values), n_points, 4, size, -1), _WEIGHTS
            )
        heights = self._scalar(arg)[0, :, 0, 0] * (1 if node.op == "argmin" else -1)
        nearby = self._around.value(arg)[0, -4 * size :, 0, 0] * (1 if node.op == "argmin" else -1)
        if len(heights) == 1 or not (heights[-1] < np.r_[heights[:-1], nearby]).all():
            verb = "smallest" if node.op == "argmin" else "largest"
            raise Undefined(f"{display(arg)} is not {verb} at the least squares estimate")
        return points[:, -1:]

    def size_name(self, size: int) -> str:
        """A size in the problem's own letters."""
        for symbol in ["n", "p", *self.symbols.order]:
            value = self.values.get(symbol)
            if (
                size > 1
                and isinstance(value, np.ndarray)
                and value.size == 1
                and value.item() == size
            ):
                return display(name(symbol))
        return str(size)

    def shape_name(self, node: Node) -> str:
        value = self.value(node)
        if isinstance(value, Identity):
            return "a square matrix"
        return "a number" if is_scalar(value) else "×".join(map(self.size_name, shape(value)))

    def describe(self, node: Node) -> str:
        return f"{display(node)} is {self.shape_name(node)}"

    def _mismatch(self, node: Node) -> Matrix:
        left, right = map(self.describe, node.args)
        raise Undefined(f"{left} and {right}, so {display(node)} is undefined")


def equal(trials: Iterable[Trial], a: Node, b: Node) -> bool:
    return all(agreement(trial.value(a), trial.value(b)).all() for trial in trials)


def surely_equal(trials: Iterable[Trial], a: Node, b: Node) -> bool:
    """An expression that has no value is equal to nothing."""
    try:
        return equal(trials, a, b)
    except (CannotJudge, Undefined):
        return False


ZERO = number("0")
