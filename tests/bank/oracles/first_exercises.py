import re

import numpy as np
import statsmodels.api as sm
from scipy import stats


def _line(data):
    return sm.OLS(data["y"], sm.add_constant(data["x"])).fit()


def _around(centre, se, level, df):
    return stats.t.interval(level, df, centre, se)


def _level(paper):
    return float(re.search(r"(\d+)% (?:confidence )?interval", str(paper.parts))[1]) / 100


def simple_fit(data, paper):
    fit = _line(data)
    intercept, slope = fit.params
    return {"slope": slope, "intercept": intercept, "s": fit.scale**0.5, "se_slope": fit.bse[1]}


def leverage_simple(data, paper):
    X = sm.add_constant(data["x"])
    h = np.diag(X @ np.linalg.pinv(X))
    own = h[data["i"] - 1]
    return {"h": own, "mean_h": h.mean(), "change": own * data["shift"]}


def intervals_simple(data, paper):
    fit, alpha = _line(data), 1 - data["level"]
    at = fit.get_prediction([[1, data["x0"]]])
    return {
        "fit": at.predicted_mean[0],
        "df": fit.df_resid,
        "s": fit.scale**0.5,
        "ci": at.conf_int(alpha=alpha)[0],
        "pi": at.conf_int(obs=True, alpha=alpha)[0],
    }


def ols_matrix(data, paper):
    fit, X = _line(data), sm.add_constant(data["x"])
    inverse = fit.normalized_cov_params
    return {
        "xtx": X.T @ X,
        "xty": X.T @ data["y"],
        "inverse": inverse,
        "b": fit.params,
        "e": fit.resid,
    }


def leverage_multiple(data, paper):
    row = np.array([1, data["a"], data["c"]])
    return {"h": row @ data["C"] @ row, "mean_h": 3 / data["n"]}


def residual_scaling(data, paper):
    df, h = data["n"] - 2, data["h"]
    variance = data["RSS"] / df * (1 - h)
    r = data["e"] / variance**0.5
    return {"variance": variance, "r": r, "studentized": r * ((df - 1) / (df - r * r)) ** 0.5}


def coefficient_test(data, paper):
    df, j, level = data["n"] - 3, data["j"], _level(paper)
    b, se = data["b"][j], (data["RSS"] / df * data["C"][j, j]) ** 0.5
    reject = 2 * stats.t.sf(abs(b / se), df) < 1 - level
    return {
        "df": df,
        "se": se,
        "t_value": b / se,
        "ci": _around(b, se, level, df),
        "reject": reject,
    }


def intervals_multiple(data, paper):
    row, s, df = np.array([1, data["a"], data["c"]]), data["s_given"], data["n"] - 3
    fit, q = row @ data["b"], row @ data["C"] @ row
    mean, batch = (_around(fit, s * v**0.5, _level(paper), df) for v in (q, 1 + q))
    return {"fit": fit, "q": q, "mean": mean, "batch": batch}


def summary_gaps_r(data, paper):
    area, age = (
        re.search(rf"^{name} +(.*)", paper.statement, re.M)[1].split() for name in ["area", "age"]
    )
    b, se, df = float(age[0]), float(age[1]), data["n"] - 3
    return {
        "a": float(area[0]) / float(area[2]),
        "b": b / se,
        "c": df,
        "ci": _around(b, se, 0.95, df),
    }


def intervals_software(data, paper):
    X = sm.add_constant(np.column_stack([data["temperature"], data["wind"]]))
    fit = sm.OLS(data["rentals"], X).fit()
    day = fit.get_prediction([[1, data["warm"], data["breeze"]]])
    return {
        "b": fit.params,
        "s": fit.scale**0.5,
        "average": day.conf_int()[0],
        "tomorrow": day.conf_int(obs=True)[0],
    }
