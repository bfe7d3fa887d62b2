"""The schema of an exam file, and its rules about time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from math import ceil
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AwareDatetime, BeforeValidator, Field, ValidationInfo, model_validator

from grader.bank.settings import Difficulty
from grader.course.settings import Zone
from grader.marking.numeric_part import Tolerance
from grader.yaml_file import Schema, YamlFile

_TIME = re.compile(
    r"(\d{4}-\d\d-\d\d)(?:[T ]+(\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?))? *(Z|[+-]\d\d(?::?\d\d)?"
    r"|[A-Za-z][\w/+-]*)?"
)


def _moment(value: Any, info: ValidationInfo) -> Any:
    """A time with its zone. A date alone means the end of that day."""
    if not isinstance(value, str):
        return value
    if not (found := _TIME.fullmatch(value.strip())) or (found[3] or "").lower() in ("am", "pm"):
        raise ValueError("write a time as 2030-03-01 17:00 Europe/London, on the 24-hour clock.")
    day, clock, zone = found.groups()
    clock = clock or ("00:00" if info.field_name == "opens" else "23:59:59")
    stamp = f"{day} {clock.zfill(5) if len(clock) < 6 else clock.zfill(8)}"
    zone = zone or (info.context or {}).get("timezone")
    if not zone:
        raise ValueError("this time has no zone. Add one such as Europe/London, or set `timezone`.")
    if zone[0] in "+-" or zone == "Z":
        return datetime.fromisoformat(stamp + zone)
    try:
        # EST and the like are fixed offsets, and wrong for half of the year.
        if "/" not in zone and zone not in ("UTC", "GMT"):
            raise ZoneInfoNotFoundError
        return datetime.fromisoformat(stamp).replace(tzinfo=ZoneInfo(zone))
    except (ZoneInfoNotFoundError, OSError):
        raise ValueError(
            f"{zone} is not a time zone; write one such as America/New_York."
        ) from None


def _share(value: Any) -> Any:
    text = str(value).strip().replace(",", ".")
    return float(text[:-1]) / 100 if re.fullmatch(r"[\d.]+ ?%", text) else text


Moment = Annotated[AwareDatetime, BeforeValidator(_moment)]


def _shorthand(field: str) -> BeforeValidator:
    return BeforeValidator(lambda value: {field: value} if isinstance(value, str) else value)


class Selection(Schema):
    """One exercise, or so many picked from those that fit."""

    id: str | None = None
    pick: int | None = Field(None, ge=1, le=50)
    topic: str | None = None
    difficulty: Difficulty | None = None
    mode: Literal["hand", "software"] | None = None
    pool: tuple[str, ...] = ()
    points: float | None = Field(None, ge=0.5, le=1000, description="For each exercise.")

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if bool(self.id) == bool(
            self.pick or self.topic or self.difficulty or self.pool or self.mode
        ):
            raise ValueError(
                "give an exercise's `id`, or `pick` with a `topic`, `difficulty` or `pool`."
            )
        return self


class LatePolicy(Schema):
    penalty: Annotated[float, BeforeValidator(_share), Field(ge=0, le=1)] = 0
    per: Literal["day", "hour", "once"] = "day"
    grace_minutes: int = Field(0, ge=0)
    until: Moment | None = Field(None, description="Nothing later is accepted.")


class Extension(Schema):
    due: Moment | None = None
    attempts: int | None = Field(None, ge=1)


class Correction(Schema):
    tolerance: Tolerance | None = None
    drop: bool = Field(False, description="Take the part out of the score and of the total.")
    full_marks: bool = False


@dataclass(frozen=True)
class Place:
    """What a selection comes to for one question of the paper.

    Its candidates share one difficulty and one total, so that all papers do too.
    """

    candidates: Sequence[str]
    points: float


class ExamFile(Schema):
    id: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,59}$")
    title: str
    instructions: str = ""
    exercises: tuple[Annotated[Selection, _shorthand("id")], ...] = Field(
        min_length=1, max_length=200
    )
    shuffle: bool = False
    timezone: Zone | None = None
    opens: Moment | None = None
    due: Moment | None = None
    late: LatePolicy | None = None
    attempts: int | None = Field(None, ge=1)
    counts: Literal["last", "best"] = "last"
    instant_marks: bool = False
    extensions: dict[str, Annotated[Extension, _shorthand("due")]] = Field({})
    corrections: dict[str, Correction] = Field({}, description="By exercise.part.")

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.instant_marks and not self.attempts:
            raise ValueError(
                "`instant_marks` needs a limit on `attempts`, or it gives answers away."
            )
        if self.late and not self.due:
            raise ValueError("`late` needs a `due` time.")
        if self.opens and self.due and self.opens >= self.due:
            raise ValueError("`opens` must come before `due`.")
        return self

    def due_for(self, student: str) -> datetime | None:
        return self.extensions.get(student, Extension()).due or self.due

    def attempts_for(self, student: str) -> int | None:
        return self.extensions.get(student, Extension()).attempts or self.attempts

    def closes_for(self, student: str) -> float | None:
        """The last Unix time at which work is accepted.

        An extension moves it as far as the due time.
        """
        due = self.due_for(student)
        if due is None or self.late is None:
            return due.timestamp() if due else None
        if self.late.until is None or self.due is None:
            return None
        return self.late.until.timestamp() + due.timestamp() - self.due.timestamp()

    def penalty(self, student: str, handed_in: float | None) -> float:
        """The share of the score that lateness costs: 1 for work that is not accepted."""
        due, closes = self.due_for(student), self.closes_for(student)
        if due is None or handed_in is None:
            return 0.0
        if closes is not None and handed_in > closes:
            return 1.0
        delay = handed_in - due.timestamp()
        if self.late is None or delay <= 60 * self.late.grace_minutes:
            return 0.0
        periods = {"day": ceil(delay / 86400), "hour": ceil(delay / 3600), "once": 1}[self.late.per]
        return min(self.late.penalty * periods, 1.0)

    def local(self, moment: datetime | float) -> str:
        zone = ZoneInfo(self.timezone) if self.timezone else self.due.tzinfo if self.due else UTC
        stamp = moment.timestamp() if isinstance(moment, datetime) else moment
        return datetime.fromtimestamp(stamp, zone).strftime("%a %d %b %Y, %H:%M ") + (
            self.timezone or f"UTC{datetime.fromtimestamp(stamp, zone):%z}".replace("+0000", "")
        )


def read_exam(path: Path, course_zone: str | None) -> tuple[ExamFile, YamlFile]:
    file = YamlFile(path)
    # The zone that the due time names serves for the exam's other times, and for showing them.
    named = re.search(r"\s(UTC|[A-Za-z_]+/[\w/+-]+)$", str(file.data.get("due", "")))
    zone = file.data.get("timezone") or (named[1] if named else course_zone)
    if zone and "timezone" not in file.data:
        try:
            file.data["timezone"] = ZoneInfo(zone).key
        except (ZoneInfoNotFoundError, ValueError, OSError):
            zone = None
    return file.validate(
        ExamFile, context={"timezone": zone if isinstance(zone, str) else None}
    ), file
