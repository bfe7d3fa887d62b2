"""The order kind: given steps and distractors, in any order that respects the dependencies."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal, Self

from pydantic import Field, model_validator

from grader.errors import UnreadableAnswer
from grader.marking.authoring import Explanation, Kind, Part, Prompt, Scene, Unfair
from grader.marking.reading.words import read_labels
from grader.marking.records import Judgement, Option, Question, Rule
from grader.yaml_file import Schema


@dataclass(frozen=True, kw_only=True)
class OrderQuestion(Question):
    kind = "order"

    @property
    def how(self) -> str:
        return (
            "Type the letters of the steps in order, with commas. Leave out any that do not belong."
        )

    @property
    def on_paper(self) -> str:
        return "the letters in order; some may not belong"

    def read(self, text: str) -> list[str]:
        labels = read_labels(text, self.options, ordered=True)
        if twice := [label for label, count in Counter(labels).items() if count > 1]:
            raise UnreadableAnswer(f"it uses {twice[0]} twice.")
        return labels

    def echo(self, reading: list[str]) -> str:
        return ", ".join(reading)

    def state(self, answer: str) -> str:
        texts = {option.label: option.text for option in self.options}
        return "".join(f"**{label}.** {texts[label]}\n\n" for label in answer.split(", "))


@dataclass(frozen=True, kw_only=True)
class OrderRule(Rule):
    #: Each real step, in one right order, with the steps that must come before it.
    needs: dict[str, tuple[str, ...]]
    #: Each distractor, with what is wrong with it.
    distractors: dict[str, str]

    @property
    def answer(self) -> str:
        return ", ".join(self.needs)

    def wrong_answers(self) -> list[tuple[str, str]]:
        shown = ", ".join(sorted([*self.needs, *self.distractors]))
        return [("the order shown", shown), ("reversed", ", ".join(reversed(self.needs)))]

    def feedbacks(self) -> list[str]:
        return list(self.distractors.values())

    def judge(self, reading: list[str], earlier: Mapping[str, Judgement]) -> Judgement:
        """A step counts if all that it needs counted before it; a distractor cancels one."""
        placed, faults = set[str](), []
        for position, label in enumerate(reading, 1):
            if label in self.distractors:
                faults.append((position, f"{label} does not belong. {self.distractors[label]}"))
            elif placed.issuperset(self.needs[label]):
                placed.add(label)
            else:
                faults.append((position, f"{label} relies on a step that has not come before it."))
        intruders = sum(label in self.distractors for label in reading)
        credit = max(len(placed) - intruders, 0) / len(self.needs)
        if faults:
            return Judgement(credit, faults[0][1].strip(), line=faults[0][0])
        return Judgement(credit, "Correct." if credit == 1 else "Right so far, but not finished.")


class Step(Schema):
    id: str | None = None
    text: Prompt
    after: tuple[str, ...] | None = Field(None, description="By default, the step listed before.")


class Distractor(Schema):
    text: Prompt
    feedback: Explanation = ""


class OrderPart(Part):
    kind: Literal["order"]
    steps: tuple[Step, ...] = Field(min_length=3, max_length=16, description="In one right order.")
    distractors: tuple[Distractor, ...] = Field((), max_length=10)
    why: Explanation = ""

    @model_validator(mode="after")
    def _depends_on_earlier_steps(self) -> Self:
        for position, step in enumerate(self.steps):
            earlier = [other.id for other in self.steps[:position]]
            for needed in step.after or ():
                if earlier.count(needed) != 1:
                    raise ValueError(
                        f"`after` names {needed}, which is not the id of one earlier step."
                    )
        if all(step.after == () for step in self.steps[1:]):
            raise ValueError("no step depends on another, so every order would be right.")
        return self

    def build(self, scene: Scene) -> tuple[Question, Rule]:
        blocks: list[Step | Distractor] = [*self.steps, *self.distractors]
        labels = [
            ascii_uppercase[i] for i in scene.stream(f"part {self.id}").permutation(len(blocks))
        ]
        by_id = {step.id: label for step, label in zip(self.steps, labels, strict=False)}
        needs = {
            labels[i]: tuple(
                labels[:i][-1:] if step.after is None else map(by_id.__getitem__, step.after)
            )
            for i, step in enumerate(self.steps)
        }
        if all(needed < label for label in needs for needed in needs[label]):
            raise Unfair(f"the steps of {self.id} are shown in a right order")
        texts = sorted(
            zip(labels, (scene.text(block.text).strip() for block in blocks), strict=True)
        )
        wrong = zip(labels[len(self.steps) :], self.distractors, strict=True)
        return OrderQuestion(
            **self.asked(scene), options=tuple(Option(*t) for t in texts)
        ), OrderRule(
            needs=needs,
            distractors={label: scene.text(block.feedback) for label, block in wrong},
            explanation=scene.text(self.why) or "Each step uses only what comes before it.",
        )


KIND = Kind(OrderPart, OrderQuestion, OrderRule)
