"""Students who fit by least squares, and the matrix arithmetic that they do by hand."""

from functools import wraps

import numpy as np

from .calculator import Calculator, Work, student


def mistake(name, **answers):
    return Work(name, answers, honest=False)


def only_spoiled(works):
    """Drop from each mistake the parts where, without rounding, it gives the right value."""

    def same(a, b):
        return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=1e-9, atol=1e-9)

    @wraps(works)
    def filtered(paper, c):
        exact = list(works(paper, Calculator(15)))
        right = {q: a for w in reversed(exact) if w.honest for q, a in w.answers.items()}
        harmless = {(w.name, q) for w in exact for q, a in w.answers.items() if same(a, right[q])}
        for work in works(paper, c):
            if work.honest:
                yield work
            elif left := {q: a for q, a in work.answers.items() if (work.name, q) not in harmless}:
                yield mistake(work.name, **left)

    return filtered


def transpose(A):
    return [list(column) for column in zip(*A, strict=True)]


def design(c, *columns):
    return [c([1, *row]) for row in zip(*columns, strict=True)]


def times(c, A, v):
    return [c.dot(row, v) for row in A]


def minus(u, v):
    return [a - b for a, b in zip(u, v, strict=True)]


def scaled(A, factor):
    return [[a * factor for a in row] for row in A]


def divided(A, divisor):
    return [[a / divisor for a in row] for row in A]


def identity(c, n):
    return c([[i == j for j in range(n)] for i in range(n)])


def mean(c, v):
    return c.sum(v) / len(v)


def centred(c, v):
    average = mean(c, v)
    return [a - average for a in v]


def cross_products(c, u, v):
    """The centred sum of products, by each formula in use."""
    n, raw = len(u), c.dot(u, v)
    su, sv, mu, mv = c.sum(u), c.sum(v), mean(c, u), mean(c, v)
    return {
        "centred sums": c.dot(centred(c, u), centred(c, v)),
        "one factor centred": c.dot(centred(c, u), v),
        "raw sums less n times the means": raw - n * (mu * mv),
        "raw sums less (n times a mean) times a mean": raw - n * mu * mv,
        "raw sums less totals over n": raw - su * sv / n,
        "raw sums less a mean times a total": raw - mu * sv,
        "n times the raw sums": (n * raw - su * sv) / n,
        "means of products": (raw / n - mu * mv) * n,
    }


def cofactor(c, A, i, j):
    minor = [row[:j] + row[j + 1 :] for row in A[:i] + A[i + 1 :]]
    return -determinant(c, minor) if (i + j) % 2 else determinant(c, minor)


def determinant(c, A):
    if len(A) == 1:
        return A[0][0]
    return c.dot(A[0], [cofactor(c, A, 0, j) for j in range(len(A))])


def adjugate(c, A):
    return [[cofactor(c, A, j, i) for j in range(len(A))] for i in range(len(A))]


def unsigned_inverse(c, A):
    """A 2×2 inverse without the change of sign off the diagonal."""
    return divided([[A[1][1], A[0][1]], [A[1][0], A[0][0]]], determinant(c, A))


def unswapped_inverse(c, A):
    """A 2×2 inverse with the diagonal left in place."""
    return divided([[A[0][0], -A[0][1]], [-A[1][0], A[1][1]]], determinant(c, A))


def gauss_jordan(c, A):
    n = len(A)
    rows = [row + unit for row, unit in zip(A, identity(c, n), strict=True)]
    for k in range(n):
        rows[k] = [a / rows[k][k] for a in rows[k]]
        for i in range(n):
            if i != k:
                rows[i] = minus(rows[i], [rows[i][k] * a for a in rows[k]])
    return [row[n:] for row in rows]


def inverses(c, A):
    """The inverse of a positive definite matrix, by each method in use."""
    return {
        "cofactors over the determinant": divided(adjugate(c, A), determinant(c, A)),
        "cofactors times a reciprocal": scaled(adjugate(c, A), 1 / determinant(c, A)),
        "Gauss-Jordan": gauss_jordan(c, A),
    }


