"""A proof problem as its author set it, read and checked once for all the proofs of it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from grader.errors import ExpressionError
from grader.expr.tree import Node, name
from grader.marking.proof.evaluate.designs import trial
from grader.marking.proof.evaluate.matrices import Identity, is_scalar
from grader.marking.proof.evaluate.relations import holds
from grader.marking.proof.evaluate.trial import INVERSE, SYMMETRY, Trial
from grader.marking.proof.part import evaluating
from grader.marking.proof.read.statements import read_proof
from grader.marking.proof.scope import Scope
from grader.marking.proof.symbols import Declarations, symbols
from grader.marking.proof.trees import has

SWAP = "trace-expectation"
#: Rules that an author may list among the facts or moves. The first two are always free.
LAWS = ("cyclic-trace", "quadratic-expectation", SWAP)
#: Truth is tried on so many designs. Two that differ in every size leave no coincidences.
_DESIGNS = 2


class Claim(NamedTuple):
    left: Node
    relation: str
    right: Node


@dataclass(frozen=True)
class Givens:
    """What a proof may use, and what it must show on the way."""

    facts: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    via: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Optimum:
    """A function, its variable and where its optimum lies."""

    over: str
    at: str
    minimise: str = ""
    maximise: str = ""
    #: Other meanings that students give to a declared name.
    may_mean: tuple[tuple[str, tuple[str, ...]], ...] = ()


class Problem:
    def __init__(
        self, declarations: Declarations, goal: str, givens: Givens, optimum: Optimum | None
    ) -> None:
        self.symbols, self.optimum = symbols(declarations), optimum
        read = self.symbols.read
        self.variable = optimum.over if optimum else self._argument_of_a_function()
        self.solution = read(optimum.at) if optimum else None
        self.objective = read(optimum.minimise or optimum.maximise) if optimum else None
        self.may_mean = {k: tuple(map(read, v)) for k, v in (optimum.may_mean if optimum else ())}
        #: The world in which nothing is broken, and a variable has any value.
        self.base = 1 if optimum else 0
        with evaluating(optimum.at if optimum else goal):
            self._plain = [
                trial(self.symbols, d, self.variable, self.solution) for d in range(_DESIGNS)
            ]
        self.goals = self._claims(goal)
        self.swaps = SWAP in givens.moves
        self.facts, self.moves = (
            [claim for text in texts if text not in LAWS for claim in self._claims(text)]
            for texts in (givens.facts, givens.moves)
        )
        #: The lemmas on the way. Each is a list of equations, of which one is enough.
        self.lemmas = [self._choices(text) for text in givens.via]
        self.via = [claim for choices in self.lemmas for claim in choices]
        self.mentions = [self._choices(text) for text in givens.mentions]
        self.sizes = {
            symbol for symbol, drawn in self.symbols.drawn.items() if drawn.kind == "size"
        }
        self._loose = trial(self.symbols, 0, self.variable, self.solution, self._breakable())

    def trials(self) -> list[Trial]:
        """The first has the broken worlds too."""
        return [shared.fork() for shared in [self._loose, *self._plain[1:]]]

    def scope(self) -> Scope:
        scope, goal = self.symbols.scope(), self.goals[0]
        scope.provided = {"LHS": goal.left, "RHS": goal.right}
        if goal.right.op == "at":  # as in RSS(β) > RSS(β̂)
            scope.provided["objective"] = goal.right.args[0]
        if self.objective:
            scope.provided |= {"objective": self.objective, "variable": name(self.variable)}
        return scope

    def _argument_of_a_function(self) -> str:
        """With nothing random, the β of RSS(β) can be given other values."""
        drawn = [a for a in self.symbols.argument.values() if a in self.symbols.drawn]
        return drawn[0] if drawn and not self.symbols.random else ""

    def _choices(self, text: str) -> list[Claim]:
        return [claim for choice in text.split(" or ") for claim in self._claims(choice)]

    def _claims(self, text: str) -> list[Claim]:
        """An author's statements, which are read as a student's are and must be true."""
        scope, claims = self.symbols.scope(), []
        for statement in read_proof(text, scope.names).statements:
            if len(statement.members) < 2:
                continue
            try:
                trees = [scope.read_tokens(member.tokens) for member in statement.members]
            except ExpressionError as error:
                raise ExpressionError(f"cannot read {text!r}: {error}", text) from error
            links = zip(trees, statement.members[1:], trees[1:], strict=False)
            claims += [Claim(left, member.relation, right) for left, member, right in links]
        if not claims:
            raise ExpressionError(
                f"write a statement, such as an equation, or one of {', '.join(LAWS)}.", text
            )
        with evaluating(text):
            if not all(holds(t.fork(), *claim, self.base) for claim in claims for t in self._plain):
                raise ExpressionError(f"{text} is not true of the declared symbols.", text)
        return claims

    def _breakable(self) -> tuple[str, ...]:
        """The definitions that a step can rest on. Sizes and rows are only notation."""
        plain, defined = self._plain[0].fork(), self.symbols.defined
        sizes = self.sizes
        found = []
        for symbol, tree in defined.items():
            value = plain.value(name(symbol))
            if tree.names() <= sizes and not isinstance(value, Identity) and is_scalar(value):
                sizes.add(symbol)
            elif tree.op not in ("index", "name") and not self.optimum:
                found.append(symbol)
        if any(has(tree, "inv") for tree in defined.values()):
            is_about_symmetry = any(move.left == Node("'", (move.right,)) for move in self.moves)
            found += [INVERSE, *[SYMMETRY] * is_about_symmetry]
        return tuple(found)


problem = lru_cache(maxsize=128)(Problem)
