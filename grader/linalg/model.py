"""A fitted linear model and the inference that follows from it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from grader.errors import DesignError
from grader.linalg.compensated import Array
from grader.linalg.design import Design, finite_array
from grader.linalg.distributions import f_p_value, t_p_value, t_quantile


def _ratio(top: ArrayLike, bottom: ArrayLike) -> Array:
    """A quotient that is infinite or NaN for an exact fit, as the statistic then is."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(np.divide(top, bottom))


@dataclass(frozen=True)
class Anova:
    """Sums of squares about the mean, or about zero for a model with no intercept."""

    ss_model: float
    ss_resid: float
    df_model: int
    df_resid: int

    @property
    def ss_total(self) -> float:
        return self.ss_model + self.ss_resid

    @property
    def df_total(self) -> int:
        return self.df_model + self.df_resid

    @property
    def ms_model(self) -> float:
        return self.ss_model / self.df_model if self.df_model else np.nan

    @property
    def ms_resid(self) -> float:
        return self.ss_resid / self.df_resid

    @property
    def f_statistic(self) -> float:
        return float(_ratio(self.ms_model, self.ms_resid))

    @property
    def f_p_value(self) -> float:
        return float(f_p_value(self.f_statistic, self.df_model, self.df_resid))

    @property
    def r_squared(self) -> float:
        return float(_ratio(self.ss_model, self.ss_total))

    @property
    def adjusted_r_squared(self) -> float:
        return 1 - float(_ratio(self.ms_resid * self.df_total, self.ss_total))


class Estimates:
    """Inference from what a printed summary gives: b, (X'X)⁻¹, s and the residual df."""

    def __init__(self, coef: Array, xtx_inverse: Array, sigma: float, df_resid: int) -> None:
        self.coef, self.sigma, self.df_resid = coef, sigma, df_resid
        self._xtx_inverse = xtx_inverse

    @property
    def xtx_inverse(self) -> Array:
        return self._xtx_inverse

    @property
    def covariance(self) -> Array:
        return self.sigma**2 * self.xtx_inverse

    @property
    def se(self) -> Array:
        return self.sigma * np.sqrt(np.diag(self.xtx_inverse))

    @property
    def t_values(self) -> Array:
        return _ratio(self.coef, self.se)

    @property
    def p_values(self) -> Array:
        return np.asarray(t_p_value(self.t_values, self.df_resid))

    def coef_intervals(self, level: float = 0.95) -> Array:
        """One row (low, high) for each coefficient."""
        half_width = self._critical(level) * self.se
        return np.column_stack([self.coef - half_width, self.coef + half_width])

    def predict(self, x0: ArrayLike) -> float:
        return float(self._row(x0) @ self.coef)

    def leverage_at(self, x0: ArrayLike) -> float:
        row = self._row(x0)
        return float(row @ self.xtx_inverse @ row)

    def mean_interval(self, x0: ArrayLike, level: float = 0.95) -> tuple[float, float]:
        """The confidence interval for the mean response at the design row x0."""
        return self._interval(x0, level, self.leverage_at(x0))

    def prediction_interval(self, x0: ArrayLike, level: float = 0.95) -> tuple[float, float]:
        """The interval for one new observation at the design row x0."""
        return self._interval(x0, level, 1 + self.leverage_at(x0))

    def _interval(self, x0: ArrayLike, level: float, variance: float) -> tuple[float, float]:
        centre = self.predict(x0)
        half_width = float(self._critical(level) * self.sigma * np.sqrt(variance))
        return centre - half_width, centre + half_width

    def _critical(self, level: float) -> float:
        if not 0 < level < 1:
            raise DesignError(f"The level must lie between 0 and 1, such as 0.95, not {level:g}.")
        return float(t_quantile((1 + level) / 2, self.df_resid))

    def _row(self, x0: ArrayLike) -> Array:
        row = finite_array(x0, "x0").ravel()
        if row.shape != self.coef.shape:
            raise DesignError(
                f"x0 must be a design row of {len(self.coef)} entries, with the 1 of any "
                f"intercept; it has {len(row)}."
            )
        return row


