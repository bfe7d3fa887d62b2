import pytest


def marked(bank, exercise, part, text):
    return bank.variant(exercise, 0).mark({part: text}).parts[part]


@pytest.mark.parametrize(
    "text",
    [
        "(X'X)^-1 X'y",
        "b = inv(X^T X) X^T Y",
        "β̂ = (XᵀX)⁻¹Xᵀy",
        "solve(t(X) %*% X) %*% t(X) %*% y",
        "solve(crossprod(X), crossprod(X, y))",
        "np.linalg.inv(X.T @ X) @ X.T @ y",
        r"$\hat{\beta} = \left(\mathbf{X}^\top \mathbf{X}\right)^{-1}\mathbf{X}^\top\mathbf{y}$",
        "(y'X (X'X)^{-1})'",
    ],
)
def test_a_formula_is_right_in_any_notation(bank, text):
    assert marked(bank, "ols-guided", "estimate", text).verdict == "correct"


@pytest.mark.parametrize(
    ("text", "feedback", "mistake"),
    [
        ("X y", "X is n×k and y is n×1, so X y is undefined", None),
        ("y/X", "no dividing by a matrix", None),
        ("X^-1 y", "X is n×k, so it has no inverse", "inverts-x"),
        ("X'(XX')^-1 y", "singular", None),
        ("X (X'X)^-1 X'y", "is n×1, but the answer is k×1", None),
        ("(X^T X)(X^T y)", "inverse", "not-inverted"),
        ("X'y", "not equal", None),
    ],
)
def test_a_wrong_formula_is_explained(bank, text, feedback, mistake):
    result = marked(bank, "ols-guided", "estimate", text)
    assert (result.verdict, result.mistake) == ("incorrect", mistake)
    assert feedback in result.feedback


@pytest.mark.parametrize("text", ["H", "H = H", "HH", "Cov(X)", "hat_matrix(X)"])
def test_a_symbol_that_the_part_withholds_is_no_answer(bank, text):
    assert marked(bank, "hat-formulas", "hat", text).verdict == "unreadable"


def test_a_square_design_does_not_hide_that_h_is_not_the_identity(bank):
    assert marked(bank, "hat-formulas", "hat", "I").verdict == "incorrect"


@pytest.mark.parametrize(
    "text", ["1/n + (xᵢ − x̄)²/Sxx", r"\frac{S_{xx} + n(x_i-\bar{x})^2}{n S_{xx}}"]
)
def test_a_scalar_formula_may_be_in_any_equal_form(bank, text):
    assert marked(bank, "simple-from-matrix", "leverage", text).verdict == "correct"


def test_a_gradient_may_be_a_row(bank):
    assert marked(bank, "ols-guided", "gradient", "-2(y - X beta)'X").verdict == "correct"


def test_the_paper_holds_no_definitions(bank):
    assert "X'X" not in repr(bank.variant("hat-formulas", 0).paper)
