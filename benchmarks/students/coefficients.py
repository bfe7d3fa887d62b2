"""Students for the variances and covariances of estimated coefficients."""

from .calculator import Work, student
from .fit import mistake, spoiled_parts_only, wrong_dfs


def scaled(factor, matrix):
    return [[factor * entry for entry in row] for row in matrix]


def inverse_by_cofactors(A, c):
    """The inverse of a symmetric 3 × 3 matrix."""

    def cofactor(i, j):
        r, s, u, v = (i + 1) % 3, (i + 2) % 3, (j + 1) % 3, (j + 2) % 3
        return A[r][u] * A[s][v] - A[r][v] * A[s][u]

    adjugate = [[cofactor(i, j) for j in range(3)] for i in range(3)]
    determinant = c.dot(A[0], adjugate[0])
    return [[entry / determinant for entry in row] for row in adjugate]


def inverse_by_elimination(A, c):
    size = len(A)
    rows = [row + c([int(i == j) for j in range(size)]) for i, row in enumerate(A)]
    for i in range(size):
        pivot = [entry / rows[i][i] for entry in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]


def inverse_by_centring(A, c):
    """The inverse of X'X for an intercept and two predictors, from their centred sums."""
    n, *totals = A[0]
    means = [total / n for total in totals]
    s11, s12, s22 = (A[i][j] - A[0][i] * A[0][j] / n for i, j in ((1, 1), (1, 2), (2, 2)))
    determinant = s11 * s22 - s12**2
    slopes = [[s22 / determinant, -s12 / determinant], [-s12 / determinant, s11 / determinant]]
    edge = [-c.dot(row, means) for row in slopes]
    return [[1 / n - c.dot(edge, means), *edge], [edge[0], *slopes[0]], [edge[1], *slopes[1]]]


@student("centring-predictor")
@spoiled_parts_only
def centring_predictor(paper, c):
    n, b0, b1, s, mean, sxx = c([paper.data[k] for k in ("n", "b0", "b1", "s", "xbar", "Sxx")])
    s2 = s**2

    def solve(s2):
        return {
            "cov": -mean * s2 / sxx,
            "centred": [b0 + b1 * mean, b1],
            "V": [[s2 / n, 0], [0, s2 / sxx]],
        }

    def first_fit(var_0, cov, var_1):
        """Carries the first fit's covariances over to b0 + b1 x̄ and b1."""
        across = cov + mean * var_1
        level = var_0 + mean**2 * var_1 + 2 * mean * cov
        return {"cov": cov, "V": [[level, across], [across, var_1]]}

    yield Work("formulas", solve(s2))
    var_0, var_1 = s2 * (1 / n + mean**2 / sxx), s2 / sxx
    cov = -mean * var_1
    yield Work("slope's variance first", {"cov": cov})
    yield Work(
        "inverse first", {"cov": s2 * (-mean / sxx), "V": scaled(s2, [[1 / n, 0], [0, 1 / sxx]])}
    )
    se_0, se_1 = s / c.sqrt(n), s / c.sqrt(sxx)
    yield Work("standard errors", {"cov": -mean * se_1**2, "V": [[se_0**2, 0], [0, se_1**2]]})
    total, squares = n * mean, sxx + n * mean**2
    yield Work("X'X rebuilt", {"cov": s2 * (-total / (n * squares - total**2))})
    yield Work("determinant n Sxx", {"cov": s2 * (-total / (n * sxx))})
    yield Work("variance of a linear combination", first_fit(var_0, cov, var_1))
    first = [[var_0, cov], [cov, var_1]]
    shifted = c.product(c.product([[1, mean], [0, 1]], first), [[1, 0], [mean, 1]])
    yield Work("A V A'", {"V": shifted})

    yield mistake("Sign of the covariance of intercept and slope", {"cov": -cov})
    yield mistake("Estimates taken as independent", {"cov": 0})
    yield mistake("s in place of s²", solve(s))
    yield mistake("Error variance left out", solve(c(1)))
    yield mistake("Mean squared in the covariance", {"cov": mean * cov})
    yield mistake("Intercept unchanged by centring", {"centred": [b0, b1]})
    yield mistake("Intercept shifted the wrong way", {"centred": [b0 - b1 * mean, b1]})
    yield mistake("Intercept taken to vanish", {"centred": [0, b1]})
    yield mistake("Covariances unchanged by centring", {"V": first})
    yield mistake("Intercept's variance unchanged by centring", {"V": [[var_0, 0], [0, var_1]]})
    yield mistake("Standard errors in place of variances", {"V": [[se_0, 0], [0, se_1]]})
    yield mistake("1/n left out", {"V": [[s2, 0], [0, var_1]]})
    yield mistake("X'X in place of its inverse", {"V": scaled(s2, [[n, 0], [0, sxx]])})


