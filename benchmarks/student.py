"""What a student waits for: drawing, marking, and the commands."""

import json
import os
import shutil
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

import grader
from benchmarks.hand_student import MISTAKES, solve
from benchmarks.measuring import QUIZ, command, each_ms, row


def hand_exercises(bank):
    for exercise in MISTAKES:
        seeds = range(10_000, 10_500)
        drawing = each_ms(partial(bank.variant, exercise), seeds)
        variants = [bank.variant(exercise, seed) for seed in seeds]
        figures = [f"draw {statistics.mean(drawing):.2f} ms"]
        for label, mistake in [("honest", None), ("mistaken", "variance for Sxx")]:
            work = [(v, solve(v.paper.data, mistake=mistake)) for v in variants]
            typed = [(v, {part: str(value) for part, value in a.items()}) for v, a in work]
            marking = each_ms(lambda pair: pair[0].mark(pair[1]), typed)
            figures.append(f"mark {label} {statistics.mean(marking):.2f} ms")
        row(f"`{exercise}` in Python", ", ".join(figures), "")


def proofs(bank):
    files = (Path(__file__).parents[1] / "tests" / "cases").glob("proofs*.json")
    cases = [case for path in files for case in json.loads(path.read_text(encoding="utf-8"))]
    variants = {name: bank.variant(name, 0) for name in {case["problem"] for case in cases}}
    work = [(variants[case["problem"]], {"proof": case["text"]}) for case in cases]
    times = each_ms(lambda pair: pair[0].mark(pair[1]), work)
    row(
        f"{len(work)} proofs",
        f"median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms",
        "",
    )
    variant = bank.variant("residual-covariance", 0)
    for repeats in (5, 20):
        proof = "\n".join([variant.key.answers["proof"]] * repeats)
        [time] = each_ms(variant.mark, [{"proof": proof}])
        row(f"A proof of {len(proof.splitlines())} lines", f"{time:.0f} ms", "")


def enlarged(bank, folder, times):
    shutil.copy(bank.path, folder)
    shutil.copytree(bank.folder / "exercises", folder / "exercises")
    for path in list(folder.glob("exercises/*/*.yaml")):
        for copy in range(1, times):
            shutil.copy(path, path.with_stem(f"{path.stem}-{copy}"))
    return folder


def commands(bank):
    imports = [sys.executable, "-c", "import numpy, scipy.special"]
    usual = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    bare, _ = command(imports, 9, env=usual)
    row("`import numpy, scipy.special`", f"{bare:.2f} s", "")
    single, _ = command(imports, 9, env=usual | {"OPENBLAS_NUM_THREADS": "1"})
    row("The same with one BLAS thread, as `quiz` sets", f"{single:.2f} s", "")
    submit = ["submit", "intervals-simple", "--seed", "3", "-a", "df=7", "-a", "pi=(1.5, 9.25)"]
    with tempfile.TemporaryDirectory() as folder:
        large = ["--bank", enlarged(bank, Path(folder), 10)]
        for what, args in [
            ("`quiz submit`", submit),
            ("`quiz submit`, bank ten times the size", submit + large),
            ("`quiz list`", ["list"]),
            ("`quiz list`, bank ten times the size", ["list", *large]),
            ("`quiz --help`", ["--help"]),
        ]:
            seconds, megabytes = command([QUIZ, *args], 9)
            row(
                what, f"{seconds:.2f} s, {seconds / bare:.2f}× those imports", f"{megabytes:.0f} MB"
            )


def main():
    bank = grader.load_bank()
    hand_exercises(bank)
    proofs(bank)
    commands(bank)


if __name__ == "__main__":
    main()
