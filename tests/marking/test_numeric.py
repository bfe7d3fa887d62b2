import numpy as np
import pytest

from benchmarks.hand_student import solve
from grader import QuizError
from grader.marking.number import NumberRule

ONE_PART = """
    title: Mine
    draw: {{n: 7}}
    statement: Go.
    steps:
      v: "{formula}"
    parts:
      - {{id: v, kind: {kind}, prompt: Go., {more}}}
"""


@pytest.fixture
def marked(own_bank):
    def mark(formula, answer, kind="number", more=""):
        bank = own_bank(ONE_PART.format(formula=formula, kind=kind, more=more))
        return bank.variant("mine", 0).mark({"v": answer}).parts["v"]

    return mark


@pytest.mark.parametrize(
    ("formula", "answer", "verdict"),
    [
        ("10 / n", "1.43", "correct"),
        ("10 / n", "1.429", "correct"),
        ("10 / n", "10/7", "correct"),
        ("10 / n", "1.42", "partial"),
        ("10 / n", "1.4", "partial"),
        ("10 / n", "1.5", "incorrect"),
        ("10 / n", "1", "incorrect"),
        ("n + 2000", "2010", "incorrect"),
        ("n + 116", "120", "incorrect"),
        ("1050 / n", "151", "incorrect"),
        ("5 / 16", "0.312", "correct"),
        ("5 / 16", "0.313", "correct"),
        ("5 / 16", "31.25%", "correct"),
        ("n - 2", "5.01", "incorrect"),
        ("n + 2000", "2008", "incorrect"),
        ("n - 7", "0", "correct"),
        ("n - 7", "0.001", "incorrect"),
        ("10 / n", "1,429", "unreadable"),
        ("10 / n", " ", "blank"),
    ],
)
def test_the_derived_tolerance_and_three_digits(marked, formula, answer, verdict):
    assert marked(formula, answer).verdict == verdict


@pytest.mark.parametrize(
    ("tolerance", "edge", "beyond"),
    [
        ("absolute: 0.1", "0.8", "0.8001"),
        ("relative: 1e-1", "0.63", "0.6299"),
        ("absolute: 0.1, relative: 0.1", "0.87", "0.8701"),
    ],
)
def test_an_authors_tolerance_includes_its_edge(marked, tolerance, edge, beyond):
    assert marked("n / 10", edge, more=f"tolerance: {{{tolerance}}}").verdict == "correct"
    assert marked("n / 10", beyond, more=f"tolerance: {{{tolerance}}}").verdict == "incorrect"


def test_a_percentage_reads_with_or_without_its_sign(marked):
    verdicts = [marked("25", text, more="percent: yes").verdict for text in ["25", "25 %", "0.25"]]
    assert verdicts == ["correct", "correct", "incorrect"]


@pytest.mark.parametrize(
    ("formula", "kind", "answer", "feedback"),
    [
        ("[1, 2, 4]", "vector", "1 3 4", "Entry 2 is off"),
        ("[1, 2, 4]", "vector", "1 2", "a vector of 2, but a vector of 3"),
        ("[[1, 2], [3, 4]]", "matrix", "1 2; 5 4", "(row 2, column 1) is off"),
        ("[[1, 2], [3, 4]]", "matrix", "1 3; 2 4", "transpose"),
        ("[[1, 2], [3, 4]]", "matrix", "1 2 3; 4 5 6", "a 2×3 matrix, but a 2×2 matrix"),
        ("n ± 2", "interval", "7 ± 3", "centre is right"),
        ("n ± 2", "interval", "8 ± 2", "centre is off"),
        ("10 / n", "number", "1.4", "three significant digits"),
    ],
)
def test_feedback_says_what_is_off(marked, formula, kind, answer, feedback):
    result = marked(formula, answer, kind)
    assert result.score < 1
    assert feedback in result.feedback


