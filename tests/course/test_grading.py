import json
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

DUE = "due: 2030-03-01 17:00 Europe/Madrid\n"


def dump():
    with closing(sqlite3.connect("gradebook.sqlite")) as database:
        return list(database.iterdump())


def key(student, slot):
    text = Path(f"out/keys/midterm-{student}.txt").read_text(encoding="utf-8")
    return re.search(rf"answer: {slot} ===\n(.*)", text)[1]


def blackboard(student, time):
    return f"Midterm_{student}_attempt_2030-03-{time}_answers.txt"


def test_grading_the_same_files_twice_changes_nothing(built):
    built.hand_in("ann")
    built.hand_in("bob", q2_mean_h="0.9")
    built.quiz("grade", "midterm", "in")
    before = dump()
    assert "Stored 0 submissions; 2 were there" in built.quiz("grade", "midterm", "in").stderr
    assert dump() == before
    assert built.scores() == {"ann": "7", "bob": "6", "cy": ""}


def test_a_blank_sheet_is_zero_and_no_sheet_is_missing(built):
    built.quiz("grade", "midterm", "out/papers/midterm-ann.txt")
    assert [(row["score"], row["status"]) for row in built.grades().values()][:2] == [
        ("0", "graded"),
        ("", "missing"),
    ]


def test_damaged_files_are_listed_with_their_causes_and_stop_nothing(built):
    good = built.hand_in("ann").read_text(encoding="utf-8")
    damaged = {
        "empty.txt": (b"", "not an answer sheet"),
        "scan.pdf": (b"%PDF-1.7", "not plain text"),
        "cut.txt": (good[: good.index("=== answer: 2.h")].encode(), "lost the heading"),
        "other.txt": (good.replace("Exam: midterm", "Exam: final").encode(), "exam final"),
        "noise.bin": (bytes(range(256)), "not an answer sheet"),
        "huge.txt": (b"x" * 3_000_000, "larger than"),
        "broken.zip": (b"PK", "not a zip"),
        "broken.ipynb": (b"{", "not a notebook"),
    }
    for name, (content, _) in damaged.items():
        Path("in", name).write_bytes(content)
    failed = dict(json.loads(built.quiz("grade", "midterm", "in", "--json").stdout)["failed"])
    assert {
        name: cause in failed[f"in/{name}"] for name, (_, cause) in damaged.items()
    } == dict.fromkeys(damaged, True)
    assert built.scores()["ann"] == "7"


