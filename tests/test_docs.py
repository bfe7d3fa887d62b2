"""The manual's examples, run as a reader would run them."""

import csv
import doctest
import os
import re
import shlex
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pikepdf
import pytest
from scipy.stats import linregress

from grader.bank.random_data import DRAW_FUNCTIONS
from grader.course import exam_file
from grader.course.settings import CourseSettings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def follow(text, quiz, before=lambda words: None):
    """Run each shell block, and save each block that the text says to make or end a file with.

    `before` does what the reader would do ahead of a command, and returns what they type at it.
    """
    pattern = r"(?:(\bend )?`([\w./-]+\.\w+)` with this[^`]*?)?```(\w+)\n(.*?)```"
    for at_end, file, language, code in re.findall(pattern, text, re.S):
        if file:
            with Path(file).open("a" if at_end else "w", encoding="utf-8") as saved:
                saved.write(code)
        for words in (
            shlex.split(line, comments=True) for line in code.splitlines() if language == "sh"
        ):
            typed = before(words)
            if words[0] == "cd":
                os.chdir(words[1])
            else:
                assert words[0] == "quiz"
                yield quiz(*words[1:], typed=typed)


def test_the_authoring_guide_leads_to_a_checked_exercise(quiz):
    outputs = [result.stdout for result in follow(page("authoring.md"), quiz)]
    assert re.search(r"tutoring .* ok", outputs[-2])
    assert "Two coefficients are estimated" in outputs[-1]


def test_the_page_on_proofs_leads_to_the_marks_that_it_describes(quiz):
    *_, check, sound, slip, bare = [r.stdout for r in follow(page("symbolic-parts.md"), quiz)]
    assert re.search(r"residual-sum .* ok", check)
    assert re.search(r"proof +correct", sound)
    assert re.search(r"Line 1 is false.*a sign is lost", " ".join(slip.split()))
    assert "it is the claim itself" in " ".join(bare.split())


def test_new_can_copy_an_exercise_and_never_overwrites(quiz):
    quiz("new", "mine", "--from", "intervals-simple")
    quiz("check", "--bank", "bank", "--seeds", 5)
    assert "exists already" in quiz("new", "mine", "--topic", "other", status=1).stderr


class Cohort:
    """300 students, who work from their papers alone. What each deserves is worked out here.

    Student i makes a slip for each of 2, 3, 5 and 7 that divides i. Those up to 200 hand in sheets
    through Blackboard, those up to 290 sit the exam on paper, and the rest are absent.
    """

    PROOFS = (
        ("idempotent", "HH = X(X'X)^-1 X'X (X'X)^-1 X' = X(X'X)^-1 X' = H"),
        (
            "symmetric",
            "H' = (X(X'X)^-1 X')' = X((X'X)^-1)' X' = X((X'X)')^-1 X' = X(X'X)^-1 X' = H",
        ),
    )

    @staticmethod
    def deserved(i):
        """Out of 11, after the guide's review, override and regrade."""
        score = 11 - 2 * (i % 2 == 0) - 3 * (i % 5 == 0) - 0.5 * (i == 42) - 1 * (i == 11)
        return round(score * (0.8 if i % 7 == 0 and 7 < i <= 200 else 1), 2)

    def answers(self, i):
        stem = f"sheets/papers/midterm-s{i:04}"
        paper = Path(f"{stem}.txt").read_text(encoding="utf-8")
        x, y = np.loadtxt(f"{stem}-1.csv", delimiter=",", skiprows=1, unpack=True)
        line = linregress(x, y)
        s = np.sqrt(np.sum((y - line.intercept - line.slope * x) ** 2) / (len(x) - 2))
        X = np.vander(np.loadtxt(f"{stem}-2.csv", delimiter=",", skiprows=1), 2)
        h = np.diag(X @ np.linalg.pinv(X))[int(re.search(r"of observation (\d+)", paper)[1]) - 1]
        numbers = {
            "1.slope": line.slope,
            "1.intercept": line.intercept,
            "1.s": s,
            "1.se_slope": line.stderr * (1.04 if i % 3 == 0 else 1),
            "2.h": h,
            "2.mean_h": (1 if i % 2 == 0 else 2) / len(X),
            "2.change": -1,
        }
        answers = {slot: f"{value:.6g}" for slot, value in numbers.items()}
        answers["3.proof"] = next(text for word, text in self.PROOFS if f"is {word} (" in paper)
        answers |= {"3.proof": ""} if i % 5 == 0 else {}
        return paper, answers | ({"2.mean_h": "see the back"} if i == 11 else {})

    def __call__(self, words):
        if words[-1] == "class.csv":
            Path("secret.key").write_text("0123456789abcdef" * 4, encoding="ascii")
            rows = [f"s{i:04},Zoë Núñez {i},s{i:04}@example.org\n" for i in range(1, 301)]
            Path("class.csv").write_text("id,name,email\n" + "".join(rows), encoding="utf-8-sig")
        elif words[-1] == "submissions.zip":
            with zipfile.ZipFile("submissions.zip", "w") as archive:
                for i in range(1, 201):
                    sheet, answers = self.answers(i)
                    for slot, text in answers.items():
                        sheet = sheet.replace(f": {slot} ===\n", f": {slot} ===\n{text}")
                    day = "03" if i % 7 == 0 else "01"
                    archive.writestr(f"Midterm_s{i:04}_attempt_2030-03-{day}-12-00-00_a.txt", sheet)
        elif words[1:] == ["grade", "midterm", "answers.xlsx"]:
            book = openpyxl.load_workbook("answers.xlsx")
            top, *rows = book.active.rows
            for i, row in enumerate(rows[200:290], 201):
                answers = self.answers(i)[1]
                for heading, cell in zip(top[2:], row[2:], strict=True):
                    cell.value = answers[heading.value]
            book.save("answers.xlsx")
        elif words[1:] == ["review", "midterm"]:
            return "1\nHalf of it is on the back\n"
        return None


