"""A part as the few kinds of input that an LMS can mark: numbers, choices and essays."""

from dataclasses import dataclass
from functools import singledispatch
from itertools import product

from grader.marking.boolean import BooleanRule
from grader.marking.choice import ChoiceQuestion, ChoiceRule
from grader.marking.interval import IntervalRule
from grader.marking.numeric import EXACT, NumericRule
from grader.marking.records import Mistake, Question, Rule, escape


@dataclass(frozen=True)
class Blank:
    """One number, right within an absolute margin of its key."""

    label: str
    key: float
    margin: float
    #: The error of honest rounding, which a mistaken student has too.
    error: float
    #: The mistakes that change this number.
    wrong: tuple[tuple[Mistake, float], ...]

    def rejects(self, value: float) -> bool:
        """Whether a value stays outside the margin, however it is honestly rounded."""
        three_digits = [float(f"{value * nudge:.3g}") for nudge in (1 + 1e-9, 1 - 1e-9)]
        typed = [value - self.error, value + self.error, *three_digits]
        return all(abs(number - self.key) > self.margin for number in [value, *typed])

    @property
    def is_fair(self) -> bool:
        return all(self.rejects(value) for _, value in self.wrong)


@dataclass(frozen=True)
class Numbers:
    #: Row by row, as they are laid out.
    blanks: tuple[Blank, ...]
    columns: int
    #: Whether each blank must reject each mistake by itself, as the ends of an interval must.
    each_counts: bool

    @property
    def is_fair(self) -> bool:
        if self.each_counts:
            return all(blank.is_fair for blank in self.blanks)
        caught = {m.id for blank in self.blanks for m, value in blank.wrong if blank.rejects(value)}
        return caught == {mistake.id for blank in self.blanks for mistake, _ in blank.wrong}


@dataclass(frozen=True)
class Alternative:
    text: str
    is_right: bool
    feedback: str = ""


@dataclass(frozen=True)
class Choices:
    alternatives: tuple[Alternative, ...]
    several: bool = False


@dataclass(frozen=True)
class Essay:
    #: Markdown, for whoever marks it.
    rubric: str


Field = Numbers | Choices | Essay


def essay(rule: Rule) -> Essay:
    notes = "".join(f"- {line}\n" for line in [*rule.rubric, *map(escape, rule.marking_notes())])
    return Essay(f"{notes}\nA model answer:\n\n```\n{rule.answer}\n```")


@singledispatch
def field_of(rule: Rule, question: Question) -> Field:
    """Whatever an LMS cannot mark goes to a person."""
    return essay(rule)


@field_of.register
def _boolean(rule: BooleanRule, question: Question) -> Field:
    return Choices(
        tuple(
            Alternative(str(said), said == rule.truth, rule.explanation) for said in (True, False)
        )
    )


@field_of.register
def _choice(rule: ChoiceRule, question: Question) -> Field:
    assert isinstance(question, ChoiceQuestion)
    alternatives = [
        Alternative(
            o.text,
            o.label in rule.right,
            rule.wrong[o.label].feedback if o.label in rule.wrong else "",
        )
        for o in question.options
    ]
    return Choices(tuple(alternatives), question.several)


@field_of.register
def _numeric(rule: NumericRule, question: Question) -> Field:
    is_interval = isinstance(rule, IntervalRule)
    errors, margins = rule.entry_errors(rule.tolerance), rule.reach
    if is_interval and not rule.three_digits:
        # An end is judged alone there, so it must allow for both the centre and the half-width.
        errors = margins = [sum(rule.tolerance)] * 2
    labels = [
        f"entry {at[0]}" if len(at) == 1 else f"row {at[0]}, column {at[1]}" if at else ""
        for at in product(*(range(1, size + 1) for size in rule.shape))
    ]
    blanks = []
    for at, (key, error, margin) in enumerate(zip(rule.key, errors, margins, strict=True)):
        values = [(w.mistake, w.entries[at]) for w in rule.mistakes if w.shape == rule.shape]
        wrong = tuple(
            (mistake, value)
            for mistake, value in values
            if abs(value - key) > 1e-9 * (1 + abs(key))
        )
        label = ("lower end", "upper end")[at] if is_interval else labels[at]
        blanks.append(
            Blank(label, key, margin if margin <= EXACT else margin * (1 + 1e-6), error, wrong)
        )
    return Numbers(
        tuple(blanks), rule.shape[1] if len(rule.shape) == 2 else 1, is_interval or len(blanks) == 1
    )
