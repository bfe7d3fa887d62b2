"""Students for the moments of random vectors."""

from .calculator import Work, student
from .fit import mistake, spoiled_parts_only


@student("quadratic-form-mean")
@spoiled_parts_only
def quadratic_form_mean(paper, c):
    mu, Sigma, a, A = c([paper.data[name] for name in ("mu", "Sigma", "a", "A")])
    variance, square = Sigma[0][0], mu[0] ** 2
    product = c.product(A, Sigma)
    trace, at_mean = product[0][0] + product[1][1], c.dot(mu, [c.dot(row, mu) for row in A])
    moments = [[Sigma[i][j] + mu[i] * mu[j] for j in range(2)] for i in range(2)]
    squares = A[0][0] * moments[0][0] + A[1][1] * moments[1][1]
    cross = A[0][1] * moments[0][1]

    yield Work("trace formula", {"single": a * variance + a * square, "full": trace + at_mean})
    yield Work("expanded", {"single": a * moments[0][0], "full": squares + 2 * cross})
    second = c.product(A, moments)
    yield Work("trace of A times the second moments", {"full": second[0][0] + second[1][1]})

    diagonals = A[0][0] * Sigma[0][0] + A[1][1] * Sigma[1][1]
    traces = (A[0][0] + A[1][1]) * (Sigma[0][0] + Sigma[1][1])
    yield mistake("Constant squared", {"single": a**2 * moments[0][0]})
    yield mistake("Constant squared in the variance term", {"single": a**2 * variance + a * square})
    yield mistake("Constant on the variance term only", {"single": a * variance + square})
    yield mistake("Mean term left out", {"single": a * variance, "full": trace})
    yield mistake("Variance term left out", {"single": a * square, "full": at_mean})
    yield mistake("Mean not squared", {"single": a * (variance + mu[0])})
    yield mistake("Variance squared", {"single": a * (variance**2 + square)})
    yield mistake(
        "Mean term subtracted", {"single": a * (variance - square), "full": trace - at_mean}
    )
    yield mistake("Only the diagonals multiplied", {"full": diagonals + at_mean})
    yield mistake("Traces multiplied", {"full": traces + at_mean})
    yield mistake("Cross term counted once", {"full": squares + cross})
    yield mistake("Cross term left out", {"full": squares})
