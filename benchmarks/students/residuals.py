"""Students who scale residuals, correlate them and leave observations out."""

from .calculator import Work, student
from .least_squares import identity, mean, minus, mistake, only_spoiled


@student("loocv-by-hand")
@only_spoiled
def loocv_by_hand(paper, c):
    y, e, h = (c(paper.data[name]) for name in ("y", "e", "h"))
    n, i = len(e), paper.data["i"] - 1
    pairs = list(zip(e, h, strict=True))
    deleted = [a / (1 - b) for a, b in pairs]
    predicted = [(v - a - b * v) / (1 - b) for v, (a, b) in zip(y, pairs, strict=True)]
    shifted = [v - a - b * a / (1 - b) for v, (a, b) in zip(y, pairs, strict=True)]

    def mean_square(v):
        return c.dot(v, v) / n

    for name, errors in {
        "deleted residuals": deleted,
        "times a reciprocal": [a * (1 / (1 - b)) for a, b in pairs],
        "prediction as a weighted mean": minus(y, predicted),
        "change in the fitted value": minus(y, shifted),
    }.items():
        yield Work(name, {"missed": errors[i], "cv": mean_square(errors)})
    yield Work("squares first", {"cv": mean(c, [a**2 / (1 - b) ** 2 for a, b in pairs])})

    shrunk, over_h = [a * (1 - b) for a, b in pairs], [a / b for a, b in pairs]
    press = c.dot(deleted, deleted)
    yield mistake("Multiplied by 1 − h", missed=shrunk[i], cv=mean_square(shrunk))
    yield mistake("h in place of 1 − h", missed=over_h[i], cv=mean_square(over_h))
    yield mistake("Residual from the full fit", missed=e[i], cv=mean_square(e))
    yield mistake("Residual's sign reversed", missed=-deleted[i])
    yield mistake("Root of 1 − h", missed=e[i] / c.sqrt(1 - h[i]))
    yield mistake("Prediction in place of its error", missed=y[i] - deleted[i])
    yield mistake("Sum in place of the mean", cv=press)
    yield mistake("Denominator not squared", cv=mean(c, [a**2 / (1 - b) for a, b in pairs]))
    yield mistake("Degrees of freedom as the divisor", cv=press / (n - 2))
    yield mistake("Divisor n − 1", cv=press / (n - 1))
    yield mistake("Root of the mean square", cv=c.sqrt(press / n))


@student("residual-correlation")
@only_spoiled
def residual_correlation(paper, c):
    sigma, H = c(paper.data["noise"]), c(paper.data["H"])
    i, j = paper.data["i"] - 1, paper.data["j"] - 1
    hi, hj, hij = H[i][i], H[j][j], H[i][j]
    vi, vj, cov = sigma**2 * (1 - hi), sigma**2 * (1 - hj), -(sigma**2) * hij
    corr = -hij / c.sqrt((1 - hi) * (1 - hj))
    yield Work("σ² cancelled", {"var_i": vi, "cov": cov, "corr": corr})
    yield Work("σ² cancelled, two roots", {"corr": -hij / (c.sqrt(1 - hi) * c.sqrt(1 - hj))})
    yield Work("variances", {"corr": cov / c.sqrt(vi * vj)})
    yield Work("standard deviations", {"corr": cov / (c.sqrt(vi) * c.sqrt(vj))})
    yield Work("variance of y less that of the fit", {"var_i": sigma**2 - sigma**2 * hi})
    u, v = (minus(identity(c, len(H))[k], H[k]) for k in (i, j))
    answers = {
        "var_i": sigma**2 * c.dot(u, u),
        "cov": sigma**2 * c.dot(u, v),
        "corr": c.dot(u, v) / c.sqrt(c.dot(u, u) * c.dot(v, v)),
    }
    yield Work("rows of I − H multiplied out", answers)

    yield mistake("h in place of 1 − h", var_i=sigma**2 * hi, corr=-hij / c.sqrt(hi * hj))
    yield mistake("σ in place of σ²", var_i=sigma * (1 - hi), cov=-sigma * hij)
    yield mistake("σ² left out", var_i=1 - hi, cov=-hij)
    yield mistake("Residuals taken as independent", cov=0, corr=0)
    yield mistake("Minus sign lost in a residual covariance", cov=-cov, corr=-corr)
    yield mistake("1 − h off the diagonal", cov=sigma**2 * (1 - hij))
    yield mistake("Errors' variance used for residuals", var_i=sigma**2, corr=-hij)
    yield mistake("Square root left out", corr=cov / (vi * vj))


@student("residual-scaling")
@only_spoiled
def residual_scaling(paper, c):
    n, rss, e, h = (c(paper.data[name]) for name in ("n", "RSS", "e", "h"))
    s2, rest = rss / (n - 2), rss - e**2 / (1 - h)
    s = c.sqrt(s2)

    def one_root(square):
        return e / c.sqrt(square * (1 - h))

    def two_roots(square):
        return e / (c.sqrt(square) * c.sqrt(1 - h))

    for name, scale in (("one root", one_root), ("two roots", two_roots)):
        r, t = scale(s2), scale(rest / (n - 3))
        yield Work(name, {"variance": s2 * (1 - h), "r": r, "studentized": t})
        yield Work(f"{name}; t from r", {"studentized": r * c.sqrt((n - 3) / (n - 2 - r**2))})
        yield Work(f"{name}; ratio of s", {"studentized": r * s / c.sqrt(rest / (n - 3))})
    answers = {
        "variance": s**2 * (1 - h),
        "r": e / s / c.sqrt(1 - h),
        "studentized": two_roots(((n - 2) * s**2 - e**2 / (1 - h)) / (n - 3)),
    }
    yield Work("s first", answers)
    yield Work("divided last", {"variance": rss * (1 - h) / (n - 2)})
    yield Work("one formula", {"studentized": e * c.sqrt((n - 3) / (rss * (1 - h) - e**2))})
    yield Work("deleted residual", {"studentized": e / (1 - h) / c.sqrt(rest / (n - 3) / (1 - h))})

    yield mistake("h in place of 1 − h", variance=s2 * h, r=e / c.sqrt(s2 * h))
    yield mistake("1 + h in place of 1 − h", variance=s2 * (1 + h), r=e / c.sqrt(s2 * (1 + h)))
    yield mistake("Leverage ignored", variance=s2, r=e / s, studentized=e / c.sqrt(rest / (n - 3)))
    for name, df in (("n", n), ("n − 1", n - 1)):
        yield mistake(
            f"{name} degrees of freedom", variance=rss / df * (1 - h), r=one_root(rss / df)
        )
    yield mistake("Standard deviation in place of the variance", variance=c.sqrt(s2 * (1 - h)))
    yield mistake("Square root left out", r=e / (s2 * (1 - h)))
    yield mistake("Root of 1 − h left out", r=e / (s * (1 - h)))
    yield mistake("s from all the data", studentized=one_root(s2))
    yield mistake("Degrees of freedom not reduced", studentized=one_root(rest / (n - 2)))
    yield mistake("RSS lowered by e² only", studentized=one_root((rss - e**2) / (n - 3)))
