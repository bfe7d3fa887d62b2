"""Students who work with the hat matrix, the centring matrix and partitioned inverses."""

from .calculator import Work, student
from .least_squares import (
    adjugate,
    centred,
    cross_products,
    design,
    determinant,
    divided,
    identity,
    inverses,
    mean,
    minus,
    mistake,
    only_spoiled,
    solutions,
    straight_lines,
    times,
    transpose,
    unsigned_inverse,
    unswapped_inverse,
)


def difference(A, B):
    return [minus(u, v) for u, v in zip(A, B, strict=True)]


@student("hat-by-hand")
@only_spoiled
def hat_by_hand(paper, c):
    x, y, C = (c(paper.data[name]) for name in ("x", "y", "C"))
    n, X, d = len(x), design(c, x), centred(c, x)
    Xt = transpose(X)

    def fit(y_hat):
        e = minus(y, y_hat)
        return {"y_hat": y_hat, "e": e, "products": [c.dot(y_hat, e), c.dot(y, e)]}

    hats = {
        "(XC)X'": c.product(c.product(X, C), Xt),
        "X(CX')": c.product(X, c.product(C, Xt)),
        "scalar formula": [[1 / c(n) + u * v / c.dot(d, d) for v in d] for u in d],
        "expanded form": [[C[0][0] + C[0][1] * (u + v) + C[1][1] * (u * v) for v in x] for u in x],
    }
    for name, H in hats.items():
        trace = c.sum(H[i][i] for i in range(n))
        yield Work(name, {"H": H, "trace_rank": [trace, 2], **fit(times(c, H, y))})
        e = times(c, difference(identity(c, n), H), y)
        products = [c.dot(times(c, H, y), e), c.dot(y, e)]
        yield Work(f"{name}; (I − H)y", {"e": e, "products": products})
    b = times(c, C, times(c, Xt, y))
    right = fit(times(c, X, b))
    yield Work("estimate first", right)
    for name, (b0, b1, *_) in straight_lines(c, x, y).items():
        yield Work(f"line by {name}", fit(times(c, X, [b0, b1])))
    y_hat, e = right["y_hat"], right["e"]
    yield Work("projection theory", {"trace_rank": [2, 2], "products": [0, c.dot(e, e)]})
    yield Work("Pythagoras", {"products": [0, c.dot(y, y) - c.dot(y_hat, y_hat)]})
    yield Work("y'y − b'X'y", {"products": [0, c.dot(y, y) - c.dot(b, times(c, Xt, y))]})

    yield mistake("Factors of the hat matrix out of order", H=c.product(C, c.product(Xt, X)))
    yield mistake("H cancelled to the identity", H=identity(c, n))
    yield mistake("Inverse left out of H", H=c.product(X, Xt))
    yield mistake("I − H in place of H", H=difference(identity(c, n), hats["(XC)X'"]))
    yield mistake("1/n left out", H=[[u * v / c.dot(d, d) for v in d] for u in d])
    yield mistake("Rank taken as n", trace_rank=[2, n])
    yield mistake("Only the slope counted", trace_rank=[1, 1])
    yield mistake("The estimate in place of the fitted values", y_hat=b)
    yield mistake("Residual's sign reversed", e=minus(y_hat, y), products=[0, -c.dot(e, e)])
    yield mistake("Residuals taken as orthogonal to y", products=[0, 0])


