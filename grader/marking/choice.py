"""The choice kind: one option or several, in an order of the variant's own."""

from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

from pydantic import Field

from grader.errors import ExpressionError, UnreadableAnswer
from grader.marking.authoring import (
    Explanation,
    FormulaText,
    Kind,
    MistakeId,
    Part,
    Prompt,
    Scene,
    Unfair,
)
from grader.marking.reading.words import read_labels
from grader.marking.records import Judgement, Mistake, Option, Question, Rule
from grader.yaml_file import Schema


@dataclass(frozen=True, kw_only=True)
class ChoiceQuestion(Question):
    kind = "choice"

    several: bool = True

    @property
    def how(self) -> str:
        if self.several:
            return "Type the letters of all that apply, with commas between them."
        return "Type the letter of one option."

    @property
    def on_paper(self) -> str:
        return "the letters of all that apply" if self.several else "one letter"

    def read(self, text: str) -> list[str]:
        labels = sorted(set(read_labels(text, self.options)))
        if len(labels) > 1 and not self.several:
            raise UnreadableAnswer(f"it names {len(labels)} options, but only one may be chosen.")
        return labels

    def echo(self, reading: list[str]) -> str:
        return ", ".join(reading)

    def state(self, answer: str) -> str:
        right = [option for option in self.options if option.label in answer]
        return "".join(f"**{option.label}.** {option.text}\n\n" for option in right)


@dataclass(frozen=True, kw_only=True)
class ChoiceRule(Rule):
    right: tuple[str, ...]
    #: Each wrong option, with what choosing it shows.
    wrong: dict[str, Mistake]

    @property
    def answer(self) -> str:
        return ", ".join(self.right)

    def wrong_answers(self) -> list[tuple[str, str]]:
        return [(f"option {label}", label) for label in self.wrong]

    def empty_answers(self) -> list[tuple[str, str]]:
        return [("every option", ", ".join([*self.right, *self.wrong]))]

    def feedbacks(self) -> list[str]:
        return [mistake.feedback for mistake in self.wrong.values()]

    def judge(self, reading: list[str], earlier: Mapping[str, Judgement]) -> Judgement:
        """The share of right options ticked, less the share of wrong ones: all ticks make 0."""
        slips = [label for label in reading if label in self.wrong]
        found = len(reading) - len(slips)
        credit = max(found / len(self.right) - len(slips) / len(self.wrong), 0.0)
        if credit == 1:
            return Judgement(1, f"Correct. {self.explanation}".strip())
        notes = [f"{label} is not right. {self.wrong[label].feedback}".strip() for label in slips]
        if found < len(self.right) and (found or not slips):
            notes.append("At least one right option is missing.")
        mistake = next((self.wrong[label].id for label in slips if self.wrong[label].id), None)
        return Judgement(credit, " ".join(notes), mistake)


class ChoiceOption(Schema):
    text: Prompt
    correct: FormulaText = Field("false", description="true, false or a condition.")
    feedback: Explanation = ""
    mistake: MistakeId | None = None


class ChoicePart(Part):
    kind: Literal["choice"]
    options: tuple[ChoiceOption, ...] = Field(min_length=2, max_length=26)
    several: bool = Field(False, description="Whether more than one option may be ticked.")
    shuffle: bool = True
    why: Explanation = ""

    def build(self, scene: Scene) -> tuple[Question, Rule]:
        order = range(len(self.options))
        shuffled = scene.stream(f"part {self.id}").permutation(order) if self.shuffle else order
        labelled = dict(zip(ascii_uppercase, (self.options[i] for i in shuffled), strict=False))
        options = tuple(Option(k, scene.text(v.text).strip()) for k, v in labelled.items())
        right = tuple(label for label, option in labelled.items() if scene.holds(option.correct))
        if len({option.text for option in options}) < len(options):
            raise Unfair(f"two options of {self.id} read the same")
        if not 0 < len(right) < (len(options) if self.several else 2):
            raise Unfair(f"{len(right)} of the {len(options)} options of {self.id} are correct")
        for option in options:
            if option.text.upper() in labelled and option.text.upper() != option.label:
                text = labelled[option.label].text
                raise ExpressionError(f"{text} would be taken for a label; write more.", text)
        wrong = {k: _slip(option, scene) for k, option in labelled.items() if k not in right}
        question = ChoiceQuestion(**self.asked(scene), options=options, several=self.several)
        return question, ChoiceRule(right=right, wrong=wrong, explanation=scene.text(self.why))


def _slip(option: ChoiceOption, scene: Scene) -> Mistake:
    named = scene.mistake(option.mistake) if option.mistake else Mistake("", "", "")
    return Mistake(named.id, named.title, scene.text(option.feedback).strip() or named.feedback)


KIND = Kind(ChoicePart, ChoiceQuestion, ChoiceRule)
