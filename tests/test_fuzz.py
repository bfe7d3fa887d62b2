"""Seeded random input to the grammar, to every kind's marker, and to the answer sheet's reader."""

import json
import random
import re
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import grader
from grader.errors import DesignError, ExpressionError
from grader.expr.evaluate import Formula
from grader.expr.values import unwrap, wrap
from grader.marking.kinds import KIND_NAMES
from grader.render.sheet import read_sheet, write_sheet

BANK = grader.load_bank()
NUMERIC = ("number", "vector", "matrix", "interval")
CASES = [
    case
    for pattern in ("answers*.json", "proofs*.json")
    for path in sorted((Path(__file__).parent / "cases").glob(pattern))
    for case in json.loads(path.read_text(encoding="utf-8"))
]
PIECES = [*" \t\n\r.,;:-+*/^'\"`|=<>()[]{}\\$&%_#!019aeHIX∇∂∑²½ᵀ±٣\u00a0\u0302\0\x01\ud800\udfff"]
PIECES += r"\\ \frac \hat \sqrt[ \begin{bmatrix} c( diag( matrix( nrow= 1e308 1e-320 nan".split()
PIECES += ["[1] ", " and ", " to ", "...", "^-1", "sum ", "max ", "d/", "const", "Let A = ", "so "]


@cache
def variant(exercise):
    return BANK.variant(exercise, 0)


@cache
def places(kind):
    found = [(e.id, p.id) for e in BANK.entries() for p in e.heading.parts if p.kind == kind]
    return found if kind == "derivation" else found[:4]


def marked(exercise, answers):
    """The parts' results, which must be fit to store and to show."""
    parts = variant(exercise).mark(answers).parts
    for part in parts.values():
        assert 0 <= part.score <= part.max_score
        assert b"\0" not in (part.feedback + (part.read_as or "")).encode()
    return parts


def mistyped(text, rng):
    for _ in range(rng.randint(1, 4)):
        at, source = rng.randint(0, len(text)), rng.randint(0, len(text))
        new = rng.choice([*rng.choices(PIECES, k=2), text[source : source + 8], ""])
        text = text[:at] + new + text[at + rng.choice([0, 0, 1, 3]) :]
    return text


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_a_mistyped_answer_gets_a_verdict(kind):
    rng, parts = random.Random(kind), places(kind)
    typed = [case["typed"] for case in CASES if case.get("kind") == kind]
    for _ in range(250 if kind == "derivation" else 500):
        exercise, part = rng.choice(parts)
        proofs = [case["text"] for case in CASES if case.get("problem") == exercise]
        text = rng.choice([*typed, *proofs, variant(exercise).key.answers[part]])
        result = marked(exercise, {part: mistyped(text, rng)})[part]
        if kind in NUMERIC:
            assert not re.search("inf|nan", result.read_as or "")


@given(st.text(max_size=15), st.sampled_from(["", "\0", "\ud800"]), st.text(max_size=15))
def test_any_characters_get_a_verdict(before, unstorable, after):
    for kind in KIND_NAMES:
        exercise, part = places(kind)[0]
        marked(exercise, {part: before + unstorable + after})


def test_any_mix_of_right_wrong_and_missing_answers_can_be_followed_through():
    rng = random.Random(0)
    values = ["", "0", "1e308", "1e-320", r"\g<0>", r"\g<0>", r"2*\g<0>", r"-\g<0>"]
    for entry in BANK.entries():
        numeric = [part.id for part in entry.heading.parts if part.kind in NUMERIC]
        for _ in range(25 if len(numeric) > 1 else 0):
            key = variant(entry.id).key.answers
            marked(entry.id, {p: re.sub(r"[\d.]+", rng.choice(values), key[p]) for p in numeric})


def test_a_wrong_answer_is_marked_when_one_route_has_nothing_to_follow():
    intercept = variant("simple-fit").key.answers["intercept"]
    assert marked("simple-fit", {"intercept": intercept, "s": "99"})["s"].verdict == "incorrect"


ATOMS = "X y H I beta betahat e eps sigma n p 0 1 2 1e999 x_i y_i b_i RSS L const A X'X".split()
FORMS = "#+#;#-#;# #;(#)/(#);(#)';(#)^-1;(#)^(#);(#)^8;-#;E[#];Cov(#);Cov(#,#);tr(#)".split(";")
FORMS += "det(#);log(#);||#||^2;∑(#);∏(#);∇(#);argmin(#);RSS(#);eye(#);solve(#,#);#·#".split(";")
OPENINGS = ["", "", "", "= ", "Let A = ", "Let Q(beta) = ", "so we minimise ", "which is "]