def eliminate(A, v):
    n = len(A)
    rows = [[*row, a] for row, a in zip(A, v, strict=True)]
    for k in range(n):
        for i in range(k + 1, n):
            factor = rows[i][k] / rows[k][k]
            rows[i] = minus(rows[i], [factor * a for a in rows[k]])
    solution = {}
    for k in reversed(range(n)):
        rest = rows[k][n]
        for j, known in solution.items():
            rest -= rows[k][j] * known
        solution[k] = rest / rows[k][k]
    return [solution[k] for k in range(n)]


def cramer(c, A, v):
    columns = transpose(A)
    return [
        determinant(c, transpose([*columns[:j], v, *columns[j + 1 :]])) / determinant(c, A)
        for j in range(len(A))
    ]


def solutions(c, A, v):
    """The solution of Ab = v, by each method that needs no written inverse."""
    return {
        "elimination": eliminate(A, v),
        "elimination from the last unknown": eliminate([r[::-1] for r in A[::-1]], v[::-1])[::-1],
        "Cramer's rule": cramer(c, A, v),
        "determinant divided out last": [
            a / determinant(c, A) for a in times(c, adjugate(c, A), v)
        ],
    }


def normal_equations(c, X, y):
    return c.product(transpose(X), X), times(c, transpose(X), y)


def straight_lines(c, x, y):
    """For each route to the line: its intercept, its slope, Sxx, Sxy and Syy."""
    n = len(x)
    xx, xy, yy = (cross_products(c, u, v) for u, v in ((x, x), (x, y), (y, y)))
    lines = {}

    def through_means(name, slope, sums):
        lines[name] = (mean(c, y) - slope * mean(c, x), slope, *sums)

    for name in xx:
        sums = sxx, sxy, syy = xx[name], xy[name], yy[name]
        through_means(name, sxy / sxx, sums)
        if name in ("centred sums", "raw sums less totals over n"):
            sx, sy = c.sqrt(sxx / (n - 1)), c.sqrt(syy / (n - 1))
            through_means(
                f"{name}, covariance over variance", sxy / (n - 1) / (sxx / (n - 1)), sums
            )
            through_means(f"{name}, r and deviations", sxy / c.sqrt(sxx * syy) * sy / sx, sums)
            r = c.dot([a / sx for a in centred(c, x)], [a / sy for a in centred(c, y)]) / (n - 1)
            through_means(f"{name}, r from standard scores", r * (sy / sx), sums)
    sums = [table["raw sums less totals over n"] for table in (xx, xy, yy)]
    for name, b in solutions(c, *normal_equations(c, design(c, x), y)).items():
        lines[name] = (*b, *sums)
    slope = lines["Cramer's rule"][1]
    lines["school formula"] = ((c.sum(y) - slope * c.sum(x)) / n, slope, *sums)
    return lines


