"""The practice site outside a course, and odd requests inside one."""

import json

import pytest
from bs4 import BeautifulSoup
from fastapi.testclient import TestClient

from grader.web.app import create_app
from grader.web.visit import Site


def visitor(site):
    return TestClient(create_app(site), "http://localhost")


def test_every_exercise_has_a_labelled_input_for_each_part_and_takes_its_own_key(bank):
    client = visitor(Site(bank, is_local=False))
    for exercise in bank.ids():
        variant = bank.variant(exercise, 5)
        form = {f"a:{k}": text.replace("\n", "\r\n") for k, text in variant.key.answers.items()}
        reply = client.post(f"/practice/{exercise}?seed=5", data=form | {"solution": ""})
        page = BeautifulSoup(reply.text, "html.parser")
        verdicts = [badge.text for badge in page.select(".part .badge")]
        kinds = [question.kind for question in variant.paper.parts]
        assert verdicts == ["check it yourself" if k == "essay" else "correct" for k in kinds]
        for field in page.select("textarea, input:not([type=hidden])"):
            assert field.find_parent("label") or page.find(id=field["aria-labelledby"]), exercise
        assert all(image["alt"] for image in page.select("img")), exercise


def test_progress_is_the_terminals_and_a_second_try_does_not_count(quiz, bank):
    client, key = visitor(Site(bank)), bank.variant("simple-fit", 1).key.answers

    def mastered_after(seed, answers):
        client.post(f"/practice/simple-fit?seed={seed}", data={f"a:{k}": v for k, v in answers})
        return sum(t["mastered"] for t in json.loads(quiz("progress", "--json").stdout)["topics"])

    assert mastered_after(1, (key | {"slope": "77.7"}).items()) == 0
    assert mastered_after(1, key.items()) == 0
    assert mastered_after(2, bank.variant("simple-fit", 2).key.answers.items()) == 1


def test_a_shared_site_shows_nobodys_progress(quiz, bank):
    quiz("submit", "leverage-simple", "--seed", 7, "-a", "h=0.2576")
    assert "to revisit" in visitor(Site(bank)).get("/").text
    assert "to revisit" not in visitor(Site(bank, is_local=False)).get("/").text


@pytest.mark.parametrize(
    "odd",
    ["%00", "-1", "9" * 5000, "%ED%A0%80", "%FF", "nan", "1e999", "٣"],
    ids=lambda odd: odd[:9],
)
def test_odd_values_get_a_message_and_never_a_crash(either_database, room, odd):
    ann, staff = room.open("[simple-fit]").client("ann"), room.client("staff")
    work = room.key("ann")
    ann.post("/api/exams/midterm", json=work)
    for client, path in [
        (ann, f"/practice/x{odd}"),
        (ann, f"/practice/leverage-simple?seed=x{odd}"),
        (ann, f"/exams/{odd}"),
        (ann, f"/exams/midterm/data/{odd}.csv"),
        (staff, f"/staff/{odd}"),
        (staff, f"/staff/midterm/work?student={odd}"),
        (staff, f"/staff/midterm/grades.csv?form={odd}"),
    ]:
        assert client.get(path).status_code in (400, 404), path
    decision = "student=ann&submission=1&why=So"
    for client, path, body in [
        (ann, "/exams/midterm/draft", f"paper={work['paper']}&a:{odd}=1"),
        (ann, "/exams/midterm", f"paper={odd}&a:1.slope=1"),
        (ann, "/login", f"token={odd}"),
        (staff, "/staff/midterm/decide", f"{decision}&score=99{odd}"),
        (staff, "/staff/midterm/decide", f"{decision}&chosen={odd}"),
        (staff, "/staff/midterm/decide", f"{decision}&flag={odd}"),
    ]:
        reply = client.post(path, content=f"csrf={client.csrf['csrf']}&{body}")
        assert reply.status_code in (400, 401, 409), body
    assert room.course.scores()["ann"] == "4"