def expression(rng, depth, atoms=ATOMS, forms=FORMS):
    if not depth or rng.random() < 0.3:
        return rng.choice(atoms)
    return re.sub("#", lambda _: expression(rng, depth - 1, atoms, forms), rng.choice(forms))


def test_well_formed_nonsense_is_no_proof():
    rng, proofs = random.Random(0), places("derivation")
    for _ in range(500):
        a, b = expression(rng, 3), expression(rng, 3)
        lines = [a, f"{a} = {a}", f"{a} = 1*({a})", f"{a} = {b}", f"{a} <= {b}", f"{a} ∝ {b}"]
        text = "\n".join(rng.choice(OPENINGS) + line for line in rng.sample(lines, 2))
        exercise, part = rng.choice(proofs)
        assert marked(exercise, {part: text})[part].verdict != "correct", text


def test_a_well_formed_formula_gets_a_verdict():
    rng, parts = random.Random(0), places("formula")
    for _ in range(500):
        exercise, part = rng.choice(parts)
        [question] = [q for q in variant(exercise).paper.parts if q.id == part]
        marked(exercise, {part: expression(rng, 3, [*question.symbols, "I", "0", "1e999"])})


@pytest.mark.parametrize(
    ("exercise", "text"),
    [
        ("hat-idempotent", "row(y) = row(b)"),
        ("hat-idempotent", "row(y) <= row(b)"),
        ("hat-idempotent", "row(y) row(b) = 0"),
        ("hat-trace", "tr(H) = tr(I_())"),
        ("beta-unbiased", "Cov(pi, RSS) = 1*Cov(pi, RSS)\nE[betahat] = beta"),
        ("ols-derivation", "RSS = RSS\n= ) = RSS"),
    ],
)
def test_a_step_that_cannot_be_worked_out_earns_nothing(exercise, text):
    assert marked(exercise, {"proof": text})["proof"].score == 0


def test_lemmas_that_lead_back_to_each_other_are_still_checked():
    text = "E[RSS] = E[e'e] = E[tr(ee')]\nE[tr(ee')] = E[RSS]\nn = 0"
    result = marked("rss-expectation", {"proof": text})["proof"]
    assert result.feedback.startswith("Line 3 is false")


def test_arithmetic_has_the_value_that_python_gives_it():
    rng = random.Random(0)
    forms = ["#+#", "# - #", "#*#", "#/4", "-#", "(#)", "(#)**2", "abs(#)", "(#)*2**-1"]
    for _ in range(400):
        text = expression(rng, 4, ["1", "2", "0.5", "3e2"], forms)
        assert unwrap(Formula(text)({})) == pytest.approx(eval(text)), text


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_mistyped_author_s_formula_has_a_value_or_an_error_of_ours():
    rng = random.Random(0)
    values = {"a": wrap(2), "x": wrap([1, 2, 3]), "X": wrap([[1, 2], [3, 5]])}
    forms = "#+#;#*#;#/#;#^#;#';#[#];[#,#];#<#;#±#;sum(#);inv(#);if(#,#,#);diag(#);var(#)"
    outcomes = set()
    for _ in range(1500):
        text = expression(rng, 3, [*values, "0", "1", '"a"'], forms.split(";"))
        try:
            formula = Formula(rng.choice([text, mistyped(text, rng)]))
            formula.require_names(set(values))
            formula(values)
            outcomes.add("value")
        except (ExpressionError, DesignError):
            outcomes.add("error")
    assert outcomes == {"value", "error"}


LINE = st.text(st.characters(exclude_characters="\n"), min_size=1).filter(str.strip)
ANSWER = st.lists(LINE, max_size=4).map("\n".join)


@given(
    st.dictionaries(st.from_regex(r"[a-z0-9][a-z0-9_.-]{0,8}", fullmatch=True), ANSWER, min_size=1)
)
def test_a_sheet_reads_back_as_it_was_written(answers):
    sheet = read_sheet(write_sheet({"Seed": 7}, "Questions.", answers), "sheet.txt")
    assert (sheet.fields, sheet.answers) == ({"seed": "7"}, answers)


def test_a_damaged_sheet_is_read_or_refused_by_name():
    rng = random.Random(0)
    text = write_sheet({"Exercise": "fit", "Seed": 7}, "", {"a": "1", "b": "[1 2\n3 4]"})
    refusals = []
    for _ in range(2000):
        try:
            assert [*read_sheet(mistyped(text, rng), "sheet.txt").answers_to(["a", "b"])] == [*"ab"]
        except grader.QuizError as error:
            refusals.append(str(error))
    assert refusals
    assert all(message.startswith("sheet.txt") for message in refusals)
