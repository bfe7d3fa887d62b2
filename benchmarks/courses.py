"""A course in a temporary folder, and the answers of its class."""

import random
import re
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import QUIZ, command
from grader.course.course import Course
from grader.course.exams import load_exam
from grader.marking.derivation import DerivationRule
from grader.marking.formula import FormulaRule

EXAM = "exam"

TEN_EXERCISES = [
    "simple-fit",
    "leverage-simple",
    "intervals-simple",
    "coefficient-test",
    "anova-gaps-textbook",
    "r-squared-adjusted",
    "ols-matrix",
    "fit-true-false",
    "hat-formulas",
    "hat-idempotent",
]

SPELLINGS = {
    " - ": ["-", " − "],
    " (": ["(", "*(", " * ("],
    " y": ["y", "*y", " Y"],
    "^-1": ["^(-1)", "^{-1}", "⁻¹"],
    "'": ["^T ", "^{T}", "ᵀ", "^\\top "],
    "beta": ["β", "\\beta"],
}


@contextmanager
def course(exercises, students=0):
    with TemporaryDirectory() as name:
        folder = Path(name)
        quiz(folder, "init", ".")
        (folder / "secret.key").write_text("0123456789abcdef" * 4, encoding="ascii")
        exam = f"id: {EXAM}\ntitle: Exam\nexercises: [{', '.join(exercises)}]\n"
        (folder / "exam.yaml").write_text(exam, encoding="utf-8")
        if students:
            rows = "".join(f"s{i:04},Student {i}\n" for i in range(students))
            (folder / "roster.csv").write_text(f"id,name\n{rows}", encoding="utf-8")
            quiz(folder, "roster", "import", "roster.csv")
        yield folder


def quiz(folder, *args):
    """The CPU seconds and peak megabytes of a command in the course."""
    return command([QUIZ, *args], cwd=folder)


def class_answers(folder):
    """Each student's paper and answers.

    One answer with decimals in five is wrong, as is one formula in five. Formulas and proofs are
    spelt in many ways, and one student in fifty copies a neighbour.
    """
    opened, chance, neighbour = Course(folder), random.Random(0), {}

    def spoilt(text):
        return re.sub(r"\d+\.\d+", lambda n: f"{float(n[0]) * chance.uniform(1.1, 2):.4g}", text)

    def respelt(text):
        for usual, others in SPELLINGS.items():
            text = text.replace(usual, chance.choice([usual, *others]))
        return text

    def answer(rule):
        slips = chance.random() < 0.2
        if isinstance(rule, FormulaRule) and slips and rule.mistakes:
            return respelt(chance.choice(rule.wrong_answers())[1])
        if isinstance(rule, FormulaRule | DerivationRule):
            return respelt(rule.answer)
        return spoilt(rule.answer) if slips else rule.answer

    exam = load_exam(opened, EXAM)
    for position, holder in enumerate(exam.holders.values(), 1):
        paper = exam.paper(holder)
        answers = {
            f"{exercise}.{part}": answer(rule)
            for exercise, item in exam.key(paper).items.items()
            for part, rule in item.key.rules.items()
        }
        yield paper, answers | (neighbour if position % 50 == 0 else {})
        neighbour = answers
    opened.close()
