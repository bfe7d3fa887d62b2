"""Students for analysis of variance tables and F tests."""

import math

from .calculator import Work, student
from .fit import mistake, spoiled_parts_only, wrong_dfs

EXTRA_INTERCEPT = "Intercept counted in the regression degrees of freedom"


def printed_rows(paper, c):
    """The cells of each row of the printed software output. Gaps and p-value bounds stay text."""

    def cell(text):
        try:
            return c(text)
        except ValueError:
            return text

    lines = [line.split() for line in paper.statement.split("```")[1].splitlines()]
    return {words[0]: [cell(word) for word in words[1:]] for words in lines if words}


@student("anova-gaps-r")
@spoiled_parts_only
def anova_gaps_r(paper, c):
    n, table = paper.data["n"], printed_rows(paper, c)
    rows = [table[term] for term in paper.data["terms"][:-1]]
    rss, k = table["Residuals"][1], len(rows)
    df = n - k - 1
    gap = next(row[2] for row in rows if row[3] == "[c]")
    known = [(row[2], row[3]) for row in rows if row[3] != "[c]"]
    ssr = c.sum(row[1] for row in rows)
    msr, mse, sst = ssr / k, rss / df, ssr + rss

    def solve(df=df, mse=mse, msr=msr):
        return {"a": df, "b": mse, "c": gap / mse, "msr": msr, "overall": msr / mse}

    yield Work("mean squares", solve())
    yield Work("sums of squares first", {"c": gap / rss * df, "overall": ssr / rss * df / k})
    yield Work("one division", {"c": gap * df / rss, "overall": ssr * df / (rss * k)})
    yield Work("each row divided first", solve(msr=c.sum(row[1] / k for row in rows)))
    yield Work("total less residual", solve(msr=(sst - rss) / k))
    yield Work("mean of the F column", {"overall": c.sum([gap / mse, *(f for _, f in known)]) / k})
    for name, r2 in {"R² from SSR": ssr / sst, "R² from RSS": 1 - rss / sst}.items():
        yield Work(name, {"overall": (r2 / k) / ((1 - r2) / df)})
    for name, (ms, f) in zip(("upper", "lower"), known, strict=True):
        yield Work(f"MSE from the {name} printed F", solve(round(rss / (ms / f)), ms / f))
        yield Work(f"in proportion to the {name} F", {"c": f * gap / ms, "overall": f * msr / ms})

    for name, wrong in wrong_dfs(n, k).items():
        yield mistake(name, solve(wrong, rss / wrong))
    yield mistake("RSS in place of the residual mean square", solve(mse=rss))
    yield mistake(EXTRA_INTERCEPT, solve(msr=ssr / (k + 1)))
    yield mistake("Sum of squares not divided by its degrees of freedom", solve(msr=ssr))
    yield mistake("First row taken for the whole regression", solve(msr=rows[0][2]))
    yield mistake("Residual row included in the regression", solve(msr=sst / k))
    yield mistake("F upside down", {"c": mse / gap, "overall": mse / msr})
    yield mistake("Sums of squares in place of mean squares", {"overall": ssr / rss})
    yield mistake("t in place of F", {"c": c.sqrt(gap / mse)})
    yield mistake("Root of the mean square", {"b": c.sqrt(mse)})


@student("anova-gaps-textbook")
@spoiled_parts_only
def anova_gaps_textbook(paper, c):
    d = paper.data
    n, k, rss, sst = d["n"], d["slopes"], c(d["RSS"]), c(d["SST"])
    df, ssr = n - k - 1, sst - rss

    def solve(k=k, df=df, ssr=ssr):
        msr, mse = ssr / k, rss / df
        return {"a": k, "b": df, "c": ssr, "d": msr, "e": mse, "f": msr / mse}

    yield Work("mean squares", solve())
    yield Work("sums of squares first", {"f": ssr / rss * df / k})
    yield Work("one division", {"f": ssr * df / (rss * k)})
    yield Work("ratio of total to residual", {"f": (sst / rss - 1) * df / k})
    for name, r2 in {"R² from SSR": ssr / sst, "R² from RSS": 1 - rss / sst}.items():
        yield Work(name, solve(ssr=r2 * sst) | {"f": (r2 / k) / ((1 - r2) / df)})

    for name, wrong in wrong_dfs(n, k).items():
        yield mistake(name, solve(df=wrong))
    yield mistake(EXTRA_INTERCEPT, solve(k=k + 1))
    yield mistake("One taken from the number of slopes", solve(k=k - 1, df=df + 1))
    yield mistake("Degrees of freedom swapped", solve(k=df, df=k))
    yield mistake("Residual sum of squares added to the total", solve(ssr=sst + rss))
    yield mistake("Total in place of the regression sum of squares", solve(ssr=sst))
    yield mistake("Sums of squares in place of mean squares", {"f": ssr / rss})
    yield mistake("F upside down", {"f": (rss / df) / (ssr / k)})
    yield mistake("Total mean square in the denominator", {"f": (ssr / k) / (sst / (n - 1))})


