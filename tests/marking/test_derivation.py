"""Typed proofs. Every verdict in tests/cases is model-labelled."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grader
from grader.bank.settings import Notation

FILES = sorted((Path(__file__).parents[1] / "cases").glob("proofs*.json"))
CASES = [case for path in FILES for case in json.loads(path.read_text(encoding="utf-8"))]
VERDICTS = {"full": "correct", "partial": "partial", "none": "incorrect", "review": "review"}
BANK = grader.load_bank()
PROOFS = [e.id for e in BANK.entries() if any(p.kind == "derivation" for p in e.heading.parts)]


def marked(exercise, text, bank=BANK):
    return bank.variant(exercise, 0).mark({"proof": text}).parts["proof"]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_a_proof_gets_its_verdict_and_first_bad_line(case):
    result = marked(case["problem"], case["text"])
    assert result.verdict == VERDICTS[case["verdict"]], result.feedback
    if case["verdict"] != "review":
        assert result.line == case["first_bad_line"], result.feedback


# Each of these changes the value of any term that holds it, so the line must become false.
CORRUPTIONS = [
    (r"\bsigma\^2", "sigma^3"),
    (r"(?<!\([IH])(?<!y0) - ", " + "),
    (r"\^-1", "^-2"),
    (r"(?<!\^)\b2", "3"),
]


def corruptions():
    for exercise in PROOFS:
        lines = BANK.variant(exercise, 0).key.answers["proof"].split("\n")
        for number, line in enumerate(lines, 1):
            # A changed constant under argmax, or a changed multiple of zero, stays true.
            if "arg" in line or "beta'X'(I - H)X" in line or "(H - H)" in line:
                continue
            for pattern, wrong in CORRUPTIONS:
                for found in re.finditer(pattern, line):
                    changed = line[: found.start()] + wrong + line[found.end() :]
                    yield exercise, number, [*lines[: number - 1], changed, *lines[number:]]


@pytest.mark.parametrize(("exercise", "number", "lines"), list(corruptions()))
def test_one_corrupted_symbol_is_caught_at_its_line(exercise, number, lines):
    result = marked(exercise, "\n".join(lines))
    assert (result.line, result.verdict in ("partial", "incorrect")) == (number, True)
    assert f"Line {number} is false" in result.feedback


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
        "H" * 2000,
        " = ".join(["(H + I + X X' + y y')" * 8] * 2),
        "\n".join(["let A1 = H H", *(f"let A{i + 1} = A{i} A{i}" for i in range(1, 40))]),
    ],
    ids=["lines", "length", "expansion", "doubling"],
)
def test_a_proof_past_a_limit_is_refused(text):
    result = marked("hat-idempotent", text)
    assert result.verdict == "unreadable"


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
