"""Students who find leverages and Mahalanobis distances."""

from .calculator import Work, student
from .least_squares import (
    adjugate,
    centred,
    cross_products,
    design,
    determinant,
    inverses,
    mean,
    minus,
    mistake,
    only_spoiled,
    solutions,
    times,
    transpose,
    unsigned_inverse,
)


def quadratic(c, A, v):
    return c.dot(v, times(c, A, v))


def expanded(c, A, v):
    """The same form, as squares and then doubled cross terms."""
    squares = [v[i] ** 2 * A[i][i] for i in range(len(v))]
    crosses = [2 * v[i] * v[j] * A[i][j] for i in range(len(v)) for j in range(i + 1, len(v))]
    return c.sum(squares + crosses)


@student("leverage-simple")
@only_spoiled
def leverage_simple(paper, c):
    x, i, shift = c(paper.data["x"]), paper.data["i"] - 1, c(paper.data["shift"])
    n, d, X = c(len(x)), centred(c, x), design(c, x)
    xtx = c.product(transpose(X), X)
    sums = cross_products(c, x, x)
    sxx = sums["centred sums"]
    sx = c.sqrt(sxx / (n - 1))

    routes = {name: [1 / n + a**2 / total for a in d] for name, total in sums.items()}
    routes["standard scores"] = [1 / n + (a / sx) ** 2 / (n - 1) for a in d]
    routes["sample variance"] = [1 / n + a**2 / ((n - 1) * sx**2) for a in d]
    routes["determinant divided out last"] = [
        quadratic(c, adjugate(c, xtx), row) / determinant(c, xtx) for row in X
    ]
    for name, inverse in inverses(c, xtx).items():
        routes[f"inverse by {name}"] = [quadratic(c, inverse, row) for row in X]
    for name, h in routes.items():
        yield Work(name, {"h": h[i], "mean_h": mean(c, h), "change": shift * h[i]})
    yield Work("trace", {"mean_h": 2 / n})
    yield Work("change in the line", {"change": shift / n + shift * d[i] / sxx * d[i]})

    for name, h in {
        "Sample variance in place of Sxx": 1 / n + d[i] ** 2 / (sxx / (n - 1)),
        "1/n left out": d[i] ** 2 / sxx,
        "Deviation not squared": 1 / n + d[i] / sxx,
        "Sums not centred": 1 / n + d[i] ** 2 / c.dot(x, x),
        "1 added, as for a prediction": 1 + routes["centred sums"][i],
    }.items():
        yield mistake(name, h=h, change=shift * h)
    yield mistake("Mean leverage taken as 1/n", mean_h=1 / n)
    yield mistake("Sum in place of the mean", mean_h=2)
    yield mistake("1 − h in place of h", change=shift * (1 - routes["centred sums"][i]))
    yield mistake("Fitted value follows the response in full", change=shift)


@student("leverage-multiple")
@only_spoiled
def leverage_multiple(paper, c):
    n, C = c(paper.data["n"]), c(paper.data["C"])
    x = c([1, paper.data["a"], paper.data["c"]])
    yield Work("matrix times vector", {"h": quadratic(c, C, x), "mean_h": 3 / n})
    yield Work("expanded form", {"h": expanded(c, C, x)})
    yield Work(
        "nine terms", {"h": c.sum(x[i] * x[j] * C[i][j] for i in range(3) for j in range(3))}
    )

    once = c.sum(x[i] * x[j] * C[i][j] for i in range(3) for j in range(i, 3))
    yield mistake("Leading 1 dropped", h=quadratic(c, C, [0, *x[1:]]))
    yield mistake("Covariances ignored", h=c.sum(x[i] ** 2 * C[i][i] for i in range(3)))
    yield mistake("Cross terms not doubled", h=once)
    yield mistake("1/n added again", h=1 / n + quadratic(c, C, x))
    yield mistake("Mean leverage taken as 1/n", mean_h=1 / n)
    yield mistake("Intercept not counted in the trace", mean_h=2 / n)
    yield mistake("Sum in place of the mean", mean_h=3)