def test_a_wide_centre_does_not_hide_a_wrong_width(marked):
    assert marked("1000 + 1/n ± 2.2", "1000.143 ± 1.2", "interval").verdict == "incorrect"


def test_an_unreadable_answer_names_its_part_and_cause(bank):
    result = bank.variant("simple-fit", 1).mark({"slope": "1,234"}).parts["slope"]
    assert "slope" in result.feedback
    assert "1234 or 1.234" in result.feedback


def test_an_unknown_part_is_an_error_with_a_suggestion(bank):
    with pytest.raises(QuizError, match="Did you mean slope"):
        bank.variant("simple-fit", 1).mark({"slop": 1})


@pytest.mark.parametrize("seed", range(20))
def test_one_slip_is_charged_once(bank, seed):
    variant = bank.variant("intervals-simple", seed)
    parts = variant.mark(solve(variant.paper.data, mistake="df n-1")).parts
    assert (parts["df"].verdict, parts["df"].mistake) == ("incorrect", "df-n-minus-1")
    assert [parts[part].verdict for part in ["s", "ci", "pi"]] == ["correct"] * 3
    assert "follows" in parts["pi"].feedback


@pytest.mark.parametrize("seed", range(20))
def test_a_mistake_is_named_although_earlier_parts_are_right(bank, seed):
    variant = bank.variant("intervals-simple", seed)
    result = variant.mark(solve(variant.paper.data, mistake="z for t"))
    assert (result.parts["ci"].verdict, result.parts["ci"].mistake) == ("incorrect", "z-for-t")
    assert result.score == 3


@pytest.mark.parametrize("seed", range(20))
def test_a_three_digit_answer_may_be_carried_forward(bank, seed):
    variant = bank.variant("simple-fit", seed)
    x, y = (np.array(variant.paper.data[name]) for name in "xy")
    slope = float(f"{np.polyfit(x, y, 1)[0]:.3g}")
    assert variant.mark({"slope": slope, "intercept": y.mean() - slope * x.mean()}).score == 2


def test_a_wrong_slope_shown_to_three_digits_may_be_carried_in_full(bank):
    variant = bank.variant("simple-fit", 3)
    x, y = (np.array(variant.paper.data[name]) for name in "xy")
    result = variant.mark({"slope": "1.23", "intercept": y.mean() - 1.2349 * x.mean()})
    assert [result.parts[part].score for part in ["slope", "intercept"]] == [0, 1]


@pytest.mark.parametrize("s", [0, 1e-9, -2, 1e6])
def test_an_implausible_answer_buys_no_follow_through(bank, s):
    variant = bank.variant("simple-fit", 2)
    x = np.array(variant.paper.data["x"])
    assert variant.mark({"s": s, "se_slope": s / np.sqrt(((x - x.mean()) ** 2).sum())}).score == 0


def test_a_mistake_can_keep_part_of_the_marks(bank):
    variant = bank.variant("residual-scaling", 4)
    n, rss, e, h = (variant.paper.data[name] for name in ["n", "RSS", "e", "h"])
    wrong = e / np.sqrt((rss - e**2 / (1 - h)) / (n - 2) * (1 - h))
    part = variant.mark({"studentized": wrong}).parts["studentized"]
    assert (part.verdict, part.score, part.mistake) == ("partial", 1, "df-not-reduced")


@pytest.mark.parametrize(
    ("key", "tolerance", "notes"),
    [
        (2.3517, 0.017, ["From 2.3347 to 2.3687.", "To two digits only: 2.4 (50% of the marks)"]),
        (19.796, 0.002, ["From 19.792 to 19.8.", "To two digits only: 20 (50% of the marks)"]),
        (1201.5, 1.0, ["From 1200 to 1203."]),
    ],
)
def test_a_keys_notes_give_what_earns_marks(key, tolerance, notes):
    rule = NumberRule(shape=(), key=(key,), tolerance=(tolerance,), three_digits=True, digits=4)
    assert rule.marking_notes() == notes
