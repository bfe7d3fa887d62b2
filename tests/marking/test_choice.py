from collections import Counter

import pytest

CHOICES = """
    title: Mine
    statement: Go.
    parts:
      - id: one
        kind: choice
        prompt: Pick.
        options: [{text: right, correct: true}, {text: wrong, feedback: Not so.}, {text: other}]
      - id: many
        kind: choice
        several: true
        shuffle: false
        prompt: Pick.
        options:
          [{text: p, correct: true}, {text: q, correct: 1 < 2}, {text: r}, {text: s}, {text: t}]
"""


@pytest.mark.parametrize(
    ("answer", "score"),
    [
        ("A, B", 1),
        ("b and a", 1),
        ("AB", 1),
        (["A", "B"], 1),
        ("(a)", 0.5),
        ("A B C", 2 / 3),
        ("A,B,C,D,E", 0),
        ("C", 0),
    ],
)
def test_several_options_earn_their_share_and_ticking_all_earns_nothing(own_bank, answer, score):
    assert own_bank(CHOICES).variant("mine", 0).mark({"many": answer}).score == pytest.approx(score)


@pytest.mark.parametrize("answer", ["A, B", "D", "2", "A or B", "bad"])
def test_a_single_choice_refuses_what_is_not_one_label(own_bank, answer):
    assert (
        own_bank(CHOICES).variant("mine", 0).mark({"one": answer}).parts["one"].verdict
        == "unreadable"
    )


def test_options_are_shuffled_and_may_be_named_by_their_text(own_bank):
    bank, places = own_bank(CHOICES), Counter()
    for seed in range(150):
        variant = bank.variant("mine", seed)
        label = next(o.label for o in variant.paper.parts[0].options if o.text == "right")
        places[label] += 1
        assert variant.mark({"one": label.lower()}).score == 1
    assert min(places[label] for label in "ABC") > 30
    assert "Not so." in variant.mark({"one": "Wrong"}).parts["one"].feedback
