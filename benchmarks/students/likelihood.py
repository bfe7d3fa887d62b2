"""Students for likelihoods and maximum likelihood estimates."""

import math
from statistics import median

from .calculator import Work, student
from .fit import NO_INTERCEPT, mistake, spoiled_parts_only, wrong_dfs


@student("log-likelihood-by-hand")
@spoiled_parts_only
def log_likelihood_by_hand(paper, c):
    names = ("x", "y", "sigma", "beta0", "beta1", "best")
    x, y, sigma, b0, b1, best = c([paper.data[name] for name in names])
    n, variance, two_pi = len(x), sigma**2, 2 * c(math.pi)
    residuals = [b - (b0 + b1 * a) for a, b in zip(x, y, strict=True)]
    rss = c.dot(residuals, residuals)
    constant = -n / 2 * c.log(two_pi * variance)

    def solve(constant=constant, rss=rss, divisor=2 * variance):
        return {"rss": rss, "log_l": constant - rss / divisor, "gain": (rss - best) / divisor}

    yield Work("constant cancelled", solve())
    height = 1 / (sigma * c.sqrt(two_pi))
    constants = {
        "one logarithm": constant,
        "log 2π and log σ": -n / 2 * c.log(two_pi) - n * c.log(sigma),
        "log 2π and log σ²": -n / 2 * c.log(two_pi) - n / 2 * c.log(variance),
        "log of σ√(2π)": -n * c.log(sigma * c.sqrt(two_pi)),
        "log of the density's height": n * c.log(height),
    }
    for name, value in constants.items():
        proposed, fitted = value - rss / (2 * variance), value - best / (2 * variance)
        yield Work(f"{name}, both log-likelihoods", {"log_l": proposed, "gain": fitted - proposed})
    exponents = [-((e / sigma) ** 2) / 2 for e in residuals]
    highest = constant - best / (2 * variance)
    termwise = {
        "standardised residuals": constant + c.sum(exponents),
        "sum of log densities": c.sum(c.log(height) + e for e in exponents),
        "product of densities": c.log(math.prod(height * c.exp(e) for e in exponents)),
        "half the deviance": -(n * c.log(two_pi * variance) + rss / variance) / 2,
    }
    for name, value in termwise.items():
        yield Work(name, {"log_l": value, "gain": highest - value})
    yield Work("exponents subtracted", {"gain": rss / (2 * variance) - best / (2 * variance)})

    log_l, gain = solve()["log_l"], solve()["gain"]
    yield mistake("Summed before squaring", solve(rss=c.sum(residuals) ** 2))
    yield mistake("Absolute residuals", solve(rss=c.sum(abs(e) for e in residuals)))
    yield mistake("Normalising constant counted once", solve(constant / n))
    yield mistake("Normalising constant dropped", solve(c(0)))
    yield mistake("2π dropped", solve(-n * c.log(sigma)))
    yield mistake("The half lost from the constant", solve(2 * constant))
    yield mistake("The half lost from the exponent", solve(divisor=variance))
    yield mistake("σ in place of σ²", solve(-n / 2 * c.log(two_pi * sigma), divisor=2 * sigma))
    yield mistake("σ in place of σ², in the exponent only", solve(divisor=2 * sigma))
    yield mistake("Logarithm to base 10", solve(constant / math.log(10)))
    yield mistake("Sign lost", {"log_l": -log_l, "gain": -gain})
    yield mistake("Fall in RSS in place of the gain", {"gain": rss - best})


