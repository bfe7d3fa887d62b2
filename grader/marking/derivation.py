"""The derivation kind: a typed proof, which `grader.marking.proof` checks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from grader.marking.authoring import Kind, Scene
from grader.marking.proof.credit import PART_CREDIT, judge
from grader.marking.proof.echo import lines_read
from grader.marking.proof.evaluate.matrices import CannotJudge, Undefined
from grader.marking.proof.part import SymbolicPart
from grader.marking.proof.problem import Givens, Optimum, Problem, problem
from grader.marking.proof.read.statements import Proof, read_proof
from grader.marking.proof.scope import Scope
from grader.marking.proof.symbols import Declarations, symbols
from grader.marking.proof.variations import rewordings, spoilings
from grader.marking.records import Judgement, Question, Rule, escape
from grader.yaml_file import Schema


@dataclass(frozen=True, kw_only=True)
class DerivationQuestion(Question):
    kind = "derivation"
    multiline = True
    answer_lines = 12

    symbols: tuple[str, ...] = ("X", "y", "H", "beta", "betahat", "sigma", "n", "p")
    #: The symbols that may be written with arguments, as in RSS(β).
    functions: tuple[str, ...] = ()

    @property
    def how(self) -> str:
        if "X" in self.symbols or "A" in self.symbols or "Z" in self.symbols:
            return "Type your proof, a step a line. Write A' and A^-1, or use Unicode, R or LaTeX."
        return "Type your proof, a step a line. Write sum x_i and xbar, or use Unicode or LaTeX."

    def read(self, text: str) -> Proof:
        return read_proof(text, Scope(self.symbols).names)

    def echo(self, reading: Proof) -> str:
        lines, _ = lines_read(reading, Scope(self.symbols, self.functions))
        return "".join(f"{line:2}  {text}\n" for line, text in lines.items())

    def caution(self, reading: Proof, text: str) -> str:
        _, faults = lines_read(reading, Scope(self.symbols, self.functions))
        return " ".join(
            f"Line {n} cannot be read: {faults[n].rstrip('.')}." for n in sorted(faults)
        )

    def state(self, answer: str) -> str:
        return f"One way to type it:\n\n```\n{answer}\n```\n\n"


@dataclass(frozen=True, kw_only=True)
class DerivationRule(Rule):
    declarations: Declarations
    goal: str
    model_proof: str
    identity: Givens | None = None
    optimum: Optimum | None = None

    @property
    def answer(self) -> str:
        return self.model_proof

    @property
    def problem(self) -> Problem:
        return problem(self.declarations, self.goal, self.identity or Givens(), self.optimum)

    def marking_notes(self) -> list[str]:
        return [
            f"Full marks for any valid route with every step shown; {PART_CREDIT:.0%} for "
            "real progress; none for restating the goal."
        ]

    def empty_answers(self) -> list[tuple[str, str]]:
        return [("the bare goal", self.goal)]

    def variations(self) -> list[tuple[str, str, bool]]:
        declared = self.problem.symbols
        sound = rewordings(self.model_proof, declared)
        spoilt = spoilings(self.model_proof, self.goal, declared)
        return [(*each, True) for each in sound] + [(*each, False) for each in spoilt]

    @np.errstate(all="ignore")
    def judge(self, reading: Proof, earlier: Mapping[str, Judgement]) -> Judgement:
        try:
            return judge(self.problem, reading)
        except (CannotJudge, Undefined) as error:
            summary = f"This proof could not be checked here: {error}. A person must mark it."
            return Judgement(0, escape(summary), needs_review=True)


class OptimumFields(Schema):
    minimise: str = Field("", description="The function that is made small.")
    maximise: str = Field("", description="Or else the one that is made large.")
    over: str = Field(description="Its variable.")
    at: str = Field(description="Where its optimum lies.")
    may_mean: dict[str, tuple[str, ...]] = Field({}, description="Other meanings of a name.")

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, fields: Any) -> Any:
        """Exercise files of format 1 spell out the routes, which the checker knows by itself."""
        if not isinstance(fields, dict):
            return fields
        return {k: v for k, v in fields.items() if k not in ("milestones", "routes", "progress")}

    @model_validator(mode="after")
    def _has_one_direction(self) -> Self:
        if bool(self.minimise) == bool(self.maximise):
            raise ValueError("give either `minimise` or `maximise`.")
        return self

    def frozen(self) -> Optimum:
        return Optimum(
            self.over, self.at, self.minimise, self.maximise, tuple(self.may_mean.items())
        )


class DerivationPart(SymbolicPart):
    kind: Literal["derivation"]
    goal: str = Field(description="What is to be proved. Join several statements with 'and'.")
    facts: tuple[str, ...] = Field((), description="Equations that any step may use.")
    moves: tuple[str, ...] = Field((), description="Equations, one of which a proof must apply.")
    via: tuple[str, ...] = Field(
        (), description="Equations that must be proved on the way. Join choices with 'or'."
    )
    mentions: tuple[str, ...] = Field(
        (), description="Equations that a proof must state or use. Join choices with 'or'."
    )
    optimum: OptimumFields | None = None
    answer: str = Field(description="A model proof.")

    @model_validator(mode="after")
    def _has_one_method(self) -> Self:
        if self.optimum and (self.facts or self.moves or self.via or self.mentions):
            raise ValueError("a proof about an `optimum` takes no facts, moves, via or mentions.")
        return self

    def build(self, scene: Scene) -> tuple[Question, Rule]:
        declarations = self.declarations(scene)
        declared = symbols(declarations)
        question = DerivationQuestion(
            **self.asked(scene),
            symbols=tuple(declared.listed),
            functions=tuple(sorted(declared.functions)),
        )
        rule = DerivationRule(
            declarations=declarations,
            goal=scene.in_notation(self.goal),
            model_proof=scene.in_notation(self.answer.strip()),
            identity=None
            if self.optimum
            else Givens(self.facts, self.moves, self.via, self.mentions),
            optimum=self.optimum.frozen() if self.optimum else None,
        )
        # This brings out any fault in the author's equations when the exercise is drawn.
        problem(declarations, self.goal, rule.identity or Givens(), rule.optimum)
        return question, rule


KIND = Kind(DerivationPart, DerivationQuestion, DerivationRule)
