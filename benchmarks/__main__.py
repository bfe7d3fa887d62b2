"""Runs every benchmark, or those named, and prints Markdown tables."""

import os
import subprocess
import sys

import click

NAMES = ["fairness", "statements", "student", "fitting", "exams", "notebooks", "server"]
_HEADERS = {
    "fairness": [
        "Exercise",
        *("Honest answers", "Rejected", "With a fixed 1%"),
        *("Named mistakes", "Accepted", "With a fixed 1%"),
        *("Other mistakes", "Accepted", "With a fixed 1%"),
    ],
    "statements": ["Cue", "True statements"],
    "server": ["What", "Time", "Outcome", "Peak memory"],
}
_CALL = "import sys; from benchmarks.{} import main; sys.exit(main())"


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names):
    # BLAS threads would add idle time to commands, and hide work from a thread's own clock.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    failed = False
    for name in names or NAMES:
        header = _HEADERS.get(name, ["What", "Figure", "Peak memory"])
        print(f"\n## {name}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
        # A process each, so that none is helped by another's caches.
        failed |= bool(subprocess.run([sys.executable, "-c", _CALL.format(name)]).returncode)
    sys.exit(failed)


if __name__ == "__main__":
    main()
