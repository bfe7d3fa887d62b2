"""Students for t tests, confidence intervals and prediction intervals."""

import re

from .anova import printed_rows
from .calculator import Work, student
from .fit import mistake, spoiled_parts_only, wrong_dfs


def around(centre, half_width):
    return centre - half_width, centre + half_width


def prompt(paper, part):
    return next(q.prompt for q in paper.parts if q.id == part)


def level_of(paper, part):
    return int(re.search(r"(\d+)%", prompt(paper, part))[1]) / 100


def quantile(c, level, df):
    return c.t((1 + level) / 2, df)


def wrong_quantiles(c, level, df):
    return {
        "Normal quantile in place of t": quantile(c, level, None),
        "One-sided quantile": c.t(level, df),
        "Multiplier left out": c(1),
        "95% quantile at any level": quantile(c, 0.95, df),
    }


@student("coefficient-test")
@spoiled_parts_only
def coefficient_test(paper, c):
    d = paper.data
    n, j, C, rss = d["n"], d["j"], c(d["C"]), c(d["RSS"])
    b, df, level = c(d["b"][j]), n - 3, level_of(paper, "ci")
    s2, entry, t = rss / df, C[j][j], quantile(c, level, df)
    s = c.sqrt(s2)
    se = s * c.sqrt(entry)

    def solve(se=se, t=t, df=df):
        return {"df": df, "se": se, "t_value": b / se, "ci": around(b, t * se)}

    yield Work("s outside the root", solve())
    yield Work("variance first", solve(c.sqrt(s2 * entry)))
    yield Work("division last", solve(c.sqrt(rss * entry / df)))
    yield Work("s squared again", solve(c.sqrt(s**2 * entry)))
    yield Work(
        "left to right", {"t_value": b / s / c.sqrt(entry), "ci": around(b, t * s * c.sqrt(entry))}
    )
    yield Work("from the t statistic", {"ci": [se * end for end in around(b / se, t)]})

    for name, wrong in wrong_dfs(n, 2).items():
        wrong_t = quantile(c, level, wrong)
        yield mistake(name, solve(c.sqrt(rss / wrong * entry), wrong_t, wrong))
        yield mistake(f"{name}, in the quantile only", solve(t=wrong_t))
    for name, wrong_t in wrong_quantiles(c, level, df).items():
        yield mistake(name, solve(t=wrong_t))
    yield mistake("s² in place of s", solve(s2 * c.sqrt(entry)))
    yield mistake("s in place of s²", solve(c.sqrt(s * entry)))
    yield mistake("Wrong diagonal entry", solve(s * c.sqrt(C[j - 1][j - 1])))
    yield mistake("Square root left out", solve(s2 * entry))
    yield mistake("Root of the diagonal entry left out", solve(s * entry))
    yield mistake("Error variance left out", solve(c.sqrt(entry)))
    yield mistake("RSS in place of the residual mean square", solve(c.sqrt(rss * entry)))
    yield mistake("Standard error divided by √n", solve(se / c.sqrt(n)))
    yield mistake("t ratio upside down", {"t_value": se / b})


@student("interval-for-purpose")
@spoiled_parts_only
def interval_for_purpose(paper, c):
    n, s, z = paper.data["n"], c(paper.data["s"]), c(1.96)
    yield Work("z times s", {"limit": z * s})
    yield Work("root of the limiting variance", {"limit": z * c.sqrt(s**2)})

    yield mistake("Prediction interval taken to shrink to nothing", {"limit": 0})
    yield mistake("s² in place of s", {"limit": z * s**2})
    yield mistake("Multiplier left out", {"limit": s})
    yield mistake("Whole width in place of half", {"limit": 2 * z * s})
    yield mistake("Standard error of a mean", {"limit": z * s / c.sqrt(n)})
    yield mistake("t quantile of the present sample", {"limit": c.t(0.975, n - 2) * s})


