"""A derivation's YAML fields, its question, and the credit and feedback for what was found."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, Self

import numpy as np
from pydantic import Field, model_validator

from grader.marking.authoring import Scene
from grader.marking.derivation.claims import Proof, read_proof
from grader.marking.derivation.identity import Identity
from grader.marking.derivation.milestones import Milestone
from grader.marking.derivation.optimum import Optimum
from grader.marking.derivation.truth import Findings
from grader.marking.records import Judgement, Question, Rule, escape
from grader.marking.symbolic.lexicon import lexicon
from grader.marking.symbolic.matrices import CannotJudge, Undefined
from grader.marking.symbolic.part import Declarations, SymbolicPart, evaluating
from grader.marking.symbolic.symbols import symbols
from grader.yaml_file import Schema

PART_CREDIT = 0.5

_OTHER_METHOD = re.compile(
    r"\b(?:eigen\w*|svd|qr|spectral|cochran\w*|chi|singular value|diagonali[sz]\w+|induction)\b"
)
_GEOMETRY = re.compile(
    r"\b(?:project\w+|column space|span\w*|perpendicular|geometr\w+|subspace|closest"
    r"|nearest|pythagor\w+)\b"
)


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
        return "Type your proof, a step a line. Write A' and A^-1, or use Unicode, R or LaTeX."

    def read(self, text: str) -> Proof:
        return read_proof(text, lexicon(frozenset(self.symbols), frozenset(self.functions)))

    def echo(self, reading: Proof) -> str:
        return "".join(f"{line:2}  {text}\n" for line, text in reading.as_read().items())

    def caution(self, reading: Proof, text: str) -> str:
        faults = reading.text.unreadable | {
            chain.line: member.fault
            for chain in reading.chains
            if not chain.is_mention
            for member in chain.members
            if member.fault
        }
        return " ".join(
            f"Line {line} cannot be read: {faults[line].rstrip('.')}." for line in sorted(faults)
        )

    def state(self, answer: str) -> str:
        return f"One way to type it:\n\n```\n{answer}\n```\n\n"


@dataclass(frozen=True, kw_only=True)
class DerivationRule(Rule):
    declarations: Declarations
    goal: str
    model_proof: str
    identity: Identity | None = None
    optimum: Optimum | None = None

    @property
    def answer(self) -> str:
        return self.model_proof

    def marking_notes(self) -> list[str]:
        return [
            f"Full marks for any valid route with every step shown; {PART_CREDIT:.0%} for "
            "real progress; none for restating the goal."
        ]

    def empty_answers(self) -> list[tuple[str, str]]:
        return [("the bare goal", self.goal)]

    def findings(self, proof: Proof) -> Findings:
        problem = self.identity or self.optimum
        assert problem is not None
        with np.errstate(all="ignore"):
            return problem.check(self.declarations, proof)

    def judge(self, reading: Proof, earlier: Mapping[str, Judgement]) -> Judgement:
        try:
            found = self.findings(reading)
        # Nothing guarantees that rewriting by a student's own lemmas comes to an end.
        except (CannotJudge, Undefined, RecursionError):
            summary = "This proof could not be checked here, so a person must mark it."
            return Judgement(0, summary + _lines(reading, Findings()), needs_review=True)
        credit = PART_CREDIT if found.progress else 0.0
        lines = _lines(reading, found)
        if found.finished and not (found.false or found.unjudged):
            return Judgement(1, f"Correct: every line holds, and the goal is reached.{lines}")
        bad = min(found.false | ({} if found.finished else found.unshown), default=None)
        unread = min(found.unjudged, default=None)
        if unread and not (found.false and min(found.false) < unread):
            summary = (
                f"Line {unread} could not be checked: {found.unjudged[unread].rstrip('.')}. "
                "Retype it, or a person must mark this proof."
            )
            return Judgement(credit, escape(summary) + lines, line=unread, needs_review=True)
        if not found.false and _argues_in_words(reading, found):
            summary = (
                "This argument is of a kind that is not checked here, so a person must mark "
                "it. To have it checked now, give it as equations."
            )
            return Judgement(credit, summary + lines, needs_review=True)
        if bad in found.false:
            summary = f"Line {bad} is false: {found.false[bad]}."
        elif bad:
            summary = f"Line {bad} is true, but show why: {found.unshown[bad]}."
        else:
            summary = "Nothing here is false, but the goal is not reached."
        return Judgement(credit, escape(summary) + lines, line=bad)


def _argues_in_words(proof: Proof, found: Findings) -> bool:
    n_words = len(proof.words.split())
    is_all_prose = (
        n_words >= 12 and not found.unshown and all(chain.is_mention for chain in proof.chains)
    )
    return bool(
        is_all_prose
        or _OTHER_METHOD.search(proof.words)
        or (n_words >= 9 and _GEOMETRY.search(proof.words))
    )


def _lines(proof: Proof, found: Findings) -> str:
    """Each line as it was read, with what was found of it, as a block of literal text."""
    notes = dict.fromkeys(found.unjudged, "not checked")
    notes |= dict.fromkeys({} if found.finished else found.unshown, "true, but not shown")
    notes |= dict.fromkeys(found.false, "false")
    rows = [
        f"    {line:2}  {text}" + (f"   ← {notes[line]}" if line in notes else "")
        for line, text in proof.as_read().items()
    ]
    return "\n\n" + "\n".join(rows) if rows else ""


class OptimumFields(Schema):
    minimise: str = Field(description="The function that least squares makes small.")
    over: str = Field(description="Its variable.")
    at: str = Field(description="Where its minimum lies.")
    milestones: dict[Milestone, str] = Field(description="The expression that each is about.")
    routes: tuple[tuple[Milestone, ...], ...] = Field(
        min_length=1, description="Any one proves it."
    )
    progress: tuple[Milestone, ...] = Field((), description="Any one earns part credit.")
    may_mean: dict[str, tuple[str, ...]] = Field({}, description="Other meanings of a name.")

    @model_validator(mode="after")
    def _uses_its_own_milestones(self) -> Self:
        for unknown in {*self.progress}.union(*self.routes) - self.milestones.keys():
            raise ValueError(f"{unknown} is not listed under `milestones`.")
        return self

    def frozen(self) -> Optimum:
        pairs, meanings = tuple(self.milestones.items()), tuple(self.may_mean.items())
        return Optimum(
            self.minimise, self.over, self.at, pairs, self.routes, self.progress, meanings
        )


class DerivationPart(SymbolicPart):
    kind: Literal["derivation"]
    goal: str = Field(description="The equation to be proved.")
    facts: tuple[str, ...] = Field((), description="Equations and laws that any step may use.")
    moves: tuple[str, ...] = Field((), description="Equations that apply only to what is written.")
    optimum: OptimumFields | None = None
    answer: str = Field(description="A model proof.")

    @model_validator(mode="after")
    def _has_one_method(self) -> Self:
        if bool(self.optimum) == bool(self.moves) or (self.optimum and self.facts):
            raise ValueError("give either `moves`, with any `facts`, or `optimum`.")
        return self

    def build(self, scene: Scene) -> tuple[Question, Rule]:
        declarations = self.declarations(scene)
        declared = symbols(declarations)
        question = DerivationQuestion(
            **self.asked(scene),
            symbols=tuple(declared.order),
            functions=tuple(sorted(declared.callables)),
        )
        rule = DerivationRule(
            declarations=declarations,
            goal=scene.in_notation(self.goal),
            model_proof=scene.in_notation(self.answer.strip()),
            identity=None if self.optimum else Identity(self.goal, self.facts, self.moves),
            optimum=self.optimum.frozen() if self.optimum else None,
        )
        _check(question.symbols, rule)
        return question, rule


@lru_cache(maxsize=128)
def _check(names: tuple[str, ...], rule: DerivationRule) -> None:
    """Brings out any fault in the author's equations when the exercise is drawn."""
    with evaluating(rule.goal):
        rule.findings(DerivationQuestion(id="", prompt="", points=1, symbols=names).read("0 = 0"))
