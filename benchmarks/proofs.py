"""Scores labelled proofs: `python -m benchmarks.proofs FILE...`, in the form of tests/cases."""

import json
import sys
from collections import Counter
from pathlib import Path

import grader
from benchmarks.measuring import row

VERDICTS = {"correct": "full", "partial": "partial", "incorrect": "none"}


def main(paths):
    bank, counts = grader.load_bank(), Counter()
    cases = [case for path in paths for case in json.loads(Path(path).read_text("utf-8"))]
    for case in cases:
        result = bank.variant(case["problem"], 0).mark({"proof": case["text"]}).parts["proof"]
        given, is_sound = VERDICTS.get(result.verdict, "review"), case["verdict"] == "full"
        counts["Proofs"] += 1
        counts["Sound"] += is_sound
        counts["Sound, and lost marks"] += is_sound and given in ("partial", "none")
        counts["Unsound, with full marks"] += not is_sound and given == "full"
        counts["Sent to review"] += given == "review"
        counts["Marked as labelled"] += given == case["verdict"]
        if case["first_bad_line"]:
            is_named = result.feedback.startswith(f"Line {case['first_bad_line']} is false")
            counts["With a false line"] += 1
            counts["First false line named"] += is_named
    for what, count in counts.items():
        row(what, f"{count:,}")


if __name__ == "__main__":
    main(sys.argv[1:])
