import pytest

from grader.errors import QuizError
from grader.render.maths import RenderError, to_text
from grader.render.sheet import read_sheet, write_sheet
from grader.render.text import as_text


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{a + b}{c - d}", "(a + b)/(c − d)"),
        (r"\frac{1}{2}3", "(1/2)3"),
        (r"\frac{1}{2\sigma^2}", "1/(2σ²)"),
        (r"\frac{a}{b}^2", "(a/b)²"),
        (r"s\sqrt{1 + q}", "s √(1 + q)"),
        (r"\sqrt{a} b", "√a b"),
        (r"\hat\beta = (X^\top X)^{-1} X^\top y", "β̂ = (XᵀX)⁻¹Xᵀy"),
        (r"e^{-x/2}", "e^(−x/2)"),
        (r"S_{xy} b", "S_xy b"),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "[1, 2; 3, 4]"),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", "a = b\n= c"),
    ],
)
def test_terminal_maths_keeps_its_meaning(latex, text):
    assert to_text(latex) == text


@pytest.mark.parametrize("latex", [r"\betta", r"\frac{1}{2", r"\left( x", "x^"])
def test_faulty_latex_is_an_error(latex):
    with pytest.raises(RenderError):
        to_text(latex)


def test_markdown_becomes_aligned_text_without_control_characters():
    text = as_text("A **b**\x1b[2J\n\n| $x$ | y |\n|--:|--:|\n| 10 | 2 |\n\n- one")
    assert text == "A b[2J\n\n     x  y\n    --  -\n    10  2\n\n- one"


def test_a_sheet_takes_its_slots_verbatim():
    answers = {"a": '  "x": [1, # 2\n\n= 3 \\\\', "b": "", "c": "Seed: 9"}
    sheet = read_sheet(write_sheet({"Seed": 7}, "Note: a question", answers), "s.txt")
    assert (sheet.fields["seed"], sheet.answers) == ("7", answers)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format 1", "format 99", "newer"),
        ("regression-quiz", "", "not an answer sheet"),
        ("answer: b", "answer: a", "second heading"),
        ("=== answer: b ===", "=== answer: b", "line 11"),
        ("=== answer: b ===", "", "lost the heading"),
        ("answer: b", "answer: bb", "no part"),
    ],
)
def test_a_damaged_sheet_is_refused_with_the_cause(old, new, message):
    text = write_sheet({"Seed": 7}, "Question", {"a": "1", "b": "2"}).replace(old, new)
    with pytest.raises(QuizError, match=message):
        read_sheet(text, "s.txt").answers_to(["a", "b"])
