"""Declared symbols: what is drawn at random on each trial design, and what is defined from it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from grader.errors import ExpressionError
from grader.expr.tree import Node
from grader.marking.symbolic.lexicon import Lexicon, lexicon

#: How many trial designs there are. A size is declared with one value for each.
N_DESIGNS = 3

_DRAWN = re.compile(
    r"(size|scalar|positive|vector|matrix|design|symmetric|covariance|noise|ones)(?:\((.*)\))?"
)
_ARGUMENTS = {"size": N_DESIGNS, "scalar": 0, "positive": 0, "matrix": 2, "design": 2}


@dataclass(frozen=True)
class Drawn:
    kind: str
    args: tuple[Node, ...]


class Symbols:
    """Read from lines such as `X: design(n, n_coef)`, `H: X inv(X'X) X'` or `RSS(beta): e'e`."""

    def __init__(self, declarations: tuple[tuple[str, str], ...]) -> None:
        self.drawn: dict[str, Drawn] = {}
        self.defined: dict[str, Node] = {}
        self.callables: frozenset[str] = frozenset()
        self.order: list[str] = []
        for head, text in declarations:
            name, bracket, _ = head.partition("(")
            try:
                self._declare(name, text.strip())
            except ExpressionError as error:
                raise ExpressionError(f"in the symbol {name}: {error}", text) from error
            self.order.append(name)
            self.callables |= {name} if bracket else set()
        self.random = {name for name, drawn in self.drawn.items() if drawn.kind == "noise"}
        for name, tree in self.defined.items():
            self.random |= {name} if self.is_random(tree) else set()

    def _declare(self, name: str, text: str) -> None:
        if not (found := _DRAWN.fullmatch(text)):
            self.defined[name] = self.lexicon.read(text)
            return
        kind, texts = found[1], found[2].split(",") if found[2] else []
        if len(texts) != _ARGUMENTS.get(kind, 1):
            raise ExpressionError(f"{kind} takes {_ARGUMENTS.get(kind, 1)} values in brackets.")
        self.drawn[name] = Drawn(kind, tuple(map(self.lexicon.read, texts)))

    @property
    def lexicon(self) -> Lexicon:
        return lexicon(frozenset(self.order), self.callables)

    def read(self, text: str) -> Node:
        """An author's expression in these symbols."""
        try:
            return self.lexicon.read(text)
        except ExpressionError as error:
            raise ExpressionError(f"cannot read {text!r}: {error}", text) from error

    def is_random(self, tree: Node) -> bool:
        if tree.op in ("E", "Cov"):
            return False
        return tree.text in self.random or any(map(self.is_random, tree.args))


@lru_cache(maxsize=256)
def symbols(declarations: tuple[tuple[str, str], ...]) -> Symbols:
    return Symbols(declarations)
