"""The records that pass between stages. A Paper holds nothing that a student may not see."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

Verdict = Literal["correct", "partial", "incorrect", "blank", "unreadable", "review"]


def escape(text: str) -> str:
    """Plain text, which may quote a student, as Markdown that shows just that text."""
    return re.sub(r"([\\`*\[\]<&$]|(?<!\w)_|_(?!\w))", r"\\\1", text)


@dataclass(frozen=True)
class Option:
    label: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Question(ABC):
    """One part as the student sees it. Reading an answer needs no key."""

    kind: ClassVar[str]
    #: Whether an answer usually takes several lines.
    multiline: ClassVar[bool] = False
    #: The room that it gets on paper, in lines.
    answer_lines: ClassVar[int] = 1
    working_lines: ClassVar[int] = 0

    id: str
    prompt: str
    points: float
    options: tuple[Option, ...] = ()

    @property
    @abstractmethod
    def how(self) -> str:
        """A short instruction on how to type the answer."""

    @abstractmethod
    def read(self, text: str) -> Any:
        """The meaning of a typed answer. Raises UnreadableAnswer."""

    @abstractmethod
    def echo(self, reading: Any) -> str:
        """The meaning as plain text, for the student to check."""

    @property
    def on_paper(self) -> str:
        """What to write in the answer box, where the prompt does not say."""
        return ""

    @property
    def needs_digits(self) -> bool:
        """Whether an answer may have to be rounded."""
        return False

    def other_readings(self, text: str) -> list[Any]:
        """What else the student may have meant. If one of these is right, a person decides."""
        return []

    def caution(self, reading: Any, text: str) -> str:
        """A warning about an answer that could be read, which needs no key."""
        return ""

    def state(self, answer: str) -> str:
        """A model answer as Markdown, for the worked solution."""
        return f"`{answer}`. "


@dataclass(frozen=True)
class Mistake:
    """A named classic mistake, and the share of the marks that it keeps."""

    id: str
    title: str
    feedback: str
    credit: float = 0.0


@dataclass(frozen=True)
class Judgement:
    """What a rule makes of an answer that could be read. Feedback is Markdown."""

    credit: float
    feedback: str
    mistake: str | None = None
    line: int | None = None
    needs_review: bool = False
    #: The student's value, if it is plausible enough for later parts to follow through from.
    carry: Any = None
    #: Whether that value is the key, within its tolerance.
    on_key: bool = False


@dataclass(frozen=True, kw_only=True)
class Rule(ABC):
    """The key to one part, with all that is needed to mark it."""

    #: Whether every answer goes to review.
    by_a_person: ClassVar[bool] = False

    #: Why the answer is right, shown with the solution.
    explanation: str = ""
    #: What a person who reviews an answer should look for.
    rubric: tuple[str, ...] = ()

    @property
    @abstractmethod
    def answer(self) -> str:
        """A model answer, which reads back as correct."""

    @abstractmethod
    def judge(self, reading: Any, earlier: Mapping[str, Judgement]) -> Judgement:
        """Mark a reading, given the judgements of the earlier parts."""

    def wrong_answers(self) -> list[tuple[str, str]]:
        """Answers that must not earn full marks, each after a name for what is wrong with it."""
        return []

    def empty_answers(self) -> list[tuple[str, str]]:
        """Answers that take no knowledge, and so must earn nothing at all."""
        return []

    def variations(self) -> list[tuple[str, str, bool]]:
        """The model answer retyped or spoilt: a name, the text, and whether it is still right."""
        return []

    def marking_notes(self) -> list[str]:
        """Plain text for staff: what is accepted, and what the mistakes give."""
        return []

    def feedbacks(self) -> list[str]:
        """The author's Markdown that wrong answers bring out."""
        return []


@dataclass(frozen=True)
class Curve:
    x: tuple[float, ...]
    y: tuple[float, ...]
    style: str
    name: str = ""


@dataclass(frozen=True)
class Plot:
    title: str
    alt: str
    x_label: str
    y_label: str
    x: tuple[float, ...]
    y: tuple[float, ...]
    curves: tuple[Curve, ...] = ()
    #: The observations that are labelled, counted from 1.
    marked: tuple[int, ...] = ()
    joined: bool = False


@dataclass(frozen=True)
class Paper:
    """One variant of an exercise as printed. The statement and the prompts are Markdown."""

    id: str
    title: str
    statement: str
    data: dict[str, Any]
    parts: tuple[Question, ...]
    #: The significant digits to keep in working, if there is any.
    digits: int | None
    #: The names in `data` that are the columns of the variant's data file.
    columns: tuple[str, ...] = ()
    #: Whether the data come only as that file, and are not printed.
    needs_file: bool = False
    #: By the name under which the Markdown shows each as an image.
    plots: dict[str, Plot] = field(default_factory=dict)
    #: Whether a table of the t distribution is needed to work it by hand.
    needs_t_table: bool = False

    @property
    def max_score(self) -> float:
        return sum(part.points for part in self.parts)


@dataclass(frozen=True)
class Key:
    rules: dict[str, Rule]

    @property
    def answers(self) -> dict[str, str]:
        return {part: rule.answer for part, rule in self.rules.items()}


@dataclass(frozen=True)
class PartResult:
    id: str
    verdict: Verdict
    score: float
    max_score: float
    feedback: str
    mistake: str | None = None
    line: int | None = None
    read_as: str | None = None


@dataclass(frozen=True)
class Result:
    parts: dict[str, PartResult] = field(default_factory=dict)

    @property
    def score(self) -> float:
        return round(sum(part.score for part in self.parts.values()), 6)

    @property
    def max_score(self) -> float:
        return round(sum(part.max_score for part in self.parts.values()), 6)