@student("loss-and-outliers")
@spoiled_parts_only
def loss_and_outliers(paper, c):
    y, shift = c(paper.data["y"]), c(paper.data["shift"])
    *others, largest = sorted(y)
    moved, n = [*others, largest + shift], len(y)
    mean, middle, rise = c.sum(y) / n, median(y), shift / n

    yield Work("mean and median", {"normal_fit": mean, "laplace_fit": middle, "moves": [rise, 0]})
    yield Work("refitted", {"moves": [c.sum(moved) / n - mean, median(moved) - middle]})

    yield mistake("Absolute loss with normal errors", {"normal_fit": middle, "moves": [0, 0]})
    yield mistake(
        "Maximum likelihood taken to be least squares", {"laplace_fit": mean, "moves": [rise, rise]}
    )
    yield mistake(
        "The two losses swapped", {"normal_fit": middle, "laplace_fit": mean, "moves": [0, rise]}
    )
    yield mistake("Median taken without sorting", {"laplace_fit": y[n // 2]})
    yield mistake("Midrange in place of the median", {"laplace_fit": (min(y) + largest) / 2})
    yield mistake("Outlier discarded", {"normal_fit": c.sum(others) / (n - 1)})
    yield mistake("Shift not divided by n", {"moves": [shift, 0]})
    yield mistake("New estimates in place of the rises", {"moves": [mean + rise, middle]})


@student("two-variance-estimates")
@spoiled_parts_only
def two_variance_estimates(paper, c):
    d = paper.data
    n, slopes, rss, percent = d["n"], d["m"], c(d["RSS"]), c(d["percent"])
    p, two_pi = slopes + 1, 2 * c(math.pi)
    df, mle, s2 = n - p, rss / n, rss / (n - p)

    def constant(variance):
        return -n / 2 * c.log(two_pi * variance)

    def log_l(variance):
        return constant(variance) - rss / (2 * variance)

    def needed(p):
        return math.ceil(100 * p / percent)

    top = constant(mle) - n / 2
    yield Work(
        "formulas", {"mle": mle, "s2": s2, "log_l": top, "ratio": c(df) / n, "needed": needed(p)}
    )
    yield Work("substituted in full", {"log_l": log_l(mle), "ratio": mle / s2})
    yield Work("MLE from s²", {"mle": s2 * df / n, "log_l": log_l(s2 * df / n)})
    yield Work("s² from the MLE", {"s2": mle * n / df, "ratio": 1 - c(p) / n})
    yield Work("share as a decimal", {"needed": math.ceil(p / (percent / 100))})
    forms = {
        "one bracket": -n / 2 * (c.log(two_pi) + c.log(mle) + 1),
        "three terms": -n / 2 * c.log(two_pi) - n / 2 * c.log(mle) - n / 2,
        "log of σ": -n / 2 * c.log(two_pi) - n * c.log(c.sqrt(mle)) - n / 2,
        "log of RSS": -n / 2 * (c.log(two_pi) + 1 - c.log(n)) - n / 2 * c.log(rss),
        "log of 2πe": -n / 2 * c.log(two_pi * math.e * mle),
    }
    for name, value in forms.items():
        yield Work(name, {"log_l": value})

    yield mistake("Unbiased estimate in place of the MLE", {"mle": s2, "log_l": log_l(s2)})
    yield mistake("s² in the logarithm only", {"log_l": constant(s2) - n / 2})
    for name, wrong in wrong_dfs(n, slopes).items():
        answers = {"s2": rss / wrong, "ratio": c(wrong) / n}
        yield mistake(name, answers | ({"needed": needed(slopes)} if name == NO_INTERCEPT else {}))
    yield mistake("Standard deviation in place of variance", {"mle": c.sqrt(mle), "s2": c.sqrt(s2)})
    yield mistake("Second term of the log-likelihood dropped", {"log_l": constant(mle)})
    yield mistake("2π dropped", {"log_l": -n / 2 * c.log(mle) - n / 2})
    yield mistake("σ in place of σ²", {"log_l": constant(c.sqrt(mle)) - n / 2})
    yield mistake("The half lost from the exponent", {"log_l": constant(mle) - n})
    yield mistake("Logarithm to base 10", {"log_l": constant(mle) / math.log(10) - n / 2})
    yield mistake("Sign lost", {"log_l": -top})
    yield mistake("MLE of the variance taken as unbiased", {"ratio": 1})
    yield mistake("Ratio upside down", {"ratio": c(n) / df})
    yield mistake("Difference measured against the MLE", {"needed": needed(p) + p})
    yield mistake("Strict inequality", {"needed": math.floor(100 * p / percent) + 1})
