import itertools
import re
from fractions import Fraction

import numpy as np
import statsmodels.api as sm
from scipy import stats


def _design(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def design_dummies(data, paper):
    one, two = re.findall(r"dummy for (\w+)", paper.statement)
    X = _design(data["x"], data["group"] == one, data["group"] == two)
    return {"X": X, "gap": data["b"] @ [0, 0, 1, -1]}


def design_interaction(data, paper):
    x, z, z0 = data["x"], data["z"], data["z0"]
    low, high = _design([0, 1], [z0, z0], [0, z0]) @ data["b"]
    return {"X": _design(x, z, x * z), "slope": high - low}


def design_polynomial(data, paper):
    return {
        "X": np.vander(data["x"], 3, increasing=True),
        "fit": np.polyval(data["b"][::-1], data["x0"]),
    }


def model_sizes(data, paper):
    rows, columns = _design(*np.zeros((data["m"], data["n"]))).shape
    coefficients = data["count"] + ("slopes only" in str(paper.parts))
    return {
        "shape": [rows, columns],
        "lengths": [rows, columns, rows],
        "df": data["n_other"] - coefficients,
    }


def errors_or_residuals(data, paper):
    x, y = data["x"], data["y"]
    return {
        "error": y - np.polyval([data["beta1"], data["beta0"]], x),
        "residual": y - np.polyval([data["b1"], data["b0"]], x),
    }


def design_rank(data, paper):
    X = _design(*np.random.default_rng(0).normal(size=(data["m"], data["n"])))
    return {"rank": np.linalg.matrix_rank(X), "needed": X.shape[1]}


def ols_two_predictors(data, paper):
    X = _design(data["x1"], data["x2"])
    fit = sm.OLS(data["y"], X).fit()
    return {
        "xtx": X.T @ X,
        "xty": X.T @ data["y"],
        "inverse": fit.normalized_cov_params,
        "b": fit.params,
    }


def categorical_software(data, paper):
    district = data["district"]
    X = _design(data["area"], district == "centre", district == "harbour")
    fit = sm.OLS(data["rent"], X).fit()
    centre, harbour = fit.predict([[1, data["size"], 1, 0], [1, data["size"], 0, 1]])
    return {"b": fit.params, "gap": centre - harbour, "fit": harbour, "rss": fit.ssr}


def log_likelihood_by_hand(data, paper):
    r = data["y"] - data["beta0"] - data["beta1"] * data["x"]
    density = stats.norm(0, data["sigma"])
    proposed = density.logpdf(r).sum()
    best = len(r) * density.logpdf(np.sqrt(data["best"] / len(r)))
    return {"rss": r @ r, "log_l": proposed, "gain": best - proposed}


def two_variance_estimates(data, paper):
    n, k, rss = data["n"], int(data["m"]) + 1, data["RSS"]
    spread, gap = np.sqrt(rss / n), Fraction(int(data["percent"]), 100)
    return {
        "mle": rss / n,
        "s2": rss / (n - k),
        "log_l": n * stats.norm.logpdf(spread, 0, spread),
        "ratio": stats.chi2.mean(n - k) / n,
        "needed": next(i for i in itertools.count(k + 1) if 1 - Fraction(i - k, i) <= gap),
    }


def loss_and_outliers(data, paper):
    y = data["y"]
    before, after = (
        np.array([stats.norm.fit(values)[0], stats.laplace.fit(values)[0]])
        for values in (y, y + data["shift"] * (y == y.max()))
    )
    return {"normal_fit": before[0], "laplace_fit": before[1], "moves": after - before}


def hat_by_hand(data, paper):
    X, y = _design(data["x"]), data["y"]
    H, fit = X @ np.linalg.pinv(X), sm.OLS(y, X).fit()
    return {
        "H": H,
        "trace_rank": [np.trace(H), np.linalg.matrix_rank(H, 1e-9)],
        "y_hat": fit.fittedvalues,
        "e": fit.resid,
        "products": [fit.fittedvalues @ fit.resid, y @ fit.resid],
    }