@student("intervals-multiple")
@spoiled_parts_only
def intervals_multiple(paper, c):
    d = paper.data
    n, b, C, s = d["n"], c(d["b"]), c(d["C"]), c(d["s_given"])
    x, level = c([1, d["a"], d["c"]]), level_of(paper, "mean")
    fit, t, s2 = c.dot(x, b), quantile(c, level, n - 3), s**2

    def form(M, x=x):
        return c.dot(x, [c.dot(row, x) for row in M])

    q = form(C)

    def intervals(se_mean, se_new, t=t, fit=fit):
        return {"mean": around(fit, t * se_mean), "batch": around(fit, t * se_new)}

    def solve(q=q, s=s, t=t, fit=fit):
        return {"fit": fit, "q": q} | intervals(s * c.sqrt(q), s * c.sqrt(1 + q), t, fit)

    diagonal = c.sum(x[i] ** 2 * C[i][i] for i in range(3))
    cross = c.sum(x[i] * x[j] * C[i][j] for i, j in ((0, 1), (0, 2), (1, 2)))
    se = s * c.sqrt(q)
    yield Work("matrix product", solve())
    yield Work("expanded form", solve(diagonal + 2 * cross, fit=b[0] + c.dot(x[1:], b[1:])))
    yield Work("variances first", intervals(c.sqrt(s2 * q), c.sqrt(s2 * (1 + q))))
    yield Work("t times s first", intervals(c.sqrt(q), c.sqrt(1 + q), t * s))
    yield Work("standard error of the fit reused", intervals(se, c.sqrt(s2 + se**2)))
    variance = form([[s2 * entry for entry in row] for row in C])
    yield Work(
        "covariance matrix first",
        {"q": variance / s2} | intervals(c.sqrt(variance), c.sqrt(s2 + variance)),
    )

    for name, wrong_t in wrong_quantiles(c, level, n - 3).items():
        yield mistake(name, solve(t=wrong_t))
    for name, df in wrong_dfs(n, 2).items():
        yield mistake(name, solve(t=quantile(c, level, df)))
    headless = [c(0), *x[1:]]
    yield mistake("Leading 1 dropped", solve(form(C, headless), fit=c.dot(headless, b)))
    yield mistake("Covariances ignored", solve(diagonal))
    yield mistake("Covariances counted once", solve(diagonal + cross))
    yield mistake("s² in place of s", solve(s=s2))
    yield mistake("s in place of s²", solve(s=c.sqrt(s)))
    yield mistake("Square root left out", intervals(s * q, s * (1 + q)))
    yield from swapped_intervals(solve(), "mean", "batch")
    yield mistake("The 1 added outside the square root", intervals(se, s * (1 + c.sqrt(q))))
    yield mistake("Uncertainty of the fit ignored", intervals(se, s))


def swapped_intervals(right, mean, new):
    yield mistake("Prediction interval in place of a confidence interval", {mean: right[new]})
    yield mistake("Confidence interval in place of a prediction interval", {new: right[mean]})


class Line:
    """A least squares line, worked from one of the usual formulas for the centred sums."""

    SUMS = ("centred sums", "raw sums", "raw sums and means", "common denominator")

    def __init__(self, x, y, c, sums="centred sums"):
        self.x, self.y, self.c, self.n, self.sums = x, y, c, len(x), sums
        self.x_mean, self.y_mean = c.sum(x) / self.n, c.sum(y) / self.n
        self.sxx, self.sxy, self.syy = self.centred(x, x), self.centred(x, y), self.centred(y, y)
        self.slope = self.sxy / self.sxx
        self.intercept = self.y_mean - self.slope * self.x_mean

    def centred(self, u, v):
        c, n = self.c, self.n
        u_mean, v_mean = c.sum(u) / n, c.sum(v) / n
        match self.sums:
            case "centred sums":
                return c.dot([a - u_mean for a in u], [b - v_mean for b in v])
            case "raw sums":
                return c.dot(u, v) - c.sum(u) * c.sum(v) / n
            case "raw sums and means":
                return c.dot(u, v) - n * u_mean * v_mean
        return (n * c.dot(u, v) - c.sum(u) * c.sum(v)) / n

    def at(self, x0):
        return self.intercept + self.slope * x0

    def leverage(self, x0):
        return self.c(1) / self.n + (x0 - self.x_mean) ** 2 / self.sxx

    def rss_by_route(self):
        c, x, y = self.c, self.x, self.y
        r = self.sxy / c.sqrt(self.sxx * self.syy)
        return {
            "residuals": c.sum((b - self.at(a)) ** 2 for a, b in zip(x, y, strict=True)),
            "Syy − b Sxy": self.syy - self.slope * self.sxy,
            "Syy − Sxy²/Sxx": self.syy - self.sxy**2 / self.sxx,
            "Syy − b² Sxx": self.syy - self.slope**2 * self.sxx,
            "(1 − r²) Syy": (1 - r**2) * self.syy,
            "SST − SSR": self.syy - c.sum((self.at(a) - self.y_mean) ** 2 for a in x),
            "y'y − b'X'y": c.dot(y, y) - self.intercept * c.sum(y) - self.slope * c.dot(x, y),
        }


