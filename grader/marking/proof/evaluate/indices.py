"""Entries, rows and sums. Each free index is an axis of a value."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from grader.expr.tree import Node, name
from grader.marking.proof.display import display
from grader.marking.proof.evaluate.matrices import (
    INDEX_AXES,
    CannotJudge,
    Identity,
    Matrix,
    Undefined,
    axis_of,
    is_scalar,
    shape,
    transpose,
    unit_vector,
)
from grader.marking.proof.trees import indexed

if TYPE_CHECKING:
    from grader.marking.proof.evaluate.trial import Trial


def _observations(trial: "Trial") -> int:
    return trial.size(name("n"))


def _entry(trial: "Trial", node: Node) -> Matrix:
    """With one index a vector gives an entry, and a matrix a row, as a column."""
    value, index = trial.value(node.args[0]), node.text
    if isinstance(value, Identity):
        value = value.scale * np.eye(_observations(trial))
    rows, columns = shape(value)
    if is_scalar(value) or (len(index) == 2 and 1 in (rows, columns)):
        raise CannotJudge(f"{trial.describe(node.args[0])}, so {display(node)} is not understood")
    if rows == 1:
        return value @ unit_vector(index, columns)
    row = transpose(unit_vector(index[0], rows)) @ value
    return row @ unit_vector(index[1], columns) if len(index) == 2 else transpose(row)


def _renamed(trial: "Trial", node: Node) -> Matrix:
    """A definition's indices replaced by others, as in k_j or h_ji."""
    value, (old, new) = trial.array(node.args[0]), node.text.split(">")
    places = {axis_of(a): axis_of(b) for a, b in zip(old, new, strict=True)}
    moved = [(axis, places.get(axis, axis)) for axis in INDEX_AXES if value.shape[axis] > 1]
    squeezed = value.squeeze(tuple(axis for axis in INDEX_AXES if value.shape[axis] == 1))
    targets = sorted({to for _, to in moved})
    result = np.einsum(squeezed, [0, 1, *(to for _, to in moved), 5, 6], [0, 1, *targets, 5, 6])
    return np.expand_dims(result, tuple(axis for axis in INDEX_AXES if axis not in targets))


def _stacked(trial: "Trial", node: Node) -> Matrix:
    """The vector of some entries, or the matrix of some rows."""
    value = trial.array(node.args[0])
    if shape(value)[1] > 1:
        raise CannotJudge(f"{display(node)} has not been defined")
    return transpose(value).swapaxes(axis_of("i"), 5)


def _apart(trial: "Trial", node: Node) -> Matrix:
    """1 where two indices differ, and 0 where they are equal."""
    first, second = (unit_vector(letter, _observations(trial)) for letter in node.text[-2:])
    return 1 - transpose(first) @ second


def _without(trial: "Trial", node: Node) -> Matrix:
    """X_(i), with zeros for its row i, which come to the same in any product over observations."""
    value = trial.array(node.args[0])
    return value * (1 - unit_vector(node.text, shape(value)[0]))


def _over_an_index(trial: "Trial", node: Node) -> Matrix:
    terms = trial.array(_entrywise(trial, node.args[0]) if not node.text else node.args[0])
    running = [axis for axis in INDEX_AXES if terms.shape[axis] > 1]
    if node.op == "prod" and not is_scalar(terms):
        raise Undefined(f"{trial.describe(node.args[0])}, where a number is needed")
    axis = axis_of(node.text) if node.text else max(running, default=2)
    count = terms.shape[axis]
    first, last = map(trial.size, node.args[1:]) if node.args[1:] else (1, 0)
    if count == 1:
        count = last - first + 1 if node.args[1:] else _observations(trial)
        return terms * count if node.op == "sum" else terms**count
    if node.args[1:] and last - first + 1 != count:
        if first < 1 or last > count:
            raise CannotJudge(f"the limits of {display(node)} do not fit its terms")
        terms = terms.take(range(first - 1, last), axis=axis)
    return (np.sum if node.op == "sum" else np.prod)(terms, axis=axis, keepdims=True)


def _entrywise(trial: "Trial", node: Node) -> Node:
    """R writes sum(x * y) with no index, and means the entries of the vectors."""
    if any(inner.op in ("index", "rename") or "_i" in inner.text for inner in node.walk()):
        return node
    try:
        value = trial.array(node)
    except Undefined:
        if node.op not in ("+", "-", "*", "/", "^", "negate"):
            raise
        return Node(node.op, tuple(_entrywise(trial, arg) for arg in node.args))
    return indexed(node, "i") if shape(value)[0] > 1 == shape(value)[1] else node


OPERATIONS: dict[str, Callable[["Trial", Node], Matrix]] = {
    "index": _entry,
    "rename": _renamed,
    "stacked": _stacked,
    "apart": _apart,
    "without": _without,
    "unit": lambda trial, node: unit_vector(node.text, _observations(trial)),
    "sum": _over_an_index,
    "prod": _over_an_index,
}
