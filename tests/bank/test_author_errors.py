import pytest

from grader import AuthorError

GOOD = """\
title: Mine
draw:
  n: integer(5, 9)
  x: round(uniform(1, 9, n), 1)
statement: |
  Some data:
  {{ table(x) }}
steps:
  m: mean(x)
  df: n - 2
parts:
  - id: m
    kind: number
    prompt: Find the mean.
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "field", "problem"),
    [
        ("title:", "titel:", 1, "titel", "Did you mean title"),
        ("title: Mine", "title: Mine\nid: other", 2, "id", "file's name"),
        ("mean(x)", "mean(z)", 9, "steps.m", "z is not defined"),
        ("mean(x)", "maen(x)", 9, "steps.m", "Did you mean mean"),
        ("mean(x)", "mean(x) + df", 9, "steps.m", "df is not defined at this point"),
        ("mean(x)", "mean(x", 9, "steps.m", "never closed"),
        ("mean(x)", "x[99]", 9, "steps.m", "position"),
        ("mean(x)", "normal(0, 1)", 9, "steps.m", "cannot read"),
        ("mean(x)", "x", 12, "parts[1].id", "does not suit this kind"),
        ("  df: n - 2", "  m: n - 2", 10, "steps.m", "given twice"),
        ("  df: n - 2", "  x: n - 2", 10, "steps.x", "already defined"),
        ("  df: n - 2", "\tdf: n - 2", 10, "steps.m", "not tabs"),
        ("table(x)", "table(y)", 7, "statement", "y is not defined"),
        ("table(x)", "m", 7, "statement", "give the working away"),
        ("{{ table(x) }}", "{{ table(x) }", 7, "statement", "never closed"),
        ("round(uniform(1, 9, n), 1)", "uniform(1, 9, n)", 7, "statement", "Round it"),
        ("kind: number", "kind: numbr", 13, "parts[1].kind", "Did you mean number"),
        ("id: m", "id: mu", 12, "parts[1].step", "no step mu"),
        ("Find the mean.", '"Find $\\beta$."', 14, "parts[1].prompt", "single quotes"),
        ("Find the mean.", '"Find $\\sigma$."', 14, "parts[1].prompt", "single quotes"),
        ("Find the mean.", "Find this: the mean.", 14, "parts[1].prompt", "single quotes"),
        ("Find the mean.", "{{ n }} values.", 14, "parts[1].prompt", "single quotes"),
        ("Find the mean.", "*Find*", 14, "parts[1].prompt", "YAML"),
        ("    prompt: Find the mean.", "", 12, "parts[1].prompt", "required"),
        ("mean.", "mean.\n    points: -1", 15, "parts[1].points", "greater than 0"),
        ("mean.", "mean.\n    mistakes: [z-for-tt]", 15, "parts[1].mistakes[1]", "mean z-for-t"),
        ("mean.", "mean.\n    mistakes: [df-n]", 15, "parts[1].mistakes[1]", "replaces no step"),
        ("mean.", "mean.\n    answer: median(x) + 1", 15, "parts[1].answer", "disagrees"),
        ("steps:", "require: [n > 99]\nsteps:", 8, "require", "n > 99"),
        ("steps:", "require: [x > 2]\nsteps:", 8, "require[1]", "all()"),
        ("steps:", "covers: " + "[" * 500 + "\nsteps:", 8, "covers", "nested more"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_an_authors_error_gives_file_line_and_field(own_bank, old, new, line, field, problem):
    with pytest.raises(AuthorError) as caught:
        own_bank(GOOD.replace(old, new)).variant("mine", 0)
    error = caught.value
    assert (error.path.name, error.line, error.field) == ("mine.yaml", line, field)
    assert problem in str(error)


def test_an_error_in_a_solution_gives_its_file_and_line(own_bank):
    with pytest.raises(AuthorError, match=r"mine\.md:3: .*mm is not defined"):
        assert own_bank(GOOD, "One.\n\nThe mean is {{ mm }}.").variant("mine", 0).solution


def test_yaml_scalars_keep_the_meaning_that_the_author_gave_them(own_bank):
    text = GOOD.replace("Mine", "no").replace("integer(5, 9)", "010").replace("mean(x)", "1e-3")
    variant = own_bank(text).variant("mine", 0)
    assert (variant.paper.title, len(variant.paper.data["x"])) == ("no", 10)
    assert variant.key.answers == {"m": "0.001"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_saved_on_windows_reads_the_same(own_bank, encoding):
    text = GOOD.replace("Mine", '"Año ± 1"').replace("\n", "\r\n")
    assert own_bank(text, encoding=encoding).variant("mine", 0).paper.title == "Año ± 1"
