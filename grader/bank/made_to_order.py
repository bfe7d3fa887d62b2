"""Data with a chosen feature, for `draw`. Each function takes its random stream first."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import RandomState

from grader.expr.functions import positions, whole
from grader.linalg import DesignError, fit


def _with_intercept(*predictors: Any) -> Any:
    return np.column_stack([np.ones(len(predictors[0])), *predictors])


def _standardized(values: Any) -> Any:
    return (values - values.mean()) / values.std(ddof=1)


def scatter(random: RandomState, s: float, *predictors: Any) -> Any:
    """Errors that leave the fitted coefficients as they were set, and give exactly this s."""
    X = _with_intercept(*predictors)
    errors = random.normal(size=len(X))
    errors -= X @ np.linalg.lstsq(X, errors)[0]
    return errors * s * np.sqrt((len(X) - X.shape[1]) / (errors @ errors))


def line_with_t(random: RandomState, x: Any, slope: float, t: float) -> Any:
    """Responses about zero whose slope and t statistic are set apart from each other."""
    centred = x - x.mean()
    return slope * centred + scatter(random, abs(slope / t) * np.sqrt(centred @ centred), x)


def easy_predictors(random: RandomState, n: float, n_slopes: float = 1) -> Any:
    """Small whole numbers for which (X'X)⁻¹ has at most four decimals and takes a 2×2 inverse."""
    if n_slopes not in (1, 2) or whole(n) not in (4, 5, 8, 10):
        raise ValueError("easy_predictors takes n of 4, 5, 8 or 10, and one or two slopes.")
    Z = random.randint(-3, 4, (3000, whole(n), whole(n_slopes)), dtype=np.int64)
    if n_slopes == 2:  # Centred columns make X'X block diagonal.
        Z[:, -1] = -Z[:, :-1].sum(axis=1)
        block = Z.transpose(0, 2, 1) @ Z
    else:
        X = np.concatenate([np.ones_like(Z), Z], axis=2)
        block = X.transpose(0, 2, 1) @ X
    determinant = block[:, 0, 0] * block[:, 1, 1] - block[:, 0, 1] ** 2
    is_easy = (determinant > 0) & (10_000 % np.maximum(determinant, 1) == 0) & (block[:, 0, 1] != 0)
    is_easy &= np.abs(Z).max(axis=(1, 2)) <= 4
    if not is_easy.any():
        raise DesignError("no easy design came up.")
    return Z[is_easy.argmax()]


def with_leverage(_: RandomState, x: Any, i: float, h: float) -> Any:
    """x with point i moved out to the right, to where its leverage is h."""
    n, others = len(x), np.delete(x, positions(i, len(x)))
    if not 1 / n < h < 1:
        raise ValueError("the leverage must lie between 1/n and 1.")
    spread = ((others - others.mean()) ** 2).sum()
    moved = x.copy()
    moved[whole(i) - 1] = others.mean() + np.sqrt((h / (1 - h) - 1 / (n - 1)) * spread)
    return moved


def with_outlier(_: RandomState, y: Any, i: float, studentized: float, *predictors: Any) -> Any:
    """y with point i moved up or down, to where it has this studentized residual."""
    X, at = _with_intercept(*predictors), positions(i, len(y))
    others = fit(np.delete(X, at, axis=0), np.delete(y, at))
    moved = y.copy()
    moved[at] = others.predict(X[at]) + studentized * others.sigma * np.sqrt(
        1 + others.leverage_at(X[at])
    )
    return moved


def correlated(random: RandomState, x: Any, r: float) -> Any:
    """Values of mean 0 and sd 1 whose correlation with x is exactly r."""
    if not -1 < r < 1:
        raise ValueError("the correlation must lie between -1 and 1.")
    return r * _standardized(x) + np.sqrt(1 - r**2) * _standardized(scatter(random, 1, x))


def curved(random: RandomState, x: Any, strength: float = 2) -> Any:
    """Errors that bend like a U by so many times their noise, or like an arch if negative."""
    bend = _standardized(fit(_with_intercept(x), x**2).residuals)
    return _standardized(strength * bend + random.normal(size=len(x)))


def fanned(random: RandomState, x: Any, ratio: float = 8) -> Any:
    """Errors whose sd grows steadily along x, by this ratio from end to end."""
    sd = 1 + (ratio - 1) * (x - x.min()) / np.ptp(x)
    return _standardized(sd * random.normal(size=len(x)))


def serial(random: RandomState, n: float, rho: float = 0.9) -> Any:
    """Errors each of which carries over rho of the one before."""
    errors = random.normal(size=whole(n))
    for i in range(1, len(errors)):
        errors[i] = rho * errors[i - 1] + np.sqrt(1 - rho**2) * errors[i]
    return _standardized(errors)


def heavy_tailed(random: RandomState, n: float, df: float = 2.5) -> Any:
    return _standardized(random.standard_t(df, whole(n)))


def skewed(random: RandomState, n: float) -> Any:
    """Errors with a long right tail."""
    return _standardized(random.standard_exponential(whole(n)))


FUNCTIONS: list[Callable[..., Any]] = [
    scatter, line_with_t, easy_predictors, with_leverage, with_outlier, correlated, curved, fanned,
    serial, heavy_tailed, skewed,
]  # fmt: skip
