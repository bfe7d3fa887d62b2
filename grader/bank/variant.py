"""A variant: the first draw from a seed that can be marked fairly."""

import operator
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from grader.bank.draw import Draw
from grader.bank.exercise import Exercise
from grader.errors import DesignError, ExpressionError, QuizError
from grader.expr.values import unwrap
from grader.marking.authoring import Unfair
from grader.marking.marker import mark
from grader.marking.records import Key, Paper, Result

MAX_ATTEMPTS = 300


@dataclass(frozen=True)
class Variant:
    seed: int
    paper: Paper
    key: Key = field(repr=False)
    #: Why each earlier attempt was set aside.
    redraws: tuple[str, ...] = field(repr=False)
    draw: Draw = field(repr=False, compare=False)

    def mark(self, answers: Mapping[str, object]) -> Result:
        """Mark answers by part id. Each is text, or a Python, NumPy or pandas value."""
        return mark(self.paper, self.key, answers)

    def hint(self, part: str) -> str:
        """For practice only, so it is no part of the paper."""
        return self.draw.text(
            next(p.hint for p in self.draw.exercise.parts if p.id == part)
        ).strip()

    @property
    def mistake_titles(self) -> dict[str, str]:
        return {name: entry.title or name for name, entry in self.draw.exercise.mistakes.items()}

    @cached_property
    def solution(self) -> str:
        """The worked solution in Markdown, in this variant's own numbers."""
        exercise = self.draw.exercise
        worked = exercise.solution
        with exercise.locating_in_solution(), np.errstate(all="ignore"):
            sections = [worked.fill(self.draw.values, exercise.digits).strip()]
        for question in self.paper.parts:
            rule = self.key.rules[question.id]
            if rule.explanation:
                sections.append(f"**{question.id}.** {question.prompt}")
                sections.append(question.state(rule.answer) + rule.explanation.strip())
        return "\n\n".join(filter(None, sections))


def draw_variant(exercise: Exercise, seed: int) -> Variant:
    try:
        seed = operator.index(seed)
    except TypeError:
        raise QuizError(f"A seed is a whole number, not {seed!r}.") from None
    redraws: list[str] = []
    for attempt in range(MAX_ATTEMPTS):
        try:
            with np.errstate(all="ignore"):
                draw = Draw(exercise, seed, attempt)
                built = [part.build(draw) for part in exercise.parts]
                paper = _paper(draw, tuple(question for question, _ in built))
        except (Unfair, DesignError) as unfit:
            redraws.append(str(unfit).rstrip("."))
        except ExpressionError as error:
            raise exercise.file.error_in(error.formula, str(error)) from error
        else:
            key = Key({question.id: rule for question, rule in built})
            return Variant(seed, paper, key, tuple(redraws), draw)
    reason = Counter(redraws).most_common(1)[0][0]
    raise exercise.file.error(
        ("require",) if reason.startswith("the requirement") else ("parts",),
        f"no fair variant was found in {MAX_ATTEMPTS} draws; most often {reason}.",
    )


def _paper(draw: Draw, questions: tuple[Any, ...]) -> Paper:
    exercise, spec = draw.exercise, draw.exercise.spec
    data = {}
    for name in [*exercise.printed, *spec.dataset]:
        value = unwrap(draw.values[name])
        if name in exercise.draws and isinstance(value, float | np.ndarray | tuple):
            data[name] = _plain(value)
    columns = spec.dataset or _columns(data)
    for name in spec.dataset:
        if np.ndim(data.get(name, 0)) != 1 or len(data[name]) != len(data[spec.dataset[0]]):
            raise ExpressionError("the columns of `dataset` must be vectors of one length.", name)
    statement = draw.text(spec.statement).strip()
    shown = [
        statement,
        *(text for q in questions for text in (q.prompt, *(o.text for o in q.options))),
    ]
    plots = {
        name: plot
        for name, plot in draw.plots.items()
        if any(f"]({name})" in text for text in shown)
    }
    for name in draw.plots.keys() - plots.keys() - exercise.named_in_prompts:
        raise ExpressionError(
            f"the plot is never shown; write {{{{ {name} }}}} in the statement.", name
        )
    digits = max(spec.working_digits or 0, exercise.digits) if exercise.numeric_parts else None
    return Paper(
        exercise.id,
        spec.title,
        statement,
        data,
        questions,
        digits,
        tuple(columns),
        bool(spec.dataset),
        plots,
        exercise.needs_t_table,
    )


def _plain(value: Any) -> Any:
    """Python numbers and lists, with whole numbers as integers."""
    if isinstance(value, tuple):
        return list(value)
    array = np.asarray(value)
    is_whole = (array % 1 == 0).all() and (np.abs(array) < 1e15).all()
    return (array.astype(np.int64) if is_whole else array).tolist()


def _columns(data: Mapping[str, Any]) -> list[str]:
    """The printed vectors that make a table: the longest ones."""
    vectors = {
        k: len(v) for k, v in data.items() if isinstance(v, list) and not isinstance(v[0], list)
    }
    return [name for name, length in vectors.items() if length == max(vectors.values())]
