"""Students who write down design matrices and read a model's coefficients."""

import re

from .calculator import Work, student
from .least_squares import design, mistake, only_spoiled, transpose


@student("design-dummies")
@only_spoiled
def design_dummies(paper, c):
    x, group, b = c(paper.data["x"]), paper.data["group"], c(paper.data["b"])
    text = " ".join(paper.statement.split())
    baseline = re.search(r"baseline category is (\w+)", text)[1]
    levels = re.findall(r"dummy for (\w+)", text)
    prompt = next(part.prompt for part in paper.parts if part.id == "gap")
    first, second = re.search(r"value for (\w+) minus that for (\w+)", prompt).groups()
    effect = {baseline: c(0), **dict(zip(levels, b[2:], strict=True))}
    dummies = [[int(g == level) for g in group] for level in levels]
    base = [int(g == baseline) for g in group]

    def fitted(level):
        return b[0] + b[1] * x[0] + effect[level]

    yield Work("coefficients", {"X": design(c, x, *dummies), "gap": effect[first] - effect[second]})
    yield Work("two fitted values", {"gap": fitted(first) - fitted(second)})
    yield Work("two intercepts", {"gap": (b[0] + effect[first]) - (b[0] + effect[second])})

    codes = [[baseline, *levels].index(g) for g in group]
    yield mistake("Leading 1 dropped", X=transpose([x, *dummies]))
    yield mistake("A dummy for the baseline", X=design(c, x, *dummies, base))
    yield mistake("Dummies in the wrong order", X=design(c, x, *dummies[::-1]))
    yield mistake("Categories coded as numbers", X=design(c, x, codes))
    yield mistake("Compared with the baseline", gap=effect[first])
    yield mistake("Difference reversed", gap=effect[second] - effect[first])
    yield mistake("Coefficients added", gap=effect[first] + effect[second])


@student("design-interaction")
@only_spoiled
def design_interaction(paper, c):
    x, z, b, z0 = (c(paper.data[name]) for name in ("x", "z", "b", "z0"))
    xz = [u * v for u, v in zip(x, z, strict=True)]

    def fitted(u):
        return c.dot(b, [1, u, z0, u * z0])

    yield Work("derivative", {"X": design(c, x, z, xz), "slope": b[1] + b[3] * z0})
    yield Work("fitted values at 0 and 1", {"slope": fitted(1) - fitted(0)})
    yield Work("fitted values at an observed x", {"slope": fitted(x[0] + 1) - fitted(x[0])})

    sums = [u + v for u, v in zip(x, z, strict=True)]
    yield mistake("Main effects left out", X=design(c, xz))
    yield mistake("Leading 1 dropped", X=transpose([x, z, xz]))
    yield mistake("Sum in place of the product", X=design(c, x, z, sums))
    yield mistake("Interaction left out of the slope", slope=b[1])
    yield mistake("The other main effect used", slope=b[2] + b[3] * z0)
    yield mistake("Interaction not multiplied by z", slope=b[1] + b[3])
    yield mistake("Main effect left out of the slope", slope=b[3] * z0)


@student("design-polynomial")
@only_spoiled
def design_polynomial(paper, c):
    x, b, x0 = (c(paper.data[name]) for name in ("x", "b", "x0"))
    squares = [a**2 for a in x]
    yield Work("term by term", {"X": design(c, x, squares), "fit": c.dot(b, [1, x0, x0**2])})
    yield Work("nested", {"fit": b[0] + x0 * (b[1] + x0 * b[2])})

    yield mistake("Column for x left out", X=design(c, squares))
    yield mistake("Leading 1 dropped", X=transpose([x, squares]))
    signed = design(c, x, [a * abs(a) for a in x])
    yield mistake("A negative square", X=signed, fit=c.dot(b, [1, x0, x0 * abs(x0)]))
    yield mistake("Coefficient squared along with x", fit=b[0] + b[1] * x0 + (b[2] * x0) ** 2)
    yield mistake("Square left out", fit=c.dot(b, [1, x0, x0]))


@student("design-rank")
@only_spoiled
def design_rank(paper, c):
    m, n = c(paper.data["m"]), c(paper.data["n"])
    yield Work("rows and columns", {"rank": min(n, m + 1), "needed": m + 1})

    yield mistake("Rank taken as the number of columns", rank=m + 1)
    yield mistake("One taken off the rank for the intercept", rank=n - 1)
    yield mistake("One row too many", needed=m + 2)
    yield mistake("Intercept not counted", needed=m)


@student("errors-or-residuals")
@only_spoiled
def errors_or_residuals(paper, c):
    beta0, beta1, b0, b1, x, y = (
        c(paper.data[name]) for name in ("beta0", "beta1", "b0", "b1", "x", "y")
    )
    error, residual = y - (beta0 + beta1 * x), y - (b0 + b1 * x)
    yield Work("lines first", {"error": error, "residual": residual})
    yield Work("terms in turn", {"error": y - beta0 - beta1 * x, "residual": y - b0 - b1 * x})
    yield Work("gap between the lines", {"residual": error - (b0 - beta0) - (b1 - beta1) * x})

    yield mistake("Residual in place of the error", error=residual)
    yield mistake("Error's sign reversed", error=-error)
    yield mistake("Error in place of the residual", residual=error)
    yield mistake("Residual's sign reversed", residual=-residual)


@student("model-sizes")
@only_spoiled
def model_sizes(paper, c):
    n, m, other, p = (c(paper.data[name]) for name in ("n", "m", "n_other", "count"))
    prompt = next(part.prompt for part in paper.parts if part.id == "df")
    df, misread = other - p, other - p - 1
    if "slopes only" in prompt:
        df, misread = misread, df
    yield Work("counting", {"shape": [n, m + 1], "lengths": [n, m + 1, n], "df": df})

    yield mistake("X transposed", shape=[m + 1, n])
    yield mistake("Intercept not counted", shape=[n, m], lengths=[n, m, n])
    yield mistake("One error for each coefficient", lengths=[n, m + 1, m + 1])
    yield mistake("The other meaning of p", df=misread)
    yield mistake("n − 1 degrees of freedom", df=other - 1)
