"""The steps of a proof, what was found of each, and the readings that a step is chosen from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from grader.errors import ExpressionError
from grader.expr.tree import Node
from grader.marking.proof.evaluate.trial import Trial
from grader.marking.proof.problem import Claim
from grader.marking.proof.read.runs import Statement
from grader.marking.proof.unknowns import Meanings

_MOST_READINGS = 12


@dataclass
class Step:
    statement: Statement
    left: Node
    relation: str
    right: Node
    #: For a false step: what has no value, or else nothing.
    fault: str | None = None
    #: Whether it holds only at the optimum.
    is_condition: bool = False
    #: Whether it is a general rule, in letters that may stand for anything.
    is_rule: bool = False
    #: Whether it is false with no words about it, no name in doubt and no number out of place.
    is_plainly_false: bool = False

    @property
    def line(self) -> int:
        return self.statement.line

    @property
    def is_settled(self) -> bool:
        """Whether the chain goes on from this reading of its right side."""
        return self.fault is None and not (self.is_rule and self.relation != "=")

    @property
    def claim(self) -> Claim:
        return Claim(self.left, self.relation, self.right)


@dataclass
class Findings:
    trials: list[Trial]
    steps: list[Step] = field(default_factory=list)
    #: Why each line that could not be checked could not.
    unchecked: dict[int, str] = field(default_factory=dict)
    #: The expressions that were written, alone or as a side of something true.
    written: list[tuple[Statement, Node]] = field(default_factory=list)
    #: The role that each name without a definition was given.
    roles: Meanings = field(default_factory=dict)

    @property
    def true_steps(self) -> list[Step]:
        return [step for step in self.steps if step.fault is None]

    @property
    def false_steps(self) -> list[Step]:
        return sorted((s for s in self.steps if s.fault is not None), key=lambda step: step.line)


class Unchecked(Exception):
    """A statement is neither true nor false. If it lacks a name, a later line may supply it."""

    def __init__(self, reason: str, lacks_name: bool = False) -> None:
        self.reason, self.lacks_name = reason.rstrip("."), lacks_name


class Reading(NamedTuple):
    tree: Node
    guesses: Meanings


class Readings:
    """The readings of some tokens, worked out only as far as they are needed, and then kept."""

    def __init__(self, source: Iterable[tuple[Node, Meanings]]) -> None:
        self.source, self.kept = iter(source), list[Reading]()
        #: Readings of only a part of the tokens, which come last.
        self.extra: list[Reading] = []

    @classmethod
    def of(cls, *trees: Node) -> "Readings":
        return cls((tree, {}) for tree in trees)

    def __iter__(self) -> Iterator[Reading]:
        for at in range(_MOST_READINGS):
            if at == len(self.kept):
                try:
                    self.kept.append(Reading(*next(self.source)))
                except StopIteration:
                    break
                except ExpressionError as error:
                    self.source = iter(())
                    if not self.extra:
                        raise Unchecked(str(error)) from error
                    break
            yield self.kept[at]
        yield from self.extra

    def first(self, count: int) -> Iterator[Reading]:
        return islice(self, count)


def pairs(lefts: Readings, rights: Readings) -> Iterator[tuple[Reading, Reading]]:
    """The likeliest pairs first, and no more readings than are needed."""
    yield from zip(lefts.first(1), rights.first(1), strict=False)
    others = [
        (i + j, i, j, a, b) for i, a in enumerate(lefts) for j, b in enumerate(rights) if i + j
    ]
    for *_, a, b in sorted(others, key=lambda pair: pair[:3]):
        if all(b.guesses.get(symbol, tree) == tree for symbol, tree in a.guesses.items()):
            yield a, b