@student("simple-fit")
@only_spoiled
def simple_fit(paper, c):
    x, y = c(paper.data["x"]), c(paper.data["y"])
    n = len(x)

    def squares(v):
        return c.dot(v, v)

    def residual_sum(b0, b1):
        return squares(minus(y, [b0 + b1 * a for a in x]))

    lines = straight_lines(c, x, y)
    xtx, xty = normal_equations(c, design(c, x), y)
    for name, inverse in inverses(c, xtx).items():
        lines[f"inverse by {name}"] = (*times(c, inverse, xty), *lines["school formula"][2:])
    for name, (b0, b1, sxx, sxy, syy) in lines.items():
        r = sxy / c.sqrt(sxx * syy)
        sums = {
            "residuals": residual_sum(b0, b1),
            "centred residuals": squares(minus(centred(c, y), [b1 * a for a in centred(c, x)])),
            "Syy − b Sxy": syy - b1 * sxy,
            "Syy − b² Sxx": syy - b1**2 * sxx,
            "Syy − Sxy²/Sxx": syy - sxy**2 / sxx,
            "Syy(1 − r²)": syy * (1 - r**2),
            "y'y − b'X'y": squares(y) - b0 * xty[0] - b1 * xty[1],
        }
        for way, rss in sums.items():
            if rss < 0:
                continue
            s = c.sqrt(rss / (n - 2))
            answers = {"slope": b1, "intercept": b0, "s": s, "se_slope": s / c.sqrt(sxx)}
            yield Work(f"{name}; RSS from {way}", answers)
            yield Work(
                f"{name}; RSS from {way}; one root", {"se_slope": c.sqrt(rss / (n - 2) / sxx)}
            )

    b0, b1, sxx, sxy, syy = lines["centred sums"]
    rss = residual_sum(b0, b1)
    s, sx, r = c.sqrt(rss / (n - 2)), c.sqrt(sxx / (n - 1)), sxy / c.sqrt(sxx * syy)
    yield Work("standard deviation of x", {"se_slope": s / (sx * c.sqrt(n - 1))})
    yield Work("diagonal of the inverse", {"se_slope": s * c.sqrt(n / determinant(c, xtx))})
    if r**2 < 1:
        yield Work("slope over t", {"se_slope": b1 / (r * c.sqrt((n - 2) / (1 - r**2)))})

    def wrong_slope(name, slope):
        return mistake(name, slope=slope, intercept=mean(c, y) - slope * mean(c, x))

    def wrong_s(name, value):
        return mistake(name, s=value, se_slope=value / c.sqrt(sxx))

    yield wrong_slope("Sums not centred", c.dot(x, y) / squares(x))
    yield wrong_slope("Correlation in place of the slope", r)
    yield wrong_slope("Slope upside down", sxx / sxy)
    yield mistake(
        "x regressed on y", slope=sxy / syy, intercept=mean(c, x) - sxy / syy * mean(c, y)
    )
    yield mistake("Sample variance in place of Sxx", slope=sxy / (sxx / (n - 1)), se_slope=s / sx)
    yield mistake("Sign lost in the intercept", intercept=mean(c, y) + b1 * mean(c, x))
    yield wrong_s("n degrees of freedom", c.sqrt(rss / n))
    yield wrong_s("n − 1 degrees of freedom", c.sqrt(rss / (n - 1)))
    yield wrong_s("s² in place of s", rss / (n - 2))
    yield wrong_s("RSS not divided", c.sqrt(rss))
    yield wrong_s("Standard deviation of y in place of s", c.sqrt(syy / (n - 1)))
    yield mistake("Root of Sxx left out", se_slope=s / sxx)
    yield mistake("Variance in place of the standard error", se_slope=rss / (n - 2) / sxx)
    yield mistake("Standard error of a mean", se_slope=s / c.sqrt(n))


@student("ols-matrix")
@only_spoiled
def ols_matrix(paper, c):
    x, y = c(paper.data["x"]), c(paper.data["y"])
    X = design(c, x)
    xtx, xty = normal_equations(c, X, y)

    def fit(b):
        return {"b": b, "e": minus(y, times(c, X, b))}

    # A factor left in front is typed as a fraction, so it is not rounded.
    exact = [[float(a) / float(determinant(c, xtx)) for a in row] for row in adjugate(c, xtx)]
    yield Work("factor left in front", {"xtx": xtx, "xty": xty, "inverse": exact})
    for name, (b0, b1, *_) in straight_lines(c, x, y).items():
        yield Work(name, fit([b0, b1]))
        e = [v - b0 - b1 * u for u, v in zip(x, y, strict=True)]
        yield Work(f"{name}; terms subtracted in turn", {"e": e})
    for name, inverse in inverses(c, xtx).items():
        yield Work(name, {"inverse": inverse, **fit(times(c, inverse, xty))})
        weights = c.product(inverse, transpose(X))
        yield Work(f"{name}; multiplied from the left", fit(times(c, weights, y)))
        yield Work(f"{name}; hat matrix", {"e": minus(y, times(c, c.product(X, weights), y))})
    for name, sxx in cross_products(c, x, x).items():
        m = mean(c, x)
        inverse = [[1 / c(len(x)) + m**2 / sxx, -m / sxx], [-m / sxx, 1 / sxx]]
        yield Work(
            f"inverse from Sxx by {name}", {"inverse": inverse, **fit(times(c, inverse, xty))}
        )

    for name, inverse in {
        "Signs of a 2×2 inverse": unsigned_inverse(c, xtx),
        "Diagonal of a 2×2 inverse not swapped": unswapped_inverse(c, xtx),
        "Determinant left out": adjugate(c, xtx),
    }.items():
        yield mistake(name, inverse=inverse, b=times(c, inverse, xty))
    if xtx[0][1]:
        yield mistake("Inverted entry by entry", inverse=[[1 / a for a in row] for row in xtx])
    b = cramer(c, xtx, xty)
    yield mistake("XX' in place of X'X", xtx=c.product(X, transpose(X)))
    yield mistake("X'X in place of its inverse", b=times(c, xtx, xty))
    yield mistake("Slope put first", xtx=[r[::-1] for r in xtx[::-1]], xty=xty[::-1], b=b[::-1])
    yield mistake("Residual's sign reversed", e=minus(times(c, X, b), y))
    yield mistake("Fitted values in place of residuals", e=times(c, X, b))


