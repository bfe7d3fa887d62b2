"""What `quiz login`, `quiz fetch` and `quiz submit` call."""

import base64
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from grader.course.building import file_stems, sheet, support_files
from grader.errors import QuizError
from grader.web.exams import sitting_of, sittings
from grader.web.visit import Terminal

router = APIRouter(prefix="/api")


class Work(BaseModel):
    paper: str
    #: By the labels on the sheet.
    answers: dict[str, str]


@router.get("/me")
def me(visit: Terminal) -> dict[str, Any]:
    exams = [
        {"id": s.exam.id, "title": s.exam.spec.title, "due": s.due, "closed": str(s.refusal or "")}
        for s in sittings(visit)
    ]
    about = {"student": visit.who, "name": visit.student.name, "course": visit.site.title}
    return about | {"exams": exams}


@router.get("/exams/{exam_id}")
def fetch(visit: Terminal, exam_id: str) -> dict[str, Any]:
    sitting = sitting_of(visit, exam_id)
    paper, stem = sitting.paper, file_stems(exam_id, [visit.who])[visit.who]
    files = support_files(paper, stem, with_plots=True)
    return {
        "name": f"{stem}.txt",
        "sheet": sheet(sitting.exam, paper, None, visit.student, stem).decode(),
        "files": {name: base64.b64encode(content).decode() for name, content in files.items()},
    }


@router.post("/exams/{exam_id}")
def hand_in(visit: Terminal, exam_id: str) -> Response:
    sitting = sitting_of(visit, exam_id)
    try:
        work = Work.model_validate_json(visit.request.state.body)
    except ValidationError as error:
        raise QuizError('Send JSON as {"paper": ID, "answers": {PART: TEXT}}.') from error
    receipt, spec = sitting.hand_in(work.paper, work.answers, "terminal"), sitting.exam.spec
    reply: dict[str, Any] = {
        "receipt": receipt.code,
        "attempt": receipt.attempt,
        "attempts": sitting.attempts,
        "handed_in": spec.local(receipt.handed_in or 0),
        "penalty": spec.penalty(visit.who, receipt.handed_in),
        "is_repeat": receipt.is_repeat,
        "parts": sitting.readings(work.answers),
    }
    if (grade := sitting.marks()) and grade.submission:
        slots = sitting.exam.paper_by_id(grade.submission.paper).slots()
        shown = ("verdict", "score", "max_score", "feedback", "mistake", "line")
        marks = [
            {"id": slot.label} | {field: grade.parts[slot.name][field] for field in shown}
            for slot in slots
            if slot.name in grade.parts
        ]
        reply |= {"score": grade.score, "max_score": grade.max_score, "marks": marks}
    return Response(to_json(reply), media_type="application/json")
