"""A student with a calculator, simulated with nothing from the product but the printed data.

Every operation is rounded to four significant digits, and t comes from a three-decimal table.
"""

import math
from functools import cache, reduce

from scipy import stats

ROUTES = ["residuals", "shortcut", "raw sums"]

#: The parts that each classic mistake spoils.
MISTAKES = {
    "simple-fit": {
        "x on y": ["slope", "intercept"],
        "df n-1": ["s", "se_slope"],
        "df n": ["s", "se_slope"],
        "s squared": ["s", "se_slope"],
        "variance for Sxx": ["slope", "se_slope"],
    },
    "leverage-simple": {"no 1/n": ["h"], "variance for Sxx": ["h"]},
    "intervals-simple": {
        "z for t": ["ci", "pi"],
        "one-sided": ["ci", "pi"],
        "df n-1": ["df", "s", "ci", "pi"],
        "df n": ["df", "s", "ci", "pi"],
        "swapped": ["ci", "pi"],
        "no 1/n": ["ci", "pi"],
        "s squared": ["s", "ci", "pi"],
        "variance for Sxx": ["ci", "pi"],
        "x on y": ["fit"],
    },
}


@cache
def table(probability, df):
    return round(stats.t.ppf(probability, df) if df else stats.norm.ppf(probability), 3)


def solve(data, route="residuals", mistake=None, digits=4):
    """The student's answers to any of the three hand exercises, by part."""

    def r(value):
        return float(f"{value:.{digits}g}")

    def total(terms):
        return reduce(lambda a, b: r(a + b), terms)

    def mean(u):
        return r(total(u) / n)

    def centred(u, v):
        if route == "raw sums":
            products = total(r(a * b) for a, b in zip(u, v, strict=True))
            return r(products - r(r(n * mean(u)) * mean(v)))
        return total(r(r(a - mean(u)) * r(b - mean(v))) for a, b in zip(u, v, strict=True))

    def leverage(at):
        distance = r(r(r(at - mean(x)) ** 2) / spread)
        return distance if mistake == "no 1/n" else r(r(1 / n) + distance)

    x, y, n = data["x"], data.get("y"), len(data["x"])
    if mistake == "x on y":
        x, y = y, x
    sxx = centred(x, x)
    spread = r(sxx / (n - 1)) if mistake == "variance for Sxx" else sxx
    if y is None:
        return {"h": leverage(x[data["i"] - 1])}

    sxy = centred(x, y)
    slope = r(sxy / sxx)
    intercept = r(mean(y) - r(slope * mean(x)))
    if route == "residuals":
        errors = [r(b - r(intercept + r(slope * a))) for a, b in zip(x, y, strict=True)]
        rss = total(r(error**2) for error in errors)
    else:
        rss = r(centred(y, y) - r(slope * sxy))
    df = {"df n-1": n - 1, "df n": n}.get(mistake, n - 2)
    s = r(rss / df) if mistake == "s squared" else r(math.sqrt(r(rss / df)))
    if "x0" not in data:
        se = r(s / r(math.sqrt(spread)))
        return {"slope": r(sxy / spread), "intercept": intercept, "s": s, "se_slope": se}

    fit, q = r(intercept + r(slope * data["x0"])), leverage(data["x0"])
    probability = data["level"] if mistake == "one-sided" else (1 + data["level"]) / 2
    t = table(probability, None if mistake == "z for t" else df)
    margins = [r(r(t * s) * r(math.sqrt(variance))) for variance in (q, r(1 + q))]
    ci, pi = [(r(fit - margin), r(fit + margin)) for margin in margins]
    if mistake == "swapped":
        ci, pi = pi, ci
    return {"fit": fit, "df": df, "s": s, "ci": ci, "pi": pi}