@student("leverage-plot")
@only_spoiled
def leverage_plot(paper, c):
    n, sizes = c(paper.data["n"]), c([paper.data["large"], paper.data["moderate"]])
    d = n - 3

    def studentized(df):
        return [r * c.sqrt((df - 1) / (df - r**2)) for r in sizes]

    yield Work("printed formula", {"sizes": studentized(d)})
    yield Work("two roots", {"sizes": [r * c.sqrt(d - 1) / c.sqrt(d - r**2) for r in sizes]})
    yield Work("square first", {"sizes": [c.sqrt(r**2 * (d - 1) / (d - r**2)) for r in sizes]})
    yield Work("ratio of s", {"sizes": [r / c.sqrt((d - r**2) / (d - 1)) for r in sizes]})

    yield mistake("The two residuals taken as equal", sizes=sizes)
    yield mistake("Square root left out", sizes=[r * ((d - 1) / (d - r**2)) for r in sizes])
    yield mistake("Residual not squared", sizes=[r * c.sqrt((d - 1) / (d - r)) for r in sizes])
    yield mistake("n degrees of freedom", sizes=studentized(n))
    yield mistake("Intercept not counted", sizes=studentized(n - 2))


@student("mahalanobis-distance")
@only_spoiled
def mahalanobis_distance(paper, c):
    n, V = c(paper.data["n"]), c(paper.data["V"])
    d = minus(c(paper.data["z"]), c(paper.data["zbar"]))
    s1, s2 = c.sqrt(V[0][0]), c.sqrt(V[1][1])
    r, u, v = V[0][1] / (s1 * s2), d[0] / s1, d[1] / s2
    slope = V[0][1] / V[0][0]

    def leverage(square):
        return 1 / n + square / (n - 1)

    squares = {
        "determinant outside the form": quadratic(c, adjugate(c, V), d) / determinant(c, V),
        "determinant outside the expanded form": expanded(c, adjugate(c, V), d) / determinant(c, V),
        "standard scores": (u**2 - 2 * r * u * v + v**2) / (1 - r**2),
        "one predictor given the other": d[0] ** 2 / V[0][0]
        + (d[1] - slope * d[0]) ** 2 / (V[1][1] - slope * V[0][1]),
    }
    for name, inverse in inverses(c, V).items():
        squares[name] = quadratic(c, inverse, d)
        squares[f"{name}, expanded"] = expanded(c, inverse, d)
    for name, w in solutions(c, V, d).items():
        squares[name] = c.dot(d, w)
    for name, square in squares.items():
        D = c.sqrt(square)
        yield Work(name, {"D": D, "h": leverage(square)})
        yield Work(f"{name}; D squared again", {"h": leverage(D**2)})
    for name, inverse in inverses(c, [[a * (n - 1) for a in row] for row in V]).items():
        yield Work(f"centred sums, {name}", {"h": 1 / n + quadratic(c, inverse, d)})

    for name, wrong in {
        "Correlation ignored": d[0] ** 2 / V[0][0] + d[1] ** 2 / V[1][1],
        "Euclidean distance": c.dot(d, d),
        "V in place of its inverse": quadratic(c, V, d),
        "Signs of a 2×2 inverse": quadratic(c, unsigned_inverse(c, V), d),
    }.items():
        yield mistake(name, D=c.sqrt(wrong), h=leverage(wrong))
    square = squares["determinant outside the form"]
    yield mistake("Square root left out", D=square)
    yield mistake("Distance not squared", h=leverage(c.sqrt(square)))
    yield mistake("Divisor n in the Mahalanobis distance", h=1 / n + square / n)
    yield mistake("1/n left out", h=square / (n - 1))
    yield mistake("Squared distance not divided", h=1 / n + square)