def test_the_instructors_guide_leads_to_the_grades_that_300_students_deserve(quiz):
    list(follow(page("instructor.md"), quiz, Cohort()))
    deserved = {f"s{i:04}": f"{Cohort.deserved(i):g}" if i <= 290 else "" for i in range(1, 301)}

    def exported(name, who, score):
        with Path(name).open(encoding="utf-8", newline="") as file:
            return {row[who]: row[score] for row in csv.DictReader(file)}

    assert exported("grades.csv", "student", "score") == deserved
    assert set(exported("grades.csv", "student", "max_score").values()) == {"11"}
    assert exported("canvas.csv", "SIS User ID", "Midterm") == {"": "11"} | deserved
    assert exported("blackboard.csv", "Username", "Midterm [Total Pts: 11 Score]") == deserved
    assert exported("moodle.csv", "Email address", "Midterm") == {
        f"{student}@example.org": score for student, score in deserved.items() if score
    }
    with pikepdf.open("print/papers/print-all-midterm.pdf") as pile:
        assert len(pile.pages) >= 2 * 300
    assert len(list(Path("feedback/midterm").iterdir())) == 290
    assert "slip in the last line" in Path("feedback/midterm/midterm-s0042.html").read_text("utf-8")
    assert "(leverage-simple.mean_h)</td><td>145<" in Path("report-midterm.html").read_text("utf-8")


def test_the_instructors_guide_names_every_field():
    schemas = [CourseSettings, exam_file.ExamFile, exam_file.Selection, exam_file.LatePolicy]
    fields = [name for schema in [*schemas, exam_file.Correction] for name in schema.model_fields]
    assert [name for name in fields if f"`{name}`" not in page("instructor.md")] == []


def test_the_bank_page_accounts_for_every_topic_and_fact(bank):
    text = page("bank.md")
    assert re.findall(r"^## .*: `(.+)`$", text, re.M) == list(bank.topics)
    spans = re.findall(r"(\d+)(?:–(\d+))?", " ".join(re.findall(r"^\| (\d.*?) \|", text, re.M)))
    facts = [fact for low, high in spans for fact in range(int(low), int(high or low) + 1)]
    assert sorted(facts) == sorted({n for entry in bank.entries() for n in entry.heading.covers})


def test_the_python_examples_give_what_the_page_says():
    text = page("python.md").replace("```", "\n")
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, "python.md", "", 0)
    )
    assert results.attempted
    assert not results.failed


def test_the_reference_names_every_function():
    text = page("exercise-reference.md")
    assert [name for name in DRAW_FUNCTIONS if not re.search(rf"`{name}\b", text)] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []
