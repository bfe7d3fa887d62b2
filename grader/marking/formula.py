"""The formula kind: an expression in declared symbols, judged by its values on trial designs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from pydantic import Field

from grader.errors import ExpressionError, UnreadableAnswer
from grader.expr.tokens import MAX_FORMULA_LENGTH
from grader.expr.tree import Node, apply
from grader.marking.authoring import Explanation, Kind, MistakeId, Scene, UncheckedFormula
from grader.marking.records import Judgement, Mistake, Question, Rule, escape
from grader.marking.symbolic.designs import trials
from grader.marking.symbolic.display import display, symbol
from grader.marking.symbolic.evaluation import Trial, equal
from grader.marking.symbolic.lexicon import lexicon
from grader.marking.symbolic.matrices import CannotJudge, Undefined, conformed
from grader.marking.symbolic.notation import respell
from grader.marking.symbolic.part import Declarations, SymbolicPart, evaluating
from grader.marking.symbolic.symbols import symbols

_REMARK = re.compile(r"(?<=\S)(?:[,;.]? +|, *)\(?(?:which|because|since|as the)\b")
_SIZES = {"n_coef", "n_slopes", "df_resid"}


@lru_cache(maxsize=1024)
def _tree(text: str, names: tuple[str, ...]) -> Node:
    text = _REMARK.split(text)[0]
    text = respell(text, sigma_is_a_name="Sigma" in names)
    # What stands before the last equals sign is a label, or working.
    last = re.split("[=≈:]|<-", text)[-1].strip().rstrip(".;")
    return lexicon(frozenset(names), operators=False).read_respelled(last)


@dataclass(frozen=True, kw_only=True)
class FormulaQuestion(Question):
    kind = "formula"
    working_lines = 1

    #: The symbols that an answer may use. Their definitions belong to the key.
    symbols: tuple[str, ...] = ("X", "y", "H", "beta", "betahat", "sigma", "n", "p")

    @property
    def how(self) -> str:
        names = ", ".join(name for name in self.symbols if name not in _SIZES)
        has_matrix = any(len(name) == 1 and name in "ABCHJSXZ" for name in self.symbols)
        return (
            f"Type a formula in {names}." + " A transpose is A' and an inverse A^-1." * has_matrix
        )

    @property
    def on_paper(self) -> str:
        return "in terms of " + ", ".join(
            symbol(name) for name in self.symbols if name not in _SIZES
        )

    def read(self, text: str) -> Node:
        if len(text) > MAX_FORMULA_LENGTH:
            raise UnreadableAnswer(f"a formula may have at most {MAX_FORMULA_LENGTH:,} characters.")
        try:
            return _tree(text, self.symbols)
        except ExpressionError as error:
            raise UnreadableAnswer(str(error)) from error

    def echo(self, reading: Node) -> str:
        return display(reading)


@dataclass(frozen=True, kw_only=True)
class FormulaRule(Rule):
    declarations: Declarations
    formula: str
    either_way: bool
    mistakes: tuple[tuple[Mistake, str], ...]

    @property
    def answer(self) -> str:
        return self.formula

    def wrong_answers(self) -> list[tuple[str, str]]:
        return [(mistake.id, formula) for mistake, formula in self.mistakes]

    def marking_notes(self) -> list[str]:
        return [
            "Any equal form.",
            *(f"{mistake.title}: {formula}" for mistake, formula in self.mistakes),
        ]

    def feedbacks(self) -> list[str]:
        return [mistake.feedback for mistake, _ in self.mistakes]

    def _matches(self, designs: list[Trial], typed: Node, target: Node) -> bool:
        try:
            turned = self.either_way and equal(designs, apply("'", typed), target)
            return turned or equal(designs, typed, target)
        except (Undefined, CannotJudge):
            return typed == target

    def judge(self, reading: Node, earlier: Mapping[str, Judgement]) -> Judgement:
        return _judged(self, reading)

    @np.errstate(all="ignore")
    def _judge(self, reading: Node) -> Judgement:
        declared = symbols(self.declarations)
        designs, key = trials(declared), declared.read(self.formula)
        if self._matches(designs, reading, key):
            return Judgement(1, "Correct.")
        trial, fault = designs[0], ""
        try:
            if conformed(trial.value(reading), trial.value(key)) is None:
                fault = (
                    f"Your formula is {trial.shape_name(reading)}, but the answer is "
                    f"{trial.shape_name(key)}."
                )
        except (Undefined, CannotJudge) as error:
            fault = escape(f"{error}.")
        for mistake, formula in self.mistakes:
            if self._matches(designs, reading, declared.read(formula)):
                return Judgement(mistake.credit, f"{mistake.feedback} {fault}".strip(), mistake.id)
        return Judgement(0, fault or "That formula is not equal to the answer.")


# Every paper has the same rule, and a class's many spellings come to a few trees.
_judged = lru_cache(maxsize=512)(FormulaRule._judge)


class FormulaPart(SymbolicPart):
    kind: Literal["formula"]
    using: tuple[str, ...] = Field(min_length=1, description="The symbols that an answer may use.")
    answer: UncheckedFormula
    either_way: bool = Field(False, description="Whether the transpose is right too.")
    mistakes: dict[MistakeId, UncheckedFormula] = Field(
        {}, description="The wrong formula of each mistake."
    )
    why: Explanation = ""

    def build(self, scene: Scene) -> tuple[Question, Rule]:
        declarations = self.declarations(scene)
        allowed = [*self.using, *(["n_coef"] if "p" in self.using else [])]
        question = FormulaQuestion(**self.asked(scene), symbols=tuple(allowed))
        rule = FormulaRule(
            declarations=declarations,
            formula=scene.in_notation(self.answer),
            either_way=self.either_way,
            mistakes=tuple(
                (scene.mistake(k), scene.in_notation(v)) for k, v in self.mistakes.items()
            ),
            explanation=scene.text(self.why),
        )
        _check(question.symbols, rule, (self.answer, *self.mistakes.values()))
        return question, rule


@lru_cache(maxsize=512)
def _check(allowed: tuple[str, ...], rule: FormulaRule, written: tuple[str, ...]) -> None:
    """Every formula can be typed with the allowed symbols, and no mistake equals the key."""
    declared = symbols(rule.declarations)
    for unknown in sorted({*allowed} - {*declared.order, "I", "pi"}):
        raise ExpressionError(f"{unknown} is not a declared symbol.", unknown)
    question = FormulaQuestion(id="", prompt="", points=1, symbols=allowed)
    for position, text in enumerate([rule.formula, *(formula for _, formula in rule.mistakes)]):
        try:
            tree = question.read(text)
        except UnreadableAnswer as error:
            raise ExpressionError(f"{error} See `using`.", written[position]) from error
        with evaluating(written[position]):
            if position == 0:
                trials(declared)[0].value(tree)
            elif rule.judge(tree, {}).credit == 1:
                raise ExpressionError("this mistake equals the answer.", written[position])


KIND = Kind(FormulaPart, FormulaQuestion, FormulaRule)