@student("collinear-predictors")
@spoiled_parts_only
def collinear_predictors(paper, c):
    S, sigma = c(paper.data["S"]), c(paper.data["noise"])
    (s11, s12), (_, s22) = S
    variance, determinant = sigma**2, s11 * s22 - s12**2
    adjugate = [[s22, -s12], [-s12, s11]]
    inverses = {
        "adjugate over determinant": [[entry / determinant for entry in row] for row in adjugate],
        "reciprocal of the determinant": scaled(1 / determinant, adjugate),
        "elimination": inverse_by_elimination(S, c),
    }
    for name, C in inverses.items():
        V = scaled(variance, C)
        sd_1, sd_2 = c.sqrt(V[0][0]), c.sqrt(V[1][1])
        yield Work(
            f"{name}, covariance matrix",
            {
                "sd_slope": sd_1,
                "factor": V[0][0] / (variance / s11),
                "corr": V[0][1] / (sd_1 * sd_2),
            },
        )
        yield Work(
            f"{name}, σ cancelled",
            {
                "sd_slope": sigma * c.sqrt(C[0][0]),
                "factor": C[0][0] * s11,
                "corr": C[0][1] / c.sqrt(C[0][0] * C[1][1]),
            },
        )
    r, split = s12 / c.sqrt(s11 * s22), s12 / (c.sqrt(s11) * c.sqrt(s22))
    r2 = s12**2 / (s11 * s22)
    correlations = {
        "r": (r, r**2),
        "r from two roots": (split, split**2),
        "r²": (c.sqrt(r2) if s12 > 0 else -c.sqrt(r2), r2),
    }
    for name, (corr, square) in correlations.items():
        vif = 1 / (1 - square)
        sd = c.sqrt(variance / s11 * vif)
        yield Work(f"inflation factor by {name}", {"sd_slope": sd, "factor": vif, "corr": -corr})
        yield Work(f"tolerance by {name}", {"sd_slope": sigma / c.sqrt(s11 * (1 - square))})
    left = s11 - s12**2 / s22
    yield Work("auxiliary regression", {"sd_slope": sigma / c.sqrt(left), "factor": s11 / left})
    var_1, factor = variance * s22 / determinant, s11 * s22 / determinant
    sd, alone = c.sqrt(var_1), sigma / c.sqrt(s11)
    yield Work("one fraction", {"sd_slope": sd, "factor": factor})
    yield Work("standard deviations compared", {"factor": (sd / alone) ** 2})

    yield mistake("The other predictor ignored", {"sd_slope": alone, "factor": 1})
    yield mistake("Square root left out", {"sd_slope": var_1})
    yield mistake("σ in place of σ²", {"sd_slope": c.sqrt(sigma * s22 / determinant)})
    yield mistake("Error variance left out", {"sd_slope": c.sqrt(s22 / determinant)})
    yield mistake("Wrong diagonal entry", {"sd_slope": c.sqrt(variance * s11 / determinant)})
    yield mistake("Ratio of standard deviations", {"factor": c.sqrt(factor)})
    yield mistake("Ratio upside down", {"factor": 1 / factor})
    yield mistake("r in place of r²", {"factor": 1 / (1 - r)})
    yield mistake("Correlation of the predictors", {"corr": r})
    yield mistake("Estimates taken as independent", {"corr": 0})
    yield mistake("Covariance in place of correlation", {"corr": -variance * s12 / determinant})
    yield mistake("r² in place of r", {"corr": -r * abs(r)})


