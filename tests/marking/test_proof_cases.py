"""The proofs in tests/cases, and what must stay true when they are changed.

Every verdict there is model-labelled. Where the checker is known to differ from the label, a case
says how under `checker`.
"""

import json
import random
from pathlib import Path

import pytest

import grader

FILES = sorted((Path(__file__).parents[1] / "cases").glob("proofs*.json"))
CASES = [case for path in FILES for case in json.loads(path.read_text(encoding="utf-8"))]
VERDICTS = {"full": "correct", "partial": "partial", "none": "incorrect", "review": "review"}
BANK = grader.load_bank()
PROOFS = [e.id for e in BANK.entries() if any(p.kind == "derivation" for p in e.heading.parts)]
VARIANTS = {exercise: BANK.variant(exercise, 0) for exercise in PROOFS}


def marked(exercise, text):
    return VARIANTS[exercise].mark({"proof": text}).parts["proof"]


def expected(case):
    return case.get("checker", {}).get("verdict", case["verdict"])


def sound_proofs(exercise):
    cases = [case for case in CASES if case["problem"] == exercise and expected(case) == "full"]
    return [VARIANTS[exercise].key.answers["proof"], *(case["text"] for case in cases)]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_a_proof_gets_its_verdict_and_first_bad_line(case):
    result = marked(case["problem"], case["text"])
    assert result.verdict == VERDICTS[expected(case)], result.feedback
    if case["first_bad_line"] and "line" not in case.get("checker", {}):
        assert result.line == case["first_bad_line"], result.feedback


def test_no_known_difference_costs_a_sound_proof_its_marks_or_gives_an_unsound_one_all():
    differences = [(c["verdict"], expected(c)) for c in CASES if c["verdict"] != expected(c)]
    assert all(given == "review" or "full" not in (label, given) for label, given in differences)
    assert len(differences) < 0.05 * len(CASES)


@pytest.mark.parametrize("exercise", PROOFS)
def test_remarks_and_layout_change_no_verdict(exercise):
    chance = random.Random(exercise)
    changes = [
        lambda text: f"Here is my attempt.\n{text}",
        lambda text: f"{text}\nThanks for reading.",
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: "\n".join(f"  {line} " for line in text.split("\n")),
    ]
    for text in sound_proofs(exercise):
        changed = chance.choice(changes)(text)
        assert marked(exercise, changed).verdict == "correct", changed


@pytest.mark.parametrize("exercise", PROOFS)
def test_other_names_notations_and_orders_keep_full_marks_and_a_spoilt_line_loses_them(exercise):
    variations = VARIANTS[exercise].key.rules["proof"].variations()
    assert {is_sound for *_, is_sound in variations} == {True, False}
    for name, text, is_sound in variations:
        assert (marked(exercise, text).verdict == "correct") == is_sound, (name, text)


@pytest.mark.parametrize("exercise", PROOFS)
def test_a_line_that_is_false_or_cannot_be_checked_removes_full_marks(exercise):
    chance = random.Random(exercise)
    lines = ["2 + 2 = 5", "n + 1 < n", "sqrt(n^2) != n", "3 = 3 )(", "∮ n = 1", "n! = 0 + ¤"]
    for text in sound_proofs(exercise):
        changed = chance.choice(["{0}\n{1}", "{1}\n{0}"]).format(text, chance.choice(lines))
        assert marked(exercise, changed).verdict != "correct", changed


@pytest.mark.parametrize("exercise", PROOFS)
def test_assuming_the_goal_removes_full_marks(exercise):
    rule = VARIANTS[exercise].key.rules["proof"]
    assert marked(exercise, f"Assume {rule.goal}.\n{rule.answer}").verdict != "correct"


@pytest.mark.parametrize("exercise", PROOFS)
def test_a_proof_cut_down_to_its_conclusion_loses_full_marks(exercise):
    rule = VARIANTS[exercise].key.rules["proof"]
    opening = rule.answer.split("\n")[0].split(" = ")
    for text in (rule.goal, f"{opening[0]} = {opening[0]}\nso {rule.goal}"):
        assert marked(exercise, text).verdict != "correct", text


@pytest.mark.parametrize(
    ("exercise", "key_lines"),
    [
        ("ols-derivation", ["dRSS", "At the minimum"]),
        ("hat-idempotent", ["X'X (X'X)^-1"]),
        ("rss-expectation", ["tr("]),
        ("slope-unbiased", ["E[y_i]", "beta0"]),
        ("anova-identity", ["sum"]),
        ("line-normal-equations", ["sum x_i y_i"]),
        ("minimum-unique", ["d'X'e", "||Xd||"]),
        ("gauss-markov", ["+ D)", "DX = 0"]),
        ("estimate-rss-independent", ["jointly normal"]),
        ("rss-chi-square", ["eps'"]),
        ("variance-mle", ["dl/d"]),
    ],
)
def test_removing_the_key_step_removes_full_marks(exercise, key_lines):
    lines = VARIANTS[exercise].key.answers["proof"].split("\n")
    kept = [line for line in lines if not any(piece in line for piece in key_lines)]
    assert len(kept) < len(lines)
    goal = VARIANTS[exercise].key.rules["proof"].goal
    assert marked(exercise, "\n".join([*kept, f"so {goal}"])).verdict != "correct"
