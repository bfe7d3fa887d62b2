"""The web application: its routes, its guards, and how errors are shown."""

import gc
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from anyio import to_thread
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware

from grader.bank.catalog import load_bank
from grader.course.course import Course
from grader.course.database import GradebookUnavailable
from grader.course.sitting import NotNow
from grader.course.submitting import NoAttemptLeft
from grader.errors import AuthorError, QuizError
from grader.web import api, exams, practice, staff
from grader.web.guards import Guard
from grader.web.visit import Site, Visit, templates

LOOPBACK = ("127.0.0.1", "localhost", "::1")
#: The work is mostly Python's, so more threads would only make each request wait longer.
_THREADS = 4


def _problem(error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, RequestValidationError):
        return 400, f"The address has no valid '{error.errors()[0]['loc'][-1]}'."
    if isinstance(error, GradebookUnavailable | AuthorError):
        # These name files and hosts, and may quote an exercise's formulas.
        logging.getLogger("uvicorn.error").error("%s", error)
        return 503, "The server cannot do this just now. Try again, or tell your instructor."
    return 409 if isinstance(error, NotNow | NoAttemptLeft) else 400, str(error)


def _error_response(request: Request, error: Exception) -> Response:
    status, message = _problem(error)
    response: Response
    if request.url.path.startswith("/api/") or request.headers.get("accept") == "application/json":
        response = JSONResponse({"error": message}, status)
    else:
        visit = getattr(request.state, "visit", None) or Visit(request, request.app.state.site)
        typed = {}
        with suppress(QuizError):
            typed = {part: text for part, text in visit.answers.items() if text}
        response = visit.page("error.html", status, message=message, code=status, typed=typed)
    response.headers.update(getattr(error, "headers", None) or {})
    return response


@cache
def _asset(name: str) -> str:
    return templates.get_template(name).render()


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    to_thread.current_default_thread_limiter().total_tokens = _THREADS
    # As in every command: most objects are made by imports and never die.
    gc.freeze()
    gc.set_threshold(100_000)
    yield
    if course := app.state.site.course:
        course.close()


def create_app(site: Site, on_loopback: bool = True) -> FastAPI:
    app = FastAPI(openapi_url=None, lifespan=_lifespan, redirect_slashes=False)
    app.state.site = site
    for module in (api, exams, practice, staff):
        app.include_router(module.router)

    @app.get("/site.css")
    def styles() -> Response:
        return Response(_asset("site.css"), media_type="text/css")

    @app.get("/site.js")
    def script() -> Response:
        return Response(_asset("site.js"), media_type="text/javascript")

    for kind in (HTTPException, RequestValidationError, QuizError):
        app.add_exception_handler(kind, _error_response)
    app.add_middleware(Guard, public_url=site.public_url)
    if on_loopback:  # Or a page elsewhere could reach it by pointing its own name at this machine.
        names = [*LOOPBACK, "[::1]", *filter(None, [urlsplit(site.public_url).hostname])]
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=names)
    return app


def from_environment() -> FastAPI:
    """Each worker process makes its own app, from what `quiz serve` left in the environment."""
    folder, url = os.environ["QUIZ_SERVE_COURSE"], os.environ["QUIZ_SERVE_URL"]
    on_loopback = os.environ["QUIZ_SERVE_HOST"] in LOOPBACK
    course = Course(Path(folder)) if folder else None
    if course:
        bank = load_bank(notation=course.settings.notation)
        course.database  # noqa: B018 (opened now, and not by two threads at once)
    else:
        bank = load_bank(os.environ["QUIZ_SERVE_BANK"])
    return create_app(Site(bank, course, url, on_loopback and not url), on_loopback)
