"""The site in a real Chromium."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    """A phone's width. A script error, or anything that the policy blocks, fails the test."""
    page, faults = browser.new_page(viewport={"width": 375, "height": 740}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: "Security" in said.text and faults.append(said.text))
    yield page
    page.close()
    assert not faults


def first_with(bank, kind):
    entry, part = next((e, p) for e in bank.entries() for p in e.heading.parts if p.kind == kind)
    return entry.id, part.id, bank.variant(entry.id, 3).key.answers[part.id]


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_practice_with_each_kind_of_input(quiz, server, page, bank):
    server.start()

    def begin(kind):
        exercise, part, answer = first_with(bank, kind)
        page.goto(f"{server.url}/practice/{exercise}?seed=3")
        return page.locator(f'[data-label="{part}"].part'), answer

    def marked_as(part, verdict):
        page.get_by_role("button", name="Mark my answers").click()
        expect(part.locator(".badge")).to_have_text(verdict)
        assert fits(page)

    page.goto(f"{server.url}/practice/leverage-simple?seed=7")
    field = page.locator('[data-label="h"]').get_by_role("textbox")
    field.fill("0,2576")
    expect(page.locator('[data-label="h"] .reading')).to_contain_text("Read as 0.2576")
    field.press("Enter")
    expect(page.locator('[data-label="h"] .badge')).to_have_text("correct")
    page.get_by_role("button", name="Show the solution").click()
    expect(page.get_by_role("heading", name="Worked solution")).to_be_visible()
    page.get_by_role("button", name="New variant").click()
    expect(field).to_have_value("")

    part, answer = begin("matrix")
    rows = [re.findall(r"-?[\d.]+", row) for row in re.split(r"[;\n]|\],", answer)]
    for name in ["Add a row"] * len(rows) + ["Add a column"] * len(rows[0]):
        part.get_by_label(name).click()
    for i, row in enumerate(rows, 1):
        for j, entry in enumerate(row, 1):
            part.get_by_label(f"Row {i}, column {j}").fill(entry.replace(".", ","))
    marked_as(part, "correct")
    expect(part.get_by_label("Row 1, column 1")).to_have_value(rows[0][0].replace(".", ","))

    part, answer = begin("order")
    for label in reversed(answer.split(", ")):
        part.get_by_label(f"Use step {label}").press("Space")
        part.get_by_label(f"Move step {label} up").focus()
        for _ in range(part.locator("li").count()):
            page.keyboard.press("Enter")
    marked_as(part, "correct")

    for kind in ("choice", "boolean"):
        part, answer = begin(kind)
        for value in answer.split(", "):
            part.locator(f'[value="{value}"]').check()
        marked_as(part, "correct")
        expect(part.locator(":checked")).to_have_count(len(answer.split(", ")))

    page.goto(f"{server.url}/practice/hat-idempotent?seed=3")
    part = page.locator("[data-kind=derivation]").first
    part.get_by_role("textbox").fill("H H = X(X'X)^-1 X' X(X'X)^-1 X'\n= X X'\n= H")
    page.get_by_role("button", name="Mark my answers").click()
    expect(part.locator(".gutter .wrong")).to_have_text("2")

    page.get_by_role("link", name="Progress").click()
    expect(page.locator("progress:not([value='0.0']):not([value='0'])").first).to_be_visible()


def test_a_graded_exam_from_the_link_through_review_to_released_marks(room, server, page):
    room.open()
    server.start()
    page.goto(f"{server.url}/login#{room.tokens['ann']}")
    page.get_by_role("link", name="Midterm").click()
    answers = room.key("ann", q2_h="about a quarter or so")["answers"]
    for label, answer in answers.items():
        page.locator(f'[data-label="{label}"]').get_by_role("textbox").fill(answer)
    expect(page.locator("#saved")).to_contain_text("Draft saved")
    expect(page.locator('[data-label="2.h"] .reading')).to_contain_text("cannot be read")
    page.reload()
    for label, answer in answers.items():
        expect(page.locator(f'[data-label="{label}"]').get_by_role("textbox")).to_have_value(answer)
    assert fits(page)
    page.get_by_role("button", name="Hand in").click()
    expect(page.get_by_text("Attempt 1")).to_be_visible()
    assert room.course.grades()["ann"]["status"] == "review"

    page.goto(f"{server.url}/login#{room.tokens['staff']}")
    page.get_by_role("link", name="Midterm").click()
    expect(page.get_by_text("1 of 2 have handed in")).to_be_visible()
    page.get_by_role("link", name="Review", exact=True).click()
    expect(page.locator("pre").first).to_have_text("about a quarter or so")
    page.get_by_label("Score").fill("0")
    page.get_by_label("Comment").fill("Give a number.")
    page.get_by_role("button", name="Save and go on").click()
    expect(page.get_by_text("Nothing awaits review")).to_be_visible()

    room.quiz("exam", "release", "midterm")
    page.goto(f"{server.url}/login#{room.tokens['ann']}")
    page.get_by_role("link", name="Midterm").click()
    expect(page.get_by_text("Score: 6 of 7")).to_be_visible()
    expect(page.get_by_text("Marked by TA: Give a number.")).to_be_visible()
    assert fits(page)
