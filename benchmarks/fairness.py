"""How often honest work is rejected and a classic mistake accepted, beside a fixed 1% tolerance."""

import sys
from collections import Counter
from importlib import import_module
from pkgutil import iter_modules

import numpy as np

import grader
from benchmarks import students
from benchmarks.measuring import row
from benchmarks.students.calculator import STUDENTS, Calculator

for module in iter_modules(students.__path__):
    import_module(f"{students.__name__}.{module.name}")

#: A calculator's own precision, for the student who rounds only the answer.
UNROUNDED = 15


def typed(value, digits):
    """A number or an array as it is handed in. Whole numbers are given in full."""
    if np.ndim(value):
        return f"[{', '.join(typed(item, digits) for item in value)}]"
    return f"{value:.0f}" if value % 1 == 0 else repr(float(f"{value:.{digits}g}"))


def answers_to(variant):
    """Each distinct answer of any student, as (name, part, text, kind).

    The kind is "honest", "named" for a mistake that the part lists, or "other" for any other.
    """
    paper, seen = variant.paper, set()
    for working, given in [(paper.digits, paper.digits), (paper.digits, 3), (UNROUNDED, 3)]:
        for work in STUDENTS[paper.id](paper, Calculator(working)):
            for part, value in work.answers.items():
                named = {wrong.mistake.title for wrong in variant.key.rules[part].mistakes}
                kind = "honest" if work.honest else "named" if work.name in named else "other"
                text = typed(value, given)
                if (part, text, kind) not in seen:
                    seen.add((part, text, kind))
                    yield work.name, part, text, kind


def measure(bank, exercise, seeds):
    """Counts of answers and of wrong marks by kind, and those marks. Each part is marked alone."""
    counts, misses = Counter(), []
    for seed in seeds:
        variant = bank.variant(exercise, seed)
        for name, part, text, kind in answers_to(variant):
            deserved = kind == "honest"
            passed = variant.mark({part: text}).parts[part].verdict == "correct"
            values, key = (
                np.ravel(np.array(text.translate(_BARE).split(), float)),
                variant.key.rules[part].key,
            )
            within_1_percent = len(values) == len(key) and np.allclose(values, key, 0.01, 1e-9)
            counts[kind] += 1
            counts[kind, "ours"] += passed != deserved
            counts[kind, "fixed"] += within_1_percent != deserved
            if passed != deserved:
                misses.append((kind, part, name, seed, text))
    return counts, misses


_BARE = str.maketrans("[],", "   ")


def _cells(counts):
    kinds = ("honest", "named", "other")
    return [f"{counts[key]:,}" for k in kinds for key in (k, (k, "ours"), (k, "fixed"))]


def main(seeds=1000, first=0):
    bank, total = grader.load_bank(), Counter()
    for exercise in sorted(STUDENTS):
        counts, _ = measure(bank, exercise, range(first, first + seeds))
        row(f"`{exercise}`", *_cells(counts))
        total.update(counts)
    row("All", *_cells(total))
    return int(any(total[kind, "ours"] > 0.001 * total[kind] for kind in ("honest", "named")))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