@student("ols-two-predictors")
@only_spoiled
def ols_two_predictors(paper, c):
    x1, x2, y = (c(paper.data[name]) for name in ("x1", "x2", "y"))
    xtx, xty = normal_equations(c, design(c, x1, x2), y)
    # Both predictors sum to zero, so the intercept has a block to itself.
    lower = [row[1:] for row in xtx[1:]]
    (s11, s12), (_, s22) = lower

    def by_blocks(block):
        inverse = [[1 / xtx[0][0], 0, 0], [0, *block[0]], [0, *block[1]]]
        return {"inverse": inverse, "b": times(c, inverse, xty)}

    for name, inverse in inverses(c, xtx).items():
        answers = {"xtx": xtx, "xty": xty, "inverse": inverse, "b": times(c, inverse, xty)}
        yield Work(f"3×3, {name}", answers)
        weights = c.product(inverse, transpose(design(c, x1, x2)))
        yield Work(f"3×3, {name}; multiplied from the left", {"b": times(c, weights, y)})
    for name, block in inverses(c, lower).items():
        yield Work(f"blocks, {name}", by_blocks(block))
    for name, b in solutions(c, xtx, xty).items():
        yield Work(f"3×3, {name}", {"b": b})
    for name, slopes in solutions(c, lower, xty[1:]).items():
        yield Work(f"blocks, {name}", {"b": [mean(c, y), *slopes]})

    def partialled(u, v):
        left = minus(u, [c.dot(u, v) / c.dot(v, v) * a for a in v])
        return c.dot(left, y) / c.dot(left, left)

    yield Work("partialling out", {"b": [mean(c, y), partialled(x1, x2), partialled(x2, x1)]})
    syy = cross_products(c, y, y)["centred sums"]
    r12, r1, r2 = s12 / c.sqrt(s11 * s22), xty[1] / c.sqrt(s11 * syy), xty[2] / c.sqrt(s22 * syy)
    slopes = [
        (own - other * r12) / (1 - r12**2) * c.sqrt(syy / sxx)
        for own, other, sxx in ((r1, r2, s11), (r2, r1, s22))
    ]
    yield Work("correlations", {"b": [mean(c, y), *slopes]})

    yield mistake("Column of ones left out", xtx=lower, xty=xty[1:])
    yield mistake("Signs of a 2×2 inverse", **by_blocks(unsigned_inverse(c, lower)))
    yield mistake("Diagonal of a 2×2 inverse not swapped", **by_blocks(unswapped_inverse(c, lower)))
    yield mistake("Determinant left out", **by_blocks(adjugate(c, lower)))
    yield mistake("Each predictor fitted alone", **by_blocks([[1 / s11, 0], [0, 1 / s22]]))
    yield mistake("X'X in place of its inverse", b=times(c, xtx, xty))
