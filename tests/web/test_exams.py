"""Sitting a graded exam on the server."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import httpx
import pytest

from grader.course import exam_paper
from grader.marking.marker import mark
from grader.web import guards

HAND_IN = "/api/exams/midterm"
TIMES = "opens: 2100-03-01 09:00 UTC\ndue: 2100-03-01 12:00 UTC\n"


@pytest.fixture
def clock(monkeypatch):
    def set_to(hour, minute=0):
        moment = datetime(2100, 3, 1, hour, minute, tzinfo=UTC).timestamp()
        monkeypatch.setattr(guards, "time", lambda: moment)

    return set_to


def test_the_receipt_is_the_same_for_right_and_wrong_answers(room):
    ann = room.open().client("ann")
    right = ann.post(HAND_IN, json=room.key("ann")).json()
    wrong = ann.post(HAND_IN, json=room.key("ann", q1_slope="98.765")).json()
    assert right.keys() == wrong.keys()
    assert "score" not in right
    assert "marks" not in right
    assert [(p["status"], p["message"]) for p in right["parts"]] == [
        (p["status"], p["message"]) for p in wrong["parts"]
    ]
    page = ann.get("/exams/midterm/receipts").text
    assert wrong["receipt"] in page
    assert "98.765" in page
    assert "incorrect" not in page
    assert "Worked solution" not in page
    room.quiz("exam", "release", "midterm")
    page = ann.get("/exams/midterm/receipts").text
    assert "incorrect" in page
    assert "Worked solution" in page
    assert ann.post(HAND_IN, json=room.key("ann")).status_code == 409


def test_the_paper_is_there_only_between_its_times_by_the_servers_clock(room, clock):
    room.open(more=TIMES + "extensions: {bob: 2100-03-01 13:00 UTC}")
    ann, bob = room.client("ann"), room.client("bob")
    form = ann.csrf | {"paper": room.key("ann")["paper"], "a:1.slope": "4.321"}

    def statuses():
        pages = [ann.get(path) for path in ("/exams/midterm", "/exams/midterm/data/1.csv", HAND_IN)]
        return [page.status_code for page in [*pages, ann.post("/exams/midterm/draft", data=form)]]

    clock(8, 59)
    assert statuses() == [303, 409, 409, 409]
    assert "opens on" in ann.post(HAND_IN, json=room.key("ann")).json()["error"]
    clock(12)
    assert statuses() == [200] * 4
    first = ann.post(HAND_IN, json=room.key("ann")).json()
    clock(12, 1)
    assert statuses() == [303, 409, 409, 409]
    assert ann.post(HAND_IN, json=room.key("ann")).json()["receipt"] == first["receipt"]
    refused = ann.post("/exams/midterm", data=form)
    assert refused.status_code == 409
    assert "closed on" in refused.text
    assert "4.321" in refused.text
    assert bob.post(HAND_IN, json=room.key("bob")).is_success
    assert room.course.scores() == {"ann": "7", "bob": "7"}


def test_a_release_does_not_cut_an_extension_short_unasked(room):
    room.open(more="due: 2020-03-01 12:00 UTC\nextensions: {bob: 2100-01-01 12:00 UTC}")
    assert "bob" in room.quiz("exam", "release", "midterm", status=1).stderr
    assert room.client("bob").get("/exams/midterm").status_code == 200
    room.quiz("exam", "release", "midterm", "--anyway")
    assert room.client("bob").get("/exams/midterm").status_code == 303


def test_a_fault_in_the_marker_sends_one_exercise_to_review_and_stops_nobody(room, monkeypatch):
    def failing(paper, key, answers):
        if answers.get("slope") == "13":
            raise KeyError("slope")
        return mark(paper, key, answers)

    monkeypatch.setattr(exam_paper, "mark", failing)
    room.open().client("ann").post(HAND_IN, json=room.key("ann", q1_slope="13"))
    room.client("bob").post(HAND_IN, json=room.key("bob"))
    assert room.course.scores() == {"ann": "", "bob": "7"}
    assert room.course.scores("--provisional")["ann"] == "3"


def test_late_work_pays_the_penalty(room, clock):
    room.open(more=TIMES + "late: {penalty: 10%, per: hour}")
    clock(13, 30)
    assert room.client("ann").post(HAND_IN, json=room.key("ann")).json()["penalty"] == 0.2
    assert room.course.scores()["ann"] == "5.6"


def test_instant_marks_come_with_limited_attempts_and_no_solution(room):
    ann = room.open("[leverage-simple]", more="instant_marks: true\nattempts: 2").client("ann")
    replies = [ann.post(HAND_IN, json=room.key("ann", q1_h=h)) for h in ("7", "7", "8", "9")]
    assert [reply.json().get("attempt") for reply in replies] == [1, 1, 2, None]
    assert replies[0].json()["marks"][0]["verdict"] == "incorrect"
    page = ann.get("/exams/midterm/receipts").text
    assert "incorrect" in page
    assert room.key("ann")["answers"]["1.h"][:5] not in page + replies[0].text


def test_drafts_merge_survive_and_are_not_marked(either_database, room):
    ann = room.open().client("ann")
    form = ann.csrf | {"paper": room.key("ann")["paper"]}
    [reading] = ann.post("/exams/midterm/draft", data=form | {"a:1.slope": "1,25"}).json()
    ann.post("/exams/midterm/draft", data=form | {"a:2.h": "0.777\0"})
    page = room.client("ann").get("/exams/midterm").text
    assert reading["read_as"] == "1.25 kg per g"
    assert 'value="1,25"' in page
    assert 'value="0.777"' in page
    assert "0.777" not in room.client("bob").get("/exams/midterm").text
    assert room.course.scores()["ann"] == ""
    ann.post(HAND_IN, json=room.key("ann", q1_slope="55"))
    assert 'value="55"' in ann.get("/exams/midterm").text


@pytest.mark.parametrize("body", ["", "[]", '{"paper": 1}', "[" * 100_000, '{"paper": "\\ud800"}'])
def test_a_malformed_request_is_a_clear_error(room, body):
    reply = room.open().client("ann").post(HAND_IN, content=body)
    assert reply.status_code == 400
    assert "Send JSON" in reply.json()["error"]


def test_a_decision_on_work_that_has_since_changed_is_refused(either_database, room):
    ann, staff = room.open("[leverage-simple]").client("ann"), room.client("staff")
    for text in ("no idea", "still none"):
        ann.post(HAND_IN, json=room.key("ann", q1_h=text))
    form = staff.csrf | {"student": "ann", "part": "leverage-simple.h", "score": "0,5", "at": "0"}
    assert staff.post("/staff/midterm/decide", data=form | {"submission": 1}).status_code == 409
    assert room.course.grades()["ann"]["status"] == "review"
    assert staff.post("/staff/midterm/decide", data=form | {"submission": 2}).status_code == 303
    rows = list(csv.DictReader(io.StringIO(staff.get("/staff/midterm/grades.csv").text)))
    assert float(rows[0]["score"]) == float(rows[0]["max_score"]) - 1 + 0.5
    assert "TA set" in room.quiz("grades", "history", "midterm", "ann").stdout


def test_a_terminal_fetches_hands_in_and_keeps_the_answers_when_the_server_is_down(room, server):
    quiz = room.open().quiz
    server.start()
    assert "personal link" in quiz("login", server.url, typed="wrong\n", status=1).stderr
    assert "midterm" in quiz("login", f"{server.url}/login#{room.tokens['ann']}").stdout
    quiz("fetch", "midterm", "--out", "mine")
    sheet = Path("mine/midterm-ann.txt")
    text = sheet.read_text("utf-8")
    for label, answer in room.key("ann")["answers"].items():
        text = text.replace(f"=== answer: {label} ===\n", f"=== answer: {label} ===\n{answer}")
    sheet.write_text(text, encoding="utf-8")
    assert "Kept your" in quiz("fetch", "midterm", "--out", "mine").stderr
    assert "read as" in quiz("submit", sheet, "--check").stdout
    assert room.course.scores()["ann"] == ""
    first, again = (json.loads(quiz("submit", sheet, "--json").stdout) for _ in range(2))
    assert (first["receipt"], again["attempt"], again["is_repeat"]) == (again["receipt"], 1, True)
    assert "no attempt was used" in quiz("submit", sheet).stdout
    assert room.course.scores()["ann"] == "7"
    Path("other.txt").write_text(text.replace("127.0.0.1", "localhost"), encoding="utf-8")
    assert "not signed in to http://localhost" in quiz("submit", "other.txt", status=1).stderr
    server.kill()
    assert "your answers are kept" in quiz("submit", sheet, status=1).stderr
    assert sheet.read_text("utf-8") == text
    assert room.tokens["ann"] not in server.log.read_text("utf-8") + text


def test_receipts_survive_a_kill_and_attempt_limits_hold_across_workers(
    either_database, room, server
):
    students = [f"s{n}" for n in range(20)]
    room.open("[leverage-simple]", students=students, more="attempts: 2")
    server.start(workers=2)
    receipts, kill_at = set(), 12
    work = [
        (student, room.key(student, q1_h=f"0.{n}")) for student in students for n in range(1, 6)
    ]

    def send(job):
        with suppress(httpx.TransportError):
            headers = {"authorization": f"Bearer {room.tokens[job[0]]}"}
            reply = client.post(server.url + HAND_IN, json=job[1], headers=headers)
            assert reply.status_code in (200, 409)
            if reply.is_success:
                receipts.add((job[0], reply.json()["receipt"].partition("-")[0]))
            if len(receipts) >= kill_at:
                server.kill()

    def stored():
        lines = {s: room.quiz("grades", "history", "midterm", s).stdout for s in students}
        return {
            (s, part.partition(":")[0])
            for s in students
            for part in lines[s].split("Submission ")[1:]
        }

    with httpx.Client(timeout=60) as client, ThreadPoolExecutor(10) as pool:
        list(pool.map(send, work))
        assert 12 <= len(receipts) < 40
        assert receipts <= stored()
        kill_at = 1000
        server.start(workers=2)
        list(pool.map(send, work))
    assert receipts <= stored()
    assert sorted(student for student, _ in stored()) == sorted(students * 2)


def test_a_course_moves_to_another_database_and_back(either_database, room, monkeypatch):
    room.open().client("ann").post(HAND_IN, json=room.key("ann"))
    room.quiz("database", "copy-to", "backup.sqlite")
    monkeypatch.setenv("QUIZ_DATABASE_URL", "sqlite:///restored.sqlite")
    room.quiz("database", "copy-from", "backup.sqlite")
    assert room.course.scores() == {"ann": "7", "bob": ""}
