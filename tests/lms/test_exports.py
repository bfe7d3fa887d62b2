import html
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import grader
from benchmarks.hand_student import MISTAKES, ROUTES, solve
from grader.course.course import Course
from grader.expr.rounding import Rounded
from grader.marking.numeric import NumericRule

ENTRIES = grader.load_bank().entries()
HALVES = [[entry.id for entry in ENTRIES[start::2]] for start in (0, 1)]
MARKED = ("number", "vector", "matrix", "interval", "boolean", "choice")


def variant_at(course, exercise, index):
    return course.bank.variant(exercise, course.seed("midterm", index, exercise))


def honest(variant, part):
    """The key, the key to three digits, and the working rounded at every step by each route."""
    rule, exercise = variant.key.rules[part], variant.draw.exercise
    routes = variant.draw.worked(Rounded(exercise.digits, exercise.spec.mode == "hand"))
    answers = [np.ravel(values[exercise.numeric_parts[part].asks_for]) for values in routes]
    return [rule.key, *answers] + [
        [float(f"{value:.3g}") for value in rule.key]
    ] * rule.three_digits


@pytest.mark.parametrize("ids", HALVES, ids=["first half", "second half"])
def test_the_whole_bank_is_marked_fairly_by_moodles_rules(exported, ids):
    questions, course, tried = exported("moodle", f"[{', '.join(ids)}]"), Course(), Counter()
    assert {q.category.split("/")[3] for q in questions} == set(ids)
    assert set(Counter(q.category for q in questions).values()) == {3}
    for question in questions:
        assert not re.search(r":(NUMERICAL|MULTI)|\$\$|\\\w+ *\$", question.text)
        assert set(re.findall('@@PLUGINFILE@@/([^"]+)', question.text)) == set(question.files)
        assert len(question.element.findtext("generalfeedback/text")) > 50
        if question.kind == "essay":
            assert "model answer" in question.element.findtext("graderinfo/text")
            continue
        exercise, index = question.name.split()
        variant, blanks = variant_at(course, exercise, int(index) - 1), iter(question.blanks)
        for part in (part for part in variant.paper.parts if part.kind in MARKED):
            rule = variant.key.rules[part.id]
            if not isinstance(rule, NumericRule):
                blank = next(blanks)
                labels = [option.label for option in part.options] or ["true", "false"]
                assert blank.ticked(
                    [labels.index(label) for label in rule.answer.split(", ")]
                ) == pytest.approx(1)
                assert blank.kind == "MULTICHOICE_V" or blank.ticked(
                    range(len(labels))
                ) == pytest.approx(0)
                continue
            own = [next(blanks) for _ in rule.key]

            def fractions(answer, own=own):
                return [blank.match(value)[0] for blank, value in zip(own, answer, strict=True)]

            for answer in honest(variant, part.id):
                assert min(fractions(answer)) == 1, (question.name, part.id)
            for wrong in (wrong for wrong in rule.mistakes if wrong.shape == rule.shape):
                for digits in (3, 4, 12):
                    assert min(fractions([float(f"{v:.{digits}g}") for v in wrong.entries])) < 1
                    tried["mistakes"] += 1
        assert next(blanks, None) is None
    assert tried["mistakes"] > 1000


@pytest.mark.parametrize("ids", HALVES, ids=["first half", "second half"])
def test_the_whole_bank_is_marked_fairly_by_canvass_rules(exported, bank, ids):
    (groups, files), course, tried = exported("canvas", f"[{', '.join(ids)}]"), Course(), Counter()
    assert sum(points for _, points, _ in groups) == pytest.approx(
        sum(bank.variant(e, 0).paper.max_score for e in ids), abs=0.01
    )
    for title, _, items in groups:
        exercise, part = title.split()[:2]
        assert len(items) == 3
        for item in items:
            assert set(re.findall('%24IMS-CC-FILEBASE%24/([^"]+)', item.text)) <= set(files)
            tried[item.kind] += 1
            if item.kind.startswith("multiple"):
                assert 0 < len(item.right) <= len(item.options) / 2
            if item.kind not in ("numerical_question", "short_answer_question"):
                continue
            variant = variant_at(
                course, exercise, int(item.element.get("ident").rpartition("-v")[2]) - 1
            )
            rule, label = variant.key.rules[part], re.search("only this: (.*?)\\.<", item.text)
            numbers = [int(n) - 1 for n in re.findall(r"\d+", label[1])] if label else []
            at = (
                int(np.ravel_multi_index(numbers, rule.shape))
                if numbers
                else int("upper" in (label or "  ")[1])
            )
            assert all(item.accepts(float(answer[at])) for answer in honest(variant, part)), title
            assert not item.accepts("junk")
            for wrong in rule.mistakes:
                if wrong.shape == rule.shape and abs(wrong.entries[at] - rule.key[at]) > 1e-6:
                    assert not any(
                        item.accepts(float(f"{wrong.entries[at]:.{d}g}")) for d in (3, 4, 12)
                    ), title
                    tried["mistakes"] += 1
    assert (
        min(tried[what] for what in ["mistakes", "numerical_question", "multiple_choice_question"])
        > 100
    )


def printed_data(text):
    x, y = (
        [float(cell) for cell in re.findall(r">([\d.]+)</t[dh]>", row)]
        for row in re.findall("<tr>.*?</tr>", text, re.S)[:2]
    )
    x0, level = re.search(r"x_0 = ([\d.]+).*?level ([\d.]*\d)", text, re.S).groups()
    return {"x": x, "y": y, "x0": float(x0), "level": float(level)}


