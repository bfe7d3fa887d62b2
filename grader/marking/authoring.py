"""What every kind of part shares on the author's side: its YAML fields, and how it is built."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Protocol

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, WithJsonSchema

from grader.marking.records import Mistake, Question, Rule
from grader.yaml_file import Schema

if TYPE_CHECKING:
    from numpy.random import RandomState

    from grader.expr.values import Value
    from grader.marking.follow_through import FollowThrough


def _rejoined(value: Any) -> Any:
    """YAML takes the formula [1, 2, 3] for a list of its own."""
    return f"[{', '.join(map(str, map(_rejoined, value)))}]" if isinstance(value, list) else value


def _checked_as(role: str) -> AfterValidator:
    """Checks a field against the names of its exercise, which come as the validation context."""

    def check(text: str, info: ValidationInfo) -> str:
        if info.context is not None:
            getattr(info.context, role)(text)
        return text

    return AfterValidator(check)


UncheckedFormula = Annotated[
    str,
    BeforeValidator(_rejoined),
    WithJsonSchema({"type": ["string", "number", "boolean", "array"]}),
]
FormulaText = Annotated[UncheckedFormula, _checked_as("formula")]
#: Text that a student sees before answering. It may use drawn values, but no steps.
Prompt = Annotated[str, _checked_as("prompt")]
Explanation = Annotated[str, _checked_as("explanation")]
MistakeId = Annotated[str, _checked_as("mistake")]


class Unfair(Exception):
    """This draw cannot be marked fairly, so another is needed."""


class Scene(Protocol):
    """One draw of an exercise, as a part sees it while it is being built."""

    digits: int
    by_hand: bool
    two_digit_credit: float

    def value(self, formula: str) -> Any:
        """A plain number or array."""

    def holds(self, condition: str) -> bool: ...

    def text(self, template: str) -> str: ...

    def symbols(self, name: str | None) -> dict[str, str]:
        """A set of declarations from bank.yaml, with p as the course means it."""

    def in_notation(self, formula: str) -> str:
        """An author's typed formula or proof, with sizes and names as the course writes them."""

    def stream(self, purpose: str) -> "RandomState": ...

    def rounded_runs(self, step: str) -> "list[tuple[Value, Value]]":
        """The step by each route: worked exactly, and under simulated rounding."""

    def is_count(self, step: str) -> bool:
        """Whether the step is a whole number by its nature, and not by chance."""

    def mistake(self, mistake: str) -> Mistake: ...

    def mistaken_value(self, mistake: str, step: str) -> Any: ...

    def follow_through(self, part: str) -> "FollowThrough | None": ...

    def set_aside(self, reason: str) -> None:
        """Raise Unfair, unless the data are frozen and must be made the best of."""

    def next_statement(self) -> tuple[str, bool, str]:
        """An unused statement from the pool: its text, its truth, and why."""


class Part(Schema, ABC):
    id: str = Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]{0,39}$")
    prompt: Prompt
    points: float = Field(1.0, gt=0, le=1000)
    hint: Explanation = ""

    @abstractmethod
    def build(self, scene: Scene) -> tuple[Question, Rule]:
        """The part's question and key for one draw. Raises Unfair."""

    def asked(self, scene: Scene) -> dict[str, Any]:
        """The fields that every Question has."""
        return {"id": self.id, "prompt": scene.text(self.prompt).strip(), "points": self.points}


@dataclass(frozen=True)
class Kind:
    part: type[Part]
    question: type[Question]
    rule: type[Rule]
