"""The site that is served, and one request to it: who sent it, and what they typed."""

import hashlib
import hmac
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any
from urllib.parse import parse_qsl, quote

from fastapi import Depends, HTTPException, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from grader.bank.catalog import Bank, Entry
from grader.course.course import Course
from grader.course.graded_sheet import reading_of
from grader.course.roster import Roster, Student
from grader.course.tokens import Person, holder_of
from grader.errors import QuizError
from grader.marking.records import Question
from grader.render import paper_text
from grader.render.html import environment
from grader.web.guards import ADDRESS_RATE, PERSON_RATE, Rates

COOKIE = "quiz_token"
_MAX_FIELDS = 5000

templates = environment("grader.web")
templates.globals |= {
    "part_label": paper_text.part_label,
    "points": paper_text.points,
    "digits_advice": paper_text.digits_advice,
}


def _as_chosen(answer: str, question: Question) -> list[str]:
    """The boxes to tick for an answer, which may have been typed on a sheet."""
    return (reading_of("", question, answer).read_as or "").split(", ")


templates.filters |= {"g": lambda number: f"{round(number, 2):g}", "as_chosen": _as_chosen}


@dataclass
class Site:
    #: What may be practised. In a course this is never the course's own bank.
    bank: Bank
    course: Course | None = None
    #: The address by which students reach it, if a proxy stands in front.
    public_url: str = ""
    #: Whether only this machine can reach it.
    is_local: bool = True
    rates: Rates = field(default_factory=Rates)

    @property
    def title(self) -> str:
        return self.course.settings.title if self.course else self.bank.settings.title

    @cached_property
    def entries(self) -> list[Entry]:
        return self.bank.entries()


@dataclass
class Visit:
    request: Request
    site: Site
    person: Person | None = None

    @property
    def course(self) -> Course:
        if self.site.course is None:
            raise HTTPException(404)
        return self.site.course

    @property
    def who(self) -> str:
        assert self.person is not None
        return self.person.id

    @cached_property
    def student(self) -> Student:
        return Roster.one(self.course.database, self.who) or Student(self.who, {})

    @property
    def now(self) -> float:
        return self.request.state.arrived

    @cached_property
    def form(self) -> dict[str, str]:
        """A field that is sent several times, as checkboxes are, has its values joined."""
        fields: dict[str, list[str]] = {}
        text = self.request.state.body.decode(errors="replace")
        try:
            for name, value in parse_qsl(text, keep_blank_values=True, max_num_fields=_MAX_FIELDS):
                fields.setdefault(name, []).append(value.replace("\r\n", "\n").replace("\0", ""))
        except ValueError as error:
            raise QuizError(f"A form may have at most {_MAX_FIELDS} fields.") from error
        return {name: ", ".join(filter(None, values)) for name, values in fields.items()}

    @property
    def answers(self) -> dict[str, str]:
        return {name[2:]: text for name, text in self.form.items() if name.startswith("a:")}

    @property
    def csrf(self) -> str:
        """What only a page of ours can know, since no script can read the cookie."""
        token = self.request.cookies.get(COOKIE, "")
        return hashlib.sha256(f"form {token}".encode(errors="replace")).hexdigest()

    def page(self, template: str, status: int = 200, **context: Any) -> HTMLResponse:
        return HTMLResponse(templates.get_template(template).render(context, visit=self), status)


def see(address: str) -> Response:
    return RedirectResponse(address, 303)


def download(name: str, content: str | bytes, media_type: str = "text/csv") -> Response:
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, media_type=media_type, headers=headers)


def _identified(request: Request, token: str) -> Visit:
    site: Site = request.app.state.site
    person = holder_of(site.course.database, token) if site.course and token else None
    address = request.client.host if request.client else ""
    if not site.rates.allow(person or address, PERSON_RATE if person else ADDRESS_RATE):
        raise HTTPException(429, "Too many requests. Wait a minute.", {"retry-after": "60"})
    request.state.visit = Visit(request, site, person)
    return request.state.visit


def _anyone(request: Request) -> Visit:
    visit = _identified(request, request.cookies.get(COOKIE, ""))
    if visit.person and request.method == "POST":
        sent = visit.form.get("csrf", "")
        if not hmac.compare_digest(sent.encode(), visit.csrf.encode()):
            raise HTTPException(403, "This form is from before you signed in. Load it again.")
    return visit


def _in_role(visit: Visit, is_staff: bool) -> Visit:
    if visit.site.course is None:
        raise HTTPException(404)
    if visit.person is None:
        raise HTTPException(401, "Sign in with your personal link. If it fails, ask for a new one.")
    if visit.person.is_staff != is_staff:
        raise HTTPException(403, f"This is for {'staff' if is_staff else 'students'} only.")
    return visit


def _student(request: Request) -> Visit:
    return _in_role(_anyone(request), is_staff=False)


def _staff(request: Request) -> Visit:
    return _in_role(_anyone(request), is_staff=True)


def _terminal(request: Request) -> Visit:
    """Cookies count for nothing here, so there is no request that another site could forge."""
    token = request.headers.get("authorization", "").removeprefix("Bearer ")
    return _in_role(_identified(request, token), is_staff=False)


Anyone = Annotated[Visit, Depends(_anyone)]
AStudent = Annotated[Visit, Depends(_student)]
Staff = Annotated[Visit, Depends(_staff)]
Terminal = Annotated[Visit, Depends(_terminal)]
