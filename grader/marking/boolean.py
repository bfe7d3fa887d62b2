"""The boolean kind: a statement that is true or false, given in the part or drawn from a pool."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from grader.errors import UnreadableAnswer
from grader.marking.authoring import Explanation, FormulaText, Kind, MistakeId, Part, Prompt, Scene
from grader.marking.reading.words import bare_answer
from grader.marking.records import Judgement, Question, Rule

_WORDS = dict.fromkeys("true t yes y 1 true_ correct right ✓ ✔ wahr vrai verdadero".split(), True)
_WORDS |= dict.fromkeys(
    "false f no n 0 false_ incorrect wrong untrue ✗ ✘ falsch faux falso".split(), False
)
_OPENING = re.compile(r"(true|false|yes|no)\s*(?:[,.:;(-]|because\b|since\b)(.*)", re.S)


@dataclass(frozen=True, kw_only=True)
class BooleanQuestion(Question):
    kind = "boolean"

    @property
    def how(self) -> str:
        return "Type true or false."

    @property
    def on_paper(self) -> str:
        return "true or false"

    def read(self, text: str) -> bool:
        if text.lower() in _WORDS:
            return _WORDS[text.lower()]
        # R prints the name of a named value on the line above it.
        word = re.sub(
            r"^(?!TRUE|FALSE|[Nn]ot)\S+ *\n *(?=TRUE$|FALSE$)", "", bare_answer(text)
        ).lower()
        if word in _WORDS:
            return _WORDS[word]
        if word in ("not true", "not false"):
            return word == "not false"
        # A verdict may be followed by its reason, unless the reason takes the verdict back.
        if found := _OPENING.match(word):
            verdict, reason = _WORDS[found[1]], found[2]
            other = "false|no$" if verdict else "true$|^ ?true|yes"
            if not re.search(rf"\b(?:{other}|^ ?or|maybe|not sure|unsure|idea)\b|\?", reason):
                return verdict
        raise UnreadableAnswer("it does not say just true or false.")

    def echo(self, reading: bool) -> str:
        return str(reading).lower()

    def state(self, answer: str) -> str:
        return f"**{answer.capitalize()}.** "


@dataclass(frozen=True, kw_only=True)
class BooleanRule(Rule):
    truth: bool
    mistake: str | None = None

    @property
    def answer(self) -> str:
        return str(self.truth).lower()

    def wrong_answers(self) -> list[tuple[str, str]]:
        return [("the opposite", str(not self.truth))]

    def judge(self, reading: bool, earlier: Mapping[str, Judgement]) -> Judgement:
        if reading == self.truth:
            return Judgement(1, f"Correct. {self.explanation}".strip())
        return Judgement(0, f"It is {self.answer}. {self.explanation}".strip(), self.mistake)


class BooleanPart(Part):
    kind: Literal["boolean"]
    prompt: Prompt = ""
    answer: FormulaText | None = Field(
        None,
        description="true, false or a condition. Without it, the part draws from `statements`.",
    )
    why: Explanation = ""
    mistake: MistakeId | None = None

    def build(self, scene: Scene) -> tuple[Question, Rule]:
        asked = self.asked(scene)
        if self.answer is None:
            statement, truth, why = scene.next_statement()
            asked["prompt"] = f"{asked['prompt']} {statement}".strip()
        else:
            truth, why = scene.holds(self.answer), scene.text(self.why)
        rule = BooleanRule(truth=truth, explanation=why.strip(), mistake=self.mistake)
        return BooleanQuestion(**asked), rule


KIND = Kind(BooleanPart, BooleanQuestion, BooleanRule)
