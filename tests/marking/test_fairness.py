"""Properties of numeric marks over the whole bank, and part marks."""

import numpy as np
import pytest

import grader
from benchmarks.fairness import STUDENTS, measure
from grader.course.graded_sheet import reading_of
from grader.render.paper_text import paper_text

BANK = grader.load_bank()
NUMERIC = [name for name in BANK.ids() if BANK.exercise(name).numeric_parts]


def score(variant, part, entries, shape, **earlier):
    typed = np.reshape(entries, shape).tolist()
    result = variant.mark(earlier | {part: typed}).parts[part]
    return result.score / result.max_score, result


def to_digits(values, digits):
    return np.array([float(f"{value:.{digits}g}") for value in values])


def test_every_hand_exercise_has_a_student():
    by_hand = {name for name in NUMERIC if BANK.exercise(name).spec.mode == "hand"}
    assert by_hand == set(STUDENTS)


def test_independent_students_are_marked_fairly():
    totals = [measure(BANK, exercise, range(7000, 7012))[0] for exercise in STUDENTS]
    for kind in ("honest", "named"):
        answers, wrong = (sum(c[key] for c in totals) for key in (kind, (kind, "ours")))
        assert answers > 3000
        assert wrong <= 0.001 * answers, kind


@pytest.mark.parametrize("exercise", NUMERIC)
def test_whatever_is_closer_than_an_answer_scores_no_less(exercise):
    random = np.random.default_rng(0)
    for seed in range(8):
        variant = BANK.variant(exercise, seed)
        for part in BANK.exercise(exercise).numeric_parts:
            rule = variant.key.rules[part]
            key = np.array(rule.key)
            sizes = np.abs(key) * 10 ** random.uniform(-4, -1.3, (6, 1))
            tried = [
                to_digits(key, 2),
                to_digits(key, 3),
                *(key + sizes * random.normal(size=sizes.shape)),
            ]
            assert score(variant, part, tried[1], rule.shape)[0] == 1
            for answer in tried:
                credit, result = score(variant, part, answer, rule.shape)
                for share in random.uniform(-1, 1, (4, len(key))) if not result.mistake else []:
                    closer, marked = score(variant, part, key + share * (answer - key), rule.shape)
                    # Only a named mistake may fall below, and never below an accepted answer.
                    assert closer >= credit or (marked.mistake and credit < 1), (seed, part, answer)


@pytest.mark.parametrize("seed", range(30))
def test_all_between_the_key_and_what_follows_from_a_rounded_answer_passes(seed):
    variant = BANK.variant("simple-fit", seed)
    x, y = (np.array(variant.paper.data[name]) for name in "xy")
    slope, intercept = np.polyfit(x, y, 1)
    short = float(f"{slope:.3g}")
    for value in np.linspace(intercept, y.mean() - short * x.mean(), 7):
        assert score(variant, "intercept", value, (), slope=short)[0] == 1


@pytest.mark.parametrize(
    ("exercise", "seed", "part", "answer", "verdict"),
    [
        ("leverage-multiple", 5, "mean_h", "0.2308", "correct"),
        ("ols-matrix", 2, "b", "[11.37, -1.233]", "correct"),
        ("centring-predictor", 71, "cov", "-0.7632", "correct"),
        ("partial-f", 1, "partial", "6.936", "correct"),
        ("estimates-covariance-matrix", 1, "corr", "0.4258", "correct"),
        ("intervals-software", 3, "tomorrow", "(922.9, 1166)", "incorrect"),
    ],
)
def test_answers_near_the_key(exercise, seed, part, answer, verdict):
    assert BANK.variant(exercise, seed).mark({part: answer}).parts[part].verdict == verdict


@pytest.mark.parametrize("seed", range(25))
def test_a_prediction_interval_without_the_fits_uncertainty_is_named(seed):
    import statsmodels.api as sm
    from scipy import stats

    variant = BANK.variant("intervals-software", seed)
    data = variant.paper.data
    fit = sm.OLS(data["rentals"], sm.add_constant(np.c_[data["temperature"], data["wind"]])).fit()
    centre = fit.params @ [1, data["warm"], data["breeze"]]
    margin = stats.t.ppf(0.975, fit.df_resid) * np.sqrt(fit.scale)
    for digits in (3, 4, 8):
        ends = to_digits([centre - margin, centre + margin], digits)
        assert score(variant, "tomorrow", ends, (2,))[1].verdict != "correct"
    assert score(variant, "tomorrow", ends, (2,))[1].mistake == "fit-taken-as-known"


