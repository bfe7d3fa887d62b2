"""Whether the form of a true/false statement gives away its truth."""

import re
from collections import Counter

import grader
from benchmarks.measuring import row

ABSOLUTE = r"\b(?:always|never|every|all|only|must|exactly|cannot|no)\b"
HEDGE = r"\b(?:can|may|might|often|usually|some)\b"


def shown(bank, seeds):
    """Each pooled statement as students meet it: position, text, and truth."""
    for exercise in bank.ids():
        if bank.exercise(exercise).spec.statements:
            for seed in seeds:
                variant = bank.variant(exercise, seed)
                for position, part in enumerate(variant.paper.parts):
                    yield position, part.prompt.lower(), variant.key.answers[part.id] == "true"


def shares_true(bank, seeds):
    """For each cue, the share of true statements among those that have it."""
    statements = list(shown(bank, seeds))
    median = sorted(len(text) for _, text, _ in statements)[len(statements) // 2]
    total, true = Counter(), Counter()
    for position, text, truth in statements:
        cues = {
            f"position {position + 1}": True,
            "longer than the median": len(text) > median,
            "shorter than the median": len(text) < median,
            "an absolute word": re.search(ABSOLUTE, text),
            "a hedge": re.search(HEDGE, text),
            "'not'": re.search(r"\bnot\b", text),
            "'always'": re.search(r"\balways\b", text),
        }
        for cue in filter(cues.get, cues):
            total[cue] += 1
            true[cue] += truth
    return {cue: true[cue] / total[cue] for cue in sorted(total)}


def main():
    for cue, share in shares_true(grader.load_bank(), range(1000)).items():
        row(cue, f"{share:.1%}")


if __name__ == "__main__":
    main()
