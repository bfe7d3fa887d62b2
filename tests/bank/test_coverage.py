"""The bank as a whole."""

from collections import Counter

from benchmarks.statements import shares_true


def test_every_fact_of_the_syllabus_is_covered_by_seventy_exercises(bank):
    entries = bank.entries()
    assert len(entries) >= 70
    assert {fact for entry in entries for fact in entry.heading.covers} == set(range(1, 104))


def test_every_exercise_has_a_solution_and_hints(bank):
    for exercise in map(bank.exercise, bank.ids()):
        assert exercise.solution_path.exists(), exercise.id
        own = [part for part in exercise.parts if part.prompt and part.kind != "essay"]
        assert all(part.hint for part in own), exercise.id


def test_twins_are_many_and_never_drawn_together(bank):
    pools = [e for e in map(bank.exercise, bank.ids()) if e.spec.statements]
    assert sum(len(pool.spec.statements) for pool in pools) >= 150
    for pool in pools:
        for seed in range(30):
            reasons = [rule.explanation for rule in bank.variant(pool.id, seed).key.rules.values()]
            assert len(set(reasons)) == len(reasons)


def test_the_form_of_a_statement_does_not_predict_its_truth(bank):
    assert {c: s for c, s in shares_true(bank, range(400)).items() if not 0.42 < s < 0.58} == {}


def test_the_longest_option_is_not_usually_the_right_one(bank):
    longest = Counter()
    for exercise in bank.ids():
        variant = bank.variant(exercise, 0)
        for part in variant.paper.parts:
            if part.kind == "choice" and not part.several:
                pick = max(part.options, key=lambda option: len(option.text))
                longest[pick.label == variant.key.answers[part.id]] += 1
    assert longest[True] < 0.4 * longest.total()