@student("estimates-covariance-matrix")
@spoiled_parts_only
def estimates_covariance_matrix(paper, c):
    d = paper.data
    n, j, rss, xtx, C = d["n"], d["j"], c(d["RSS"]), c(d["xtx"]), c(d["C"])
    s2 = rss / (n - 3)
    s, V = c.sqrt(s2), scaled(s2, C)

    def solve(s2=s2, C=C):
        V = scaled(s2, C)
        return {
            "s2": s2,
            "V": V,
            "se": c.sqrt(V[j][j]),
            "corr": V[1][2] / c.sqrt(V[1][1] * V[2][2]),
            "se_difference": c.sqrt(V[1][1] + V[2][2] - 2 * V[1][2]),
        }

    yield Work("covariance matrix", solve())
    contrast = C[1][1] + C[2][2] - 2 * C[1][2]
    corr = C[1][2] / c.sqrt(C[1][1] * C[2][2])
    yield Work(
        "s outside the root",
        {"se": s * c.sqrt(C[j][j]), "corr": corr, "se_difference": s * c.sqrt(contrast)},
    )
    yield Work("s squared again", solve(s**2))
    yield Work("division last", {"V": [[rss * entry / (n - 3) for entry in row] for row in C]})
    se_1, se_2 = c.sqrt(V[1][1]), c.sqrt(V[2][2])
    r = V[1][2] / (se_1 * se_2)
    yield Work(
        "standard errors and correlation",
        {"corr": r, "se_difference": c.sqrt(se_1**2 + se_2**2 - 2 * r * se_1 * se_2)},
    )
    form = (C[1][1] - C[1][2]) - (C[2][1] - C[2][2])
    yield Work("contrast vector", {"se_difference": c.sqrt(s2 * form)})
    yield Work("X'X inverted by cofactors", solve(C=inverse_by_cofactors(xtx, c)))
    yield Work("X'X inverted by elimination", solve(C=inverse_by_elimination(xtx, c)))
    yield Work("X'X inverted by centring", solve(C=inverse_by_centring(xtx, c)))

    for name, df in wrong_dfs(n, 2).items():
        yield mistake(name, solve(rss / df))
    yield mistake("s in place of s²", solve(s))
    yield mistake("RSS in place of the residual mean square", solve(rss))
    yield mistake("Error variance left out", solve(c(1)) | {"s2": s2})
    yield mistake("X'X in place of its inverse", solve(C=xtx))
    yield mistake("Wrong diagonal entry", {"se": c.sqrt(V[j - 1][j - 1])})
    yield mistake("Square root left out", {"se": V[j][j], "se_difference": s2 * contrast})
    yield mistake(
        "Estimates taken as independent", {"corr": 0, "se_difference": c.sqrt(V[1][1] + V[2][2])}
    )
    yield mistake("Covariance in place of correlation", {"corr": V[1][2]})
    yield mistake("Covariance divided by the variances", {"corr": V[1][2] / (V[1][1] * V[2][2])})
    yield mistake("Correlation of the predictors", {"corr": -corr})
    for name, weight in {
        "Variance of a sum in place of a difference": 2,
        "Covariance counted once": -1,
    }.items():
        yield mistake(name, {"se_difference": c.sqrt(V[1][1] + V[2][2] + weight * V[1][2])})
    yield mistake("Standard errors subtracted", {"se_difference": abs(se_1 - se_2)})
    yield mistake("Standard errors added", {"se_difference": se_1 + se_2})
