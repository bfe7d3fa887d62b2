"""Tables and YAML as editors, other systems and copying leave them."""

import unicodedata

import pytest

from grader.course.exam_file import read_exam
from grader.course.roster import Roster, Student
from grader.course.roster_file import read_roster
from grader.errors import QuizError
from grader.tables import read_rows

ROSTER = "id,name\n123,José Núñez\n"
EXAM = "id: midterm\ntitle: Régression\nexercises: [simple-fit]\n"


def apart(text):
    return unicodedata.normalize("NFD", text)


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "file").write_text(text, encoding="utf-8")
        return tmp_path / "file"

    return save


@pytest.mark.parametrize(
    "text",
    [
        apart(ROSTER),
        f"```\n{ROSTER}```\n",
        ROSTER.replace("123", "123.0"),
        ROSTER.replace("José", "\x1b[32mJosé\x1b[0m\0"),
    ],
    ids=["accents-apart", "fence", "id-as-decimal", "control-codes"],
)
def test_a_roster_gives_the_clean_files_students(saved, text):
    assert read_roster(saved(text), {}).students == {"123": {"number": "123", "name": "José Núñez"}}


def test_a_student_is_found_however_a_program_rewrote_the_id():
    roster = Roster([Student("josé", {}), Student("0123", {})])
    assert (roster.exactly(apart("josé")).id, roster.find("123.0").id) == ("josé", "0123")


def test_a_row_of_totals_is_no_data_and_only_digits_keep_a_no_break_space(saved):
    rows = read_rows(saved("town,price\nSão\u00a0Paulo,1\u00a0250\nTotal,1250\n"))
    assert [row.cells for row in rows] == [["town", "price"], ["São Paulo", "1\u00a0250"]]


def test_an_empty_file_brings_no_warning_about_encodings(saved, caplog):
    assert (read_rows(saved("")), caplog.text) == ([], "")


@pytest.mark.parametrize("text", [apart(EXAM), f"```yaml\n{EXAM}```\n"], ids=["accents", "fence"])
def test_an_exam_file_gives_the_clean_files_exam(saved, text):
    assert read_exam(saved(text), None)[0].title == "Régression"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("mid term", "cannot hold ' '"), ("_a", "cannot start with '_'"), ("a" * 70, "limit is 60")],
)
def test_a_bad_id_is_explained_in_words_at_its_line(saved, name, cause):
    with pytest.raises(QuizError, match=f":2: id: .*{cause}"):
        read_exam(saved(f"```\n{EXAM.replace('midterm', name)}```"), None)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (
            "corrections: {a.b: {tolerance: {relative: 0,05}}}",
            "tolerance: a comma has cut off '05'",
        ),
        ("corrections:\n  a.b:\n    tolerance:\n      relative: 0,05", "written with a point"),
    ],
)
def test_a_decimal_comma_in_yaml_is_refused_and_never_cut_short(saved, lines, cause):
    with pytest.raises(QuizError, match=cause):
        read_exam(saved(EXAM + lines), None)


def test_fields_in_braces_may_be_empty_quoted_or_follow_any_character(saved):
    text = EXAM.replace("Régression", "回帰 😀").replace("simple-fit", '{"id" : a, points: }')
    assert read_exam(saved(text), None)[0].exercises[0].id == "a"