@student("intervals-simple")
@spoiled_parts_only
def intervals_simple(paper, c):
    d = paper.data
    x, y, x0, level = c(d["x"]), c(d["y"]), c(d["x0"]), d["level"]
    n, line = len(x), Line(x, y, c)
    fit, rss, h = line.at(x0), line.rss_by_route()["residuals"], line.leverage(x0)
    t, s2, offset = quantile(c, level, n - 2), rss / (n - 2), x0 - line.x_mean
    s = c.sqrt(s2)

    def intervals(se_mean, se_new, t=t, fit=fit):
        return {"ci": around(fit, t * se_mean), "pi": around(fit, t * se_new)}

    def solve(fit=fit, rss=rss, h=h, df=n - 2, t=t):
        s = c.sqrt(rss / df)
        return {"fit": fit, "df": df, "s": s} | intervals(s * c.sqrt(h), s * c.sqrt(1 + h), t, fit)

    def from_variance(variance):
        return intervals(c.sqrt(variance), c.sqrt(s2 + variance))

    def residual_squares(b0, b1):
        return c.sum((b - (b0 + b1 * a)) ** 2 for a, b in zip(x, y, strict=True))

    for sums in Line.SUMS:
        other = Line(x, y, c, sums)
        for name, value in other.rss_by_route().items():
            if value > 0:
                yield Work(f"{sums}, {name}", solve(other.at(x0), value, other.leverage(x0)))
    yield Work("line through the means", solve(line.y_mean + line.slope * offset))

    sd_x, sd_y = c.sqrt(line.sxx / (n - 1)), c.sqrt(line.syy / (n - 1))
    r = line.sxy / (n - 1) / (sd_x * sd_y)
    slope = r * sd_y / sd_x
    yield Work(
        "correlation and standard deviations",
        solve(
            line.y_mean - slope * line.x_mean + slope * x0,
            (n - 1) * sd_y**2 * (1 - r**2),
            c(1) / n + offset**2 / ((n - 1) * sd_x**2),
        ),
    )

    sum_x, sum_xx, xty = c.sum(x), c.dot(x, x), [c.sum(y), c.dot(x, y)]
    determinant, adjugate = n * sum_xx - sum_x**2, [[sum_xx, -sum_x], [-sum_x, c(n)]]
    inverse = [[entry / determinant for entry in row] for row in adjugate]
    form = c.dot([1, x0], [c.dot(row, [1, x0]) for row in inverse])
    solutions = {
        "inverse of X'X": [c.dot(row, xty) for row in inverse],
        "Cramer's rule": [c.dot(row, xty) / determinant for row in adjugate],
    }
    for name, b in solutions.items():
        yield Work(f"{name}, residuals", solve(c.dot([1, x0], b), residual_squares(*b), form))
        if (value := c.dot(y, y) - c.dot(b, xty)) > 0:
            yield Work(f"{name}, y'y − b'X'y", solve(c.dot([1, x0], b), value, form))

    se, var_slope = s * c.sqrt(h), s2 / line.sxx
    var_intercept = s2 * line.leverage(0)
    yield Work("variances first", from_variance(s2 * h))
    yield Work("t times s first", intervals(c.sqrt(h), c.sqrt(1 + h), t * s))
    yield Work("standard error of the fit reused", intervals(se, c.sqrt(s**2 + se**2)))
    yield Work(
        "standard error of the slope",
        from_variance(s2 / n + offset**2 * (s / c.sqrt(line.sxx)) ** 2),
    )
    yield Work(
        "variances and covariance of the estimates",
        from_variance(var_intercept + x0**2 * var_slope - 2 * x0 * line.x_mean * var_slope),
    )

    backwards = Line(y, x, c)
    yield mistake("x regressed on y", {"fit": backwards.at(x0)})
    yield mistake("Line of x on y solved for y", {"fit": line.y_mean + offset / backwards.slope})
    yield mistake("Intercept left out", {"fit": line.slope * x0})
    for name, df in wrong_dfs(n, 1).items():
        wrong_t = quantile(c, level, df)
        yield mistake(name, solve(df=df, t=wrong_t))
        yield mistake(f"{name}, in the quantile only", solve(t=wrong_t))
    for name, wrong_t in wrong_quantiles(c, level, n - 2).items():
        yield mistake(name, solve(t=wrong_t))
    yield from swapped_intervals(solve(), "ci", "pi")
    yield mistake("1/n left out", solve(h=offset**2 / line.sxx))
    yield mistake("Distance from the mean left out", solve(h=c(1) / n))
    yield mistake("x₀ not centred", solve(h=c(1) / n + x0**2 / line.sxx))
    yield mistake("Raw sum of squares in place of Sxx", solve(h=c(1) / n + offset**2 / sum_xx))
    yield mistake(
        "Sample variance in place of Sxx", solve(h=c(1) / n + offset**2 / (line.sxx / (n - 1)))
    )
    yield mistake("s² in place of s", {"s": s2} | intervals(s2 * c.sqrt(h), s2 * c.sqrt(1 + h)))
    yield mistake("Standard deviation of y in place of s", solve(rss=(n - 2) * sd_y**2))
    yield mistake("Square root left out", intervals(s * h, s * (1 + h)))
    yield mistake("The 1 added outside the square root", intervals(se, s * (1 + c.sqrt(h))))
    yield mistake("Uncertainty of the fit ignored", intervals(se, s))


