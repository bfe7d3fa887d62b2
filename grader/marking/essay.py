"""The essay kind: prose that a person marks against a rubric."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from grader.marking.authoring import Explanation, Kind, Part, Scene
from grader.marking.records import Judgement, Question, Rule


@dataclass(frozen=True, kw_only=True)
class EssayQuestion(Question):
    kind = "essay"
    multiline = True
    answer_lines = 8

    @property
    def how(self) -> str:
        return "Answer in a few sentences."

    def read(self, text: str) -> str:
        return text.strip()

    def echo(self, reading: str) -> str:
        return f"{len(reading.split())} words"

    def state(self, answer: str) -> str:
        return f"{answer}\n\n"


@dataclass(frozen=True, kw_only=True)
class EssayRule(Rule):
    by_a_person = True

    model_answer: str

    @property
    def answer(self) -> str:
        return self.model_answer

    def judge(self, reading: str, earlier: Mapping[str, Judgement]) -> Judgement:
        return Judgement(0, f"A person marks this answer. {self.explanation}", needs_review=True)


class EssayPart(Part):
    kind: Literal["essay"]
    rubric: tuple[Explanation, ...] = Field(min_length=1, description="What a full answer does.")
    answer: Explanation = Field(description="A model answer.")

    def build(self, scene: Scene) -> tuple[Question, Rule]:
        rubric = tuple(scene.text(item).strip() for item in self.rubric)
        listed = "A full answer:\n\n" + "\n".join(f"- {item}" for item in rubric)
        rule = EssayRule(
            model_answer=scene.text(self.answer).strip(), rubric=rubric, explanation=listed
        )
        return EssayQuestion(**self.asked(scene)), rule


KIND = Kind(EssayPart, EssayQuestion, EssayRule)
