"""A design matrix, its QR factors, and what depends on the predictors alone."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from grader.errors import DesignError
from grader.linalg.compensated import Array, remainder

_EPSILON = float(np.finfo(float).eps)
_WANTED_ERROR = 1e-13
_MAX_REFINEMENTS = 8


def finite_array(values: ArrayLike, name: str) -> Array:
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise DesignError(f"{name} must be a rectangular array of numbers.") from error
    if not np.isfinite(array).all():
        raise DesignError(f"{name} has a missing or infinite value.")
    return array


class Design:
    """A matrix X of full column rank. No intercept is added to it."""

    def __init__(self, X: ArrayLike) -> None:
        matrix = finite_array(X, "X")
        self.X = matrix[:, None] if matrix.ndim == 1 else matrix
        if self.X.ndim != 2 or not self.X.size:
            raise DesignError("X must be a matrix with one row for each observation.")
        self.n, self.n_coef = self.X.shape
        if self.n < self.n_coef:
            raise DesignError(f"X is rank deficient: it has {self.n} rows, {self.n_coef} columns.")
        # Powers of two bring the columns to one size without changing a digit.
        self._scale = np.ldexp(1.0, np.frexp(np.abs(self.X).max(axis=0))[1])
        self._scaled = self.X / self._scale
        self._Q, R = np.linalg.qr(self._scaled)
        singular = np.linalg.svd(R, compute_uv=False)
        if singular[-1] <= singular[0] * _EPSILON * max(self.n, 100):
            raise DesignError(_dependence(R))
        self.condition = float(singular[0] / singular[-1])
        self._R_inverse = np.linalg.inv(R)

    def solve(self, y: Array) -> tuple[Array, Array]:
        """The least squares coefficients and residuals."""
        projection = self._Q.T @ y
        coef, residuals = self._R_inverse @ projection, y - self._Q @ projection
        size, misfit = np.sqrt(projection @ projection), np.sqrt(residuals @ residuals)
        error = _EPSILON * self.condition * (size + self.condition * misfit) / np.sqrt(self.n)
        if error > _WANTED_ERROR * np.abs(coef).min() or _EPSILON * size > _WANTED_ERROR * misfit:
            coef, residuals = self._refine(coef, residuals, y, np.zeros(self.n_coef))
        return coef / self._scale, residuals

    def _refine(self, b: Array, r: Array, y: Array, c: Array) -> tuple[Array, Array]:
        """Björck's refinement of the augmented system r + Xb = y, X'r = c."""
        for _ in range(_MAX_REFINEMENTS):
            f = remainder(self._scaled, b, y, -r)
            g = remainder(self._scaled.T, r, c)
            shift = self._Q.T @ f - self._R_inverse.T @ g
            step = self._R_inverse @ shift
            b, r = b + step, r + (f - self._Q @ shift)
            if (np.abs(step) <= _EPSILON * np.maximum(np.abs(b), _EPSILON * np.abs(b).max())).all():
                break
        return b, r

    @cached_property
    def xtx_inverse(self) -> Array:
        C = self._R_inverse @ self._R_inverse.T
        if _EPSILON * self.condition > _WANTED_ERROR:
            starts = -self._Q @ self._R_inverse.T
            for j, unit in enumerate(np.eye(self.n_coef)):
                C[:, j] = self._refine(C[:, j], starts[:, j], np.zeros(self.n), -unit)[0]
        inverse: Array = (C + C.T) / 2 / np.outer(self._scale, self._scale)
        return inverse

    @cached_property
    def hat_matrix(self) -> Array:
        return self._Q @ self._Q.T

    @cached_property
    def leverage(self) -> Array:
        """The diagonal of H, in memory proportional to X."""
        diagonal: Array = (self._Q**2).sum(axis=1)
        return diagonal

    def leverage_at(self, rows: Array) -> Array:
        """x0'(X'X)⁻¹x0 for a design row, or for each of several."""
        return np.asarray((((rows / self._scale) @ self._R_inverse) ** 2).sum(axis=-1))

    @cached_property
    def has_intercept(self) -> bool:
        """Whether a constant lies in the column space, as it does with a full set of dummies."""
        left_over = 1 - self._Q @ self._Q.sum(axis=0)
        return bool(np.abs(left_over).max() < 1e-10)


def _dependence(R: Array) -> str:
    weights = np.abs(np.linalg.svd(R)[2][-1])
    columns = [str(j + 1) for j in np.flatnonzero(weights > 1e-6)]
    if len(columns) == 1:
        return f"X is rank deficient: column {columns[0]} is all zeros."
    return f"X is rank deficient: columns {', '.join(columns)} are linearly dependent."


def mahalanobis(Z: ArrayLike, point: ArrayLike | None = None) -> Array:
    """Distance D from the centroid of the predictors Z, of each row or of `point`.

    Z has no column of ones, and the covariance has divisor n - 1.
    """
    predictors = finite_array(Z, "Z")
    centre = predictors.mean(axis=0)
    design = Design(predictors - centre)
    if point is None:
        return np.sqrt((design.n - 1) * design.leverage)
    offset = np.atleast_1d(finite_array(point, "The point"))
    if offset.shape[-1] != design.n_coef:
        raise DesignError(f"The point must have {design.n_coef} entries, one for each predictor.")
    return np.sqrt((design.n - 1) * design.leverage_at(offset - centre))