@student("block-inverse")
@only_spoiled
def block_inverse(paper, c):
    xtx = c(paper.data["xtx"])
    n, totals, ztz = xtx[0][0], xtx[0][1:], [row[1:] for row in xtx[1:]]
    means = [total / n for total in totals]
    S = difference(ztz, [[u * v / n for v in totals] for u in totals])
    by_means = difference(ztz, [[n * u * v for v in means] for u in means])

    def blocks(lower):
        side = [-a for a in times(c, lower, means)]
        return {"lower": lower, "side": side, "corner": 1 / n - c.dot(means, side)}

    yield Work("Schur complement from the means", {"S": by_means})
    for name, lower in inverses(c, S).items():
        yield Work(name, {"S": S, **blocks(lower)})
        v = times(c, lower, totals)
        answers = {"side": [-a / n for a in v], "corner": 1 / n + c.dot(totals, v) / n**2}
        yield Work(f"{name}; totals", answers)
        corner = (1 - c.dot(totals, blocks(lower)["side"])) / n
        yield Work(f"{name}; first row of the identity", {"corner": corner})
        (p, q), (_, r) = lower
        form = means[0] ** 2 * p + 2 * means[0] * means[1] * q + means[1] ** 2 * r
        yield Work(f"{name}; expanded form", {"corner": 1 / n + form})
    for name, v in solutions(c, S, means).items():
        yield Work(name, {"side": [-a for a in v], "corner": 1 / n + c.dot(means, v)})
    form = c.dot(means, times(c, adjugate(c, S), means)) / determinant(c, S)
    yield Work("determinant kept outside the form", {"corner": 1 / n + form})
    yield Work("ratio of determinants", {"corner": determinant(c, ztz) / (n * determinant(c, S))})
    for name, inverse in inverses(c, ztz).items():
        if rest := n - c.dot(totals, times(c, inverse, totals)):
            yield Work(f"the other Schur complement, {name}", {"corner": 1 / rest})
    for name, inverse in inverses(c, xtx).items():
        lower = [row[1:] for row in inverse[1:]]
        side = [row[0] for row in inverse[1:]]
        yield Work(f"3×3, {name}", {"lower": lower, "side": side, "corner": inverse[0][0]})

    right = blocks(divided(adjugate(c, S), determinant(c, S)))
    for name, v in (("Factor n left out of", means), ("Division by n left out of", totals)):
        wrong = difference(ztz, [[a * b for b in v] for a in v])
        yield mistake(f"{name} the Schur complement", S=wrong)
    yield mistake("Z'Z for the Schur complement", S=ztz)
    yield mistake("Inverting block by block", lower=divided(adjugate(c, ztz), determinant(c, ztz)))
    yield mistake("Schur complement not inverted", lower=S)
    yield mistake("Signs of a 2×2 inverse", lower=unsigned_inverse(c, S))
    yield mistake("Diagonal of a 2×2 inverse not swapped", lower=unswapped_inverse(c, S))
    yield mistake("Minus sign lost in the side block", side=[-a for a in right["side"]])
    yield mistake("Totals in place of means", side=[-a for a in times(c, right["lower"], totals)])
    yield mistake("1/n left out", corner=-c.dot(means, right["side"]))
    yield mistake("Corner inverted on its own", corner=1 / n)
    yield mistake("Correction to the corner subtracted", corner=1 / n + c.dot(means, right["side"]))


@student("centring-matrix")
@only_spoiled
def centring_matrix(paper, c):
    n, i = paper.data["n"], paper.data["i"] - 1
    columns = c([paper.data["z1"], paper.data["z2"]])
    Z, J = transpose(columns), divided(c([[1] * n] * n), n)
    M = difference(identity(c, n), J)

    def gram(A):
        return c.product(transpose(A), A)

    deviations = transpose([centred(c, z) for z in columns])
    for name, D in {
        "means subtracted": deviations,
        "matrix product": c.product(M, Z),
        "Z − JZ": difference(Z, c.product(J, Z)),
    }.items():
        yield Work(name, {"row": M[i], "centred": D, "V": divided(gram(D), n - 1)})
        yield Work(f"{name}; Z'(I − J)Z", {"V": divided(c.product(columns, D), n - 1)})
        V = [[a * (1 / c(n - 1)) for a in row] for row in gram(D)]
        yield Work(f"{name}; times a reciprocal", {"V": V})
    tables = [[cross_products(c, u, v) for v in columns] for u in columns]
    for name in tables[0][0]:
        yield Work(name, {"V": [[table[name] / (n - 1) for table in row] for row in tables]})

    unscaled = difference(identity(c, n), [[1] * n] * n)
    yield mistake("J without its 1/n", row=unscaled[i], centred=c.product(unscaled, Z))
    yield mistake("J in place of I − J", row=J[i])
    yield mistake("JZ in place of (I − J)Z", centred=[[mean(c, z) for z in columns]] * n)
    yield mistake("Rows centred in place of columns", centred=[centred(c, row) for row in Z])
    yield mistake("Sums not centred", V=divided(gram(Z), n - 1))
    yield mistake("Sums of squares not divided", V=gram(deviations))
    yield mistake("Divisor n in the sample covariance", V=divided(gram(deviations), n))
    yield mistake("Divisor n − 2 in the sample covariance", V=divided(gram(deviations), n - 2))
