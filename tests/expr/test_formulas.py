import numpy as np
import pytest
from numpy.testing import assert_allclose

from grader.errors import ExpressionError
from grader.expr.evaluate import CONSTANTS
from grader.expr.reference import author_formula
from grader.expr.rounding import Disturbed, Rounded
from grader.expr.steps import Steps
from grader.expr.values import unwrap, wrap

x, y = np.array([1.0, 2, 4, 7]), np.array([2.0, 3, 3, 9])
X = np.column_stack([np.ones(4), x])
VALUES = CONSTANTS | {"x": wrap(x), "y": wrap(y), "X": wrap(X), "t": wrap(2), "g": ("a", "b", "a")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2^-1 t", 1),
        ("8 / 4 / 2", 1),
        ("1 - 2 - 3", -4),
        ("3 + 1.5 x", 3 + 1.5 * x),
        ("t (1 + t)", 6),
        ("x y", x * y),
        ("x'y", x @ y),
        ("x y'", np.outer(x, y)),
        ("inv(X'X) X'y", np.linalg.solve(X.T @ X, X.T @ y)),
        ("(X^T X)^-1", np.linalg.inv(X.T @ X)),
        ("X[3, 2] + x[1]", 5),
        ("X[2]", [1, 2]),
        ("x[[1, 4]]", [1, 7]),
        ("column(X, 2)", x),
        ("X - mean(X)", X - X.mean(axis=0)),
        ("5 ± t", [3, 7]),
        ("sum(x > 1.5 and y < 9)", 2),
        ("1 < t < 2", 0),
        ('g == "a"', [1, 0, 1]),
        ("if(t > 1, var(x), 0)", x.var(ddof=1)),
        ("if(t > 1, x[1], x[99])", x[0]),
        ("if(x > mean(x), x, 0)", np.where(x > x.mean(), x, 0)),
        ("tr(hat_matrix(X))", 2),
        ("diag(X'X)", [4, 70]),
        ("coef(ols(y, x))", np.polyfit(x, y, 1)[::-1]),
        ("t_quantile(0.975, 10)", 2.228139),
    ],
)
def test_a_formula_means_what_it_means_on_paper(text, expected):
    assert_allclose(unwrap(author_formula(text)(VALUES)), expected, rtol=1e-6)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("X y", "a 4×2 matrix cannot multiply a vector of 4"),
        ("x[0]", "from 1 to 4"),
        ("1/2 x", "add brackets"),
        ("sqrt(x, y)", "sqrt cannot be applied"),
        ("(x + 1", "never closed"),
        ("x.__class__", "no meaning"),
        ("coef(x)", "coef cannot be applied to a vector of 4"),
    ],
)
def test_a_faulty_formula_is_explained(text, message):
    with pytest.raises(ExpressionError, match=message):
        author_formula(text)(VALUES)


def test_replacing_a_step_recomputes_only_what_depends_on_it():
    steps = Steps(
        {k: author_formula(v) for k, v in {"a": "t + 1", "b": "10 t", "c": "a b"}.items()}
    )
    right = steps.recompute(VALUES, steps.formulas)
    wrong = steps.recompute(right, {"a": author_formula("a^2")})
    assert (unwrap(right["c"]), unwrap(wrong["c"])) == (60, 180)
    assert wrong["b"] is right["b"]


def test_rounded_arithmetic_rounds_every_operation_and_reads_a_table():
    assert unwrap(author_formula("(1/3) 3")(VALUES, Rounded(4))) == pytest.approx(0.9999)
    assert unwrap(author_formula("t_quantile(0.975, 10)")(VALUES, Rounded(6))) == 2.228


def test_disturbance_has_the_size_of_rounding_and_spares_exact_values():
    assert author_formula("1/3")(VALUES, Disturbed(4)).std() == pytest.approx(1e-4 / 12**0.5)
    assert author_formula("sum(x) / 4")(VALUES, Disturbed(4)).tolist() == [3.5]
