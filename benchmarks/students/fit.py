"""Students for measures of fit, and the bookkeeping that sorts mistakes from right answers."""

from functools import wraps

import numpy as np

from .calculator import Calculator, Work, student

NO_INTERCEPT = "Intercept not counted in the degrees of freedom"
N_MINUS_1 = "n − 1 degrees of freedom"
N = "n degrees of freedom"


def mistake(name, answers):
    return Work(name, answers, honest=False)


def wrong_dfs(n, slopes):
    """The usual wrong residual degrees of freedom, by the name of the mistake."""
    dfs = {N_MINUS_1: n - 1, N: n, "Intercept counted twice": n - slopes - 2}
    if slopes > 1:
        dfs[NO_INTERCEPT] = n - slopes
        dfs["n − 2 degrees of freedom, as for a line"] = n - 2
    return dfs


def spoiled_parts_only(solve):
    """Cuts each mistake down to the parts where, unrounded, it differs from the first route."""

    @wraps(solve)
    def trimmed(paper, c):
        right, *others = solve(paper, Calculator(15))
        spoiled = {
            (work.name, part)
            for work in others
            if not work.honest
            for part, value in work.answers.items()
            if not np.allclose(value, right.answers[part], rtol=1e-10, atol=1e-12)
        }
        for work in solve(paper, c):
            if work.honest:
                yield work
            elif kept := {p: v for p, v in work.answers.items() if (work.name, p) in spoiled}:
                yield mistake(work.name, kept)

    return trimmed


@student("r-squared-adjusted")
@spoiled_parts_only
def r_squared_adjusted(paper, c):
    d = paper.data
    n, slopes = d["n"], 1 + d["extra"]
    total, squares, rss_1, rss_2 = c([d["sum_y"], d["sum_y2"], d["RSS_1"], d["RSS_2"]])
    mean, residual_df = total / n, n - slopes - 1

    def unexplained(rss, sst):
        return 1 - rss / sst

    def explained(rss, sst):
        return (sst - rss) / sst

    def mean_squares(rss, sst, df):
        return 1 - (rss / df) / (sst / (n - 1))

    def from_r2(rss, sst, df):
        return 1 - (1 - unexplained(rss, sst)) * (n - 1) / df

    def df_ratio_first(rss, sst, df):
        return 1 - c(n - 1) / df * (rss / sst)

    def penalty(rss, sst, df):
        r2 = explained(rss, sst)
        return r2 - (1 - r2) * (n - 1 - df) / df

    def one_fraction(rss, sst, df):
        return ((n - 1) * explained(rss, sst) - (n - 1 - df)) / df

    def fall_in_variance(rss, sst, df):
        variance = sst / (n - 1)
        return (variance - rss / df) / variance

    def solve(sst, share=unexplained, adjust=mean_squares, df_1=n - 2, df_2=residual_df):
        return {
            "r2": share(rss_1, sst),
            "adjusted_1": adjust(rss_1, sst, df_1),
            "df": df_2,
            "adjusted_2": adjust(rss_2, sst, df_2),
        }

    sst = squares - total**2 / n
    totals = {
        "correction term": sst,
        "n times the squared mean": squares - n * mean**2,
        "mean times total": squares - mean * total,
        "mean square less squared mean": n * (squares / n - mean**2),
        "common denominator": (n * squares - total**2) / n,
    }
    adjustments = {
        "mean squares": (unexplained, mean_squares),
        "from R²": (unexplained, from_r2),
        "ratio of degrees of freedom first": (unexplained, df_ratio_first),
        "R² less a penalty": (explained, penalty),
        "one fraction": (explained, one_fraction),
        "fall in variance": (explained, fall_in_variance),
    }
    for first, value in totals.items():
        for second, (share, adjust) in adjustments.items():
            yield Work(f"{first}, {second}", solve(value, share, adjust))

    yield mistake("Total sum of squares not centred", solve(squares))
    yield mistake("Squared mean not multiplied by n", solve(squares - mean**2))
    yield mistake("Unexplained share", {"r2": rss_1 / sst})
    yield mistake("r in place of R²", {"r2": c.sqrt(abs(unexplained(rss_1, sst)))})
    yield mistake("Explained over unexplained", {"r2": (sst - rss_1) / rss_1})
    adjusted_wrongly = {
        "Ratio of degrees of freedom upside down": lambda rss, sst, df: (
            1 - rss / sst * df / (n - 1)
        ),
        "R² not adjusted": lambda rss, sst, df: 1 - rss / sst,
        "Total sum of squares divided by n": lambda rss, sst, df: 1 - rss / sst * n / df,
        "Adjustment applied to R² itself": lambda rss, sst, df: (1 - rss / sst) * df / (n - 1),
    }
    for name, adjust in adjusted_wrongly.items():
        yield mistake(name, solve(sst, adjust=adjust))
    yield mistake(NO_INTERCEPT, solve(sst, df_1=n - 1, df_2=n - slopes))
    yield mistake(N_MINUS_1, solve(sst, df_1=n - 1, df_2=n - 1))
    yield mistake("Only the added predictors counted", solve(sst, df_2=n - d["extra"] - 1))
    yield mistake("n − 2 degrees of freedom, as for a line", solve(sst, df_2=n - 2))
