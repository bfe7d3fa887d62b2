"""How often honest work is rejected and a classic mistake accepted, beside a fixed 1% tolerance."""

import sys
from collections import Counter

import numpy as np

import grader
from benchmarks.hand_student import MISTAKES, ROUTES, solve
from benchmarks.measuring import row


def measure(bank, exercise, seeds):
    """Counts of answers and of wrong marks, by who answered. Each part is marked by itself."""
    counts = {who: Counter() for who in [*ROUTES, *MISTAKES[exercise]]}
    for seed in seeds:
        variant = bank.variant(exercise, seed)
        data, keys = variant.paper.data, variant.key.rules
        students = [(route, solve(data, route), True) for route in ROUTES]
        for mistake, parts in MISTAKES[exercise].items():
            for route in ROUTES[:2]:
                answers = solve(data, route, mistake)
                students.append((mistake, {part: answers[part] for part in parts}, False))
        for who, answers, deserved in students:
            for part, answer in answers.items():
                passed = variant.mark({part: answer}).parts[part].verdict == "correct"
                within_1_percent = np.allclose(answer, keys[part].key, rtol=0.01, atol=0)
                counts[who].update(
                    answers=1, ours=int(passed != deserved), fixed=int(within_1_percent != deserved)
                )
    return counts


def main(seeds=3000):
    bank, failed = grader.load_bank(), False
    for exercise in MISTAKES:
        for who, count in measure(bank, exercise, range(seeds)).items():
            label = f"honest, by {who}" if who in ROUTES else f"mistake: {who}"
            row(f"`{exercise}`", label, *(f"{count[c]:,}" for c in ("answers", "ours", "fixed")))
            failed |= count["ours"] > 0.001 * count["answers"]
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