@student("msr-expected-value")
@spoiled_parts_only
def msr_expected_value(paper, c):
    d = paper.data
    x1, x2, b0, b1, b2, sigma = c([d[name] for name in ("x1", "x2", "b0", "b1", "b2", "sigma")])
    n, variance = len(x1), sigma**2
    means = [b0 + b1 * u + b2 * v for u, v in zip(x1, x2, strict=True)]
    shifted = [b1 * u + b2 * v for u, v in zip(x1, x2, strict=True)]

    def deviations(u):
        mean = c.sum(u) / n
        return [value - mean for value in u]

    def centred(u, v):
        return c.dot(deviations(u), deviations(v))

    def raw(u, v):
        return c.dot(u, v) - c.sum(u) * c.sum(v) / n

    def with_means(u, v):
        return c.dot(u, v) - n * ((c.sum(u) / n) * (c.sum(v) / n))

    def solve(signal, df=2, variance=variance):
        return {"df": df, "signal": signal, "msr": variance + signal / df, "msr_null": variance}

    sums = {"centred sums": centred, "raw sums": raw, "raw sums and means": with_means}
    for name, S in sums.items():
        s11, s12, s22 = S(x1, x1), S(x1, x2), S(x2, x2)
        expanded = b1**2 * s11 + b2**2 * s22 + 2 * b1 * b2 * s12
        matrix = c.dot([b1, b2], [b1 * s11 + b2 * s12, b1 * s12 + b2 * s22])
        yield Work(f"{name} of the true means", solve(S(means, means)))
        yield Work(f"{name} without the intercept", solve(S(shifted, shifted)))
        yield Work(f"{name} of the predictors", solve(expanded))
        yield Work(f"{name} as a matrix", solve(matrix))
    effects = [b1 * u + b2 * v for u, v in zip(deviations(x1), deviations(x2), strict=True)]
    signal = centred(means, means)
    yield Work("centred predictors", solve(c.dot(effects, effects)))
    yield Work("means times their deviations", solve(c.dot(means, deviations(means))))
    yield Work("expected sum of squares first", {"msr": (2 * variance + signal) / 2})

    separate = b1**2 * centred(x1, x1) + b2**2 * centred(x2, x2)
    yield mistake(EXTRA_INTERCEPT, solve(signal, df=3))
    yield mistake("Total degrees of freedom", solve(signal, df=n - 1))
    yield mistake("Mean not removed", solve(c.dot(means, means)))
    yield mistake("Cross term left out", solve(separate))
    yield mistake("Cross term counted once", solve(separate + b1 * b2 * centred(x1, x2)))
    yield mistake("E[MSR] taken to be σ² whatever the slopes", {"msr": variance})
    yield mistake("Error variance left out", solve(signal, variance=c(0)))
    yield mistake("σ in place of σ²", solve(signal, variance=sigma))
    yield mistake("Signal not divided by the degrees of freedom", {"msr": variance + signal})
    yield mistake(
        "E[SSR] in place of E[MSR]", solve(signal, df=1, variance=2 * variance) | {"df": 2}
    )
    yield mistake("Trace left out", solve(signal, variance=variance / 2))


@student("partial-f")
@spoiled_parts_only
def partial_f(paper, c):
    d = paper.data
    n, k = d["n"], 3
    sst, full, reduced = c([d["SST"], d["RSS"], d["RSS_without"]])
    df, extra, mse = n - k - 1, reduced - full, full / (n - k - 1)
    sign = math.copysign(1, d["b"])

    def solve(f, df=df):
        return {"df": df, "partial": f, "t_value": sign * c.sqrt(f)}

    f = extra / mse
    yield Work("extra sum of squares", solve(f))
    yield Work("sums of squares first", solve(extra / full * df))
    yield Work("one division", solve(extra * df / full))
    yield Work("ratio of the two RSS", solve((reduced / full - 1) * df))
    yield Work("regression sums of squares", solve(((sst - full) - (sst - reduced)) / mse))
    shares = {
        "R² from RSS": (1 - full / sst, 1 - reduced / sst),
        "R² from SSR": ((sst - full) / sst, (sst - reduced) / sst),
    }
    for name, (large, small) in shares.items():
        yield Work(name, solve((large - small) / ((1 - large) / df)))
    partial_r2 = extra / reduced
    yield Work("partial R²", solve(df * partial_r2 / (1 - partial_r2)))
    yield Work("roots first", {"t_value": sign * c.sqrt(extra) / c.sqrt(mse)})
    yield Work("standard error first", {"t_value": d["b"] / (abs(d["b"]) / c.sqrt(f))})

    for name, wrong in wrong_dfs(n, k).items():
        yield mistake(name, solve(extra / (full / wrong), wrong))
    yield mistake("Overall F in place of the partial F", solve((sst - full) / k / mse))
    yield mistake(
        "Error variance taken from the smaller model", solve(extra / (reduced / (df + 1)))
    )
    yield mistake("Smaller model's RSS in the denominator", solve(extra / (reduced / df)))
    yield mistake("Extra sum of squares divided by all the slopes", solve(extra / k / mse))
    yield mistake("RSS in place of the residual mean square", solve(extra / full))
    yield mistake("Sign of t lost", {"t_value": c.sqrt(f)})
    yield mistake("Square root left out", {"t_value": sign * f})
