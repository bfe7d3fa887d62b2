import json

import pytest

EXERCISE = """
    title: Mine
    draw:
      x: round(uniform(1, 9, 7), 2)
    statement: Data {{ x }}.
    steps:
      s: sd(x)
    parts:
      - id: s
        kind: number
        prompt: Find $s$.
        mistakes: [variance-for-sd]
"""


def test_the_whole_bank_is_clean(quiz):
    reports = json.loads(quiz("check", "--seeds", 25, "--json").stdout)
    assert all(report["mistakes_accepted"]["tried"] for report in reports)
    assert not any(report["errors"] for report in reports)


@pytest.mark.parametrize(
    ("old", "new", "finding"),
    [
        ("kind: number", "kind: number\n        tolerance: {absolute: 1e-6}", "rejected honest s"),
        ("kind: number", "kind: number\n        tolerance: {absolute: 50}", "too near the key"),
        ("kind: number", "kind: number\n        answer: if(x[1] > 5, s, 1)", "disagrees"),
        ("$s$", "$\\sigmma$", "\\sigmma is not a known"),
        ("$s$", "$\\sigma", "outside a pair of $"),
        ("sd(x)", "sd(y)", "mine.yaml:6: steps.s"),
    ],
)
def test_each_fault_is_reported_with_its_seed(quiz, own_bank, old, new, finding):
    quiz("check", "--bank", own_bank(EXERCISE).path, "--seeds", 20)
    path = own_bank(EXERCISE.replace(old, new)).path
    output = quiz("check", "--bank", path, "--seeds", 20, status=1).stdout
    assert any(finding in line and line.strip().startswith("seed ") for line in output.splitlines())
