"""Answers as students type and paste them. Every expected value is model-labelled."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import UnreadableAnswer, read_answer

FILES = sorted((Path(__file__).parents[1] / "cases").glob("answers*.json"))
CASES = [case for path in FILES for case in json.loads(path.read_text(encoding="utf-8"))]
KINDS = ["number", "vector", "matrix", "interval", "boolean", "choice"]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_a_typed_answer_has_its_meaning_or_is_refused(case):
    if case["expect"] == "refuse":
        with pytest.raises(UnreadableAnswer):
            read_answer(case["typed"], case["kind"])
    else:
        found = read_answer(case["typed"], case["kind"])
        assert np.shape(found) == np.shape(case["expect"])
        np.testing.assert_allclose(found, case["expect"], rtol=1e-7)


@pytest.mark.parametrize(
    ("typed", "kind", "readings"),
    [
        ("1,234", "number", ["1234", "1.234"]),
        ("-12,500", "number", ["-12500", "-12.500"]),
        ("12 345", "number", ["12345", "12 and 345"]),
        ("0·25", "number", ["0.25", "0*25"]),
        ("[1,5, 2]", "vector", ["1.5", "1 and 5"]),
    ],
)
def test_an_ambiguous_answer_is_refused_with_both_readings(typed, kind, readings):
    with pytest.raises(UnreadableAnswer) as refusal:
        read_answer(typed, kind)
    assert all(reading in str(refusal.value) for reading in readings)


@pytest.mark.parametrize("typed", ["ols(y, x)", "mean([1, 2])", "Sxx", "__import__('os')", "e"])
def test_an_authors_words_are_not_a_students_answer(typed):
    with pytest.raises(UnreadableAnswer):
        read_answer(typed, "number")


@pytest.mark.parametrize("kind", KINDS[:4])
@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("9^9^9^9", "too large"),
        ("(" * 5000 + "1" + ")" * 5000, "nested more than 30"),
        ("{" * 5000 + "1", "nested more than 30"),
        ("1 " * 50_000, "at most 20,000 characters"),
        ("1+" * 900 + "1", "at most 500 symbols"),
    ],
    ids=["tower", "brackets", "braces", "paste", "sum"],
)
def test_input_past_a_limit_is_refused_by_name(typed, limit, kind):
    with pytest.raises(UnreadableAnswer, match=limit):
        read_answer(typed, kind)


ENTRIES = st.floats(-1e7, 1e7).map(
    lambda value: float(f"{value:.4g}") if abs(value) > 1e-3 else 0.5
)


@given(st.lists(ENTRIES, min_size=2, max_size=40))
def test_what_numpy_and_pandas_print_of_a_vector_reads_back(entries):
    array = np.array(entries)
    named = pd.Series(array, index=[f"x{i}" for i in range(len(array))])
    for printed in [array, repr(array), str(array), str(array[:, None]), repr(list(array))]:
        np.testing.assert_allclose(read_answer(printed, "vector"), array)
    for printed in [named, repr(named), repr(pd.Series(array)), str(named.to_dict())]:
        np.testing.assert_allclose(read_answer(printed, "vector"), array)


@given(st.integers(2, 5), st.integers(2, 5), st.data())
def test_what_numpy_and_pandas_print_of_a_matrix_reads_back(n_rows, n_columns, data):
    size = n_rows * n_columns
    array = np.reshape(data.draw(st.lists(ENTRIES, min_size=size, max_size=size)), (n_rows, -1))
    frame = pd.DataFrame(array, columns=[f"x{j}" for j in range(n_columns)])
    sheet = frame.to_csv(sep="\t", decimal=".", header=False, index=False)
    for printed in [array, frame, repr(array), str(array), frame.to_string(), sheet]:
        np.testing.assert_allclose(read_answer(printed, "matrix"), array)
    np.testing.assert_allclose(read_answer(pd.DataFrame(array).to_string(), "matrix"), array)


def test_python_values_read_as_themselves():
    assert read_answer(Fraction(1, 4), "number") == 0.25
    assert read_answer(np.float32(0.5), "number") == 0.5
    assert read_answer(np.array([[2.0]]), "number") == 2
    assert read_answer((1, 2.5), "interval") == (1, 2.5)
    assert read_answer(np.False_, "boolean") is False
    for value in [True, float("nan"), 10**400, object()]:
        with pytest.raises(UnreadableAnswer):
            read_answer(value, "number")


PIECES = [*"0123456789.,; \n\t()[]{}+-*/^=<>%'\"\\$&|:±²eEx", "c(", "matrix(", "\\frac", "sqrt"]
PIECES += ["[1] ", "\\begin{bmatrix}", "\\end{bmatrix}", " to ", "lower", "diag(", "1e308", "nrow="]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from(KINDS))
def test_any_text_gives_finite_values_or_a_refusal(typed, kind):
    try:
        found = read_answer(typed, kind)
    except UnreadableAnswer as refusal:
        message = str(refusal)
        assert message.endswith(".")
    else:
        assert np.size(found)
        assert kind == "choice" or np.isfinite(found).all()


_ENTRY = st.from_regex(r"-?[0-9]{1,5}(\.[0-9]{1,5})?", fullmatch=True)


@given(st.lists(st.lists(_ENTRY, min_size=2, max_size=3), min_size=1, max_size=3), st.booleans())
@settings(deadline=None)
def test_plain_lists_mean_the_same_with_a_space_after_them(rows, is_round):
    def meaning(text, kind):
        try:
            return read_answer(text, kind)
        except UnreadableAnswer:
            return None

    inside = ", ".join(rows[0] if len(rows) == 1 else (f"[{', '.join(row)}]" for row in rows))
    text = f"({inside})" if is_round else f"[{inside}]"
    for kind in ("vector", "matrix", "interval"):
        assert meaning(text, kind) == meaning(f"{text} ", kind)
    if len({len(row) for row in rows}) == 1:
        assert meaning(text, "matrix") == [[float(entry) for entry in row] for row in rows]