def test_a_student_who_reads_only_moodles_page_is_marked_fairly(exported):
    for question in exported("moodle", "[intervals-simple]", variants=40):
        data, parts = printed_data(question.text), ["fit", "df", "s", "ci", "ci", "pi", "pi"]

        def marks(answers, question=question):
            return [
                blank.match(v)
                for blank, v in zip(question.blanks, np.hstack(list(answers.values())), strict=True)
            ]

        assert {fraction for route in ROUTES for fraction, _ in marks(solve(data, route))} == {1}
        for mistake, spoilt in MISTAKES["intervals-simple"].items():
            found = marks(solve(data, mistake=mistake))
            assert not any(
                fraction for part, (fraction, _) in zip(parts, found, strict=True) if part in spoilt
            )
        assert "normal quantile" in " ".join(
            feedback for _, feedback in marks(solve(data, mistake="z for t"))
        )


def test_every_canvas_item_carries_its_own_data(exported):
    groups, _ = exported("canvas", "[intervals-simple]", variants=20)
    assert len(groups) == 7
    for position, (_, _, items) in enumerate(groups):
        for item in items:
            assert item.accepts(
                float(np.hstack(list(solve(printed_data(item.text)).values()))[position])
            )
            assert len(list(item.element.iter("or"))) == 1


def test_canvas_never_deals_both_twins_to_one_student(course, exported):
    groups, _ = exported("canvas", "[fit-true-false]", variants=12)
    reasons = [
        {
            re.sub(r"[\d.]+", "", item.element.findtext("itemfeedback[@ident='1001_fb']//mattext"))
            for item in items
        }
        for _, _, items in groups
    ]
    assert sum(map(len, reasons)) == len(set().union(*reasons))
    assert "fit-true-false lost nothing" in course.said


AWKWARD = r"a}b #1 ~c <d> & é 数 {1:NUMERICAL:=2} {#1} back\}"


@pytest.fixture
def mine(course):
    def write(steps, more=""):
        course.quiz("new", "mine")
        Path("bank/solutions/general/mine.md").write_text("Done.", encoding="utf-8")
        text = AWKWARD.replace("\\", "\\\\") + " $h_{ii} < 1$"
        Path("bank/exercises/general/mine.yaml").write_text(
            f"""title: Mine
draw: {{a: "integer(3, 9)"}}
statement: '{text} {{{{ a }}}}'
steps: {{v: "{steps}"}}
mistakes: {{off: {{feedback: '{text}', credit: 0.5, replace: {{v: "{more or "2 v + 1"}"}}}}}}
parts:
  - {{id: v, kind: {"interval" if "±" in steps else "number"}, points: 1.5, prompt: Go.,
     mistakes: ["off"]}}
  - {{id: c, kind: choice, prompt: Go., shuffle: false,
     options: [{{text: '={text}'}}, {{text: b2, correct: true}}]}}
""",
            encoding="utf-8",
        )

    return write


def test_awkward_text_arrives_intact(exported, mine):
    mine("a")
    [question], (groups, _) = exported("moodle", "[mine]", 1), exported("canvas", "[mine]", 1)
    number, choice = question.blanks
    texts = [
        question.text,
        number.alternatives[1][2],
        choice.alternatives[0][1],
        groups[0][2][0].text,
        groups[1][2][0].options["1001"],
    ]
    assert all(
        AWKWARD + r" \(h_{ii} < 1\)" in html.unescape(text) and "<d>" not in text for text in texts
    )
    assert "{#1}" not in question.text
    assert [fraction for fraction, _, _ in number.alternatives + choice.alternatives] == [
        1,
        0.5,
        0,
        0,
        1,
    ]


def test_moodles_weights_are_whole_and_its_boxes_equally_wide(course, exported, mine):
    mine("-1/a")
    questions = exported("moodle", "[mine, ols-matrix]")
    assert [blank.weight for blank in questions[0].blanks] == [3, 2]
    assert "set the maximum mark to 2.5" in course.said
    blanks = [
        blank for question in questions for blank in question.blanks if blank.kind == "NUMERICAL"
    ]
    assert {
        max(len(answer.partition(":")[0]) for _, answer, _ in b.alternatives) for b in blanks
    } == {12}
    assert all(answer.isascii() for blank in blanks for _, answer, _ in blank.alternatives)


@pytest.mark.parametrize(
    ("steps", "kind"), [("1e-5 / a", "essay_question"), ("a - a", "short_answer_question")]
)
def test_canvas_is_never_given_a_tiny_value_or_a_range_around_zero(
    course, exported, mine, steps, kind
):
    mine(steps)
    groups, _ = exported("canvas", "[mine]")
    assert {item.kind for item in groups[0][2]} == {kind}
    assert ("Canvas cannot do fairly" in course.said) == (kind == "essay_question")


def test_what_cannot_be_exported_is_named_and_leaves_no_file(course, mine):
    # The centre hides no mistake here, but with separate ends its rounding error does.
    mine("(100000 + a) / 7 ± 60", "(100000 + a) / 7 ± 75")
    course.exam("[simple-fit, mine]")
    result = course.quiz(
        "export", "moodle", "midterm.yaml", "--variants", 1, "--out", "q.xml", status=1
    )
    assert "mine" in result.stderr
    assert not list(Path().glob("*q.xml*"))


def test_the_command_says_what_each_exercise_lost(course, exported):
    questions = exported("moodle", "[simple-fit, mle-equals-ls, fit-true-false]", 1)
    assert (
        "simple-fit lost follow-through.\nmle-equals-ls lost automatic marking of proof"
        in course.said
    )
    assert "fit-true-false lost nothing" in course.said
    assert [(q.category, q.kind) for q in questions[1:3]] == [
        ("$course$/top/midterm/mle-equals-ls", "cloze"),
        ("$course$/top/midterm/mle-equals-ls/proof", "essay"),
    ]
