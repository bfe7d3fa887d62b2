"""The author's stress test: many seeds of an exercise, answered honestly and with each mistake."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from functools import lru_cache

import numpy as np

from grader.bank.catalog import Bank
from grader.bank.variant import Variant
from grader.errors import DesignError, ExpressionError, QuizError
from grader.expr.evaluate import Values
from grader.expr.rounding import Rounded
from grader.expr.values import unwrap
from grader.marking.numeric import NumericRule
from grader.render.markdown import parse
from grader.render.maths import RenderError, to_mathml

#: The share of honest answers that may be rejected, and of mistakes that may be accepted.
ALLOWED_RATE = 0.001
_PLOTTED_SEEDS = 5


@dataclass
class Tally:
    tried: int = 0
    misses: list[tuple[int, str]] = field(default_factory=list)

    def add(self, missed: bool, seed: int, what: str) -> None:
        self.tried += 1
        if missed:
            self.misses.append((seed, what))

    @property
    def too_many(self) -> bool:
        return len(self.misses) > ALLOWED_RATE * self.tried


@dataclass
class Report:
    exercise: str
    seeds: int = 0
    redraws: Counter[str] = field(default_factory=Counter)
    honest_rejected: Tally = field(default_factory=Tally)
    mistakes_accepted: Tally = field(default_factory=Tally)
    #: Failed draws, steps that disagree with the key, and text that does not render.
    errors: list[tuple[int, str]] = field(default_factory=list)
    #: For each numeric part, the chance that two students have the same key.
    shared_keys: dict[str, float] = field(default_factory=dict)

    @property
    def redraw_rate(self) -> float:
        return self.redraws.total() / max(self.redraws.total() + self.seeds, 1)

    @property
    def passed(self) -> bool:
        return not (self.errors or self.honest_rejected.too_many or self.mistakes_accepted.too_many)

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.exercise,
            "passed": self.passed,
            "seeds": self.seeds,
            "redraw_rate": self.redraw_rate,
            "honest_rejected": asdict(self.honest_rejected),
            "mistakes_accepted": asdict(self.mistakes_accepted),
            "errors": self.errors,
            "shared_keys": self.shared_keys,
        }


def stress(bank: Bank, exercise_id: str, seeds: Iterable[int]) -> Report:
    report, keys = Report(exercise_id), dict[str, Counter[str]]()
    for seed in seeds:
        report.seeds += 1
        try:
            variant = bank.variant(exercise_id, seed)
            report.redraws.update(variant.redraws)
            with np.errstate(all="ignore"):
                _answer(variant, report)
                if report.seeds == 1:
                    report.errors += [(seed, fault) for fault in _unfair_variations(variant)]
            _render(variant, with_plots=report.seeds <= _PLOTTED_SEEDS)
        except QuizError as error:
            report.errors.append((seed, str(error)))
            if len(report.errors) >= 10:
                break
            continue
        for part, rule in variant.key.rules.items():
            if isinstance(rule, NumericRule):
                keys.setdefault(part, Counter())[rule.write(rule.shape, rule.key, 3)] += 1
    for part, counts in keys.items():
        pairs = counts.total() * (counts.total() - 1)
        report.shared_keys[part] = sum(n * (n - 1) for n in counts.values()) / max(pairs, 1)
    return report


def _answer(variant: Variant, report: Report) -> None:
    seed, draw, exercise = variant.seed, variant.draw, variant.draw.exercise

    def passes(part: str, answer: str) -> bool:
        return variant.mark({part: answer}).parts[part].verdict == "correct"

    def written(part: str, values: Values) -> str:
        rule = variant.key.rules[part]
        assert isinstance(rule, NumericRule)
        value = np.asarray(unwrap(values[exercise.numeric_parts[part].asks_for]))
        return rule.write(value.shape, value.ravel().tolist(), exercise.digits)

    for part, result in variant.mark(variant.key.answers).parts.items():
        if result.verdict != ("review" if variant.key.rules[part].by_a_person else "correct"):
            raise QuizError(f"the model answer to {part} is {result.verdict}: {result.feedback}")
        for name, answer in variant.key.rules[part].wrong_answers():
            report.mistakes_accepted.add(passes(part, answer), seed, f"{part}: {name}, {answer}")
        for name, answer in variant.key.rules[part].empty_answers():
            report.mistakes_accepted.add(
                variant.mark({part: answer}).score > 0, seed, f"{part}: {name}"
            )
    if not exercise.numeric_parts:
        return
    rounded = Rounded(exercise.digits, exercise.spec.mode == "hand")
    routes = draw.worked(rounded)
    for part in exercise.numeric_parts:
        for answer in {written(part, values) for values in routes}:
            report.honest_rejected.add(not passes(part, answer), seed, f"{part}: {answer}")
    for name, (wrong, steps) in exercise.mistaken_steps.items():
        try:
            values = steps.recompute(routes[0], wrong, rounded)
        except (DesignError, ExpressionError):
            continue  # Rounding left the mistaken student with no answer to give.
        for part, spec in exercise.numeric_parts.items():
            if name in spec.mistakes:
                answer = written(part, values)
                report.mistakes_accepted.add(
                    passes(part, answer), seed, f"{part}: {name}, {answer}"
                )


def _unfair_variations(variant: Variant) -> Iterator[str]:
    for part, rule in variant.key.rules.items():
        for name, answer, is_right in rule.variations():
            result = variant.mark({part: answer}).parts[part]
            if (result.verdict == "correct") != is_right:
                summary = result.feedback.partition("\n")[0]
                yield f"the model answer to {part}, with {name}, is {result.verdict}: {summary}"


def texts(variant: Variant) -> Iterator[str]:
    """All the Markdown that a student can be shown."""
    yield variant.paper.statement
    yield variant.solution
    yield from (variant.hint(question.id) for question in variant.paper.parts)
    for question in variant.paper.parts:
        yield question.prompt
        yield from (option.text for option in question.options)
        yield from variant.key.rules[question.id].feedbacks()


def _render(variant: Variant, with_plots: bool) -> None:
    if with_plots and variant.paper.plots:
        from grader.render.plots import png

        for plot in variant.paper.plots.values():
            png(plot)
    for text in texts(variant):
        # Other digits cannot change whether a text renders, so each pattern is tried once.
        for paragraph in text.split("\n\n") if "```" not in text else [text]:
            _require_renders(re.sub(r"(?<![\w}])-?\d[\d.]*", "1", paragraph))


@lru_cache(maxsize=20_000)
def _require_renders(markdown: str) -> None:
    for node in parse(markdown).walk():
        if node.type.startswith("math"):
            to_mathml(node.content.strip())
        elif node.type == "text" and re.search(r"\\[A-Za-z]{2}|\$(?!\d)(?!\)|$)", node.content):
            raise RenderError(f"LaTeX stands outside a pair of $ signs in {node.content[:60]!r}.")
