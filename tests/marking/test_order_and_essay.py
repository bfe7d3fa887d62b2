from collections import Counter
from itertools import permutations

import pytest

ORDER = """
    title: Mine
    statement: Go.
    parts:
      - id: o
        kind: order
        prompt: Order.
        steps:
          - {id: a, text: socks}
          - {id: b, text: trousers, after: []}
          - {text: shoes, after: [a, b]}
          - {text: laces}
        distractors: [{text: flippers, feedback: Not for walking.}]
"""


def marked(variant, texts):
    labels = {option.text: option.label for option in variant.paper.parts[0].options}
    return variant.mark({"o": " -> ".join(labels[text] for text in texts)}).parts["o"]


def test_exactly_the_orders_that_respect_the_dependencies_are_right(own_bank):
    variant = own_bank(ORDER).variant("mine", 0)
    orders = permutations(["socks", "trousers", "shoes", "laces"])
    right = {order for order in orders if marked(variant, order).verdict == "correct"}
    assert right == {
        ("socks", "trousers", "shoes", "laces"),
        ("trousers", "socks", "shoes", "laces"),
    }


@pytest.mark.parametrize(
    ("texts", "score", "line"),
    [
        ("socks trousers", 0.5, None),
        ("socks shoes trousers laces", 0.5, 2),
        ("socks trousers shoes laces flippers", 0.75, 5),
        ("laces shoes", 0, 1),
    ],
)
def test_part_credit_counts_the_steps_that_stand(own_bank, texts, score, line):
    result = marked(own_bank(ORDER).variant("mine", 1), texts.split())
    assert (result.score, result.line) == (score, line)


def test_labels_give_nothing_away(own_bank):
    bank = own_bank(ORDER)
    answers = Counter(bank.variant("mine", seed).key.answers["o"] for seed in range(300))
    assert len(answers) > 80
    assert "A, B, C, D" not in answers


def test_an_essay_always_goes_to_review_with_its_rubric(bank):
    variant = bank.variant("mle-general-mean", 0)
    for text in [variant.key.answers["explain"], "No idea."]:
        result = variant.mark({"explain": text}).parts["explain"]
        assert (result.verdict, result.score) == ("review", 0)
        assert "weighted least squares" in result.feedback
