"""Students' names and work stay out of git."""

import subprocess
from pathlib import Path

PRIVATE = """class.csv CLASS.CSV class.tsv class.txt class.tab gc_201.xls class.xlsx class.xlsm
    submissions/ann.pdf Midterm_Submissions/ann.jpg in/ann.txt in/bob.ipynb work.ZIP""".split()
PUBLIC = [".gitignore", "course.yaml", "exams/sample.yaml"]
FIRST_RULES = """# Whatever holds keys, or students' names and marks.
secret.key
*.sqlite*
roster*
*.csv
!bank/**
"""


def make(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("id\nann\n", "utf-8")


def seen_by_git():
    subprocess.run(["git", "init", "-q"], check=True)
    command = ["git", "ls-files", "-o", "--exclude-standard"]
    return set(subprocess.check_output(command, encoding="utf-8").splitlines())


def test_rosters_and_submissions_are_ignored_and_the_bank_is_not(course):
    make(*PRIVATE, "bank/data/trees.txt", "notes.md")
    assert seen_by_git() == {*PUBLIC, "bank/data/trees.txt", "notes.md"}


def test_a_roster_or_submission_of_any_name_is_ignored_once_it_is_read(built):
    make("my class [2]", "lists/submission.dat")
    for _ in range(2):
        built.quiz("roster", "import", "my class [2]")
        built.quiz("roster", "import", "lists/submission.dat")
        built.quiz("grade", "midterm", built.hand_in("ann", "ann.answers").parent)
    assert seen_by_git() == {*PUBLIC, "midterm.yaml"}
    assert Path(".gitignore").read_text("utf-8").count("\n/") == 3


def test_an_older_courses_rules_are_completed_once_and_its_exceptions_hold(course):
    Path(".gitignore").write_text(f"{FIRST_RULES}!syllabus.txt\n", "utf-8")
    make(*PRIVATE, "syllabus.txt", "bank/data/trees.txt")
    course.quiz("roster", "list")
    assert seen_by_git() == {*PUBLIC, "syllabus.txt", "bank/data/trees.txt"}
    rules = Path(".gitignore").read_text("utf-8")
    Path(".gitignore").write_text(rules.replace("*.[Tt][Aa][Bb]\n", ""), "utf-8")
    course.quiz("roster", "list")
    assert "class.tab" in seen_by_git()
