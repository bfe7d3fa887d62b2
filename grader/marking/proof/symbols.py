"""Declared symbols: what is drawn at random on each trial design, and what is defined from it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from grader.errors import ExpressionError
from grader.expr.tree import Node
from grader.marking.proof.scope import Scope, heading

Declarations = tuple[tuple[str, str], ...]

#: How many trial designs there are. A size is declared with one value for each.
N_DESIGNS = 3

#: Each way to draw a symbol, with the numbers of values that it may have in brackets.
_KINDS = {
    "size": (N_DESIGNS,),
    "scalar": (0,),
    "positive": (0, 1),
    "vector": (1,),
    "ones": (1,),
    "matrix": (2,),
    "design": (2,),
    "symmetric": (1,),
    "covariance": (1,),
    "noise": (1,),
    "normal": (1,),
}
_DRAWN = re.compile(rf"({'|'.join(_KINDS)})(?:\((.*)\))?")


@dataclass(frozen=True)
class Drawn:
    kind: str
    args: tuple[Node, ...]

    @property
    def is_noise(self) -> bool:
        return self.kind in ("noise", "normal")


class Symbols:
    """Read from lines such as `X: design(n, n_coef)`, `H: X inv(X'X) X'` or `RSS(beta): e'e`."""

    def __init__(self, declarations: Declarations) -> None:
        self.drawn: dict[str, Drawn] = {}
        self.defined: dict[str, Node] = {}
        #: As a paper lists them, without their arguments.
        self.listed: list[str] = []
        self.functions: list[str] = []
        #: The name inside the brackets of each function.
        self.argument: dict[str, str] = {}
        self.random: set[str] = set()
        for head, text in declarations:
            listed, argument = re.fullmatch(r"(.+?)(?:(?<!_)\((.*)\))?", head).groups()  # type: ignore[union-attr]
            symbol = heading(listed)
            try:
                self._declare(symbol, text.strip())
            except ExpressionError as error:
                raise ExpressionError(f"in the symbol {listed}: {error}", text) from error
            self.listed.append(listed)
            if argument is not None:
                self.functions.append(listed)
                self.argument[symbol] = argument.strip()
        self.order = [heading(listed) for listed in self.listed]
        self.random |= {name for name, drawn in self.drawn.items() if drawn.is_noise}
        for name, tree in self.defined.items():
            self.random |= {name} if self.is_random(tree) else set()

    def _declare(self, symbol: str, text: str) -> None:
        if not (found := _DRAWN.fullmatch(text)):
            self.defined[symbol] = self.scope().read(text)
            return
        kind, texts = found[1], found[2].split(",") if found[2] else []
        if len(texts) not in _KINDS[kind]:
            raise ExpressionError(f"{kind} takes {_KINDS[kind][-1]} values in brackets.")
        self.drawn[symbol] = Drawn(kind, tuple(map(self.scope().read, texts)))

    def scope(self) -> Scope:
        return Scope(tuple(self.listed), tuple(self.functions), self.random)

    def read(self, text: str) -> Node:
        """An author's expression in these symbols."""
        try:
            return self.scope().read(text)
        except ExpressionError as error:
            raise ExpressionError(f"cannot read {text!r}: {error}", text) from error

    def is_random(self, tree: Node) -> bool:
        if tree.op in ("E", "Cov"):
            return False
        if tree.op in ("name", "free"):
            return tree.text in self.random or tree.text.endswith("?")
        return any(map(self.is_random, tree.args))

    def depends_on(self, tree: Node, symbol: str) -> bool:
        names = tree.names()
        return symbol in names or any(
            self.depends_on(self.defined[name], symbol) for name in names & self.defined.keys()
        )


@lru_cache(maxsize=256)
def symbols(declarations: Declarations) -> Symbols:
    return Symbols(declarations)
