import json
from pathlib import Path

import jsonschema
import pytest
import yaml

import grader
from grader.bank.schema import json_schemas
from grader.bank.settings import Notation

ROOT = Path(__file__).parents[2]

DRAWS = """
    title: Mine
    draw:
      {extra}
      a: integer(1, 1000000)
    statement: 'RSS, $\\hat\\beta_1$, $\\sigma^2 (\\ncoef)$, $\\dfresid$, {{{{ a }}}}'
    parts: [{{id: t, kind: boolean, prompt: Yes?, answer: true}}]
"""


@pytest.mark.parametrize(
    ("exercise", "seed", "data"),
    [
        (
            "simple-fit",
            0,
            {"x": [1, 2, 4, 5, 7, 8, 10], "y": [2.9, 4.5, 6.6, 5.3, 10.3, 11.6, 9.1]},
        ),
        ("leverage-simple", 7, {"x": [16, 9, 5, 12, 23, 14], "i": 2, "shift": 6}),
        (
            "intervals-simple",
            1180591620717411303424,
            {
                "x": [1, 2, 3, 4, 6, 7, 9, 11],
                "y": [2.7, 4.1, 2.9, 8.6, 10.4, 6.5, 10.0, 9.0],
                "x0": 2,
                "level": 0.99,
            },
        ),
    ],
)
def test_a_seed_keeps_its_meaning(bank, exercise, seed, data):
    assert bank.variant(exercise, seed).paper.data == data


def test_adding_a_drawn_name_leaves_the_others_alone(own_bank):
    before = own_bank(DRAWS.format(extra="")).variant("mine", 5).paper.data
    assert own_bank(DRAWS.format(extra="b: uniform(0, 1)")).variant("mine", 5).paper.data == before


def test_the_paper_holds_only_what_is_printed(own_bank):
    assert list(own_bank(DRAWS.format(extra="secret: 3")).variant("mine", 5).paper.data) == ["a"]


def test_a_course_chooses_its_notation(own_bank):
    path = own_bank(DRAWS.format(extra="")).path
    usual = grader.load_bank(path).variant("mine", 0).paper.statement
    other = grader.load_bank(path, Notation(p="columns", rss="SSE", estimate="b"))
    assert usual.startswith(r"RSS, $\hat\beta_1$, $\sigma^2 (p + 1)$, $n - p - 1$")
    assert other.variant("mine", 0).paper.statement.startswith(
        r"SSE, ${b}_1$, $\sigma^2  p$, $n - p$"
    )


def test_a_variant_is_redrawn_until_its_mistakes_stand_clear(own_bank):
    bank = own_bank("""
        title: Mine
        draw: {a: "choice(1, 1.0001, 3)"}
        statement: "{{ a }}"
        steps: {s: a}
        parts: [{id: s, kind: number, prompt: Go., mistakes: [variance-for-sd]}]
    """)
    assert {bank.variant("mine", seed).paper.data["a"] for seed in range(30)} == {3}


def test_a_worked_solution_is_in_the_variants_own_numbers(own_bank):
    exercise = """
        title: Mine
        draw: {a: -2}
        statement: Go.
        steps: {v: a^2 / 3}
        parts: [{id: v, kind: number, prompt: Go.}]
    """
    bank = own_bank(exercise, r"$\frac{{{ a }}^2}{3} = {{ v }} = 1 + {{ v / 1e6 }}$ for {{ a }}")
    expected = r"$\frac{(-2)^2}{3} = 1.333 = 1 + (1.333 \times 10^{-6})$ for -2"
    assert bank.variant("mine", 0).solution == expected


def test_the_published_schemas_are_current_and_accept_the_bank():
    schemas = json_schemas()
    for name, schema in schemas.items():
        assert json.loads((ROOT / "docs" / "schema" / name).read_text(encoding="utf-8")) == schema
    check = jsonschema.Draft202012Validator(schemas["exercise.schema.json"])
    for path in ROOT.glob("exercises/*/*.yaml"):
        exercise = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        check.validate(exercise)
    assert not check.is_valid(exercise | {"parts": [{"id": "a", "kind": "nonsense"}]})
    jsonschema.validate(
        yaml.safe_load((ROOT / "bank.yaml").read_bytes()), schemas["bank.schema.json"]
    )