TWO_DIGITS = """
    title: Mine
    statement: Go.
    steps: {{v: 0.8473}}
    mistakes: {{slip: {{feedback: No., replace: {{v: {mistake}}}}}}}
    parts:
      - {{id: v, kind: number, prompt: Go., points: 2, mistakes: [slip]}}
"""


@pytest.mark.parametrize(
    ("mistake", "defaults", "answer", "points"),
    [
        (0.9, "", "0.85", 1),
        (0.9, "", "0.8495", 1),
        (0.9, "", "0.84", 0),
        (0.9, "", "0.8", 0),
        (0.854, "", "0.85", 0),
        (0.9, "defaults: {two_digit_credit: 0}", "0.85", 0),
        (0.9, "defaults: {two_digit_credit: 1}", "0.85", 2),
    ],
)
def test_two_digits_earn_half_unless_a_mistake_shares_them(
    own_bank, mistake, defaults, answer, points
):
    bank = own_bank(TWO_DIGITS.format(mistake=mistake), settings=f"title: Mine\n{defaults}")
    assert bank.variant("mine", 0).mark({"v": answer}).score == points


def test_a_course_sets_the_credit_for_two_digits(course):
    typed = ["submit", "leverage-simple", "--seed", 7, "-a", "h=0.26"]
    assert "0.5/1" in course.quiz(*typed).stdout
    with open("course.yaml", "r+", encoding="utf-8") as file:  # noqa: PTH123
        text = file.read().replace("two_digit_credit: 0.5", "two_digit_credit: 0.25")
        file.seek(0)
        file.write(text)
    assert "0.25/1" in course.quiz(*typed).stdout


@pytest.mark.parametrize(
    ("part", "typed", "is_warned"),
    [
        ("s", "0.85", True),
        ("s", "12", True),
        ("s", "1200", False),
        ("s", "0.850", False),
        ("s", "17/20", False),
        ("s", "0.847", False),
        ("df", "6", False),
        ("ci", "(8.04, 11)", True),
        ("ci", "(8.04, 11.0)", False),
    ],
)
def test_too_few_digits_are_pointed_out_without_the_key(part, typed, is_warned):
    [question] = [q for q in BANK.variant("intervals-simple", 0).paper.parts if q.id == part]
    assert ("fewer than three" in reading_of(part, question, typed).message) == is_warned


def test_a_paper_states_the_rule_for_answers_unless_all_are_counts():
    rule = "answers to at least three significant digits"
    assert rule in paper_text(BANK.variant("simple-fit", 0).paper, 500)
    assert rule not in paper_text(BANK.variant("model-sizes", 0).paper, 500)


@pytest.mark.parametrize("exercise", ["design-dummies", "design-interaction", "design-polynomial"])
def test_one_slip_in_a_design_matrix_keeps_most_of_the_marks(exercise):
    for seed in range(6):
        variant = BANK.variant(exercise, seed)
        rule = variant.key.rules["X"]
        for at in range(len(rule.key)):
            slipped = np.array(rule.key) + 3 * (np.arange(len(rule.key)) == at)
            assert 0.75 <= score(variant, "X", slipped, rule.shape)[0] < 1


@pytest.mark.parametrize("exercise", NUMERIC)
def test_blind_guesses_at_vectors_and_matrices_earn_nearly_nothing(exercise):
    random, credits = np.random.default_rng(1), [0.0]
    for seed in range(10):
        variant = BANK.variant(exercise, seed)
        for question in variant.paper.parts:
            if question.kind in ("vector", "matrix"):
                shape = variant.key.rules[question.id].shape
                first_column = np.zeros(shape)
                first_column[..., 0] = 1
                patterns = [np.zeros(shape), np.ones(shape), first_column]
                patterns += [np.eye(*shape)] if len(shape) == 2 else []
                assert [score(variant, question.id, p, shape)[0] for p in patterns] == [0] * len(
                    patterns
                )
                credits.append(score(variant, question.id, random.integers(0, 2, shape), shape)[0])
    assert np.mean(credits) < 0.02
