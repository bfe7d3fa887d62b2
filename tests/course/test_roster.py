import json
import os
import subprocess
from pathlib import Path

import openpyxl
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from grader.course.course import Course
from grader.course.tables import metadata

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Midterm (501),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Doe, Al",101,000123,adoe,Sec A,8.50,85.00
"Núñez, Bo",102,000124,bnunez,Sec A,,
"Student, Test",199,,f00d,Sec A,,
"""
MOODLE = (
    '"First name",Surname,"ID number","Email '
    'address",Groups\nAl,Doe,,al@x.org,\nBo,Núñez,7,bo@x.org,\n'
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Midterm [Total Pts: 7 Score] |123456"\n'
    '"Doe"\t"Al"\t"adoe"\t"000123"\t""\n"Núñez"\t"Bo"\t"bnunez"\t""\t""\n'
)


def imported(course, text, *options, encoding="utf-8", status=0):
    Path("list.csv").write_bytes(text.encode(encoding))
    result = course.quiz("roster", "import", "list.csv", *options, status=status)
    return result.stderr if status else students(course)


def students(course):
    return {
        row["id"]: row.get("name")
        for row in json.loads(course.quiz("roster", "list", "--json").stdout)
    }


def test_init_keeps_the_secret_private_and_out_of_git(course):
    course.enrol("ann")
    course.quiz("exam", "build", "exams/sample.yaml", "--format", "sheet")
    secret = Path("secret.key").read_bytes()
    course.quiz("init", ".")
    assert (Path("secret.key").read_bytes(), students(course)) == (secret, {"ann": "Name of ann"})
    assert os.name != "posix" or Path("secret.key").stat().st_mode & 0o777 == 0o600
    subprocess.run(["git", "init", "-q"], check=True)
    tracked = subprocess.check_output(
        ["git", "ls-files", "-o", "--exclude-standard"], encoding="utf-8"
    )
    assert tracked.split() == [".gitignore", "course.yaml", "exams/sample.yaml"]


def test_the_migrations_make_the_tables_that_the_code_uses(course):
    with Course().database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        (CANVAS, "utf-8-sig", {"000123": "Doe, Al", "000124": "Núñez, Bo"}),
        (
            CANVAS.replace(",", ";").replace("; ", ", "),
            "cp1252",
            {"000123": "Doe, Al", "000124": "Núñez, Bo"},
        ),
        (MOODLE, "utf-8", {"al@x.org": "Al Doe", "bo@x.org": "Bo Núñez"}),
        ("Vorname;Nachname;E-Mail-Adresse\nJö;Weiß;j@x.de\n", "cp1252", {"j@x.de": "Jö Weiß"}),
        (BLACKBOARD, "utf-16", {"adoe": "Al Doe", "bnunez": "Bo Núñez"}),
        ("id,first_name,last_name,email\nadoe,Al,Doe,\n", "utf-8", {"adoe": "Al Doe"}),
        (
            "Stats 201, spring\r\n\r\n NAME ,Student ID\r\nAl,007\r\n,\r\nBo,008\r\n",
            "utf-8",
            {"007": "Al", "008": "Bo"},
        ),
        ("adoe\nbnunez\n\n", "utf-8", {"adoe": None, "bnunez": None}),
    ],
    ids=[
        "canvas",
        "canvas-semicolons",
        "moodle",
        "german",
        "blackboard",
        "nbgrader",
        "title",
        "list",
    ],
)
def test_a_roster_is_read_as_people_save_it(course, text, encoding, expected):
    assert imported(course, text, encoding=encoding) == expected


def test_a_workbook_keeps_the_zeros_that_it_shows(course):
    book = openpyxl.Workbook()
    for row in [["Class list"], [], ["ID", "Name"], [123, "Al"], ["0042", "Bo"]]:
        book.active.append(row)
    book.active["A4"].number_format = "000000"
    book.save("list.xlsx")
    course.quiz("roster", "import", "list.xlsx")
    assert students(course) == {"000123": "Al", "0042": "Bo"}


def test_unknown_columns_are_named_and_can_be_mapped(course):
    text = "Reg,Candidate\n7,Al\n"
    assert "Reg, Candidate" in imported(course, text, status=1)
    assert imported(course, text, "--id", "reg", "--name", "Candidate") == {"7": "Al"}
    assert imported(course, "8,Bo\n", "--id", "1", "--name", "2") == {"7": "Al", "8": "Bo"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\n1,Al\n1,Bo\n", "row 3: two students"),
        ("id,name\n1.23E+11,Al\n", "rounded the id"),
        ("id,name\n1,Al\n,Bo\n", "row 3: the id (id) is blank"),
        ("id,name\n", "no students"),
        ("", "no students"),
    ],
)
def test_a_faulty_roster_is_refused_whole(course, text, message):
    assert message in imported(course, text, status=1)
    assert students(course) == {}


def test_a_second_import_adds_and_updates_and_loses_no_work(built):
    built.quiz("grade", "midterm", built.hand_in("ann"))
    assert imported(built, "id,name\nBOB,Robert\ndee,Dee\n")["bob"] == "Robert"
    assert built.scores() == {"ann": "7", "bob": "", "cy": "", "dee": ""}


def test_another_systems_export_finds_the_same_people(course):
    imported(course, CANVAS)
    assert set(imported(course, BLACKBOARD)) == {"000123", "000124"}


@pytest.mark.parametrize(
    ("roster", "student", "form", "expected"),
    [
        (
            CANVAS,
            "000123",
            "canvas",
            [
                "Student,ID,SIS User ID,SIS Login ID,Section,Midterm (501)",
                "    Points Possible,,,,,7",
                '"Doe, Al",101,000123,adoe,Sec A,7',
                '"Núñez, Bo",102,000124,bnunez,Sec A,',
            ],
        ),
        (
            "id,name\n101,Al\n",
            "101",
            "canvas",
            [
                "Student,ID,SIS User ID,SIS Login ID,Section,Midterm",
                "    Points Possible,,,,,7",
                "Al,,101,,,7",
            ],
        ),
        (MOODLE, "al@x.org", "moodle", ["Email address,Midterm", "al@x.org,7"]),
        (
            BLACKBOARD,
            "adoe",
            "blackboard",
            [
                "Last Name,First Name,Username,Student ID,Midterm [Total Pts: 7 Score] |123456",
                "Doe,Al,adoe,000123,7",
                "Núñez,Bo,bnunez,,",
            ],
        ),
    ],
    ids=["canvas", "canvas-without-its-ids", "moodle", "blackboard"],
)
def test_grades_go_back_in_the_form_that_each_system_takes(course, roster, student, form, expected):
    imported(course, roster)
    course.exam()
    course.build()
    course.quiz("grade", "midterm", course.hand_in(student))
    course.quiz("grades", "export", "midterm", "--format", form, "--out", "up.csv")
    assert Path("up.csv").read_text(encoding="utf-8").splitlines() == expected
