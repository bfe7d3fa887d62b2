import base64
import json
import re
import subprocess
import sys
import time
import zlib
from collections import Counter
from pathlib import Path

import pypdf
import pytest

from grader.course.course import Course
from grader.course.exams import load_exam
from grader.marking.numeric import NumericRule


def files(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes()
        for p in Path(folder).rglob("*")
        if p.is_file()
    }


def pdf_text(path):
    return "\n".join(page.extract_text() for page in pypdf.PdfReader(path).pages)


def papers():
    exam = load_exam(Course(), "midterm")
    return exam, [exam.paper(holder) for holder in exam.holders.values()]


def test_building_again_gives_the_same_papers_whoever_joins_and_whatever_the_bank_becomes(built):
    before = files("out")
    built.enrol("aaron")
    built.quiz("new", "simple-fit")
    built.build(out="again")
    after = files("again")
    assert {name: after[name] for name in before} == before
    assert "papers/midterm-aaron.txt" in after
    assert before["papers/midterm-ann-1.csv"] != before["papers/midterm-bob-1.csv"]


def test_a_key_is_the_paper_filled_in_and_earns_full_marks(course, bank):
    course.enrol("ann")
    ids = [e.id for e in bank.entries() if all(part.kind != "essay" for part in e.heading.parts)]
    for half in (ids[::2], ids[1::2]):
        course.exam(f"[{', '.join(half)}]")
        Path("midterm.yaml").write_text(
            Path("midterm.yaml").read_text("utf-8").replace("midterm", half[0]), "utf-8"
        )
        course.build(out=half[0])
        assert set(files(f"{half[0]}/keys")) == set(files(f"{half[0]}/papers"))
        course.quiz("grade", half[0], f"{half[0]}/keys")
        row = course.quiz("grades", "export", half[0]).stdout.splitlines()[1].split(",")
        assert row[2] == row[3]
        assert "nothing to apply" in course.quiz("regrade", half[0]).stderr
        course.build(form="pdf", out=half[0])
        course.build(form="html", out=half[0])


def test_every_paper_has_the_same_total_and_mix_of_difficulty(course, bank):
    course.enrol(*(f"s{i}" for i in range(25)))
    picks = (
        "[simple-fit, {pick: 3, topic: leverage}, {pick: 2, difficulty: easy, points: 5}, "
        "{pick: 2, topic: leverage}]"
    )
    course.exam(picks, "shuffle: true")
    course.build()
    difficulty, found = {e.id: e.heading.difficulty for e in bank.entries()}, papers()[1]
    assert len({paper.max_score for paper in found}) == 1
    assert len({frozenset(Counter(difficulty[i.id] for i in p.items).items()) for p in found}) == 1
    assert {len({item.id for item in paper.items}) for paper in found} == {8}
    assert len({paper.items[0].id for paper in found}) > 3


@pytest.mark.parametrize("form", ["sheet", "html", "pdf", "notebook"])
def test_no_student_facing_file_holds_a_key_a_seed_or_the_secret(course, form):
    course.enrol("ann")
    course.exam(
        "[intervals-simple, hat-idempotent, residual-scaling, fit-true-false, hat-formulas]"
    )
    course.build(form=form)
    exam, [paper] = papers()
    secrets = ["0123456789abcdef", "tolerance", "X'X (X'X)^-1", "X (X'X)^-1 X'"]
    for item, own in exam.key(paper).items.items():
        secrets.append(str(exam.course.seed("midterm", "ann", item))[:12])
        for rule in own.key.rules.values():
            secrets += re.findall(r"[A-Za-z ]{40}", rule.explanation)[:1]
            if isinstance(rule, NumericRule):
                secrets += [f"{value:.6f}"[:-2] for value in rule.key if value % 1]
    assert len(secrets) > 15

    def leaked(folder):
        text = ""
        for path in Path(folder).iterdir():
            content = pdf_text(path) if path.suffix == ".pdf" else path.read_text(encoding="utf-8")
            for packed in re.findall(r"[a-z2-7]{200,}=*", content.replace('\\"\\n    \\"', "")):
                content += zlib.decompress(base64.b32decode(packed.upper())).decode()
            text += content
        return [secret for secret in secrets if secret in text]

    assert leaked("out/papers") == []
    assert leaked("out/keys")


def test_names_stay_text_in_every_file_and_file_name(course):
    names = {
        "../x": "<script>alert(1)</script>",
        "A": '#import "x" $y$ ]',
        "a": "=1+1",
        "ж": "Жанна",
    }
    rows = "".join(f'{key},"{name.replace(chr(34), chr(34) * 2)}"\n' for key, name in names.items())
    Path("class.csv").write_text(f"id,name\n{rows}", encoding="utf-8")
    course.quiz("roster", "import", "class.csv")
    course.exam()
    for form in ("pdf", "html", "sheet"):
        course.build(form=form)
    assert len({path.name.lower() for path in Path("out/keys").glob("*.pdf")}) == 4
    assert all(name in pdf_text("out/papers/print-all-midterm.pdf") for name in names.values())
    assert not any(
        b"<script" in content for name, content in files("out").items() if name.endswith("html")
    )
    course.quiz("grade", "midterm", *Path("out/keys").glob("*.txt"))
    assert course.grades()["a"]["name"] == "'=1+1"
    assert set(course.scores().values()) == {"7"}


