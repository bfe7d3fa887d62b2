"""The functions by which an author's formula reaches the reference computations."""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np

from grader import linalg
from grader.expr.evaluate import Formula
from grader.expr.functions import BY_HAND, Function, lifted, whole
from grader.linalg import patterns


def _design(*predictors: Any) -> Any:
    return np.column_stack([np.ones(len(predictors[0])), *predictors])


def _row(model: linalg.Estimates | linalg.Design, x0: Any) -> Any:
    """A design row from the predictors' values, with or without the leading 1."""
    row = np.ravel(x0)
    n_coef = model.n_coef if isinstance(model, linalg.Design) else len(model.coef)
    return np.r_[1.0, row] if len(row) == n_coef - 1 else row


def _as_design(source: Any) -> linalg.Design:
    return source.design if isinstance(source, linalg.Fit) else linalg.Design(source)


def _leverage_at(source: Any, x0: Any) -> Any:
    holder = source if isinstance(source, linalg.Estimates) else _as_design(source)
    return holder.leverage_at(_row(holder, x0))


def _xtx_inverse(source: Any) -> Any:
    return (source if isinstance(source, linalg.Estimates) else _as_design(source)).xtx_inverse


_OF_A_MODEL = [
    "coef", "se", "sigma", "df_resid", "n_coef", "fitted", "residuals", "covariance", "t_values",
    "p_values", "residual_covariance", "standardized_residuals", "studentized_residuals", "loocv",
    "residual_sum_of_squares", "r_squared", "adjusted_r_squared", "f_statistic", "log_likelihood",
    "sigma_squared_mle",
]  # fmt: skip
_PATTERNS = ["curvature", "fanning", "autocorrelation", "skewness", "kurtosis"]
_OF_ITS_ANOVA = ["ss_model", "ss_total", "ms_model", "ms_resid", "df_model"]

_PLAIN: dict[str, Callable[..., Any]] = {
    "design": _design,
    "ols": lambda y, *predictors: linalg.fit(_design(*predictors), y),
    "least_squares": linalg.fit,
    "estimates": lambda b, C, s, df: linalg.Estimates(b, C, s, whole(df)),
    "xtx_inverse": _xtx_inverse,
    "hat_matrix": lambda source: _as_design(source).hat_matrix,
    "leverage": lambda source: _as_design(source).leverage,
    "leverage_at": _leverage_at,
    "mahalanobis": linalg.mahalanobis,
    "overall_p_value": attrgetter("f_p_value"),
    "predict": lambda model, x0: model.predict(_row(model, x0)),
    "coef_intervals": lambda model, level: model.coef_intervals(level),
    "mean_interval": lambda model, x0, level: list(model.mean_interval(_row(model, x0), level)),
    "prediction_interval": lambda model, x0, level: list(
        model.prediction_interval(_row(model, x0), level)
    ),
    "correlation": lambda x, y: np.corrcoef(x, y)[0, 1],
}
_PLAIN |= {name: getattr(patterns, name) for name in _PATTERNS}
_PLAIN |= {name: attrgetter(name) for name in _OF_A_MODEL}
_PLAIN |= {name: attrgetter(f"anova.{name}") for name in _OF_ITS_ANOVA}

AUTHOR_FUNCTIONS: dict[str, Function] = BY_HAND | {
    name: lifted(function) for name, function in _PLAIN.items()
}


@lru_cache(maxsize=8192)
def author_formula(text: str) -> Formula:
    return Formula(text, AUTHOR_FUNCTIONS)
