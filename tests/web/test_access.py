"""Who may see and do what."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from grader.web import guards, visit

PUBLIC, STUDENT, STAFF = "public", "student", "staff"
ROUTES = {
    "GET /": PUBLIC,
    "GET /site.css": PUBLIC,
    "GET /site.js": PUBLIC,
    "GET /progress": PUBLIC,
    "GET /login": PUBLIC,
    "GET /practice/{exercise}": PUBLIC,
    "POST /practice/{exercise}": PUBLIC,
    "POST /practice/{exercise}/new": PUBLIC,
    "POST /practice/{exercise}/read": PUBLIC,
    "GET /practice/{exercise}/data.csv": PUBLIC,
    "GET /exams/{exam_id}": STUDENT,
    "GET /exams/{exam_id}/data/{number}.csv": STUDENT,
    "POST /exams/{exam_id}/draft": STUDENT,
    "POST /exams/{exam_id}": STUDENT,
    "GET /exams/{exam_id}/receipts": STUDENT,
    "GET /api/me": STUDENT,
    "GET /api/exams/{exam_id}": STUDENT,
    "POST /api/exams/{exam_id}": STUDENT,
    "GET /staff": STAFF,
    "GET /staff/{exam_id}": STAFF,
    "GET /staff/{exam_id}/work": STAFF,
    "GET /staff/{exam_id}/review": STAFF,
    "POST /staff/{exam_id}/decide": STAFF,
    "GET /staff/{exam_id}/report": STAFF,
    "GET /staff/{exam_id}/grades.csv": STAFF,
    "POST /logout": PUBLIC,
    "POST /login": PUBLIC,
}


def test_the_table_of_routes_is_complete(room):
    paths = room.open().client().app.openapi()["paths"]
    assert {f"{method.upper()} {path}" for path in paths for method in paths[path]} == set(ROUTES)


@pytest.mark.parametrize("who", [None, "bob", "staff"])
def test_every_route_as_nobody_as_another_student_and_as_staff(room, who):
    room.open("[simple-fit]")
    anns, bobs = room.key("ann", q1_slope="123.456"), room.key("bob", q1_slope="9")
    assert room.client("ann").post("/api/exams/midterm", json=anns).is_success
    client, role = room.client(who), {None: PUBLIC, "bob": STUDENT, "staff": STAFF}[who]
    form = {"paper": bobs["paper"], "student": "ann", "submission": "1", "score": "1", "why": "So"}
    for route, needs in ROUTES.items():
        method, path = route.split()
        path = path.format(exercise="leverage-simple", exam_id="midterm", number=1)
        body = {"data": form | client.csrf | {"token": room.tokens["bob"]}}
        if "/exams/" in path:
            body = {"json": bobs} if "api" in path else {"data": body["data"] | {"a:1.slope": "8"}}
        reply = client.request(method, path, params={"seed": 1, "student": "ann"}, **body)
        if needs in (PUBLIC, role):
            assert reply.status_code in (200, 303), route
        else:
            assert reply.status_code == (403 if who else 401), route
        assert "script-src 'self';" in reply.headers["content-security-policy"]
        if role != STAFF:
            for secret in (anns["paper"], "123.456", room.key("bob")["answers"]["1.slope"]):
                assert secret not in reply.text, route
    assert (room.course.scores()["ann"] == "1") == (who == "staff")


def test_answers_for_a_classmates_paper_are_refused(room):
    reply = room.open().client("bob").post("/api/exams/midterm", json=room.key("ann"))
    assert (reply.status_code, room.course.scores()) == (409, {"ann": "", "bob": ""})


def test_tokens_are_stored_hashed_and_can_be_replaced_and_revoked(room):
    ann, bob = room.open().client("ann"), room.client("bob")
    with closing(sqlite3.connect("gradebook.sqlite")) as database:
        stored = "".join(database.iterdump())
    assert not any(token in stored for token in room.tokens.values())
    assert len(room.quiz("token", "issue").stdout.splitlines()) == 1  # Everybody has one.
    assert ann.get("/exams/midterm").status_code == bob.get("/api/me").status_code == 200
    room.quiz("token", "issue", "ann", "--out", "new.csv")
    room.quiz("token", "revoke", "bob")
    assert ann.get("/exams/midterm").status_code == bob.get("/api/me").status_code == 401
    assert "exists" in room.quiz("token", "issue", "ann", "--out", "new.csv", status=1).stderr


def test_forms_from_elsewhere_are_refused(room):
    ann = room.open().client("ann")
    form = {"paper": room.key("ann")["paper"], "a:1.slope": "1"}
    for data, headers in [
        (form, {}),
        (form | room.client("bob").csrf, {}),
        (form | ann.csrf, {"origin": "http://elsewhere.test"}),
        (form | ann.csrf, {"sec-fetch-site": "same-site"}),
    ]:
        assert ann.post("/exams/midterm", data=data, headers=headers).status_code == 403
    del ann.headers["authorization"]
    assert ann.post("/api/exams/midterm", json=room.key("ann")).status_code == 401
    assert ann.get("/", headers={"host": "elsewhere.test"}).status_code == 400
    assert room.course.scores()["ann"] == ""
    assert ann.post("/exams/midterm", data=form | ann.csrf).status_code == 303


def test_size_and_rate_are_limited_and_one_student_does_not_use_up_anothers(room, monkeypatch):
    ann, bob = room.open().client("ann"), room.client("bob")
    assert ann.post("/api/exams/midterm", content=b"x" * 1_000_001).status_code == 413
    monkeypatch.setattr(visit, "PERSON_RATE", 5)
    monkeypatch.setattr(guards, "monotonic", lambda: 0)
    assert [ann.get("/api/me").status_code for _ in range(6)] == [200] * 5 + [429]
    assert bob.get("/api/me").status_code == 200


def test_practice_has_no_private_exercise_and_an_exams_only_after_release(room, bank):
    Path("bank/exercises/own").mkdir(parents=True)
    Path("bank/solutions/own").mkdir(parents=True)
    Path("bank/bank.yaml").write_text("title: Own", encoding="utf-8")
    source = bank.path_of("leverage-simple")
    text = source.read_text("utf-8").replace("id: leverage-simple", "id: private")
    Path("bank/exercises/own/private.yaml").write_text(text, encoding="utf-8")
    shutil.copy(
        next(bank.folder.glob("solutions/*/leverage-simple.md")), "bank/solutions/own/private.md"
    )
    ann = room.open("[simple-fit, private]").client("ann")

    def statuses(exercise):
        here = f"/practice/{exercise}"
        pages = [ann.get(f"{here}{tail}?seed=1") for tail in ("", "/data.csv")]
        pages += [ann.post(f"{here}{tail}?seed=1", data=ann.csrf) for tail in ("", "/read")]
        return {page.status_code for page in pages}, f'"{here}"' in ann.get("/").text

    assert statuses("simple-fit") == statuses("private") == ({404}, False)
    assert ann.get("/practice/simple-fit").text == ann.get("/practice/no-such").text
    room.quiz("exam", "release", "midterm")
    assert (statuses("simple-fit"), statuses("private")) == (({200}, True), ({404}, False))


def test_students_text_stays_text_on_staff_pages(room):
    room.open(students=["<i>ann", "bob"])
    attack = "<script>alert(1)</script> ![x](http://elsewhere.test/x) $\\href{javascript:1}{x}$"
    assert (
        room.client("bob")
        .post("/api/exams/midterm", json=room.key("bob", q1_slope=attack))
        .is_success
    )
    staff = room.client("staff")
    for tail, escaped in [
        ("", "&lt;i&gt;ann"),
        ("/work?student=bob", "&lt;script"),
        ("/review", "&lt;script"),
    ]:
        page = staff.get(f"/staff/midterm{tail}").text
        assert escaped in page
        assert not any(
            raw in page for raw in ("<script>", "<i>ann", 'src="http', 'href="javascript')
        )
