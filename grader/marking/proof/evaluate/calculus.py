"""Derivatives, optima, and a function at another value of its variable."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from grader.expr.tree import Node, apply, name
from grader.marking.proof.display import display
from grader.marking.proof.evaluate.matrices import (
    POINT,
    CannotJudge,
    Matrix,
    Undefined,
    agreement,
    in_world,
    is_scalar,
    shape,
)
from grader.marking.proof.trees import indexed

if TYPE_CHECKING:
    from grader.marking.proof.evaluate.trial import Trial

#: A five-point central difference, which is exact for a quadratic.
_STEP = 0.002
_OFFSETS, _WEIGHTS = _STEP * np.array([-2, -1, 1, 2]), np.array([1, -8, 8, -1]) / (12 * _STEP)


def _variable(trial: "Trial") -> str:
    if not trial.design.variable:
        raise CannotJudge("nothing varies in this problem")
    return trial.design.variable


def _around(trial: "Trial", symbol: str) -> "Trial":
    """The trial at four steps about each point, along each entry of a symbol."""
    if symbol not in trial.moved:
        centre = trial.array(name(symbol))
        n_points = max(value.shape[POINT] for value in [centre, *trial.values.values()])
        size = shape(centre)[0]
        if n_points > 200 or shape(centre)[1] > 1:
            raise CannotJudge("only first and second derivatives by a vector are checked")
        changed = {
            other: value.repeat(4 * size, axis=POINT)
            for other, value in trial.values.items()
            if value.shape[POINT] > 1
        }
        steps = np.tile((_OFFSETS[:, None, None] * np.eye(size)).reshape(-1, size), (n_points, 1))
        centre = centre.repeat(4 * size, axis=POINT) if centre.shape[POINT] > 1 else centre
        changed[symbol] = centre + steps.reshape(1, -1, 1, 1, 1, size, 1)
        trial.moved[symbol] = trial.moved_to(changed)
    return trial.moved[symbol]


def _gradient(trial: "Trial", node: Node) -> Matrix:
    function, by = node.args[0], node.args[1] if node.args[1:] else name(_variable(trial))
    by = by.args[0] if by.op == "'" else by
    if by.op == "index":
        return trial.value(indexed(apply("grad", function, *by.args), by.text))
    if by.op != "name":  # by σ², say
        inner = [symbol for symbol in by.names() if symbol in trial.symbols.drawn]
        if len(inner) != 1 or not is_scalar(trial.value(by)):
            raise CannotJudge(f"a derivative by {display(by)} is not checked")
        top, bottom = (trial.array(apply("grad", part, name(inner[0]))) for part in (function, by))
        return top / bottom
    if by.text in trial.symbols.defined and not trial.symbols.depends_on(function, by.text):
        raise Undefined(f"{display(function)} is not a function of {display(by)}")
    around = _around(trial, by.text)
    values, size = around.array(function), shape(trial.array(by))[0]
    if min(shape(values)) > 1:
        raise CannotJudge("the derivative of a matrix is not checked")
    n_points = around.values[by.text].shape[POINT]
    values = np.broadcast_to(values, (len(values), n_points, *values.shape[2:]))
    steps = values.reshape(len(values), -1, 4, size, *values.shape[2:5], max(shape(values)))
    return np.einsum("wpsvijkm,s->wpijkvm", steps, _WEIGHTS)


def _at(trial: "Trial", node: Node) -> Matrix:
    function, where = node.args
    variable = trial.design.variable
    if not variable or where == name(variable) or not trial.symbols.depends_on(function, variable):
        return trial.value(function)
    point, own, optimum = trial.array(where), trial.array(name(variable)), trial.design.optimum
    if shape(point) != shape(own):
        # As in f(y), what stands in the brackets is then not the variable.
        if trial.symbols.depends_on(where, variable):
            raise CannotJudge(f"{display(node)} is not at a value of {display(name(variable))}")
        return trial.value(function)
    # The likelihood of σ is also written l(σ²).
    if is_scalar(own) and agreement(point, own**2).all():
        return trial.value(function)
    if is_scalar(own) and optimum is not None and agreement(point, optimum**2).all():
        point = optimum
    if where not in trial.moved:
        trial.moved[where] = trial.moved_to({variable: point})
    return trial.moved[where].value(function)


def _extreme(trial: "Trial", node: Node) -> Matrix:
    """The optimum, if the function is smallest or largest there."""
    variable, optimum = _variable(trial), trial.design.optimum
    if optimum is None or (node.args[1:] and variable not in node.args[1].names()):
        raise CannotJudge(f"{display(node)} is outside what is checked")
    function = _without_constants(node.args[0])
    sign = 1 if node.op == "argmin" else -1
    heights = sign * trial.scalar(function)[:2].ravel()
    if not np.isfinite(heights).all():
        raise CannotJudge(f"{display(function)} has no value everywhere")
    nearby = sign * in_world(_around(trial, variable).array(function), 0).ravel()
    if len(heights) != 2 or not heights[0] < min(heights[1], nearby.min()):
        verb = "smallest" if node.op == "argmin" else "largest"
        raise Undefined(f"{display(function)} is not {verb} at the estimate")
    return optimum


def _without_constants(tree: Node) -> Node:
    if tree.op == "const":
        return Node("number", (), "1")
    return Node(tree.op, tuple(map(_without_constants, tree.args)), tree.text)


OPERATIONS: dict[str, Callable[["Trial", Node], Matrix]] = {
    "grad": _gradient,
    "at": _at,
    "argmax": _extreme,
    "argmin": _extreme,
    # A constant that is not named has any value. A relation that holds one allows for that.
    "const": lambda trial, _: trial.value(Node("number", (), "1.5")),
}
