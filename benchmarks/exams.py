"""What an instructor waits for: papers and exports beside R/exams, and a class's marks."""

import shutil
import subprocess
from tempfile import TemporaryDirectory

from benchmarks.courses import EXAM, TEN_EXERCISES, class_answers, course, quiz
from benchmarks.measuring import command, row
from grader.course.graded_sheet import graded_sheet

#: Like R's five: a line, an ANOVA table, an interval, and two exercises with a plot.
FIVE_EXERCISES = [
    "simple-fit",
    "anova-gaps-r",
    "coefficient-test",
    "leverage-or-outlier",
    "diagnose-residual-plot",
]
R_EXERCISES = ["regression", "anova", "confint2", "ttest", "lm"]
VARIANTS, R_VARIANTS = 300, 10

#: Each command of ours, and R's function for the same job. Canvas is held to R's time for Moodle.
FORMATS = [
    ("exam build --format html", [], "exams2html"),
    ("exam build --format pdf", [], "exams2pdf"),
    ("export moodle", ["--out", "exam.xml"], "exams2moodle"),
    ("export canvas", ["--out", "exam.zip"], "exams2moodle"),
]


def has_r_exams():
    probe = ["Rscript", "-e", "library(exams)"]
    return shutil.which("Rscript") and not subprocess.run(probe, capture_output=True).returncode


def r_exams(function):
    """CPU seconds a variant from each of the two formats in which R/exams ships them.

    A run of one variant is subtracted, so R is not charged for starting.
    """
    figures = {}
    for markup in ("Rmd", "Rnw"):
        files = ", ".join(f"'{name}.{markup}'" for name in R_EXERCISES)
        # The default converter of LaTeX to HTML is a package that R/exams does not require.
        options = ", converter = 'pandoc'" * (function == "exams2html" and markup == "Rnw")
        call = f"library(exams); set.seed(1); {function}(c({files}), dir = '.'{options}, n = %d)"
        with TemporaryDirectory() as folder:
            (start, _), (seconds, megabytes) = (
                command(["Rscript", "-e", call % n], cwd=folder) for n in (1, 1 + R_VARIANTS)
            )
        figures[markup] = (seconds - start) / R_VARIANTS
        row(
            f"R/exams `{function}`, {markup}",
            f"{1000 * figures[markup]:.0f} ms a variant",
            f"{megabytes:.0f} MB",
        )
    return figures


def variants():
    functions = dict.fromkeys(function for *_, function in FORMATS)
    peer = {function: r_exams(function) for function in functions} if has_r_exams() else {}
    for words, options, function in FORMATS:
        with course(FIVE_EXERCISES) as folder:
            args = [*words.split(), "exam.yaml", "--variants", VARIANTS, *options]
            seconds, megabytes = quiz(folder, *args)
        each = seconds / VARIANTS
        ratio = "".join(f", {each / its:.3f} of {m}" for m, its in peer.get(function, {}).items())
        row(f"`quiz {words}`", f"{1000 * each:.1f} ms a variant{ratio}", f"{megabytes:.0f} MB")


def hand_in_sheets(folder):
    (folder / "in").mkdir()
    for paper, answers in class_answers(folder):
        sheet = graded_sheet(paper, {"Student": paper.holder}, "", EXAM, answers)
        (folder / "in" / f"{EXAM}-{paper.holder}.txt").write_text(sheet, encoding="utf-8")


def one_class(size):
    def step(words, *args):
        seconds, megabytes = quiz(folder, *words.split(), *args)
        row(
            f"`quiz {words}`, {size:,} students",
            f"{seconds:.2f} s, {1000 * seconds / size:.1f} ms each",
            f"{megabytes:.0f} MB",
        )

    with course(TEN_EXERCISES, size) as folder:
        step("exam build", "exam.yaml", "--format", "html")
        hand_in_sheets(folder)
        step("grade", EXAM, "in")
        with (folder / "exam.yaml").open("a", encoding="utf-8") as file:
            file.write("corrections:\n  simple-fit.slope: {tolerance: {relative: 0.05}}\n")
        step("regrade", EXAM, "--apply", "--reason", "A wider tolerance")
        step("report", EXAM)
        step("feedback", EXAM)
        step("grades export", EXAM, "--out", "grades.csv")


def large_pdf_build():
    with course(FIVE_EXERCISES, 3000) as folder:
        seconds, megabytes = quiz(folder, "exam", "build", "exam.yaml", "--format", "pdf")
    row("PDFs for 3,000 students", f"{seconds / 3:.1f} ms each", f"{megabytes:.0f} MB")


def main():
    variants()
    large_pdf_build()
    for size in (30, 300, 1000, 3000):
        one_class(size)


if __name__ == "__main__":
    main()
