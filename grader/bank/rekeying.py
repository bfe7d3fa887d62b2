"""A new key for a frozen paper, from an exercise that has since been corrected."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.bank.draw import Draw
from grader.bank.exercise import Exercise
from grader.bank.random_data import is_random
from grader.bank.variant import Variant
from grader.errors import DesignError, ExpressionError
from grader.expr.values import wrap
from grader.marking.authoring import Unfair
from grader.marking.boolean import BooleanPart
from grader.marking.numeric_part import NumericPart, Tolerance
from grader.marking.records import Key, Paper, Question


@dataclass(frozen=True)
class Origin:
    """How a variant was drawn. With the paper's data, it is all that a new key needs."""

    attempt: int
    #: Settings, and drawn values that are random or shown but are not in the paper's data.
    values: dict[str, Any]


def origin_of(variant: Variant) -> Origin:
    exercise, values = variant.draw.exercise, dict[str, Any]()
    settings = exercise.spec.settings[0] if exercise.spec.settings else {}
    drawn = [n for n, f in exercise.draws.items() if is_random(f) or n in exercise.named_in_prompts]
    for name in [*settings, *drawn]:
        value = variant.draw.values[name]
        if name not in variant.paper.data and isinstance(value, np.ndarray | str | tuple):
            values[name] = value[..., 0].tolist() if isinstance(value, np.ndarray) else value
    return Origin(len(variant.redraws), values)


def rekeyed(
    exercise: Exercise,
    seed: int,
    origin: Origin,
    paper: Paper,
    key: Key,
    tolerances: Mapping[str, Tolerance],
) -> tuple[Variant, list[str]]:
    """The variant with its new key, and a note on each part that had to keep its old one."""
    kept = {
        name: tuple(value)
        if isinstance(value, list | tuple) and isinstance(value[0], str)
        else wrap(value)
        for name, value in (origin.values | paper.data).items()
    }
    parts, rules, notes = {part.id: part for part in exercise.parts}, dict(key.rules), []
    try:
        with np.errstate(all="ignore"):
            draw = _FrozenDraw(exercise, seed, origin.attempt, kept)
            for question in paper.parts:
                part = parts.get(question.id)
                if isinstance(part, NumericPart) and question.id in tolerances:
                    part = part.model_copy(update={"tolerance": tolerances[question.id]})
                draw.prompt = question.prompt
                try:
                    if part is None:
                        raise Unfair("the exercise no longer has it")
                    asked, rule = part.build(draw)
                    _require_same(question, asked, isinstance(part, BooleanPart))
                    rules[question.id] = rule
                except Unfair as reason:
                    notes.append(f"{paper.id}.{question.id} keeps its old key: {reason}.")
    except (ExpressionError, DesignError) as error:
        raise exercise.file.error_in(getattr(error, "formula", ""), str(error)) from error
    return Variant(seed, paper, replace(key, rules=rules), (), draw), notes


def _require_same(old: Question, new: Question, is_statement: bool) -> None:
    """A key must not be applied to another question than the one that the student saw."""
    if old.kind != new.kind or len(old.options) != len(new.options):
        raise Unfair("its kind or its number of options has changed")
    if old.options != new.options or (is_statement and old.prompt != new.prompt):
        raise Unfair("its wording or the order of its options has changed")


class _FrozenDraw(Draw):
    """The data are what they were, so nothing can be redrawn."""

    prompt = ""

    def _require(self, conditions: list[str]) -> None:
        return

    def set_aside(self, reason: str) -> None:
        return

    def next_statement(self) -> tuple[str, bool, str]:
        for twins in self.exercise.spec.statements:
            for text, is_twin in ((twins.claim, False), (twins.twin, True)):
                if self.prompt.endswith(statement := self.text(text).strip()):
                    return statement, self.holds(twins.holds) != is_twin, self.text(twins.why)
        raise Unfair("the pool no longer has its statement")
