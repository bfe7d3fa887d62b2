"""What holds for every kind of answer, tried on every exercise of the bank."""

import pytest

import grader
from grader.marking.kinds import KIND_NAMES

ENTRIES = grader.load_bank().entries()


def test_the_bank_uses_every_kind():
    assert {part.kind for entry in ENTRIES for part in entry.heading.parts} == set(KIND_NAMES)


@pytest.mark.parametrize("exercise", [entry.id for entry in ENTRIES])
def test_model_answers_pass_and_nothing_else_does(bank, exercise):
    variant = bank.variant(exercise, 11)
    for question in variant.paper.parts:
        rule = variant.key.rules[question.id]

        def verdict(answer, part=question.id):
            return variant.mark({part: answer}).parts[part].verdict

        assert verdict(rule.answer) == ("review" if rule.by_a_person else "correct")
        assert verdict("") == verdict(None) == "blank"
        assert verdict("x" * 30_000) == "unreadable"
        assert all(verdict(wrong) != "correct" for _, wrong in rule.wrong_answers())
        assert not any(variant.mark({question.id: text}).score for _, text in rule.empty_answers())
        assert verdict("@#!") != "correct"
