import re

import numpy as np
import statsmodels.api as sm
from scipy import stats


def _table_row(paper, start):
    """The entries of the line of a Markdown table that starts with this text."""
    line = re.search(rf"^\| {start}.*", paper.statement, re.M)[0]
    return [cell.strip() for cell in line.split("|")[2:-1]]


def _output_row(paper, text):
    """The entries, after its name, of the line of software output that holds this text."""
    output = paper.statement.split("```")[1]
    return next(line for line in output.splitlines() if text in line).split()[1:]


def interval_for_purpose(data, paper):
    return {"limit": round(stats.norm.ppf(0.975), 2) * data["s"]}


def two_bands(data, paper):
    n, total = data["n"], data["sum_x"]
    C = np.linalg.inv([[n, total], [total, data["Sxx"] + total**2 / n]])
    narrowest = -C[0, 1] / C[1, 1]
    far, least = (np.array([1, x]) @ C @ [1, x] for x in (data["x0"], narrowest))
    return {"narrowest": narrowest, "ratio": (far / least) ** 0.5}


def significant_or_important(data, paper):
    rows = sorted([float(cell) for cell in _table_row(paper, name)[:3]] for name in "AB")
    (n, b, se), (_, b_large, se_large) = rows
    return {
        "tight": [b_large - 1.96 * se_large, b_large + 1.96 * se_large],
        "loose": stats.t.interval(0.95, n - 2, b, se),
    }


def summary_gaps_statsmodels(data, paper):
    df = data["n"] - int(_output_row(paper, "Df Model")[-1]) - 1
    b, c, d = (_output_row(paper, f"[{gap}]") for gap in "bcd")
    return {
        "a": df,
        "b": float(b[1]) * float(b[2]),
        "c": float(c[0]) / float(c[1]),
        "d": stats.t.ppf(0.975, df, float(d[0]), float(d[1])),
    }


def r_squared_adjusted(data, paper):
    n = data["n"]
    total, df = data["sum_y2"] - n * (data["sum_y"] / n) ** 2, n - 2 - data["extra"]
    first, second = data["RSS_1"] / total, data["RSS_2"] / total
    return {
        "r2": 1 - first,
        "adjusted_1": 1 - first * (n - 1) / (n - 2),
        "df": df,
        "adjusted_2": 1 - second * (n - 1) / df,
    }


def compare_models_software(data, paper):
    names = ["area", "occupants", "age", "windows", "altitude"]
    X = sm.add_constant(np.column_stack([data[name] for name in names]))
    small, large = (sm.OLS(data["energy"], X[:, :k]).fit() for k in (3, 6))
    return {
        "r2_small": small.rsquared,
        "r2_large": large.rsquared,
        "adjusted_small": small.rsquared_adj,
        "adjusted_large": large.rsquared_adj,
    }


def anova_gaps_r(data, paper):
    sums = [float(s) for s in re.findall(r"^\w+ +1 +([\d.]+)", paper.statement, re.M)]
    df = data["n"] - len(sums) - 1
    mse = float(_output_row(paper, "Residuals")[1]) / df
    return {
        "a": df,
        "b": mse,
        "c": float(_output_row(paper, "[c]")[2]) / mse,
        "msr": np.mean(sums),
        "overall": np.mean(sums) / mse,
    }


def anova_gaps_textbook(data, paper):
    df_total, total = map(float, _table_row(paper, "Total")[:2])
    rss, slopes = float(_table_row(paper, "Residual")[1]), data["slopes"]
    df, r2 = df_total - slopes, 1 - rss / total
    return {
        "a": slopes,
        "b": df,
        "c": r2 * total,
        "d": r2 * total / slopes,
        "e": rss / df,
        "f": r2 / (1 - r2) * df / slopes,
    }


def partial_f(data, paper):
    df = data["n"] - 4
    f = df * (data["RSS_without"] / data["RSS"] - 1)
    t = np.sign(data["b"]) * stats.t.isf(stats.f.sf(f, 1, df) / 2, df)
    return {"df": df, "partial": f, "t_value": t, "reject": f > stats.f.ppf(0.95, 1, df)}


def msr_expected_value(data, paper):
    X = sm.add_constant(np.column_stack([data["x1"], data["x2"]]))
    A = X @ np.linalg.pinv(X) - 1 / len(X)
    mean, df = X @ [data["b0"], data["b1"], data["b2"]], np.linalg.matrix_rank(A, 1e-9)
    noise, signal = data["sigma"] ** 2 * np.trace(A), mean @ A @ mean
    return {"df": df, "signal": signal, "msr": (noise + signal) / df, "msr_null": noise / df}
