"""Every numeric key against a solver that sees only the paper, and shares no code with the product.

Each module under oracles/ has one function for each exercise, named after it.
"""

import re
import runpy
from pathlib import Path

import numpy as np
import pytest

import grader
from grader.bank.settings import Notation
from grader.render.paper_text import data_csv

NUMERIC = {"number", "vector", "matrix", "interval"}
ENTRIES = grader.load_bank().entries()
WITH_NUMBERS = [e for e in ENTRIES if any(part.kind in NUMERIC for part in e.heading.parts)]
ORACLES = {
    name: function
    for path in (Path(__file__).parent / "oracles").glob("*.py")
    for name, function in runpy.run_path(str(path)).items()
}


def numeric_parts(entry):
    return {part.id for part in entry.heading.parts if part.kind in NUMERIC}


@pytest.mark.parametrize("entry", WITH_NUMBERS, ids=lambda entry: entry.id)
def test_keys_agree_with_an_independent_solver(bank, entry):
    for seed in range(8):
        variant = bank.variant(entry.id, seed)
        data = {k: np.array(v) if isinstance(v, list) else v for k, v in variant.paper.data.items()}
        expected = ORACLES[entry.id.replace("-", "_")](data, variant.paper)
        assert set(expected) >= numeric_parts(entry)
        for part in numeric_parts(entry):
            key = variant.key.rules[part].key
            np.testing.assert_allclose(key, np.ravel(expected[part]), 1e-6, 1e-9, err_msg=part)
        assert {variant.mark(expected).parts[part].verdict for part in expected} == {"correct"}


@pytest.mark.parametrize("entry", WITH_NUMBERS, ids=lambda entry: entry.id)
def test_keys_are_equal_under_both_notations_and_differ_between_seeds(bank, entry):
    other = grader.load_bank(notation=Notation(p="columns", rss="SSE", estimate="b"))
    keys = set()
    for seed in range(10):
        ours, theirs = (b.variant(entry.id, seed).key.rules for b in (bank, other))
        assert all(ours[part].key == theirs[part].key for part in numeric_parts(entry))
        keys.add(tuple(ours[part].key for part in sorted(numeric_parts(entry))))
    assert len(keys) >= 9


@pytest.mark.parametrize(
    "entry", [e for e in ENTRIES if e.heading.mode == "software"], ids=lambda entry: entry.id
)
def test_the_python_in_a_software_solution_earns_the_marks(bank, entry, tmp_path, monkeypatch):
    variant = bank.variant(entry.id, 3)
    monkeypatch.chdir(tmp_path)
    Path("data.csv").write_text(data_csv(variant.paper), encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", variant.solution, re.S)[1]
    Path("solution.py").write_text(code, encoding="utf-8")
    variables = runpy.run_path("solution.py")
    parts = variant.mark({part: variables[part] for part in numeric_parts(entry)}).parts
    assert {parts[part].verdict for part in numeric_parts(entry)} == {"correct"}
    assert "```r\n" in variant.solution
