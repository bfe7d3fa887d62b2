"""The staff pages: who has handed in, a student's work, review, the report and the grades."""

from collections import Counter
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Query, Response

from grader.course import ledger, review
from grader.course.documents import feedback_document
from grader.course.exams import Exam, all_exams, find_exam
from grader.course.grade_files import Export
from grader.course.report import report_document
from grader.course.roster import Roster, Student
from grader.errors import QuizError
from grader.marking.reading.numbers import read_number
from grader.web.visit import Staff, Visit, download, see

router = APIRouter(prefix="/staff")


def _exam(visit: Visit, exam_id: str) -> Exam:
    if not exam_id.isprintable() or (exam := find_exam(visit.course, exam_id)) is None:
        raise HTTPException(404, "There is no such exam.")
    if exam.nbgrader_database:
        from grader.notebook.gradebook import pull

        pull(exam)
    return exam


def _student(visit: Visit, student_id: str) -> Student:
    if student := Roster.load(visit.course.database).students.get(student_id):
        return student
    raise HTTPException(404, "There is no such student.")


@router.get("")
def exams(visit: Staff) -> Response:
    return visit.page("staff_exams.html", exams=all_exams(visit.course))


@router.get("/{exam_id}")
def class_list(visit: Staff, exam_id: str) -> Response:
    exam, students = _exam(visit, exam_id), Roster.load(visit.course.database).students
    rows = [
        {
            "student": students[grade.student],
            "status": grade.status,
            "score": grade.score,
            "max_score": grade.max_score,
            "time": grade.submission and grade.submission.handed_in,
            "flags": ", ".join(grade.flags),
        }
        for grade in ledger.grades(exam, list(students))
    ]
    counts = Counter(row["status"] for row in rows)
    return visit.page("staff_class.html", exam=exam, rows=rows, counts=counts)


@router.get("/{exam_id}/work")
def work(visit: Staff, exam_id: str, student: str) -> Response:
    exam, found = _exam(visit, exam_id), _student(visit, student)
    [grade] = ledger.grades(exam, [student])
    slots = exam.paper_by_id(grade.submission.paper).slots() if grade.submission else []
    return visit.page(
        "staff_work.html",
        exam=exam,
        student=found,
        grade=grade,
        slots=[slot for slot in slots if slot.name in grade.parts],
        feedback=feedback_document(exam, found, grade, with_solutions=False),
        history=ledger.history(exam, student),
    )


@router.get("/{exam_id}/review")
def review_queue(visit: Staff, exam_id: str, at: Annotated[int, Query(ge=0)] = 0) -> Response:
    exam = _exam(visit, exam_id)
    cases = review.queue(exam)
    at = at if at < len(cases) else 0
    case = cases[at] if cases else None
    guide = review.guide(exam, case) if case and case.kind == "part" else None
    context = {"case": case, "guide": guide, "at": at, "count": len(cases)}
    return visit.page("staff_review.html", 200, exam=exam, **context)


@router.post("/{exam_id}/decide")
def decide(visit: Staff, exam_id: str) -> Response:
    exam, form, who = _exam(visit, exam_id), visit.form, visit.who
    student = _student(visit, form.get("student", "")).id
    [grade] = ledger.grades(exam, [student])
    if form.get("submission") != str(grade.submission.id if grade.submission else ""):
        raise HTTPException(
            409, "Newer work has come in since this page was loaded. Load it again."
        )
    from_queue = form.get("at", "").isdecimal()
    why = form.get("why", "").strip() or ("Reviewed." if from_queue else "")
    if "chosen" in form:
        ledger.choose(exam, student, int(read_number(form["chosen"])), who, why)
    elif form.get("score", "").strip():
        score = read_number(form["score"])
        ledger.override(exam, student, form.get("part") or None, score, who, why)
    elif "flag" not in form:
        raise QuizError("Give a score.")
    if "flag" in form:
        ledger.accept(exam, student, form["flag"], who, why)
    if exam.nbgrader_database:
        from grader.notebook.gradebook import push

        push(exam)
    if from_queue:
        return see(f"/staff/{exam_id}/review?{urlencode({'at': form['at']})}")
    return see(f"/staff/{exam_id}/work?{urlencode({'student': student})}")


@router.get("/{exam_id}/report")
def report(visit: Staff, exam_id: str) -> Response:
    exam = _exam(visit, exam_id)
    return visit.page("staff_report.html", exam=exam, document=report_document(exam))


@router.get("/{exam_id}/grades.csv")
def grades(
    visit: Staff,
    exam_id: str,
    form: Literal["csv", "canvas", "moodle", "blackboard"] = "csv",
    column: str = "",
) -> Response:
    text = Export(_exam(visit, exam_id), column.strip() or None).text(form)
    return download(f"{exam_id}-grades-{form}.csv", text)