class Fit(Estimates):
    """The least squares fit of y on a design."""

    def __init__(self, design: Design, y: Array) -> None:
        self.design, self.y = design, y
        self.n, self.n_coef = design.n, design.n_coef
        self.df_resid = self.n - self.n_coef
        self.coef, self.residuals = design.solve(y)
        self.fitted = y - self.residuals
        self.residual_sum_of_squares = float(self.residuals @ self.residuals)
        self.sigma = float(np.sqrt(self.residual_sum_of_squares / self.df_resid))

    @property
    def xtx_inverse(self) -> Array:
        return self.design.xtx_inverse

    @property
    def hat_matrix(self) -> Array:
        return self.design.hat_matrix

    @property
    def leverage(self) -> Array:
        return self.design.leverage

    def leverage_at(self, x0: ArrayLike) -> float:
        return float(self.design.leverage_at(self._row(x0)))

    @property
    def residual_covariance(self) -> Array:
        return self.sigma**2 * (np.eye(self.n) - self.hat_matrix)

    @cached_property
    def _unexplained(self) -> Array:
        """1 - h, and NaN for a point that the fit is forced through."""
        return np.where(self.leverage < 1 - 1e-12, 1 - self.leverage, np.nan)

    @property
    def standardized_residuals(self) -> Array:
        """e / (s √(1 - h)), which R calls rstandard."""
        return _ratio(self.residuals, self.sigma * np.sqrt(self._unexplained))

    @property
    def studentized_residuals(self) -> Array:
        """The same with s from the fit without the point, which R calls rstudent."""
        if self.df_resid < 2:
            raise DesignError("Studentized residuals need at least two more rows than columns.")
        without = self.residual_sum_of_squares - self.residuals**2 / self._unexplained
        variance = np.maximum(without, 0) / (self.df_resid - 1)
        return _ratio(self.residuals, np.sqrt(variance * self._unexplained))

    @property
    def loocv(self) -> float:
        """The mean squared error of leave-one-out predictions."""
        return float(np.mean((self.residuals / self._unexplained) ** 2))

    @cached_property
    def anova(self) -> Anova:
        centred = self.design.has_intercept
        explained = self.fitted - self.y.mean() if centred else self.fitted
        return Anova(
            ss_model=float(explained @ explained),
            ss_resid=self.residual_sum_of_squares,
            df_model=self.n_coef - centred,
            df_resid=self.df_resid,
        )

    @property
    def f_statistic(self) -> float:
        return self.anova.f_statistic

    @property
    def f_p_value(self) -> float:
        return self.anova.f_p_value

    @property
    def r_squared(self) -> float:
        return self.anova.r_squared

    @property
    def adjusted_r_squared(self) -> float:
        return self.anova.adjusted_r_squared

    @property
    def sigma_squared_mle(self) -> float:
        return self.residual_sum_of_squares / self.n

    @property
    def log_likelihood(self) -> float:
        """The normal log-likelihood at its maximum."""
        with np.errstate(divide="ignore"):
            return float(-self.n / 2 * (np.log(2 * np.pi * self.sigma_squared_mle) + 1))


def fit(X: ArrayLike, y: ArrayLike) -> Fit:
    """Regress y on the whole design matrix X. Raises DesignError if no unique fit has an s."""
    design, response = Design(X), finite_array(y, "y")
    if response.shape not in [(design.n,), (design.n, 1)]:
        raise DesignError(f"y must have {design.n} entries, one for each row of X.")
    if design.n == design.n_coef:
        raise DesignError(
            f"X needs more rows than columns: with {design.n} of each, the fit is exact and "
            "leaves no degrees of freedom."
        )
    return Fit(design, response.ravel())
