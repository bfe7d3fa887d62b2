"""Typed proofs: what earns nothing, the feedback, the limits, and what an author can set."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grader
from grader.bank.settings import Notation
from grader.marking import derivation
from grader.stress import stress

BANK = grader.load_bank()
PROOFS = [e.id for e in BANK.entries() if any(p.kind == "derivation" for p in e.heading.parts)]


def marked(exercise, text, bank=BANK):
    return bank.variant(exercise, 0).mark({"proof": text}).parts["proof"]


@pytest.mark.parametrize(
    "line",
    [
        "rank(H) = n",
        "H >= 2I",
        "HH != H",
        "H = H y",
        "H_ij = 17",
        "betahat ~ N(0, 5 I)",
        "sum_{i=2}^{n} h_ii = tr(H)",
        "sigma < 1",
    ],
)
def test_a_false_claim_of_any_kind_is_named(line):
    lines = [*BANK.variant("hat-idempotent", 0).key.answers["proof"].split("\n"), line]
    result = marked("hat-idempotent", "\n".join(lines))
    assert (result.verdict, result.line) == ("partial", len(lines))
    assert result.feedback.startswith(f"Line {len(lines)} is false")


@pytest.mark.parametrize("line", ["H is invertible", "spread(H) = 3", "y = y - n"])
def test_a_person_confirms_a_doubtful_line_in_a_proof_that_is_otherwise_complete(line):
    proof = BANK.variant("hat-idempotent", 0).key.answers["proof"]
    result = marked("hat-idempotent", f"{proof}\n{line}")
    assert (result.verdict, result.line) == ("review", 4)


def test_a_sentence_counts_only_for_what_it_says():
    likelihood = "L = (2 pi sigma^2)^(-n/2) exp(-RSS/(2 sigma^2))"
    conclusion = "So maximising L is the same as minimising RSS."
    for middle in ("", "I only like pizza."):
        assert marked("mle-equals-ls", f"{likelihood}\n{middle}\n{conclusion}").score == 2


@pytest.mark.parametrize(
    ("line", "slip"),
    [
        ("(X'X beta)' = X'X beta'", "is undefined"),
        ("(HX)' = H'X'", "a transpose reverses a product"),
        ("(X'X)^-1 = X^-1 X'^-1", "an inverse splits over a product only of square factors"),
        ("(I - H)(I - H) = I + 2H + HH", "a sign is lost"),
        ("(I - H)(I - H) = I - H + HH", "a factor is lost or gained"),
    ],
)
def test_a_classic_slip_is_named(line, slip):
    assert slip in marked("hat-idempotent", line).feedback


def test_the_echo_says_what_an_undefined_name_was_taken_for():
    proof = "J(θ) = ||y - Xθ||^2\ndJ/dθ = 2X'Xθ - 2X'y = 0\nθ = (X'X)^-1 X'y"
    assert "θ as β" in marked("ols-derivation", proof).feedback


PADDING = [
    "X'X = X'X",
    "(X'X)' = X'X",
    "(X'X)^-1 X'X = I",
    "(X'X)^-1 X'X beta = beta",
    "H = X(X'X)^-1 X'",
    "y'X beta = beta'X'y",
    "n - p - 1 = n - (p + 1)",
    "sigma^2 I = I sigma^2",
    "tr(AB) = tr(BA)",
    "((X'X)^-1)' = (X'X)^-1",
    "let A = X'X",
    "This is clear.",
    "RSS = e'e",
    "yhat = X betahat",
]


@settings(max_examples=300)
@given(st.sampled_from(PROOFS), st.lists(st.sampled_from(PADDING), max_size=6))
def test_padding_followed_by_the_goal_never_scores(exercise, padding):
    goal = BANK.variant(exercise, 0).key.rules["proof"].goal
    assert marked(exercise, "\n".join([*padding, f"so {goal}"])).score == 0


PIECES = [
    *"Xy'HIe()[]+-*/^=\n 02,|∇∑",
    "beta",
    "betahat",
    "^-1",
    "tr",
    "E",
    "Cov",
    "let A",
    "A",
    "L",
]
PIECES += [
    "argmax",
    "d/dbeta",
    "RSS",
    "log",
    "const",
    "sigma",
    "_i",
    "I_n",
    "||",
    "∝",
    ">=",
    " is ",
    "S",
]


@settings(max_examples=1500)
@given(st.sampled_from(PROOFS), st.lists(st.sampled_from(PIECES), min_size=1, max_size=16))
def test_no_jumble_of_symbols_crashes_or_proves_anything(exercise, pieces):
    assert marked(exercise, "".join(pieces)).verdict != "correct"


def test_feedback_echoes_each_line_and_tells_false_from_unshown():
    leap = marked("hat-idempotent", "H = X inv(t(X) %*% X) X^T\nH^2 = H").feedback
    assert "Line 2 is true, but show why" in leap
    assert "1  H = X (Xᵀ X)⁻¹ Xᵀ" in leap
    wrong = marked("hat-idempotent", "HH = X X").feedback
    assert "Line 1 is false: X is n×k and X is n×k, so X X is undefined" in wrong


def test_unreadable_mathematics_in_unfinished_work_goes_to_review_and_names_its_line():
    result = marked("hat-idempotent", "H = X(X'X)^-1 X'\nHH = X(X'X)^-1 X'X(X'X^-1 X' = H")
    assert (result.verdict, result.line) == ("review", 2)
    assert "Retype" in result.feedback


@pytest.mark.parametrize(
    "text",
    [
        "H = H\n" * 100,
        "H" * 2001,
        "{0} X (X'X)^-1 X'X = {0} X".format("(H + I + X X' + y y')" * 8),
        "\n".join(["let A1 = H H", *(f"let A{i + 1} =" + f" A{i}" * 9 for i in range(1, 9))]),
    ],
    ids=["lines", "length", "expansion", "doubling"],
)
def test_a_proof_past_a_limit_is_refused(text):
    result = marked("hat-idempotent", text)
    assert result.verdict in ("unreadable", "review")
    assert re.search("at most|too many|more than", result.feedback)


@pytest.mark.parametrize("exercise", PROOFS)
def test_model_proofs_hold_in_the_other_notation(exercise):
    bank = grader.load_bank(notation=Notation(p="columns", rss="SSE", estimate="b"))
    proof = bank.variant(exercise, 0).key.answers["proof"]
    assert not re.search("RSS|betahat|n_coef", proof)
    assert marked(exercise, proof, bank).verdict == "correct"


def test_p_means_what_the_course_says():
    columns = grader.load_bank(notation=Notation(p="columns"))
    proof = "tr(H) = tr((X'X)^-1 X'X) = "
    assert [marked("hat-trace", proof + end).verdict for end in ("p", "p + 1")] == [
        "partial",
        "correct",
    ]
    assert marked("hat-trace", proof + "p", columns).verdict == "correct"


def test_an_instructor_adds_a_proof_in_yaml_alone(own_bank):
    exercise = """
        title: Mine
        statement: Go.
        parts:
          - id: proof
            kind: derivation
            prompt: Show that the residuals are orthogonal to the columns.
            symbols: linear-model
            goal: X'e = 0
            moves: [(X'X)^-1 X'X = I]
            facts: [(X'X)^-1' = (X'X)^-1]
            answer: X'e = X'y - X'X (X'X)^-1 X'y = 0
    """
    bank = own_bank(exercise)
    assert marked("mine", "X'e = X'(I - X(X'X)^-1X')y = (X' - X')y = 0", bank).score == 1
    assert marked("mine", "X'e = X'(y - Hy) = 0", bank).score == 0
    with pytest.raises(grader.AuthorError, match=r"mine.yaml:9: parts\[1\].moves\[1\].*not true"):
        own_bank(exercise.replace("X'X = I", "X'X = 2 I")).variant("mine", 0)


ONES = """
    title: Mine
    statement: Go.
    parts:
      - id: proof
        kind: derivation
        prompt: Show that the residuals sum to zero.
        symbols: linear-model
        declare: {one: ones(n)}
        goal: one'e = 0
        facts: [H' = H]
        moves: [H one = one]
        answer: one'e = one'y - (H one)'y = one'y - one'y = 0
"""


def test_a_vector_of_ones_may_be_typed_as_1_whatever_its_author_calls_it(own_bank):
    proof = "1'e = 1'(I-H)y = 1'y - (H1)'y = 1'y - 1'y = 0"
    assert marked("mine", proof, own_bank(ONES)).verdict == "correct"


def test_quiz_check_finds_a_proof_whose_spoilt_form_would_pass(own_bank, monkeypatch):
    bank = own_bank(ONES)
    assert stress(bank, "mine", [0]).passed
    monkeypatch.setattr(derivation, "spoilings", lambda proof, *_: [("nothing spoilt", proof)])
    [(_, error)] = stress(bank, "mine", [0]).errors
    assert "with nothing spoilt, is correct" in error


def test_an_optimum_in_an_exercise_file_of_format_1_is_still_marked(own_bank):
    bank = own_bank((Path(__file__).parents[1] / "stored/format-1/optimum.yaml").read_text("utf-8"))
    proof = "dRSS/dbeta = -2X'y + 2X'X beta = 0\nbetahat = (X'X)^-1 X'y"
    assert marked("mine", proof, bank).verdict == "correct"
