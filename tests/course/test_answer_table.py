"""Answers typed in from paper."""

import datetime
import re
from pathlib import Path

import openpyxl
import pytest

from grader.render.sheet import read_sheet


def key(holder):
    return read_sheet(Path(f"out/keys/midterm-{holder}.txt").read_text("utf-8"), "key").answers


def typed(*rows):
    """Semicolon-separated text, from each student's answers by heading."""
    lines = [["student", *rows[0][1]], *([who, *answers.values()] for who, answers in rows)]
    return "".join(";".join(line) + "\n" for line in lines)


def graded(course, text, status=0):
    Path("typed.csv").write_text(text, encoding="utf-8")
    return course.quiz("grade", "midterm", "typed.csv", status=status).stderr


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("se_slope", "Se Slope").replace("2.h", "Question 2 (a)"),
        lambda text: text + "Total;1;2;3\n",
        lambda text: f"```csv\n{text}```\n",
        lambda text: text.replace("\n", ";Remarks\n"),
        lambda text: text + text.splitlines()[1],
    ],
    ids=["headings-as-words", "totals", "fence", "remarks", "row-repeated"],
)
def test_a_table_is_read_as_people_type_it(built, change):
    assert "Not graded" not in graded(built, change(typed(("ann", key("ann")))))
    assert built.scores() == {"ann": "7", "bob": "", "cy": ""}


def test_a_misspelt_column_is_refused_and_a_missing_one_is_pointed_out(built):
    answers = key("ann")
    text = typed(("ann", answers)).replace("1.s;", "sigma;")
    assert re.search("'sigma' does not name .* such as 1.s,", graded(built, text, status=1))
    del answers["1.s"]
    assert "No column is headed 1.s," in graded(built, typed(("ann", answers)))
    assert built.scores()["ann"] == "6"


def test_two_different_rows_for_one_student_are_both_refused(built):
    message = graded(built, typed(("ann", key("ann")), ("ANN", key("bob")), ("cy", key("cy"))))
    assert "row 2: row 3 is also ann's" in message
    assert built.scores() == {"ann": "", "bob": "", "cy": "7"}


def test_two_markers_can_share_out_the_questions(built):
    def share(number, **changes):
        own = {slot: text for slot, text in key("ann").items() if slot.startswith(number)}
        Path(f"q{number}.csv").write_text(typed(("ann", own | changes)), encoding="utf-8")

    share("2")
    for changes, stored, score in [
        ({}, 2, "7"),
        ({}, 0, "7"),
        ({"1.se_slope": ""}, 1, "6"),
        ({}, 1, "7"),
    ]:
        share("1", **changes)
        assert f"Stored {stored}" in built.quiz("grade", "midterm", "q1.csv", "q2.csv").stderr
        assert built.scores()["ann"] == score


def test_an_edit_to_a_row_can_be_undone(built):
    for change, score in [({}, "7"), ({"2.mean_h": "9"}, "6"), ({}, "7")]:
        assert "Stored 1" in graded(built, typed(("ann", key("ann") | change)))
        assert built.scores()["ann"] == score
    assert "Stored 0" in graded(built, typed(("ann", key("ann"))))


def test_a_table_with_no_answers_says_so(built):
    assert "no row with an answer" in graded(built, "student;1a\nann;\n", status=1)


@pytest.mark.parametrize(("other", "score"), [("0,25", "1"), ("0.25", ""), ("2", "")])
def test_other_cells_settle_whether_a_comma_is_a_decimal_mark(built, other, score):
    intercept = f"{float(key('ann')['1.intercept']):.3f}".replace(".", ",")
    assert re.fullmatch(r"[1-9],\d{3}", intercept)
    graded(built, f"student;1.intercept\nann;{intercept}\nbob;{other}\n")
    assert built.scores()["ann"] == score


def test_a_workbooks_date_goes_to_review_and_its_percentage_keeps_its_sign(built):
    book = openpyxl.Workbook()
    for row in [["student", "2.h"], ["ann", datetime.date(2030, 3, 8)], ["bob", "3/8/2030"]]:
        book.active.append(row)
    book.active.append(["cy", float(key("cy")["2.h"])])
    book.active["B4"].number_format = "0.0%"
    book.save("typed.xlsx")
    built.quiz("grade", "midterm", "typed.xlsx")
    assert built.scores() == {"ann": "", "bob": "", "cy": "1"}
    assert built.quiz("review", "midterm", "--json").stdout.count("into a date") == 2
    built.quiz("feedback", "midterm", "--out", "f")
    assert "%</pre>" in Path("f/midterm-cy.html").read_text(encoding="utf-8")


def test_the_blank_workbook_fits_shuffled_versions_and_is_never_overwritten(course):
    Path("class.csv").write_text("id,name\n007,=1+1\n", encoding="utf-8")
    course.quiz("roster", "import", "class.csv")
    course.exam(more="shuffle: true")
    course.build("--variants", 6)
    course.quiz("exam", "spreadsheet", "midterm")
    book = openpyxl.load_workbook("answers-midterm.xlsx")
    top, row = book.active.rows
    assert " ".join(cell.value for cell in top) == "student name version 1a 1b 1c 1d 2a 2b 2c 2d"
    assert [(cell.value, cell.data_type) for cell in row[:2]] == [("007", "s"), ("=1+1", "s")]
    assert {cell.number_format for cell in row} == {"@"}
    row[2].value = "c"
    for number, start in [("1", 3), ("2", 7)]:
        own = [text for label, text in key("C").items() if label.startswith(number)]
        for cell, text in zip(row[start:], own, strict=False):
            cell.value = text
    book.save("answers-midterm.xlsx")
    assert "exists already" in course.quiz("exam", "spreadsheet", "midterm", status=1).stderr
    course.quiz("grade", "midterm", "answers-midterm.xlsx")
    assert course.scores() == {"007": "7"}


def test_a_spreadsheet_among_students_files_is_not_taken_for_the_staffs(built):
    built.hand_in("ann").with_name("bob.csv").write_text(typed(("bob", key("bob"))), "utf-8")
    assert "bob.csv: it is a spreadsheet" in built.quiz("grade", "midterm", "in").stderr
    assert built.scores() == {"ann": "7", "bob": "", "cy": ""}
