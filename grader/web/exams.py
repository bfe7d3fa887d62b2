"""A student's pages for graded exams, and signing in."""

from fastapi import APIRouter, HTTPException, Response

from grader.course.database import GradebookUnavailable
from grader.course.documents import feedback_document
from grader.course.exams import all_exams, find_exam
from grader.course.graded_sheet import Reading, reading_of
from grader.course.sitting import Sitting
from grader.course.tokens import holder_of
from grader.errors import QuizError
from grader.render.paper_blocks import t_table
from grader.render.paper_text import data_csv
from grader.web.visit import COOKIE, Anyone, AStudent, Visit, download, see

router = APIRouter()


def sittings(visit: Visit) -> list[Sitting]:
    exams = all_exams(visit.course)
    return [Sitting(exam, visit.who, visit.now) for exam in exams if exam.is_open or exam.released]


def sitting_of(visit: Visit, exam_id: str) -> Sitting:
    exam = find_exam(visit.course, exam_id) if exam_id.isprintable() else None
    if exam is None or not (exam.is_open or exam.released):
        raise HTTPException(404, "There is no such exam for you.")
    return Sitting(exam, visit.who, visit.now)


@router.get("/login")
def login_page(visit: Anyone) -> Response:
    """A personal link has its token after a #, which no browser sends and so no log holds."""
    return visit.page("login.html", title=visit.course.settings.title, failed=False)


@router.post("/login")
def login(visit: Anyone) -> Response:
    token = visit.form.get("token", "").rpartition("#")[2].strip()
    if (person := holder_of(visit.course.database, token)) is None:
        return visit.page("login.html", 401, title=visit.site.title, failed=True)
    response = see("/staff" if person.is_staff else "/")
    is_https = visit.request.url.scheme == "https" or visit.site.public_url.startswith("https:")
    response.set_cookie(COOKIE, token, httponly=True, samesite="lax", secure=is_https)
    return response


@router.post("/logout")
def logout(visit: Anyone) -> Response:
    response = see("/")
    response.delete_cookie(COOKIE)
    return response


@router.get("/exams/{exam_id}")
def paper(visit: AStudent, exam_id: str) -> Response:
    sitting = sitting_of(visit, exam_id)
    if sitting.refusal:
        return see(f"/exams/{exam_id}/receipts")
    return visit.page(
        "exam.html",
        sitting=sitting,
        paper=sitting.paper,
        answers=sitting.answers(),
        t_table=t_table() if any(item.needs_t_table for item in sitting.paper.items) else None,
    )


@router.get("/exams/{exam_id}/data/{number}.csv")
def data(visit: AStudent, exam_id: str, number: int) -> Response:
    items = dict(enumerate(sitting_of(visit, exam_id).paper.items, 1))
    if number not in items:
        raise HTTPException(404)
    return download(f"{exam_id}-{number}.csv", data_csv(items[number]))


def _save(visit: Visit, sitting: Sitting) -> None:
    if visit.form.get("paper") != sitting.paper.id:
        raise HTTPException(409, "This page shows another paper than yours. Load it again.")
    sitting.save_draft(visit.answers)


@router.post("/exams/{exam_id}/draft")
def draft(visit: AStudent, exam_id: str) -> list[Reading]:
    sitting, answers = sitting_of(visit, exam_id), visit.answers
    _save(visit, sitting)
    slots = [slot for slot in sitting.paper.slots() if slot.label in answers]
    return [reading_of(slot.label, slot.question, answers[slot.label]) for slot in slots]


@router.post("/exams/{exam_id}")
def hand_in(visit: AStudent, exam_id: str) -> Response:
    sitting = sitting_of(visit, exam_id)
    if "save" in visit.form:
        _save(visit, sitting)
        return see(f"/exams/{exam_id}")
    try:
        sitting.hand_in(visit.form.get("paper", ""), visit.answers, "browser")
    except GradebookUnavailable:
        raise
    except QuizError as error:
        raise HTTPException(409, f"{error} These answers were not handed in.") from error
    return see(f"/exams/{exam_id}/receipts")


@router.get("/exams/{exam_id}/receipts")
def receipts(visit: AStudent, exam_id: str) -> Response:
    sitting = sitting_of(visit, exam_id)
    exam, grade = sitting.exam, sitting.marks()
    return visit.page(
        "receipts.html",
        sitting=sitting,
        grade=grade,
        feedback=grade and feedback_document(exam, visit.student, grade, exam.released),
        readings=sitting.last_readings() if sitting.receipts and not exam.released else [],
    )
