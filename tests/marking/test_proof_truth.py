"""Whether a line is false, against plain NumPy on a design that the checker has never drawn."""

import re
from functools import reduce

import numpy as np
import pytest

import grader

RANDOM = np.random.default_rng(5)
N, K, SIGMA = 9, 4, 1.3
X = np.column_stack([np.ones(N), RANDOM.normal(size=(N, K - 1))])
BETA, EPS = RANDOM.normal(size=(K, 1)), RANDOM.normal(size=(N, 1))
Y = X @ BETA + EPS
ESTIMATE = np.linalg.lstsq(X, Y, rcond=None)[0]
HAT = X @ np.linalg.pinv(X)
VALUES = {
    "X": X,
    "y": Y,
    "beta": BETA,
    "eps": EPS,
    "betahat": ESTIMATE,
    "yhat": X @ ESTIMATE,
    "e": Y - X @ ESTIMATE,
    "H": HAT,
    "(I_n-H)": np.eye(N) - HAT,
    "(X'X)^-1": np.linalg.inv(X.T @ X),
    "(X'X)": X.T @ X,
    "sigma": np.array([[SIGMA]]),
    "2": np.array([[2.0]]),
}
VALUES |= {f"{name}'": VALUES[name].T for name in ("X", "y", "e", "H", "betahat", "eps")}
#: True lines, with a space between tokens.
LINES = [
    "H H = H",
    "H X = X",
    "betahat = beta + (X'X)^-1 X' eps",
    "e = (I_n-H) eps",
    "e' e = y' y - betahat' X' y",
    "y' y = e' e + y' H y",
    "(X'X) betahat = X' y",
    "2 X' y - 2 (X'X) beta = 2 X' eps",
    "sigma X (X'X)^-1 X' y = sigma yhat",
]


def product(a, b):
    return a * b if 1 in (a.size, b.size) else a @ b


def value(side):
    """Raises ValueError where shapes clash."""
    total = None
    pieces = ["+", *re.split(r" ([+-]) ", side)]
    for sign, term in zip(pieces[::2], pieces[1::2], strict=True):
        piece = reduce(product, [VALUES[token] for token in term.split()]) * int(f"{sign}1")
        if total is not None and total.shape != piece.shape:
            raise ValueError
        total = piece if total is None else total + piece
    return total


def is_true(line):
    try:
        left, right = map(value, line.split(" = "))
    except ValueError:
        return False
    return left.shape == right.shape and np.allclose(left, right)


def mutations(line):
    tokens = line.split()
    for at, token in enumerate(tokens):
        others = {"=": [], "+": ["-"], "-": ["+"]}.get(token, VALUES)
        for other in others:
            changed = " ".join([*tokens[:at], other, *tokens[at + 1 :]])
            # Two numbers side by side are not a product, and a 2 after a bracket may be a square.
            if not re.search(r"[2)1] 2", changed):
                yield changed


@pytest.mark.parametrize("line", LINES)
def test_a_line_with_one_token_changed_is_false_exactly_when_numpy_finds_it_so(line):
    variant = grader.load_bank().variant("hat-idempotent", 0)
    assert is_true(line)
    for changed in mutations(line):
        feedback = variant.mark({"proof": changed}).parts["proof"].feedback
        assert feedback.startswith("Line 1 is false") != is_true(changed), (changed, feedback)
