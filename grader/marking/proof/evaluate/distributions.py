"""Statements about distributions. The moments check the parameters, and rules check the family."""

import numpy as np

from grader.expr.tree import Node, apply, name
from grader.marking.proof.evaluate.designs import errors_at
from grader.marking.proof.evaluate.matrices import (
    CannotJudge,
    Identity,
    Matrix,
    agreement,
    degree_in_errors,
    in_world,
    is_scalar,
    tolerance,
)
from grader.marking.proof.evaluate.trial import Trial
from grader.marking.proof.trees import ZERO, indexed


def _same(trial: Trial, a: Node, b: Node) -> bool:
    return bool(agreement(trial.value(a), trial.value(b))[0])


def _require_normal_errors(trial: Trial) -> None:
    if not all(d.kind == "normal" for d in trial.symbols.drawn.values() if d.is_noise):
        raise CannotJudge("the errors are not given as normal")


def _form(trial: Trial, tree: Node) -> tuple[Matrix, Matrix]:
    """A value of degree 1 or 2 in the standardised errors z, as the B and M of c + Bz + z'Mz."""
    if degree_in_errors(in_world(trial.array(tree), 0)) > 2:
        raise CannotJudge("only linear and quadratic functions of the errors are checked")
    roots = {
        symbol: np.linalg.cholesky(trial.array(drawn.args[0])[0, 0, 0, 0, 0])
        for symbol, drawn in trial.symbols.drawn.items()
        if drawn.is_noise
    }
    size = sum(map(len, roots.values()))
    axes = np.eye(size)
    points = np.vstack([np.zeros(size), axes, -axes, (axes[:, None] + axes).reshape(-1, size)])
    if "pairs" not in trial.moved:
        trial.moved["pairs"] = trial.moved_to(errors_at(points, roots))
    values = trial.moved["pairs"].array(tree)[0]
    values = np.broadcast_to(values, (len(points), *values.shape[1:])).reshape(len(points), -1)
    centre, (ahead, behind), pairs = (
        values[0],
        np.split(values[1 : 1 + 2 * size], 2),
        values[1 + 2 * size :],
    )
    quadratic = (pairs.reshape(size, size, -1) - ahead[:, None] - ahead + centre) / 2
    return ((ahead - behind) / 2).T, np.moveaxis(quadratic, 2, 0)


def is_normal(trial: Trial, tree: Node) -> bool:
    if trial.design.errors is None:
        return True  # said of the model whose likelihood is written, with its data fixed
    _require_normal_errors(trial)
    return degree_in_errors(in_world(trial.array(tree), 0)) < 2


def follows(trial: Trial, tree: Node, law: Node) -> bool:
    """Whether an expression has a distribution: N(mean, variance), or χ² on some df."""
    if law.op == "normal" and len(law.args) == 2:
        mean, variance = law.args
        if trial.design.errors is None:
            return _states_the_model(trial, tree, mean, variance)
        # A wrong mean or variance is wrong whatever the errors' family.
        has_moments = _same(trial, apply("E", tree), mean) and _same(
            trial, apply("Cov", tree), variance
        )
        return has_moments and is_normal(trial, tree)
    if law.op != "chi2" or trial.design.errors is None:
        raise CannotJudge("only normal and χ² distributions are checked")
    if not is_scalar(trial.value(tree)) or not _same(trial, apply("E", tree), law.args[0]):
        return False
    _require_normal_errors(trial)
    linear, forms = _form(trial, tree)
    is_central = np.allclose(linear, 0, atol=1e-7)
    traces = np.trace(forms, axis1=1, axis2=2)
    is_projector = np.allclose(forms @ forms, forms, atol=1e-7)
    return bool(is_central and is_projector and np.allclose(traces, trial.size(law.args[0])))


def _states_the_model(trial: Trial, tree: Node, mean: Node, variance: Node) -> bool:
    """Where the data are fixed, y ~ N(Xβ, σ²I) says that y less its mean is the errors."""
    if not {"eps", "sigma"} <= {*trial.symbols.order}:
        raise CannotJudge("nothing is random in this problem")
    errors, spread = name("eps"), trial.value(variance)
    errors = indexed(errors, "i") if is_scalar(trial.value(tree)) else errors
    scale = trial.value(name("sigma")) ** 2
    wanted = scale if is_scalar(trial.value(tree)) else Identity(scale)
    centred = trial.value(apply("-", tree, mean))
    return bool(agreement(centred, trial.value(errors)).all() and agreement(spread, wanted).all())


def are_uncorrelated(trial: Trial, a: Node, b: Node) -> bool:
    return _same(trial, apply("Cov", a, b), ZERO)


def are_independent(trial: Trial, a: Node, b: Node) -> bool:
    """They are if they depend on different errors or, for normal ones, on orthogonal directions."""
    if trial.design.errors is None:
        raise CannotJudge("nothing is random in this problem")
    first, second = (
        np.vstack([linear, *forms]) for linear, forms in (_form(trial, a), _form(trial, b))
    )
    allowed = tolerance(first, second)
    if not ((np.abs(first).max(axis=0) > allowed) & (np.abs(second).max(axis=0) > allowed)).any():
        return True
    if np.abs(first @ second.T).max() > allowed:
        return False
    _require_normal_errors(trial)
    return True
