"""Very large answers, marked in a process that has little memory and processor time.

The caps are many times what is needed. They turn a hang into a failure, and measure no speed.
"""

import json
import os
import subprocess
import sys

import pytest

import grader
from grader.marking.kinds import KIND_NAMES

pytest.importorskip("resource")

CAPPED = """
import contextlib, json, resource, sys

resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
with contextlib.suppress(ValueError):  # macOS has no such cap
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

from functools import cache

import grader
from grader.render.sheet import read_sheet

bank = grader.load_bank()
variant = cache(lambda exercise: bank.variant(exercise, 0))
for exercise, part, text in json.load(sys.stdin):
    if exercise:
        result = variant(exercise).mark({part: text}).parts[part]
        found = result.verdict, result.feedback
    else:
        try:
            found = "read", list(read_sheet(text, "sheet.txt").answers)
        except grader.QuizError as error:
            found = "refused", str(error)
    print(json.dumps(found), flush=True)
"""


def capped(jobs):
    """The verdict and feedback for each exercise, part and text. No exercise means a sheet."""
    run = subprocess.run(
        [sys.executable, "-c", CAPPED],
        input=json.dumps(jobs).encode(),
        capture_output=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    results = [json.loads(line) for line in run.stdout.splitlines()]
    assert len(results) == len(jobs), (str(jobs[len(results)])[:200], run.stderr[-1000:])
    return results


PART_OF_KIND = {
    part.kind: (entry.id, part.id)
    for entry in grader.load_bank().entries()
    for part in entry.heading.parts
}
NUMBER, VECTOR, MATRIX, INTERVAL, FORMULA = map(
    PART_OF_KIND.get, ["number", "vector", "matrix", "interval", "formula"]
)
IDENTITY, OPTIMUM = ("hat-idempotent", "proof"), ("ols-derivation", "proof")


def itself(expression):
    return f"{expression} = {expression}"


def doubling(levels):
    return "let A0 = y\n" + "\n".join(f"let A{i + 1} = A{i} + A{i}" for i in range(levels))


PAST_A_LIMIT = {
    **{f"length of {k}": (PART_OF_KIND[k], "1" * 20_001, "20,000 characters") for k in KIND_NAMES},
    "entries": (VECTOR, "1 " * 2501, "2,500 entries"),
    "printed entries": (VECTOR, "[1] " + "1 " * 2501, "2,500 entries"),
    "ranges": (VECTOR, "c(" + "1:999," * 3300 + "1)", "2,500 entries"),
    "rows of ranges": (MATRIX, "c(1:999)," * 2200, "2,500 entries"),
    "identity matrix": (MATRIX, "diag(1e9)", "2,500 entries"),
    "factors": (VECTOR, "(1)*" * 4000 + "[1, 2]", "multiply out"),
    "long number": (NUMBER, "1+" * 1000 + "1", "2,000 characters"),
    "long formula": (FORMULA, "1 = " * 500 + "1", "2,000 characters"),
    "symbols": (NUMBER, "1+" * 250 + "1", "500 symbols"),
    "brackets": (INTERVAL, "(" * 9000 + "1, 2" + ")" * 9000, "30 deep"),
    "braces": (FORMULA, "{" * 900 + "1" + "}" * 900, "30 deep"),
    "signs": (FORMULA, "-" * 400 + "1", "30 deep"),
    "tower": (FORMULA, "2^" * 200 + "2", "100 operations"),
    "percent signs": (NUMBER, "1" + "%" * 499, "100 operations"),
    "transposes": (FORMULA, "1" + "'" * 499, "100 operations"),
    "shared branches": (FORMULA, "crossprod(" * 14 + "1" + ")" * 14, "2,000 symbols"),
    "power": (NUMBER, "9^9^9^9", "too large"),
    "exponent": (NUMBER, "1e" + "9" * 19_000, "too large"),
    "scaled entries": (MATRIX, "1e308 * [2 3; 4 5]", "too large"),
    "margin": (INTERVAL, "1e308 +/- 1e308", "too large"),
    "factorial": (NUMBER, "999999999!", "! has no meaning"),
    "ligatures": (NUMBER, "\ufdfa" * 19_000, "special characters"),
    "lines": (IDENTITY, "H = H\n" * 81, "80 lines"),
    "line": (IDENTITY, "H" * 2001, "2,000 characters"),
    "proof": (IDENTITY, ("so " * 300 + "\n") * 7, "6,000 characters"),
    "terms": (
        IDENTITY,
        "{0} X (X'X)^-1 X'X = {0} X".format("(H + I + X X' + y y')" * 8),
        "400 in one product",
    ),
    "derivatives": (OPTIMUM, "∇∇ tr(x_i'beta eye(30)" + " + eye(30)" * 90 + ") = 0", "too large"),
}


@pytest.fixture(scope="module")
def refusals():
    jobs = [(*place, text) for place, text, _ in PAST_A_LIMIT.values()]
    return dict(zip(PAST_A_LIMIT, capped(jobs), strict=True))


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_an_answer_past_a_limit_is_refused_by_name(refusals, case):
    verdict, feedback = refusals[case]
    assert verdict == "unreadable"
    assert PAST_A_LIMIT[case][2] in feedback


def test_a_proof_that_is_huge_once_written_out_earns_nothing_within_the_caps():
    proofs = [
        doubling(60),
        doubling(6) + "\nA6 = A6" * 60,
        "let A = X" + "'" * 99 + "\nX = y + A" + "'" * 99,
        itself("(H + I + X X' + y y')" * 8),
        itself("inv(n+" * 28 + "n" + ")" * 28),
        itself("(" * 25 + "sigma" + ")^8" * 25),
        "E[] = tr()",
    ]
    results = capped([(*IDENTITY, text) for text in proofs])
    assert {verdict for verdict, _ in results} <= {"unreadable", "review", "incorrect"}


@pytest.mark.parametrize(
    ("kind", "text", "size"),
    [
        ("vector", "1 " * 2500, 2500),
        ("matrix", "diag(50)", 50),
        ("number", " " * 19_999 + "7", 7),
        ("number", "1+" * 100 + "1", 101),
        ("number", "(" * 30 + "7" + ")" * 30, 7),
    ],
    ids=["entries", "rows", "length", "operations", "brackets"],
)
def test_an_answer_at_a_limit_is_read(kind, text, size):
    found = grader.read_answer(text, kind)
    assert (found if kind == "number" else len(found)) == size


def test_an_endless_python_value_is_refused():
    circular = []
    circular += [circular, circular]
    for value in [range(10**12), circular]:
        with pytest.raises(grader.UnreadableAnswer, match="20,000 characters"):
            grader.read_answer(value, "vector")


#: What comes before a run, the piece that is repeated, and what then spoils the match.
RUNS = [("1", piece, "x") for piece in [" ", "1", ",", ";", "\n", " \n", "½", "\\ ", "=", " and"]]
RUNS += [("", piece, "?") for piece in ["`", "a:", "A", "()x10^", "\\sqrt[", "∂/d", ".", "\x01"]]
RUNS += [(":", "-", "x"), ("2 *", " ", "x"), ("lower 1", ",", "x upper 2"), ("\\frac1", "1", ".")]
RUNS += [("d", " ", "/"), ("|", "I", ""), ("a", " ", "b c\ndtype: x"), ("[1]", " ", "x")]
LONGEST = {"formula": 2000, "derivation": 1200}


def test_a_long_run_of_one_thing_gets_a_verdict():
    jobs = [
        (*place, before + piece * ((LONGEST.get(kind, 20_000) - 20) // len(piece)) + after)
        for kind, place in PART_OF_KIND.items()
        for before, piece, after in RUNS
    ]
    capped(jobs)


def test_a_sheet_with_a_very_long_line_is_read():
    title = "regression-quiz answer sheet, format 1"
    lines = [
        before + piece * 300_000 + "x"
        for before in ["", "Name: a", "=== answer", "answer: a"]
        for piece in " =a\n"
    ]
    jobs = [("", "", f"{title}\n{line}\n=== answer: h ===\n1") for line in lines]
    for outcome, found in capped(jobs):
        assert found == ["h"] if outcome == "read" else "a heading must read" in found
