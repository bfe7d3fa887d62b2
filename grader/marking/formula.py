"""The formula kind: an expression in declared symbols, judged by its values on trial designs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Literal

import numpy as np
from pydantic import Field

from grader.errors import ExpressionError, UnreadableAnswer
from grader.expr.tokens import MAX_FORMULA_LENGTH
from grader.expr.tree import Node, apply, name
from grader.marking.authoring import Explanation, Kind, MistakeId, Scene, UncheckedFormula
from grader.marking.proof.display import display, symbol
from grader.marking.proof.evaluate.designs import trials
from grader.marking.proof.evaluate.matrices import CannotJudge, Undefined, conformed
from grader.marking.proof.evaluate.relations import equal_in_worlds
from grader.marking.proof.evaluate.trial import Trial
from grader.marking.proof.part import SymbolicPart, evaluating
from grader.marking.proof.read.statements import read_proof
from grader.marking.proof.read.vocabulary import OPERATING
from grader.marking.proof.scope import Scope
from grader.marking.proof.symbols import Declarations, symbols
from grader.marking.proof.trees import replaced
from grader.marking.records import Judgement, Mistake, Question, Rule, escape

_SIZES = {"n_coef", "n_slopes", "df_resid"}
#: These would let an answer restate its question.
_WITHHELD = ("E", "Cov", "grad", "argmax", "argmin", "rank")
_MOST_READINGS = 8
_DOUBT = re.compile(r"\b(?:or|not|maybe|perhaps|either)\b|n't")
_OPERATING = re.compile(rf"(?:{OPERATING})\b")


@lru_cache(maxsize=1024)
def _trees(text: str, names: tuple[str, ...]) -> tuple[Node, ...]:
    """The readings of the last member of the first chain. All before it is a label or working."""
    scope = Scope(names)
    proof = read_proof(text.replace("<-", "="), scope.names)
    if proof.unread:
        raise ExpressionError(next(iter(proof.unread.values())))
    statements = [s for s in proof.statements if not s.is_in_words and s.members[-1].tokens]
    chain = statements[:1]
    for statement in statements[1:]:
        if statement.members[0].tokens and not statement.is_aside:
            is_introduced = statement.lead.endswith(("is", ":")) and len(chain) == 1
            is_concluded = statement.lead.endswith(("so", "hence", "therefore", "thus", "⇒", "=>"))
            if not (is_concluded or (is_introduced and len(chain[0].members) == 1)):
                raise ExpressionError(
                    "this holds more than one formula; give only the one asked for."
                )
            chain = []
        chain += [statement] * (not statement.is_aside)
    if (
        not chain
        or chain[-1].may_be_cut
        or _DOUBT.search(proof.words)
        or _OPERATING.match(chain[-1].following)
    ):
        word = proof.words.partition(" ")[0]
        raise ExpressionError(
            f"{word[:30]} is not among the symbols of this part." if word else "it is empty."
        )
    if any(member.relation not in ("", "=", "≈") for member in chain[-1].members):
        raise ExpressionError("an inequality does not belong in a formula.")
    scope.may_guess = False
    trees = [
        tree for tree, _ in islice(scope.readings(chain[-1].members[-1].tokens), _MOST_READINGS)
    ]
    allowed = [tree for tree in trees if not _withheld(tree)]
    if not allowed:
        raise ExpressionError(f"{_withheld(trees[0])[:30]} is not among the symbols of this part.")
    return tuple(allowed)


def _withheld(tree: Node) -> str:
    if tree.op == "eye":  # the n of I_n only says which identity is meant
        return ""
    if tree.op in _WITHHELD or tree.op == "unknown":
        return tree.text or tree.op
    return next(filter(None, map(_withheld, tree.args)), "")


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

    def read(self, text: str) -> tuple[Node, ...]:
        if len(text) > MAX_FORMULA_LENGTH:
            raise UnreadableAnswer(f"a formula may have at most {MAX_FORMULA_LENGTH:,} characters.")
        try:
            return _trees(text, self.symbols)
        except ExpressionError as error:
            raise UnreadableAnswer(str(error)) from error

    def echo(self, reading: tuple[Node, ...]) -> str:
        return display(reading[0])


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
            return all(equal_in_worlds(trial, typed, target)[0] for trial in designs)
        except (Undefined, CannotJudge):
            return typed == target

    def judge(self, reading: tuple[Node, ...], earlier: Mapping[str, Judgement]) -> Judgement:
        return _judged(self, reading)

    @np.errstate(all="ignore")
    def _judge(self, readings: tuple[Node, ...]) -> Judgement:
        declared = symbols(self.declarations)
        designs, key = trials(declared), declared.read(self.formula)
        readings = tuple(_with_sizes(tree, declared.order) for tree in readings)
        reading = readings[0]
        readings += tuple(apply("'", tree) for tree in readings) if self.either_way else ()
        if any(self._matches(designs, tree, key) for tree in readings):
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
            if any(self._matches(designs, tree, declared.read(formula)) for tree in readings):
                return Judgement(mistake.credit, f"{mistake.feedback} {fault}".strip(), mistake.id)
        return Judgement(0, fault or "That formula is not equal to the answer.")


def _with_sizes(tree: Node, declared: list[str]) -> Node:
    """The size of an identity may be any declared symbol, whether or not an answer may use it."""
    return replaced(
        tree, lambda n: name(n.text) if n.op == "unknown" and n.text in declared else None
    )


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
    for unknown in sorted({*allowed} - {*declared.listed, "I", "pi"}):
        raise ExpressionError(f"{unknown} is not a declared symbol.", unknown)
    question = FormulaQuestion(id="", prompt="", points=1, symbols=allowed)
    for position, text in enumerate([rule.formula, *(formula for _, formula in rule.mistakes)]):
        try:
            tree = question.read(text)
        except UnreadableAnswer as error:
            raise ExpressionError(f"{error} See `using`.", written[position]) from error
        with evaluating(written[position]):
            if position == 0:
                trials(declared)[0].value(tree[0])
            elif rule.judge(tree, {}).credit == 1:
                raise ExpressionError("this mistake equals the answer.", written[position])


KIND = Kind(FormulaPart, FormulaQuestion, FormulaRule)
