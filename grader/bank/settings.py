"""The schema of bank.yaml, and of the heading by which an exercise is listed."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from grader.marking.authoring import UncheckedFormula
from grader.yaml_file import Schema

ID_PATTERN = r"^[a-z0-9][a-z0-9_-]{0,59}$"

Id = Annotated[str, Field(pattern=ID_PATTERN)]
Digits = Annotated[int, Field(ge=3, le=10)]
Share = Annotated[float, Field(ge=0, le=1)]
Difficulty = Literal["easy", "medium", "hard"]


class Notation(Schema):
    p: Literal["slopes", "columns"] = Field("slopes", description="What the letter p counts.")
    rss: Literal["RSS", "SSE"] = "RSS"
    estimate: Literal["betahat", "b"] = "betahat"


class Defaults(Schema):
    digits: Digits = 4
    two_digit_credit: Share = Field(0.5, description="For an answer right to two digits only.")
    notation: Notation = Field(default_factory=Notation)


class MistakeEntry(Schema):
    """A classic mistake. An exercise's entry overrides the catalogue's, field by field."""

    title: str = ""
    feedback: str = ""
    credit: float = Field(0, ge=0, lt=1)
    replace: dict[str, UncheckedFormula] = Field({}, description="Wrong formulas, by step.")


class BankSettings(Schema):
    title: str
    topics: dict[Id, str] = Field({}, description="Folder names and titles, in teaching order.")
    defaults: Defaults = Field(default_factory=Defaults)
    mistakes: dict[Id, MistakeEntry] = Field({})
    symbols: dict[Id, dict[str, str]] = Field(
        {}, description="Sets of symbols for formulas and proofs."
    )


class PartHeading(Schema):
    model_config = ConfigDict(extra="ignore")

    id: str
    kind: str


class Heading(Schema):
    model_config = ConfigDict(extra="ignore")

    id: Id | None = Field(None, description="If given, it must equal the file's name.")
    title: str
    covers: tuple[int, ...] = ()
    difficulty: Difficulty = "medium"
    minutes: int = Field(10, gt=0, le=300)
    mode: Literal["hand", "software"] = "hand"
    parts: tuple[PartHeading, ...] = Field(min_length=1, max_length=50)
