"""The facts behind the true/false pools, and counterexamples to their twins, without the grader."""

import numpy as np
import pytest
from numpy.linalg import inv, matrix_rank
from numpy.testing import assert_allclose
from scipy import optimize, stats


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def data(rng):
    """Fifteen rows, with two positively correlated predictors away from zero."""
    z = rng.normal(size=(2, 15))
    X = design(10 + z[0], 3 + z[0] + z[1])
    return X, X @ [1, 2, -1] + rng.normal(size=15)


def design(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def coef(X, y):
    return np.linalg.lstsq(X, y, rcond=None)[0]


def hat(X):
    return X @ np.linalg.pinv(X)


def leverage(X):
    return np.diag(hat(X))


def resid(X, y):
    return y - X @ coef(X, y)


def rss(X, y):
    """One value for each column, if y holds many samples."""
    return (resid(X, y) ** 2).sum(axis=0)


def df(X):
    return X.shape[0] - X.shape[1]


def s2(X, y):
    return rss(X, y) / df(X)


def sst(y):
    return len(y) * y.var(axis=0)


def r2(X, y):
    return 1 - rss(X, y) / sst(y)


def adjusted(X, y):
    return 1 - s2(X, y) / y.var(ddof=1)


def se(X, y, j):
    return np.sqrt(s2(X, y) * inv(X.T @ X)[j, j])


def t_value(X, y, j):
    return coef(X, y)[j] / se(X, y, j)


def rejects(X, y, j, level=0.05):
    return abs(t_value(X, y, j)) > stats.t.isf(level / 2, df(X))


def overall_f(X, y):
    return (sst(y) - rss(X, y)) / (X.shape[1] - 1) / s2(X, y)


def standardized(X, y):
    return resid(X, y) / np.sqrt(s2(X, y) * (1 - leverage(X)))


def without(i, *arrays):
    return [np.delete(a, i, axis=0) for a in arrays]


def studentized(X, y, i):
    return resid(X, y)[i] / np.sqrt(s2(*without(i, X, y)) * (1 - leverage(X)[i]))


def half_width(X, y, x0, extra):
    """The 95% CI's for extra = 0, and the PI's for extra = 1."""
    return stats.t.ppf(0.975, df(X)) * np.sqrt(s2(X, y) * (extra + x0 @ inv(X.T @ X) @ x0))


def covariance(X, errors):
    weights = np.linalg.pinv(X)
    return weights @ errors @ weights.T


def corr(a, b):
    return np.corrcoef(a, b)[0, 1]


def near(value, within=1e-8):
    return pytest.approx(value, abs=within)


# The model, least squares and likelihood


def test_errors_are_spherical_and_residuals_are_not(data):
    X, _ = data
    assert_allclose(np.linalg.eigvalsh(np.eye(15) - hat(X)), [0] * 3 + [1] * 12, atol=1e-10)


def test_a_wide_design_has_many_minimisers(rng):
    X, y = design(*rng.normal(size=(4, 4))), rng.normal(size=4)
    assert matrix_rank(X.T @ X) == 4 < X.shape[1]
    for step in (0, 5):
        assert X @ (coef(X, y) + step * np.linalg.svd(X)[2][-1]) == near(y)


def test_a_square_design_fits_exactly(rng):
    X = design(*rng.normal(size=(4, 5)))
    assert matrix_rank(X) == 5
    assert rss(X, 100 * rng.normal(size=5)) == near(0)


def test_rank_is_not_a_matter_of_pairs(rng):
    a, b = rng.normal(size=(2, 30))
    assert max(abs(corr(a, b)), abs(corr(a, a + b)), abs(corr(b, a + b))) < 0.9
    assert matrix_rank(design(a, b, a + b)) == 3


def test_every_start_reaches_the_closed_form(data, rng):
    X, y = data
    for start in rng.normal(0, 50, (5, 3)):
        found = optimize.least_squares(lambda b: y - X @ b, start).x
        assert found == near(inv(X.T @ X) @ X.T @ y, 1e-4)


def test_bias_of_the_variance_estimates(rng):
    X, Y = design(np.arange(6)), rng.normal(size=(6, 40_000))
    assert (rss(X, Y) / 6).mean() == near(4 / 6, 0.01)
    assert s2(X, Y).mean() == near(1, 0.015)
    assert np.sqrt(s2(X, Y)).mean() < 0.96


def test_normal_likelihood_is_least_squares_for_a_curved_mean(rng):
    x = np.linspace(0, 2, 20)
    y = 2 * np.exp(0.7 * x) + rng.normal(0, 0.3, 20)

    def errors(theta):
        return y - theta[0] * np.exp(theta[1] * x)

    best = optimize.minimize(lambda theta: -stats.norm.logpdf(errors(theta)).sum(), [1, 1])
    assert best.x == near(optimize.least_squares(errors, [1, 1]).x, 1e-4)


def test_laplace_likelihood_gives_the_median_which_ignores_an_outlier():
    grid = np.arange(0, 20, 0.5)
    for top in (9, 90):
        y = np.array([1, 2, 3, 4, 5, 6, 7, 8, top])
        assert grid[stats.laplace.logpdf(y[:, None] - grid).sum(axis=0).argmax()] == 5
        assert grid[((y[:, None] - grid) ** 2).sum(axis=0).argmin()] == y.mean()


def test_gradient_of_a_quadratic_form(rng):
    A, b = rng.normal(size=(3, 3)), rng.normal(size=3)
    gradient = optimize.approx_fprime(b, lambda v: v @ A @ v)
    assert gradient == near((A + A.T) @ b, 1e-5)
    assert gradient != near(2 * A @ b, 0.1)


def test_the_fitted_line(data):
    x, y = data[0][:, 1], data[1]
    b0, b1 = coef(design(x), y)
    assert b0 + b1 * x.mean() == near(y.mean())
    assert abs(resid(design(x), y)).min() > 1e-3
    assert b1 == near((x @ y - 15 * x.mean() * y.mean()) / sst(x))
    assert b1 * coef(design(y), x)[1] == near(corr(x, y) ** 2)
    assert coef(design(100 * x), y)[1] == near(b1 / 100)
    axis = np.linalg.eigh(np.cov(x, y))[1][:, -1]
    assert b1 != near(axis[1] / axis[0], 0.1)


# Leverage


def test_the_hat_matrix(data):
    H = hat(data[0])
    assert_allclose(H, H.T, atol=1e-10)
    assert_allclose(H @ H, H, atol=1e-10)
    assert H.sum(axis=1) == near(np.ones(15))
    assert (H**2).sum(axis=1) == near(np.diag(H))
    assert H.trace() == near(3)
    assert matrix_rank(H, 1e-8) == 3
    assert matrix_rank(H - 1 / 15, 1e-8) == 2
    assert H.min() < 0


def test_bounds_on_leverage():
    x = np.array([0, 1, 2, 3, 1000])
    assert 1 / 5 <= leverage(design(x)).min() <= leverage(design(x)).max() <= 1
    assert leverage(x[:, None])[0] == near(0)


def test_leverage_is_the_pull_on_the_fit(data):
    X, y = data
    h = leverage(X)
    assert (X @ (coef(X, y + 6 * np.eye(15)[4]) - coef(X, y)))[4] == near(6 * h[4])
    assert np.diag(X @ covariance(X, np.eye(15)) @ X.T) == near(h)


def test_leverage_is_not_influence(rng):
    X, y = design([1, 2, 3, 4, 5, 30]), rng.normal(size=6)
    y[5] = X[5] @ coef(X[:5], y[:5])
    assert leverage(X)[5] > 0.95
    assert coef(X, y) == near(coef(X[:5], y[:5]))


def test_the_highest_leverage_can_have_the_largest_residual():
    X = design(np.arange(11.0) + np.eye(11)[10])
    assert leverage(X).argmax() == abs(resid(X, np.eye(11)[10])).argmax() == 10


def test_leverage_when_the_design_changes(data, rng):
    X, y = data
    h = leverage(X)
    assert leverage(design(32 + 1.8 * X[:, 1], X[:, 2])) == near(h)
    assert (leverage(np.c_[X, rng.normal(size=15)]) >= h).all()
    assert leverage(np.r_[X, X])[:15] == near(h / 2)
    assert resid(np.c_[X, np.eye(15)[3]], y)[3] == near(0)
    assert leverage(design([0, 0, 1, 1, 1, 1])) == near([0.5] * 2 + [0.25] * 4)


def test_the_highest_leverage_can_be_inside_both_ranges():
    X = design([-3, -2, -1, 0, 1, 2, 3, 1], [-3, -2, -1, 0, 1, 2, 3, -1])
    assert leverage(X).argmax() == 7


def test_mahalanobis_distance_and_centring(data):
    Z = data[0][:, 1:]
    centred = (np.eye(15) - 1 / 15) @ Z
    assert_allclose(centred, Z - Z.mean(axis=0))
    squared = np.diag(centred @ inv(np.cov(Z.T)) @ centred.T)
    assert leverage(data[0]) == near(1 / 15 + squared / 14)
    twice = Z[:, [0, 0]]
    assert rss(twice, np.ones(15)) > 0.01
    assert matrix_rank(np.cov(twice.T)) == 1


# Residuals and coefficients


def test_residual_covariance(data, rng):
    X, _ = data
    assert_allclose(np.cov(resid(X, rng.normal(size=(15, 50_000)))), np.eye(15) - hat(X), atol=0.02)


def test_orthogonality(data):
    X, y = data
    e = resid(X, y)
    assert X.T @ e == near(np.zeros(3))
    assert (y - e) @ e == near(0)
    assert y @ e == near(rss(X, y))
    assert resid(X[:, 1:], y + 50).sum() != near(0, 0.1)


def test_deleting_a_point(data):
    X, y = data
    h, e, r = leverage(X), resid(X, y), standardized(X, y)
    assert standardized(X, 10 * y) == near(r)
    assert abs(r).min() < 1 < abs(r).max()
    for i in range(15):
        rest, responses = without(i, X, y)
        assert y[i] - X[i] @ coef(rest, responses) == near(e[i] / (1 - h[i]))
        assert X[i] @ inv(rest.T @ rest) @ X[i] == near(h[i] / (1 - h[i]))
        assert (studentized(X, y, i) / r[i] > 1) == (abs(r[i]) > 1)


def test_a_standardized_five_among_fifty(rng):
    X, y, spike = design(np.arange(50)), rng.normal(size=50), np.eye(50)[20]
    size = optimize.brentq(lambda d: standardized(X, y + d * spike)[20] - 5, 0, 100)
    assert studentized(X, y + size * spike, 20) == near(7.15, 0.005)


def test_sampling_distributions(data, rng):
    X, Y = data[0], rng.normal(size=(15, 40_000))
    slope = coef(X, Y)[1] / np.sqrt(inv(X.T @ X)[1, 1])
    assert stats.kstest(slope, "norm").pvalue > 0.001
    assert corr(slope**2, rss(X, Y)) == near(0, 0.02)
    assert stats.kstest(studentized(X, Y, 0), stats.t(11).cdf).pvalue > 0.001
    assert abs(resid(X, Y)[0] / np.sqrt(s2(X, Y) * (1 - leverage(X)[0]))).max() <= np.sqrt(12)


def test_centring_and_collinearity(data):
    X, y = data
    centred = design(*(X - X.mean(axis=0)).T[1:])
    before, after = inv(X.T @ X), inv(centred.T @ centred)
    r = corr(X[:, 1], X[:, 2])
    assert before[1, 2] / np.sqrt(before[1, 1] * before[2, 2]) == near(-r)
    assert before[1, 1] == near(1 / (sst(X[:, 1]) * (1 - r**2)))
    assert after[0, 1:] == near([0, 0])
    assert_allclose(after[1:, 1:], before[1:, 1:])
    assert coef(centred, y)[1:] == near(coef(X, y)[1:])
    assert se(centred * [1, 2, 1], y, 1) == near(se(X, y, 1) / 2)


def test_skewed_errors_leave_estimates_unbiased_but_dependent(rng):
    b0, b1 = coef(design(np.arange(12) - 5.5), rng.exponential(size=(12, 40_000)) - 1)
    assert [b0.mean(), b1.mean(), corr(b0, b1)] == near([0, 0, 0], 0.02)
    assert corr(b0, b1**2) > 0.2


# Intervals


def test_widths_along_a_line(rng):
    X, y = design(np.arange(15, 26)), rng.normal(size=11)
    points = design(np.arange(200))
    ci, pi = (np.array([half_width(X, y, x0, extra) for x0 in points]) for extra in (0, 1))
    assert (pi > ci).all()
    assert ci.argmin() == pi.argmin() == 20
    assert (np.diff((pi - ci)[20:]) < 0).all()
    assert ci[0] == near(stats.t.ppf(0.975, 9) * se(X, y, 0))
    assert points[20] @ inv(X.T @ X) @ points[20] < points[20] ** 2 @ np.diag(inv(X.T @ X)) / 2


def test_widths_with_more_data(rng):
    X, y = design(np.tile(np.arange(10), 4000)), rng.normal(size=40_000)
    assert half_width(X, y, X[5], 1) == near(1.96, 0.03)
    assert half_width(X, y, X[5], 0) < 0.02
    assert se(X, y, 1) / se(X[:10_000], y[:10_000], 1) == near(0.5, 0.02)


def test_coverage(data, rng):
    X, Y, new = data[0], rng.normal(size=(15, 40_000)), rng.normal(size=(10, 40_000))
    fit = X[0] @ coef(X, Y)
    ci, pi, ten = (half_width(X, Y, X[0], extra) for extra in (0, 1, 0.1))
    assert (abs(fit) < ci).mean() == near(0.95, 0.005)
    assert (abs(new[0] - fit) < pi).mean() == near(0.95, 0.005)
    assert (abs(new.mean(axis=0) - fit) < ten).mean() == near(0.95, 0.005)
    assert (abs(new[0] - fit) < ci).mean() < 0.85
    assert (abs(t_value(X, Y, 1)) < 1.96).mean() < 0.935
    assert 0.9 < (~rejects(X, Y, 1) & ~rejects(X, Y, 2)).mean() < 0.94
    assert corr(new[0] - fit, new[1] - fit) > 0.05
    assert (abs(fit - fit[::-1]) < ci).mean() < 0.9


def test_a_large_sample_does_not_mend_a_wrong_model(rng):
    x = np.linspace(0, 1, 20_000)
    X, flat = design(x), rng.uniform(-1, 1, 20_000)
    assert half_width(X, flat, X[0], 1) > 1.1
    curved, x0 = x**2 + flat, np.array([1, 5])
    assert 25 - x0 @ coef(X, curved) > 10 * half_width(X, curved, x0, 1)
    assert stats.skew(resid(X, rng.exponential(size=20_000))) > 1.5
    logs = rng.normal(size=20_000)
    assert np.exp(X[0] @ coef(X, logs) + half_width(X, logs, X[0], 0)) < np.exp(logs).mean()


# Significance


@pytest.mark.parametrize("n", [8, 200])
def test_a_true_null_is_rejected_at_the_level(rng, n):
    X, Y = design(*rng.normal(size=(2, n))), rng.normal(size=(n, 10_000))
    assert rejects(X, Y, 1).mean() == near(0.05, 0.007)
    assert ((sst(Y) - rss(X, Y)) / 2).mean() == near(1, 0.04)
    Y += 2 * X[:, [1]] / np.sqrt(sst(X[:, 1]))
    assert ((sst(Y) - rss(X, Y)) / 2).mean() > 1.1
    assert rejects(X, Y, 1, 0.01).mean() < rejects(X, Y, 1).mean()


def test_f_and_t(data):
    X, y = data
    assert (rss(X[:, :2], y) - rss(X, y)) / s2(X, y) == near(t_value(X, y, 2) ** 2)
    assert overall_f(X, y) != near(max(t_value(X, y, j) ** 2 for j in (1, 2)), 0.5)
    assert overall_f(X, y + 100) == near(overall_f(X, y))
    assert overall_f(X, y) == near(r2(X, y) / (1 - r2(X, y)) * 12 / 2)
    assert t_value(X, y - X[:, 1], 1) == near((coef(X, y)[1] - 1) / se(X, y, 1))


def test_the_overall_test_can_reject_when_no_t_test_does(rng):
    x, nudge, noise = rng.normal(size=(3, 30))
    X = design(x, x + nudge / 100)
    y = X @ [0, 2, 2] + resid(X, noise)
    assert stats.f.sf(overall_f(X, y), 2, 27) < 0.001
    assert not rejects(X, y, 1)
    assert not rejects(X, y, 2)
    assert corr(x, y) > 0.9


def test_skewed_errors_change_the_level(rng):
    X = design(np.eye(10)[0], np.arange(10))
    assert rejects(X, rng.lognormal(size=(10, 40_000)), 1).mean() > 0.07


def test_the_normal_table_understates_p_values():
    t = np.linspace(0.1, 5, 50)
    assert all((stats.norm.sf(t) < stats.t.sf(t, d)).all() for d in (1, 5, 200))


# Goodness of fit


def test_adding_a_predictor(data, rng):
    X, y = data
    for column in rng.normal(size=(40, 15)):
        larger = np.c_[X, column]
        assert r2(X, y) <= r2(larger, y) > adjusted(larger, y)
        rises = adjusted(larger, y) > adjusted(X, y)
        assert rises == (abs(t_value(larger, y, 3)) > 1) == (s2(larger, y) < s2(X, y))
    useless = resid(resid(X, y)[:, None], rng.normal(size=15))
    assert matrix_rank(np.c_[X, useless]) == 4
    assert rss(np.c_[X, useless], y) == near(rss(X, y))


def test_r_squared_as_a_correlation(data):
    X, y = data
    assert r2(X, y) == near(corr(y, hat(X) @ y) ** 2)
    assert r2(X, 1000 * y) == near(r2(X, y))
    assert r2(X[:, :2], y) == near(r2(design(y), X[:, 1]))
    assert rss(X[:, :1], y) == near(sst(y))


def test_r_squared_misleads():
    x = np.arange(1.0, 11)
    assert r2(design(x), x**2) == near(0.95, 0.005)
    assert r2(design(x), (x - 5.5) ** 2) == near(0)
    assert adjusted(design(x), (x - 5.5) ** 2) < 0
    assert r2(x[:, None], 100 - x) < 0


def test_r_squared_of_noise_and_of_spread(rng):
    X, (old, new) = design(*rng.normal(size=(10, 21))), rng.normal(size=(2, 21, 10_000))
    assert r2(X, old).mean() == near(0.5, 0.01)
    assert ((new - hat(X) @ old) ** 2).mean() > ((new - hat(X[:, :2]) @ old) ** 2).mean()
    narrow, wide = (r2(X[:, :2], old + k * X[:, [1]]).mean() for k in (1, 4))
    assert narrow < wide


def test_two_predictors_can_beat_the_sum_of_their_parts(rng):
    x, gap, noise = rng.normal(size=(3, 50))
    z, y = x + gap / 10, gap + noise / 10
    assert r2(design(x, z), y) > 0.9 > 0.3 > r2(design(x), y) + r2(design(z), y)


def test_r_squared_does_not_rank_scales():
    X, y = design(np.arange(6)), np.array([1.0, 3, 9, 27, 81, 60])
    errors = y - np.exp(hat(X) @ np.log(y))
    assert r2(X, np.log(y)) > r2(X, y)
    assert errors @ errors > rss(X, y)


def test_deleting_the_largest_residual_can_lower_r_squared():
    X, y = design(np.arange(7)), np.array([1.0, -1, 0, 0, -1, 1, 20])
    assert r2(*without(abs(resid(X, y)).argmax(), X, y)) < r2(X, y)


# Assumptions


def test_correlated_errors():
    ratios = []
    for n in (50, 400):
        X = design(np.arange(n) / n)
        errors = 0.8 ** abs(np.subtract.outer(np.arange(n), np.arange(n)))
        true = covariance(X, errors)[1, 1]
        assert inv(X.T @ inv(errors) @ X)[1, 1] < true
        ratios.append(true / inv(X.T @ X)[1, 1])
    assert 4 < ratios[0] < ratios[1]


def test_no_linear_unbiased_estimator_beats_least_squares(data, rng):
    X, _ = data
    weights = np.linalg.pinv(X) + resid(X, rng.normal(size=(15, 3))).T
    assert_allclose(weights @ X, np.eye(3), atol=1e-8)
    assert np.linalg.eigvalsh(weights @ weights.T - inv(X.T @ X)).min() > 0


def test_unequal_variances_mislead_in_either_direction():
    x = np.arange(-5.0, 6)
    X = design(x)

    def usual_over_true(variances):
        mean_s2 = (1 - leverage(X)) @ variances / df(X)
        return mean_s2 * inv(X.T @ X)[1, 1] / covariance(X, np.diag(variances))[1, 1]

    assert usual_over_true(1 + x**2) < 0.7
    assert usual_over_true(26 - x**2) > 1.3


def test_uncorrelated_is_weaker_than_mean_zero_given_x(rng):
    x = rng.normal(size=100_000)
    assert corr(x, x**2 - 1) == near(0, 0.03)
    assert (x**2 - 1)[abs(x) > 2].mean() > 3


def test_what_biases_a_slope(data):
    X, _ = data
    mean = X @ [1, 2, -1]
    assert coef(X[:, :2], mean)[1] != near(2, 0.1)
    assert coef(X, mean + 3) == near([4, 2, -1])


def test_main_effects_absorb_a_shift(rng):
    x, z, y = rng.normal(size=(3, 20))
    assert resid(design(x, z, x * z), y) == near(resid(design(x, z + 5, x * (z + 5)), y))
    assert resid(design(z, x * z), y) != near(resid(design(z + 5, x * (z + 5)), y), 0.01)


@pytest.mark.parametrize(("shape", "side"), [(stats.t(3), 1), (stats.uniform(), -1)])
def test_tails_in_a_qq_plot(shape, side):
    (normal, ordered), (slope, height, _) = stats.probplot(shape.ppf(np.arange(0.5, 200) / 200))
    gaps = ordered - height - slope * normal
    assert side * gaps[0] < 0 < side * gaps[-1]


@pytest.mark.parametrize("rho", [-0.7, 0.7])
def test_serial_correlation_and_changes_of_sign(rng, rho):
    a, b = rng.multivariate_normal([0, 0], [[1, rho], [rho, 1]], 10_000).T
    assert (a * b < 0).mean() == near(0.25 if rho > 0 else 0.75, 0.02)