@student("significant-or-important")
@spoiled_parts_only
def significant_or_important(paper, c):
    d = paper.data
    small, large = sorted(zip(d["n"], c(d["b"]), c(d["errors"]), strict=True))
    (n, b, se), (n_large, b_large, se_large) = small, large
    z, t = c(1.96), quantile(c, 0.95, n - 2)

    def solve(z=z, t=t):
        return {"tight": around(b_large, z * se_large), "loose": around(b, t * se)}

    yield Work("estimate and margin", solve())

    for name, wrong_t in wrong_quantiles(c, 0.95, n - 2).items():
        yield mistake(name, solve(wrong_quantiles(c, 0.95, None)[name], wrong_t))
    for name, df in wrong_dfs(n, 1).items():
        yield mistake(name, solve(t=quantile(c, 0.95, df)))
    yield mistake("Standard error divided by √n", solve(z / c.sqrt(n_large), t / c.sqrt(n)))
    yield mistake("Standard error squared", solve(z * se_large, t * se))


@student("summary-gaps-r")
@spoiled_parts_only
def summary_gaps_r(paper, c):
    n, table = paper.data["n"], printed_rows(paper, c)
    b_a, _, t_a, *_ = next(row for row in table.values() if row[1:2] == ["[a]"])
    b_b, se_b, *_ = next(row for row in table.values() if "[b]" in row)
    b, se, *_ = table[re.search(r"coefficient of (\w+)", prompt(paper, "ci"))[1]]
    level = level_of(paper, "ci")
    t = quantile(c, level, n - 3)

    yield Work("t ratio", {"a": b_a / t_a, "b": b_b / se_b, "c": n - 3, "ci": around(b, t * se)})
    yield Work("from the t statistic", {"ci": [se * end for end in around(b / se, t)]})

    yield mistake("t ratio upside down", {"a": t_a / b_a, "b": se_b / b_b})
    yield mistake("Multiplied in place of divided", {"a": b_a * t_a, "b": b_b * se_b})
    yield mistake("Sign of t lost", {"b": abs(b_b / se_b)})
    yield mistake("Standard error squared", {"b": b_b / se_b**2, "ci": around(b, t * se**2)})
    yield mistake("Standard error divided by √n", {"ci": around(b, t * se / c.sqrt(n))})
    yield mistake("t statistic in place of the quantile", {"ci": around(b, abs(b))})
    for name, df in wrong_dfs(n, 2).items():
        yield mistake(name, {"c": df, "ci": around(b, quantile(c, level, df) * se)})
    for name, wrong_t in wrong_quantiles(c, level, n - 3).items():
        yield mistake(name, {"ci": around(b, wrong_t * se)})


