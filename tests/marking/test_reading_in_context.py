"""Answers whose meaning rests on what the part asks for. Every expected value is model-labelled."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from grader import UnreadableAnswer
from grader.marking.marker import read

PATH = Path(__file__).parents[1] / "cases" / "in-context.json"
CASES = json.loads(PATH.read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[f"{c['exercise']}: {c['why']}" for c in CASES])
def test_a_typed_answer_has_its_meaning_or_is_refused(bank, case):
    variant = bank.variant(case["exercise"], case["seed"])
    [question] = [q for q in variant.paper.parts if q.id == case["part"]]
    if case["expect"] == "refuse":
        with pytest.raises(UnreadableAnswer):
            read(question, case["typed"])
    elif case["expect"] == "correct":
        assert variant.mark({question.id: case["typed"]}).parts[question.id].verdict == "correct"
    else:
        np.testing.assert_allclose(read(question, case["typed"]), case["expect"], 2e-3, 1e-9)


ONE_PART = """
    title: Mine
    statement: Go.
    steps: {{v: "{key}"}}
    parts:
      - {{id: v, kind: {kind}, prompt: Go., unit: "{unit}"}}
"""


@pytest.mark.parametrize(
    ("key", "unit", "typed", "verdict"),
    [
        ("9.152", "thousand euros", "9.152 thousand euros", "correct"),
        ("9.152", "thousand euros", "€9.152k", "correct"),
        ("9.152", "thousand euros", "9152 euros", "correct"),
        ("9.152", "thousand euros", "€9,152", "correct"),
        ("9.152", "thousand euros", "9.152 euros", "review"),
        ("9.152", "thousand euros", "8.152 thousand euros", "incorrect"),
        ("9.152", "", "9.152 thousand euros", "review"),
        ("9152", "", "9.152 thousand", "correct"),
        ("48.6", "%", "48.6%", "correct"),
        ("48.6", "", "48.6%", "review"),
        ("0.486", "", "48.6%", "correct"),
        ("2.51", "hours", "150.6 minutes", "correct"),
        ("2.51", "hours", "2.51 minutes", "review"),
        ("0.63", "kg per g", "630 g/g", "correct"),
        ("0.63", "", "0.63 kg lower", "unreadable"),
        ("0.63", "", "0.63 or maybe 0.36", "unreadable"),
        ("6", "", "Residual standard error: 1.75 on 6 degrees of freedom", "review"),
        ("9.6 ± 1.55", "thousand euros", "8.05 to 11.15 thousand euros", "correct"),
        ("9.6 ± 1.55", "thousand euros", "(8050, 11150) euros", "correct"),
    ],
)
def test_a_unit_is_converted_or_else_put_to_a_person(own_bank, key, unit, typed, verdict):
    text = ONE_PART.format(key=key, unit=unit, kind="interval" if "±" in key else "number")
    assert own_bank(text).variant("mine", 0).mark({"v": typed}).parts["v"].verdict == verdict


@pytest.mark.parametrize("seed", range(5))
def test_statsmodels_output_is_matched_by_its_labels(bank, seed):
    variant = bank.variant("categorical-software", seed)
    frame = pd.DataFrame({name: variant.paper.data[name] for name in variant.paper.columns})
    fit = smf.ols("rent ~ area + C(district, Treatment('suburb'))", frame).fit()
    for pasted in [fit.params, repr(fit.params), str(fit.summary()), str(fit.params.to_dict())]:
        assert variant.mark({"b": pasted}).parts["b"].verdict == "correct"
    bare = variant.mark({"b": fit.params.tolist()}).parts["b"]
    assert (bare.score, bare.feedback) == (1, "These are the right numbers, in another order.")
    default = smf.ols("rent ~ area + district", frame).fit()
    assert variant.mark({"b": repr(default.params)}).parts["b"].mistake == "default-baseline"
