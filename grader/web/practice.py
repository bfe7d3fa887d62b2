"""The practice site."""

import secrets
from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from grader.bank.catalog import Entry
from grader.bank.variant import Variant
from grader.course.exams import all_exams
from grader.course.graded_sheet import Reading, reading_of
from grader.marking.marker import require_parts
from grader.marking.records import Result
from grader.practice import mastery
from grader.practice.progress import Progress
from grader.render.paper_text import data_csv
from grader.web.exams import sittings
from grader.web.visit import Anyone, Visit, download, see

router = APIRouter()
_SEEDS = Query(ge=0, lt=10**18)
Seed = Annotated[int, _SEEDS]


def _offered(visit: Visit) -> list[Entry]:
    exams = all_exams(visit.site.course) if visit.site.course else []
    places = [place for exam in exams if not exam.released for place in exam.blueprint]
    withheld = {exercise for place in places for exercise in place.candidates}
    return [entry for entry in visit.site.entries if entry.id not in withheld]


def _require(visit: Visit, exercise: str) -> None:
    if all(entry.id != exercise for entry in _offered(visit)):
        raise HTTPException(404, "There is no such exercise to practise.")


def _variant(visit: Visit, exercise: str, seed: int) -> Variant:
    _require(visit, exercise)
    return visit.site.bank.variant(exercise, seed)


def _progress(visit: Visit) -> Progress | None:
    """One's own machine shares the terminal's progress. Strangers to a shared site have none."""
    if course := visit.site.course:
        name = course.digest("practice", visit.who).hex()[:32] if visit.person else None
        return Progress(course.folder / "practice" / f"{name}.sqlite") if name else None
    return Progress() if visit.site.is_local else None


@router.get("/")
def front(visit: Anyone) -> Response:
    progress = _progress(visit)
    known = mastery.standings(_offered(visit), progress.attempts() if progress else [])
    topics: dict[str, list[mastery.Standing]] = {}
    for standing in known:
        topics.setdefault(standing.entry.topic, []).append(standing)
    return visit.page(
        "front.html",
        topics=topics,
        titles=visit.site.bank.topics,
        suggested=mastery.next_exercise(known) if known else None,
        sittings=sittings(visit) if visit.person and not visit.person.is_staff else [],
    )


@router.get("/progress")
def progress_page(visit: Anyone) -> Response:
    progress, summary = _progress(visit), None
    if progress:
        offered = _offered(visit)
        ids = {entry.id for entry in offered}
        attempts = [attempt for attempt in progress.attempts() if attempt.exercise in ids]
        known = mastery.standings(offered, attempts)
        summary = mastery.summary(known, attempts, visit.site.bank.topics)
    return visit.page("progress.html", summary=summary)


def _to_variant(visit: Visit, exercise: str, new: bool) -> Response:
    _require(visit, exercise)
    progress = _progress(visit)
    seed = progress.current_seed(exercise, new=new) if progress else secrets.randbelow(10**6)
    return see(f"/practice/{exercise}?seed={seed}")


def _page(
    visit: Visit,
    variant: Variant,
    answers: Mapping[str, str],
    result: Result | None = None,
    with_solution: bool = False,
) -> Response:
    return visit.page(
        "exercise.html",
        paper=variant.paper,
        seed=variant.seed,
        hints={question.id: variant.hint(question.id) for question in variant.paper.parts},
        answers=answers,
        result=result,
        mistakes=variant.mistake_titles,
        solution=variant.solution if with_solution else None,
        key=variant.key.answers if with_solution else None,
    )


@router.get("/practice/{exercise}")
def show(visit: Anyone, exercise: str, seed: Annotated[int | None, _SEEDS] = None) -> Response:
    if seed is None:
        return _to_variant(visit, exercise, new=False)
    return _page(visit, _variant(visit, exercise, seed), {})


@router.post("/practice/{exercise}/new")
def new_variant(visit: Anyone, exercise: str) -> Response:
    return _to_variant(visit, exercise, new=True)


@router.post("/practice/{exercise}")
def mark(visit: Anyone, exercise: str, seed: Seed) -> Response:
    variant = _variant(visit, exercise, seed)
    result = variant.mark(visit.answers)
    if progress := _progress(visit):
        # A second try at a part has had the first one's feedback.
        tried = {
            a.part for a in progress.attempts() if (a.exercise, a.seed) == (exercise, str(seed))
        }
        for part, marked in result.parts.items():
            helped = part in tried or bool(visit.form.get(f"helped:{part}"))
            one = Result({part: marked})
            progress.record(exercise, seed, one, variant.mistake_titles, helped=helped)
    return _page(visit, variant, visit.answers, result, "solution" in visit.form)


@router.post("/practice/{exercise}/read")
def read(visit: Anyone, exercise: str, seed: Seed) -> list[Reading]:
    paper, answers = _variant(visit, exercise, seed).paper, visit.answers
    require_parts(paper, answers)
    return [reading_of(q.id, q, answers[q.id]) for q in paper.parts if q.id in answers]


@router.get("/practice/{exercise}/data.csv")
def data(visit: Anyone, exercise: str, seed: Seed) -> Response:
    return download(f"{exercise}-{seed}.csv", data_csv(_variant(visit, exercise, seed).paper))