@student("summary-gaps-statsmodels")
@spoiled_parts_only
def summary_gaps_statsmodels(paper, c):
    n, table = paper.data["n"], printed_rows(paper, c)
    rows = {term: table[term] for term in paper.data["terms"]}
    gaps = {cell: row for row in rows.values() for cell in row if isinstance(cell, str)}
    _, se_b, t_b, _, low_b, high_b = gaps["[b]"]
    b_c, se_c, _, _, low_c, high_c = gaps["[c]"]
    b_d, se_d, t_d, _, low_d, _ = gaps["[d]"]
    df = n - len(rows)
    t = quantile(c, 0.95, df)

    def by_quantile(t):
        return {"b": low_b + t * se_b, "c": b_c / ((high_c - low_c) / (2 * t)), "d": b_d + t * se_d}

    yield Work(
        "t ratio and table", {"a": df, "b": t_b * se_b, "c": b_c / se_c, "d": b_d + t * se_d}
    )
    yield Work("symmetry", {"b": (low_b + high_b) / 2, "d": 2 * b_d - low_d})
    yield Work("half-width", {"b": low_b + (high_b - low_b) / 2, "d": b_d + (b_d - low_d)})
    yield Work("lower limit and table", by_quantile(t) | {"d": low_d + 2 * t * se_d})
    yield Work("upper limit and table", {"b": high_b - t * se_b, "c": t * b_c / (high_c - b_c)})
    yield Work("from the t statistic", {"d": (t_d + t) * se_d})
    for term, row in rows.items():
        if not any(isinstance(cell, str) for cell in row):
            b, se, _, _, _, high = row
            yield Work(f"quantile from the row of {term}", by_quantile((high - b) / se))

    yield mistake("t ratio upside down", {"c": se_c / b_c} | ({"b": se_b / t_b} if t_b else {}))
    yield mistake("Divided in place of multiplied", {"b": t_b / se_b})
    yield mistake("Sign lost", {"b": abs(t_b * se_b), "c": abs(b_c / se_c)})
    yield mistake("Standard error squared", {"c": b_c / se_c**2})
    yield mistake("Lower limit reflected about zero", {"d": -low_d})
    yield mistake("Margin in place of the limit", {"d": t * se_d})
    yield mistake("t statistic in place of the quantile", {"d": b_d + abs(t_d) * se_d})
    for name, wrong in wrong_dfs(n, len(rows) - 1).items():
        yield mistake(name, {"a": wrong, "d": b_d + quantile(c, 0.95, wrong) * se_d})
    for name, wrong_t in wrong_quantiles(c, 0.95, df).items():
        yield mistake(name, {"d": b_d + wrong_t * se_d})


@student("two-bands")
@spoiled_parts_only
def two_bands(paper, c):
    names = ("n", "sum_x", "sum_y", "Sxx", "s", "x0")
    n, sum_x, sum_y, sxx, s, x0 = c([paper.data[name] for name in names])
    mean, t = sum_x / n, quantile(c, 0.95, n - 2)
    distance = (x0 - mean) ** 2 / sxx
    h = 1 / n + distance
    se, least = s * c.sqrt(h), s / c.sqrt(n)

    yield Work("simplified ratio", {"narrowest": mean, "ratio": c.sqrt(1 + n * distance)})
    yield Work("ratio of variances", {"ratio": c.sqrt(h / (1 / n))})
    yield Work("ratio of roots", {"ratio": c.sqrt(h) / c.sqrt(1 / n)})
    yield Work("ratio of standard errors", {"ratio": se / least})
    yield Work("ratio of half-widths", {"ratio": (t * se) / (t * least)})
    yield Work("ratio of widths", {"ratio": (2 * t * s * c.sqrt(h)) / (2 * t * s * c.sqrt(1 / n))})
    variance = s**2 / n + (x0 - mean) ** 2 * (s**2 / sxx)
    yield Work("variance of the slope", {"ratio": c.sqrt(variance) / c.sqrt(s**2 / n)})

    yield mistake("Bands taken to be narrowest at zero", {"narrowest": 0})
    yield mistake("Mean of y in place of the mean of x", {"narrowest": sum_y / n})
    yield mistake("Band taken to have constant width", {"ratio": 1})
    yield mistake("Square root left out", {"ratio": n * h})
    yield mistake("1/n left out", {"ratio": c.sqrt(n * distance)})
    yield mistake(
        "Prediction band in place of the confidence band", {"ratio": c.sqrt((1 + h) / (1 + 1 / n))}
    )
    yield mistake("Factor n left out", {"ratio": c.sqrt(1 + distance)})
    yield mistake("x₀ not centred", {"ratio": c.sqrt(1 + n * x0**2 / sxx)})
    yield mistake("Sample variance in place of Sxx", {"ratio": c.sqrt(1 + n * (n - 1) * distance)})
    yield mistake("Ratio upside down", {"ratio": least / se})
