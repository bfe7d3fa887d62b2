import tracemalloc

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial import distance

from grader.linalg import DesignError, fit, mahalanobis


@st.composite
def regressions(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    slopes = draw(st.integers(1, 5))
    n = slopes + draw(st.integers(4, 40))
    X = random.normal(1, 1, (n, slopes)) * 10.0 ** random.integers(-2, 3, slopes)
    if draw(st.booleans()):
        X = np.column_stack([np.ones(n), X])
    return X, X @ (random.normal(size=X.shape[1]) / np.abs(X).max(axis=0)) + random.normal(size=n)


@given(regressions(), st.sampled_from([0.8, 0.95, 0.99]))
def test_every_statistic_agrees_with_statsmodels(regression, level):
    X, y = regression
    model, peer, x0 = fit(X, y), sm.OLS(y, X).fit(), X[:3].mean(axis=0)
    influence, at_x0 = peer.get_influence(), peer.get_prediction(x0[None])
    pairs = [
        (model.coef, peer.params),
        (model.fitted, peer.fittedvalues),
        (model.residuals, peer.resid),
        (model.se, peer.bse),
        (model.sigma**2, peer.scale),
        (model.covariance, peer.cov_params()),
        (model.xtx_inverse, peer.normalized_cov_params),
        (model.t_values, peer.tvalues),
        (model.p_values, peer.pvalues),
        (model.coef_intervals(level), peer.conf_int(1 - level)),
        (model.mean_interval(x0, level), at_x0.conf_int(alpha=1 - level)[0]),
        (model.prediction_interval(x0, level), at_x0.conf_int(obs=True, alpha=1 - level)[0]),
        (model.leverage, influence.hat_matrix_diag),
        (model.hat_matrix, X @ np.linalg.pinv(X)),
        (np.diag(model.residual_covariance), influence.resid_var),
        (model.standardized_residuals, influence.resid_studentized_internal),
        (model.studentized_residuals, influence.resid_studentized_external),
        (model.anova.ss_model, peer.ess),
        (model.anova.ms_model, peer.mse_model),
        (model.f_statistic, peer.fvalue),
        (model.f_p_value, peer.f_pvalue),
        (model.r_squared, peer.rsquared),
        (model.adjusted_r_squared, peer.rsquared_adj),
        (model.log_likelihood, peer.llf),
        (model.sigma_squared_mle, peer.ssr / len(y)),
    ]
    for found, expected in pairs:
        assert_allclose(found, expected, rtol=1e-6, atol=1e-9)


@given(regressions())
def test_loocv_equals_refitting_without_each_point(regression):
    X, y = regression
    errors = [
        y[i] - X[i] @ np.linalg.lstsq(np.delete(X, i, 0), np.delete(y, i))[0] for i in range(len(y))
    ]
    assert fit(X, y).loocv == pytest.approx(np.mean(np.square(errors)), rel=1e-6)


def test_mahalanobis_distance_agrees_with_scipy():
    Z = np.random.default_rng(1).normal(size=(12, 3))
    precision = np.linalg.inv(np.cov(Z.T))
    expected = [distance.mahalanobis(row, Z.mean(axis=0), precision) for row in Z]
    assert_allclose(mahalanobis(Z), expected)
    assert_allclose(mahalanobis(Z, Z[4]), expected[4])


def test_a_full_set_of_dummies_counts_as_an_intercept():
    X, y = np.repeat(np.eye(2), 3, axis=0), np.array([1.0, 2, 3, 5, 6, 10])
    assert fit(X, y).r_squared == pytest.approx(sm.OLS(y, X).fit().rsquared)


def test_leverage_does_not_form_the_hat_matrix():
    X = np.random.default_rng(2).normal(size=(20_000, 3))
    tracemalloc.start()
    total = fit(X, X[:, 0] ** 2).leverage.sum()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert total == pytest.approx(3)
    assert peak < 50e6


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[1, 0.1, 1.1], [1, 0.2, 1.2], [1, 0.7, 1.7], [1, 3, 4]], [1, 2, 3, 5], "1, 2, 3 are"),
        ([[1, 0], [1, 0], [1, 0]], [1, 2, 3], "column 2 is all zeros"),
        ([[1, 2], [1, 3]], [1, 2], "more rows than columns"),
        ([[1, 2, 3], [1, 3, 4]], [1, 2], "2 rows, 3 columns"),
        ([[1, 2], [1, 3], [1, 5]], [1, 2], "y must have 3 entries"),
        ([[1, 2], [1, 3], [1, np.nan]], [1, 2, 3], "missing or infinite"),
        ([[1, 2], [1]], [1, 2], "rectangular"),
    ],
)
def test_data_without_a_unique_fit_are_refused_with_the_cause(X, y, message):
    with pytest.raises(DesignError, match=message):
        fit(X, y)


def test_a_point_without_its_leading_one_or_a_level_in_percent_is_refused():
    model = fit([[1, 2], [1, 3], [1, 5]], [1, 2, 2])
    with pytest.raises(DesignError, match="design row of 2"):
        model.mean_interval(4, 0.95)
    with pytest.raises(DesignError, match="between 0 and 1"):
        model.mean_interval([1, 4], 95)