def test_a_zip_names_its_students_and_writes_nothing(course, tmp_path):
    Path("c.csv").write_text(
        'Student,ID,SIS User ID,Section\n"Doe, Al",101,ann,A\n"Roe, Bo",102,bob,A\n"Li, '
        'Cy",103,cy,A\n',
        "utf-8",
    )
    course.quiz("roster", "import", "c.csv")
    course.exam()
    course.build("--variants", 2)
    with zipfile.ZipFile("all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write("out/keys/midterm-A.txt", "doeal_101_5551_midterm-A.txt")
        archive.write("out/keys/midterm-B.txt", "Bo Roe_77_assignsubmission_file_/mine.txt")
        archive.write("out/keys/midterm-B.txt", blackboard("cy", "01-10-00-00"))
        archive.writestr("Midterm_cy_attempt_2030-03-01-10-00-00.txt", "Name: Cy")
        archive.writestr("__MACOSX/._x", "")
        archive.writestr("../../escape.txt", "x")
        archive.writestr("bomb.txt", b"0" * 30_000_000)
    result = json.loads(course.quiz("grade", "midterm", "all.zip", "--json").stdout)
    assert (result["stored"], len(result["failed"])) == (3, 2)
    assert set(course.scores().values()) == {"7"}
    assert not list(tmp_path.rglob("escape.txt"))


def test_a_lettered_sheet_needs_its_student(course):
    course.enrol("ann", "bob")
    course.exam()
    course.build("--variants", 2)
    sheet = course.hand_in("B")
    assert "'Student:' line" in course.quiz("grade", "midterm", sheet, status=1).stderr
    sheet.write_text(sheet.read_text("utf-8").replace("Student: ", "Student: BOB"), "utf-8")
    course.quiz("grade", "midterm", sheet)
    assert course.scores() == {"ann": "", "bob": "7"}


def test_answers_typed_in_from_paper_and_then_corrected(built):
    head = "Midterm answers\n\nStudent;1a;1.intercept;leverage-simple.h\n"
    rows = f"ann;{key('ann', '1.slope')};99;{key('ann', '2.h')}\nbob;;;\nzed;1;2;3\n".replace(
        ".", ","
    )
    Path("typed.csv").write_text(head + rows.replace(",", ",", 1), encoding="utf-8-sig")
    assert "row 6: No one student" in built.quiz("grade", "midterm", "typed.csv").stderr
    assert built.scores() == {"ann": "2", "bob": "", "cy": ""}
    Path("typed.csv").write_text(
        head + rows.replace("99", key("ann", "1.intercept"), 1), encoding="utf-8"
    )
    built.quiz("grade", "midterm", "typed.csv")
    assert built.scores()["ann"] == "3"


@pytest.mark.parametrize(("encoding", "gap"), [("utf-16", "\t"), ("cp1252", "\t"), ("utf-8", ";")])
def test_a_table_may_be_saved_with_a_sheets_extension(built, encoding, gap):
    built.quiz("grade", "midterm", "out/keys/midterm-ann.txt")
    table = f"student|1.slope|Remarks\r\nbob|{key('bob', '1.slope')}|très bien\r\n"
    Path("typed.txt").write_bytes(table.replace("|", gap).encode(encoding))
    built.quiz("grade", "midterm", "typed.txt")
    assert (built.scores()["ann"], built.scores()["bob"]) == ("7", "1")


def test_an_unreadable_answer_waits_for_review_and_is_not_exported_as_zero(built):
    built.quiz("grade", "midterm", built.hand_in("ann", q2_mean_h="1,234"))
    assert (built.grades()["ann"]["status"], built.scores()["ann"]) == ("review", "")
    assert (
        "awaiting review" in built.quiz("grades", "export", "midterm", "--format", "moodle").stderr
    )
    assert built.scores("--provisional")["ann"] == "6"
    shown = built.quiz("review", "midterm", "--by", "tutor", typed="5\n0.5\nHalf right\n").output
    assert all(text in shown for text in ["1,234", "Model:", "from 0 to 1"])
    assert built.scores()["ann"] == "6.5"
    assert (
        "tutor set leverage-simple.mean_h to 0.5: Half right"
        in built.quiz("grades", "history", "midterm", "ann").stdout
    )


def test_an_essay_is_reviewed_with_its_rubric(course):
    course.enrol("ann")
    course.exam("[mle-general-mean]")
    course.build()
    course.quiz("grade", "midterm", "out/keys")
    assert "should count for less" in course.quiz(
        "review", "midterm", typed="2\n\n"
    ).stdout.partition("Rubric")[2].replace("\n           ", " ")
    assert course.scores() == {"ann": "6"}


def test_two_sheets_in_no_known_order_are_a_conflict_for_a_person(built):
    built.hand_in("ann", "first.txt", q2_mean_h="0.9")
    built.hand_in("ann", "second.txt")
    built.quiz("grade", "midterm", "in")
    assert built.scores()["ann"] == ""
    built.quiz("review", "midterm", typed="1\nShe says so\n")
    assert built.scores()["ann"] == "6"


def test_a_classmates_paper_is_flagged_and_costs_neither_of_them(built):
    built.hand_in("bob")
    built.hand_in("bob", "midterm-ann.txt")
    assert (
        "Flagged: ann: It carries the paper of bob" in built.quiz("grade", "midterm", "in").stderr
    )
    assert (built.scores()["ann"], built.scores()["bob"]) == ("", "7")
    built.quiz("review", "midterm", typed="7\nI sent the wrong file\n")
    assert built.scores()["ann"] == "7"


def test_a_classmates_numbers_are_flagged_and_marked_as_usual(built):
    copied = {
        f"q1_{part}": key("bob", f"1.{part}") for part in ["slope", "intercept", "s", "se_slope"]
    }
    built.hand_in("ann", **copied)
    built.hand_in("cy", q1_slope="55", q1_s="77.7", q1_intercept="-99.5")
    assert "fit the data of bob" in built.quiz("grade", "midterm", "in").stderr
    rows = built.grades()
    assert [(rows[s]["status"], rows[s]["flags"]) for s in ("ann", "cy")] == [
        ("graded", "copying"),
        ("graded", ""),
    ]


def test_lateness_extensions_attempts_and_a_moved_deadline(course):
    course.enrol("ann", "bob", "cy", "dee", "eve")
    rules = (
        "late: {penalty: 10%, until: 2030-03-04 17:00}\nattempts: 2\nextensions: {cy: 2030-03-03}\n"
    )
    course.exam(more=DUE + rules)
    course.build()
    for student, time in [
        ("ann", "01-17-00-00"),
        ("bob", "02-17-00-01"),
        ("cy", "03-23-00-00"),
        ("dee", "05-09-00-00"),
        ("eve", "01-12-00-00"),
    ]:
        course.hand_in(student, blackboard(student, time))
    course.hand_in("eve", blackboard("eve", "01-10-00-00"), q2_mean_h="0.8")
    course.hand_in("eve", blackboard("eve", "01-11-00-00"), q2_mean_h="0.9")
    course.quiz("grade", "midterm", "in")
    assert course.scores() == {"ann": "7", "bob": "5.6", "cy": "7", "dee": "0", "eve": "6"}
    course.exam(more=DUE.replace("03-01", "03-02") + rules)
    assert "quiz regrade" in course.build(status=1).stderr
    assert "bob: 5.6 -> 6.3 (lateness)" in course.quiz("regrade", "midterm", "--apply").stdout


def test_late_work_with_no_late_policy_is_for_a_person(course):
    course.enrol("ann")
    course.exam(more=DUE)
    course.build()
    course.quiz("grade", "midterm", course.hand_in("ann", blackboard("ann", "02-09-00-00")))
    assert course.scores() == {"ann": ""}
    course.quiz("review", "midterm", typed="ok\nIll\n")
    assert course.scores() == {"ann": "7"}


WRONG_KEY = """title: Mine
draw: {a: "integer(11, 9999)", b: "integer(2, 9)"}
statement: "Add {{ a }} and {{ b }}."
steps: {sum: a - b, twice: 2 a}
parts:
  - {id: sum, kind: number, prompt: Sum., tolerance: {absolute: 0}}
  - {id: twice, kind: number, prompt: 2a.}
"""


@pytest.fixture
def miskeyed(course):
    """Ann gives the true sum, and Bob and Cy the wrong key's value."""
    course.enrol("ann", "bob", "cy")
    course.quiz("new", "adding")
    Path("bank/solutions/general/adding.md").unlink()
    path = Path("bank/exercises/general/adding.yaml")
    path.write_text(WRONG_KEY, encoding="utf-8")
    course.exam("[adding]")
    course.build()
    a, b = re.search(
        r"Add (\d+) and (\d+)", Path("out/papers/midterm-ann.txt").read_text("utf-8")
    ).groups()
    course.hand_in("ann", q1_sum=str(int(a) + int(b)))
    course.hand_in("bob"), course.hand_in("cy")
    course.quiz("grade", "midterm", "in")
    # The correction changes how data are drawn too, which must not touch the frozen ones.
    path.write_text(
        WRONG_KEY.replace("a - b", "a + b").replace("11, 9999", "1, 5"), encoding="utf-8"
    )
    return course


def test_a_regrade_previews_then_applies_and_keeps_overrides(miskeyed):
    miskeyed.quiz(
        "override", "midterm", "cy", "--part", "1.sum", "--score", 0.5, "--reason", "Method"
    )
    before = dump()
    assert "ann: 1 -> 2 (adding.sum)\nbob: 2 -> 1" in miskeyed.quiz("regrade", "midterm").stdout
    assert dump() == before
    miskeyed.quiz("regrade", "midterm", "--apply")
    assert miskeyed.scores() == {"ann": "2", "bob": "1", "cy": "1.5"}
    assert {line for line in before if "INSERT" in line} <= set(dump())


def test_a_regrade_equals_grading_from_scratch(course, monkeypatch):
    students = [f"s{i}" for i in range(12)]
    course.enrol(*students)
    course.quiz("new", "simple-fit", "--from", "simple-fit")
    exercise = Path("bank/exercises/general/simple-fit.yaml")
    right = exercise.read_text(encoding="utf-8")
    wrong = right.replace("s / sqrt(Sxx)\n", "3 s / sqrt(Sxx)\n").replace(
        "se(model)", "3 se(model)"
    )
    # Named mistakes decide which draws are fair, and both courses must draw the same data.
    right, wrong = (text[: text.rindex("    mistakes:")] for text in (right, wrong))
    late = "late: {penalty: 10%}\n"
    corrections = """corrections:
      leverage-simple.h: {tolerance: {relative: 0.2}}
      leverage-simple.change: {drop: true}
      simple-fit.intercept: {full_marks: true}"""
    exercise.write_text(right, encoding="utf-8")
    course.exam(more=DUE.replace("03-01", "03-02") + late + corrections)
    shutil.copytree(".", "../scratch")
    exercise.write_text(wrong, encoding="utf-8")
    course.exam(more=DUE + late)
    course.build()
    for i, student in enumerate(students):
        course.hand_in(
            student,
            blackboard(student, f"0{1 + i % 3}-12-00-00"),
            q1_se_slope=f"{key(student, '1.se_slope')} / {3 if i % 2 else 1}",
            q1_intercept=f"{key(student, '1.intercept')} + {i % 5}",
            q2_h=f"{key(student, '2.h')} * 1.{i % 4}5",
        )
    course.quiz("grade", "midterm", "in")
    first = course.scores()
    exercise.write_text(right, encoding="utf-8")
    course.exam(more=DUE.replace("03-01", "03-02") + late + corrections)
    course.quiz("regrade", "midterm", "--apply")

    def results():
        course.quiz("feedback", "midterm", "--solutions", "--out", "f")
        return course.grades(), {p.name: p.read_text("utf-8") for p in Path("f").iterdir()}

    regraded = results()
    assert course.scores() != first
    monkeypatch.chdir("../scratch")
    course.build()
    course.quiz("grade", "midterm", "../course/in")
    assert results() == regraded


def test_a_part_is_overridden_by_its_letter_on_the_paper(built):
    built.quiz("grade", "midterm", built.hand_in("ann"))
    built.quiz("override", "midterm", "ann", "--part", "2(b)", "--score", 0, "--reason", "Copied")
    assert "leverage-simple.mean_h to 0" in built.quiz("grades", "history", "midterm", "ann").stdout


def test_a_regrade_can_be_told_never_to_lower_a_mark(miskeyed):
    miskeyed.quiz("regrade", "midterm", "--apply", "--never-lower")
    assert set(miskeyed.scores().values()) == {"2"}
    miskeyed.quiz(
        "override", "midterm", "bob", "--part", "twice", "--score", 0, "--reason", "Copied"
    )
    assert miskeyed.scores()["bob"] == "1"


@pytest.mark.parametrize(
    ("correction", "expected"),
    [
        ("drop: true", ("6", "6")),
        ("full_marks: true", ("7", "7")),
        ("tolerance: {absolute: 1}", ("7", "7")),
    ],
)
def test_a_correction_in_the_exam_file_is_applied(built, correction, expected):
    built.quiz("grade", "midterm", built.hand_in("ann", q2_mean_h="0.9"))
    built.exam(more=f"corrections:\n  leverage-simple.mean_h: {{{correction}}}")
    built.quiz("regrade", "midterm", "--apply")
    rows = built.grades()
    assert (rows["ann"]["score"], rows["ann"]["max_score"], rows["bob"]["max_score"]) == (
        *expected,
        expected[1],
    )


def test_reordered_options_keep_their_frozen_key(course):
    course.enrol("ann")
    course.exam("[{id: leverage-multiple}, fit-true-false]")
    course.build()
    course.quiz("grade", "midterm", "out/keys")
    for exercise in ("leverage-multiple", "fit-true-false"):
        course.quiz("new", exercise, "--from", exercise)
    choice, pool = (
        Path(f"bank/exercises/general/{e}.yaml") for e in ("leverage-multiple", "fit-true-false")
    )
    choice.write_text(
        choice.read_text("utf-8").replace("    options:\n", "    options:\n      - text: New\n"),
        "utf-8",
    )
    pool.write_text(
        pool.read_text("utf-8").replace(
            "statements:\n", "statements:\n  - {claim: a, twin: b, why: c}\n"
        ),
        "utf-8",
    )
    result = course.quiz("regrade", "midterm", "--apply")
    assert "leverage-multiple.meaning keeps its old key" in result.stderr
    assert course.scores()["ann"] == course.grades()["ann"]["max_score"]


def test_feedback_shows_reasons_keeps_answers_as_text_and_hides_solutions_unless_asked(built):
    built.quiz(
        "grade", "midterm", built.hand_in("ann", q1_s="<script>x</script> ![a](http://x/y) $")
    )
    built.quiz("feedback", "midterm", "--out", "f")
    page = Path("f/midterm-ann.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page
    assert not re.search("<script|<img|Worked solution", page)
    built.quiz("feedback", "midterm", "--out", "f", "--solutions")
    assert "Worked solution" in Path("f/midterm-ann.html").read_text(encoding="utf-8")


def test_the_report_has_the_statistics_of_a_known_class(course):
    wrong = np.array([[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1], [0, 1, 0]])
    course.enrol(*"abcde")
    course.exam("[leverage-simple]")
    course.build()
    for student, row in zip("abcde", wrong, strict=True):
        slips = {"q1_h": "-5", "q1_mean_h": f"({key(student, '1.mean_h')})/2", "q1_change": "-5"}
        course.hand_in(
            student,
            **{slot: text for (slot, text), off in zip(slips.items(), row, strict=True) if off},
        )
    course.quiz("grade", "midterm", "in")
    course.quiz("report", "midterm", "--out", "r.html")
    cells = " ".join(re.findall("<td>(.*?)</td>", Path("r.html").read_text(encoding="utf-8")))
    covariance, right = np.cov(wrong.T), 1 - wrong
    alpha = 1.5 * (1 - np.trace(covariance) / covariance.sum())
    assert f"1.60 2.00 1.14 0.00 3.00 {alpha:.2f}" in cells
    assert (
        f"leverage-simple.h 5 80% {np.corrcoef(right[:, 0], right[:, 1:].sum(axis=1))[0, 1]:.2f}"
        in cells
    )
    assert "Mean leverage taken as 1/n (leverage-simple.mean_h) 3" in cells


def test_a_backup_restores_and_never_overwrites(built):
    built.quiz("grade", "midterm", built.hand_in("ann"))
    built.quiz("database", "copy-to", "backup.sqlite")
    assert (
        "holds a course already"
        in built.quiz("database", "copy-from", "backup.sqlite", status=1).stderr
    )
    for path in Path().glob("gradebook.sqlite*"):
        path.unlink()
    assert "Restore it" in built.quiz("grades", "export", "midterm", status=1).stderr
    built.quiz("init", ".")
    built.quiz("database", "copy-from", "backup.sqlite")
    assert built.scores()["ann"] == "7"
