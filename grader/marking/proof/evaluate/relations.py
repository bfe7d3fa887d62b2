"""Whether a relation between two expressions holds on a trial design."""

import numpy as np

from grader.expr.tree import Node, apply
from grader.marking.proof.evaluate import distributions
from grader.marking.proof.evaluate.matrices import (
    CannotJudge,
    Identity,
    Matrix,
    Undefined,
    agreement,
    conformed,
    in_world,
    ratio,
    shape,
    tolerance,
    transpose,
)
from grader.marking.proof.evaluate.trial import Trial
from grader.marking.proof.trees import has

ORDERS = ("<", "<=", ">", ">=")


def sides(trial: Trial, left: Node, right: Node) -> tuple[Matrix, Matrix]:
    """Two values of one shape. Raises Undefined. A gradient may be a row or a column."""
    a, b = trial.value(left), trial.value(right)
    pair = conformed(a, b)
    if pair is None and (has(left, "grad") or has(right, "grad")):
        pair = conformed(a, transpose(b))
    if pair is None:
        raise Undefined(f"{trial.describe(left)}, but {trial.describe(right)}")
    if not (np.isfinite(pair[0][0]).all() and np.isfinite(pair[1][0]).all()):
        raise CannotJudge("it has no finite value on the trial designs")
    return pair


def equal_in_worlds(trial: Trial, left: Node, right: Node) -> Matrix:
    """One truth value for each world."""
    found = trial.compared.get((left, right))
    if found is None:
        found = agreement(*sides(trial, left, right))
        found = trial.compared[left, right] = found.repeat(trial.design.n_worlds // len(found))
    return found


def surely_equal(
    trial: Trial, left: Node, right: Node, worlds: slice | list[int] = slice(None)
) -> bool:
    """An expression that has no value is equal to nothing."""
    try:
        is_turnable = has(left, "grad") or has(right, "grad")
        if not is_turnable and conformed(trial.value(left), trial.value(right)) is None:
            return False
        return bool(equal_in_worlds(trial, left, right)[worlds].all())
    except (CannotJudge, Undefined):
        return False


def holds(trial: Trial, left: Node, relation: str, right: Node, world: int) -> bool:
    """Raises Undefined or CannotJudge."""
    if relation in ("=", "∝") and (relation == "∝" or has(left, "const") or has(right, "const")):
        return _equal_but_for_a_constant(trial, left, relation, right)
    if relation == "=" and left.op == right.op and left.op in ("normal", "chi2"):
        return all(
            holds(trial, a, "=", b, world) for a, b in zip(left.args, right.args, strict=False)
        )
    if relation in ("=", "!="):
        return bool(equal_in_worlds(trial, left, right)[world]) == (relation == "=")
    if relation in ORDERS:
        larger, smaller = (left, right) if ">" in relation else (right, left)
        return _exceeds(trial, larger, smaller, world, is_strict="=" not in relation)
    if relation in ("invertible", "singular"):
        value = trial.value(left)
        rows, columns = (1, 1) if isinstance(value, Identity) else shape(value)
        rank = rows if isinstance(value, Identity) else trial.value(apply("rank", left))[0].min()
        return (rank == rows == columns) == (relation == "invertible")
    if relation == "~":
        return distributions.follows(trial, left, right)
    if relation == "normal":
        return distributions.is_normal(trial, left)
    if relation == "uncorrelated":
        return distributions.are_uncorrelated(trial, left, right)
    if relation == "⊥" and trial.design.errors is None:
        return holds(
            trial, apply("*", apply("'", left), right), "=", Node("number", (), "0"), world
        )
    if relation in ("independent", "⊥"):
        return distributions.are_independent(trial, left, right)
    raise CannotJudge(f"a statement with {relation} is not checked")


def _equal_but_for_a_constant(trial: Trial, left: Node, relation: str, right: Node) -> bool:
    if trial.design.optimum is None:
        raise CannotJudge("nothing varies in this problem, so a constant could be anything")
    a, b = (value[:2] for value in np.broadcast_arrays(*sides(trial, left, right)))
    gap = a - b
    is_shifted = bool(agreement(gap[:1], gap[-1:])[0])
    factor = ratio(a / np.abs(a).max(), b / np.abs(b).max())
    is_factor = any(
        n.op == "*" and Node("const") in n.args for t in (left, right) for n in t.walk()
    )
    if relation == "∝":  # Of a log-likelihood it is loosely said that constants are dropped.
        changes = ratio(a[:1] - a[-1:], b[:1] - b[-1:]) if len(a) > 1 else None
        is_sum = bool(has(left, "log") or has(right, "log") or left.op != "exp" != right.op)
        return (factor or 0) > 0 or (is_sum and not has(right, "exp") and (changes or 0) > 0)
    return (factor or 0) > 0 if is_factor else is_shifted


def _exceeds(trial: Trial, larger: Node, smaller: Node, world: int, is_strict: bool) -> bool:
    """Of square matrices, that the difference is positive definite or semi-definite."""
    a, b = (in_world(value, world) for value in sides(trial, larger, smaller))
    gap, allowed = a - b, tolerance(a, b)
    rows, columns = shape(gap)
    if rows != columns:
        raise CannotJudge("only numbers and square matrices are put in order")
    least = np.linalg.eigvalsh((gap + transpose(gap)) / 2)
    if is_strict and least.shape[1] > 1:  # The errors are never exactly zero.
        least = least[:, :4]
    return bool((least > allowed).all() if is_strict else (least >= -allowed).all())