def test_the_printers_file_starts_each_paper_on_a_fresh_sheet(course):
    course.enrol("ann", "bob", "cy")
    Path("course.yaml").write_text("title: Stats\npaper: Letter\n", encoding="utf-8")
    course.exam("[leverage-simple]")
    course.build(form="pdf")
    pages = pypdf.PdfReader("out/papers/print-all-midterm.pdf").pages
    assert ["Student id" in page.extract_text() for page in pages] == [True, False] * 3
    assert {(page.mediabox.width, page.mediabox.height) for page in pages} == {(612, 792)}
    assert "Quantiles" not in pages[0].extract_text()


def test_a_paper_has_its_t_table_and_a_key_its_ranges_mistakes_and_solution(course):
    course.exam("[intervals-simple]")
    course.build("--variants", 2, form="pdf")
    assert re.search(r"10 1.372 1.812 2.228", pdf_text("out/papers/midterm-B.pdf"))
    key = pdf_text("out/keys/midterm-B.pdf")
    assert all(
        text in key
        for text in ["From ", "half-width", "Normal quantile in place of t", "The line."]
    )


def test_a_frozen_exam_is_not_silently_changed(built):
    built.exam("[simple-fit]")
    assert "frozen" in built.build(status=1).stderr
    old = built.hand_in("ann")
    built.build("--refreeze")
    assert "is not one of midterm" in built.quiz("grade", "midterm", old, status=1).stderr
    built.quiz("grade", "midterm", built.hand_in("ann"))
    assert "cannot be replaced" in built.build("--refreeze", status=1).stderr


@pytest.mark.parametrize(
    ("exercises", "more", "message"),
    [
        (
            "[simple-fti]",
            "",
            "midterm.yaml:3: exercises[1]: There is no exercise 'simple-fti'. Did you mean",
        ),
        ("[simple-fit, simple-fit]", "", "listed twice"),
        ("[]", "", "this list is too short; give at least 1."),
        pytest.param(str(["simple-fit"] * 201), "", "the limit is 200 entries", id="long"),
        ("[{pick: 40, topic: leverage}]", "", "only"),
        ("[simple-fit]", "due: 2030-03-01 17:00", "midterm.yaml:4: due: this time has no zone"),
        ("[simple-fit]", "due: 01/03/2030", "24-hour"),
        ("[simple-fit]", "due: 2030-03-01 17:00 EST", "America/New_York"),
        ("[simple-fit]", "extensions: {an: 2030-03-01 17:00 UTC}", "Did you mean ann"),
        ("[simple-fit]", "instant_marks: true", "attempts"),
        ("[simple-fit]", "corrections: {simple-fit.x: {drop: true}}", "slope, intercept"),
    ],
)
def test_a_fault_in_an_exam_file_is_placed_and_explained(course, exercises, more, message):
    course.enrol("ann")
    course.exam(exercises, more)
    assert message in course.build(status=1).stderr


def test_a_graded_sheet_is_checked_with_no_course_and_no_key(built, tmp_path, monkeypatch):
    sheet = built.hand_in("ann", q1_slope="1,234", q1_s="", q2_h="0.3").resolve()
    monkeypatch.chdir(tmp_path)
    result = built.quiz("submit", sheet, "--json")
    parts = {part["id"]: part for part in json.loads(result.stdout)["parts"]}
    assert [parts[slot]["status"] for slot in ["1.slope", "1.s", "2.h"]] == [
        "unreadable",
        "blank",
        "read",
    ]
    assert "significant digits" in parts["2.h"]["message"]
    assert f"hand in the file {sheet}" in result.stderr
    assert not re.search("score|correct", result.stdout)


@pytest.mark.parametrize("command", ["build", "grade"])
def test_a_killed_run_loses_nothing_and_finishes_when_run_again(course, command):
    course.enrol(*(f"s{i:03}" for i in range(260)))
    course.exam()
    build = ["exam", "build", "midterm.yaml", "--format", "sheet", "--out", "out"]
    if command == "grade":
        course.quiz(*build)
    args = build if command == "build" else ["grade", "midterm", "out/keys"]
    table, database = "papers" if command == "build" else "submissions", Course().database
    with (
        subprocess.Popen([sys.executable, "-m", "grader", *args]) as process,
        database.reading() as connection,
    ):
        while (
            process.poll() is None
            and not connection.exec_driver_sql(f"SELECT count(*) FROM {table}").scalar()
        ):
            time.sleep(0.005)
        process.kill()
    course.quiz(*build)
    course.quiz("grade", "midterm", "out/keys")
    assert Counter(course.scores().values()) == {"7": 260}
    with database.reading() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM submissions").scalar() == 260
