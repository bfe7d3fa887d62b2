"""course.yaml, and finding the course folder. This is light enough for any command to import."""

import os
from pathlib import Path
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, BeforeValidator, Field

from grader.bank.catalog import Bank, built_in_bank, load_bank
from grader.bank.settings import Notation, Share
from grader.errors import QuizError
from grader.yaml_file import Schema, YamlFile


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a time zone; write one such as Europe/London.") from None
    return name


Zone = Annotated[str, AfterValidator(_known_zone)]


class CourseSettings(Schema):
    title: str
    timezone: Zone | None = None
    paper: Annotated[Literal["a4", "letter"], BeforeValidator(lambda size: str(size).lower())] = (
        "a4"
    )
    notation: Notation = Field(default_factory=Notation)
    two_digit_credit: Share | None = None
    banks: tuple[str, ...] = Field((), description="Folders of further banks, beside ./bank.")
    database: str | None = None


def find_course() -> Path | None:
    """QUIZ_COURSE, or else the nearest folder with a course.yaml, from here upward."""
    if named := os.environ.get("QUIZ_COURSE"):
        return Path(named)
    return next(
        (f for f in [Path.cwd(), *Path.cwd().parents] if (f / "course.yaml").is_file()), None
    )


def read_settings(folder: Path | None) -> CourseSettings:
    if folder is None or not (folder / "course.yaml").is_file():
        raise QuizError("This is not a course folder. Go to one, or make one with `quiz init DIR`.")
    return YamlFile(folder / "course.yaml").validate(CourseSettings)


def course_bank(folder: Path, settings: CourseSettings) -> Bank:
    """The built-in bank under the course's own, whose exercises replace those of the same id."""
    bank = Bank(built_in_bank(), settings.notation, None, settings.two_digit_credit)
    own = [folder / name for name in settings.banks]
    if (folder / "bank" / "bank.yaml").is_file() and folder / "bank" not in own:
        own.append(folder / "bank")
    for path in own:
        bank = Bank(load_bank(path).path, settings.notation, bank, settings.two_digit_credit)
    return bank
