"""What names mean: a student's definitions, then the declared symbols, then other books' names."""

import re
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache

from grader.errors import ExpressionError
from grader.expr.tree import Node, apply, name, number
from grader.marking.proof.read.choices import Choices, readings
from grader.marking.proof.read.grammar import parse
from grader.marking.proof.read.statements import vocabulary_of
from grader.marking.proof.read.tokens import Token, tokenize
from grader.marking.proof.trees import ONES, indexed

#: Other spellings of a symbol, which the manual lists. A line that uses one can be found false.
_SYNONYMS = {
    "b": "betahat beta", "bhat": "betahat", "Bhat": "betahat", "Y": "y", "Yhat": "yhat", "X": "x",
    "Xbar": "xbar", "Ybar": "ybar", "SSE": "RSS", "RSS": "SSE", "SXX": "Sxx", "SXY": "Sxy",
    "SYY": "Syy", "SSxx": "Sxx", "SSxy": "Sxy", "sxx": "Sxx", "sxy": "Sxy", "syy": "Syy",
    "betahat1": "b1", "betahat0": "b0", "bhat1": "b1", "bhat0": "b0", "ehat": "e", "epshat": "e",
    "pprime": "n_coef", "k": "n_coef", "N": "n", "Id": "I", "SSTO": "SST", "TSS": "SST",
    "SE": "se", "Y0": "y0", "Yhat0": "yhat0", "bloo": "betahatloo", "betaloo": "betahatloo",
    "btilde": "betatilde", "SSreg": "SSR", "SSReg": "SSR", "SSres": "RSS SSE", "SSRes": "RSS SSE",
    "SStot": "SST", "SSTot": "SST", "MSreg": "MSR", "MSres": "MSE",
}  # fmt: skip
#: What other books may mean by a name. A guess counts only once it has made a statement true.
_GUESSES = {
    "B": "beta betahat", "theta": "beta", "w": "beta", "u": "eps", "P": "H", "M": "I-H",
    "k": "n_slopes", "K": "n_coef n_slopes", "d": "n_coef n_slopes", "m": "n", "q": "n_coef",
    "r": "e", "uhat": "e", "SSR": "RSS SSE", "ESS": "SSR RSS", "rss": "RSS", "sse": "RSS",
    "S": "objective", "Q": "objective RSS", "J": "objective", "L": "objective l",
    "RSS": "objective", "SSE": "objective", "l": "log(L)", "ll": "l", "LL": "l", "loglik": "l",
    "NLL": "-l", "e": "eps", "eps": "e", "b": "b1", "a": "b0", "beta1": "b1", "beta0": "b0",
    "alpha": "beta0 lambda", "alphahat": "b0", "B1": "beta1 b1", "B0": "beta0 b0", "SST": "Syy",
    "betahat": "b1 variable", "v": "sigma^2", "s": "sigma", "mu": "X*beta", "R2": "R^2",
    "Fstar": "F", "tstar": "t", "ystar": "y0", "yhatstar": "yhat0", "xstar": "x0", "u0": "eps0",
    "epsstar": "eps0", "betastar": "betahat beta", "bstar": "betatilde betahat", "X0": "x0",
    "betatilde": "betahat", "G": "(X'X)^-1", "C": "(X'X)^-1", "Sigma": "V", "MD": "D",
    "sigmahat": "variable", "s2": "sigma^2",
    "rxy": "r", "Cor": "r", "Corr": "r", "cor": "r", "corr": "r",
}  # fmt: skip
_ESTIMATES = ("betahat", "sigmahat")
_NAME = re.compile(r"(.+?)((?:hat|bar|tilde|star)?)(\d?)(?:_(\w+))?")
_ESTIMATE_LABELS = frozenset("mle ml ols ls wls gls ridge r w lambda opt min".split())
_NEW_CASE_LABELS = frozenset("new h f star".split())
_INDEXED_HEADING = re.compile(r"(.+)_([ijk]{1,2})")


def heading(listed: str) -> str:
    """The name by which a declared symbol is kept: betahat_(i) is betahatloo_i."""
    return listed.replace("_(i)", "loo_i")


@lru_cache(maxsize=256)
def _declared(listed: tuple[str, ...]) -> dict[tuple[str, int], tuple[Node, str]]:
    """Each symbol with its own indices, by its name and the number of those."""
    found = {("I", 0): (name("I"), ""), ("pi", 0): (name("pi"), "")}
    for symbol in map(heading, listed):
        with_index = _INDEXED_HEADING.fullmatch(symbol)
        base, index = with_index.groups() if with_index else (symbol, "")
        found[base, len(index)] = name(symbol), index
    return found


class Scope:
    def __init__(
        self,
        listed: tuple[str, ...],
        functions: tuple[str, ...] = (),
        random: Set[str] = frozenset(),
    ) -> None:
        self.declared, self.random = _declared(listed), random
        self.names = frozenset(base for base, _ in self.declared)
        self.functions = set(functions)
        self.is_one_predictor = ("x", 0) in self.declared and "X" not in self.names
        self.own: dict[tuple[str, int], tuple[Node, str]] = {}
        #: The guesses that have been borne out, and those that the reading in hand has made.
        self.roles: dict[str, Node] = {}
        self.guessed: dict[str, Node] = {}
        self.may_guess = True
        #: Names that only the checker gives, such as LHS, objective and variable.
        self.provided: dict[str, Node] = {}

    def readings(self, tokens: Sequence[Token]) -> Iterator[tuple[Node, dict[str, Node]]]:
        """Each tree that the tokens may stand for, with the guesses at names that it rests on."""

        def read(choices: Choices) -> Node:
            self.guessed = {}
            return parse(tokens, self, choices)

        for tree in readings(read):
            yield tree, self.guessed

    def read(self, text: str) -> Node:
        """An author's expression, in which every name is declared."""
        return self.read_tokens(tokenize(text, vocabulary_of(self.names)))

    def read_tokens(self, tokens: Sequence[Token]) -> Node:
        for tree, guessed in self.readings(tokens):
            for node in tree.walk():
                if node.op == "unknown" or guessed:
                    symbol = node.text if node.op == "unknown" else min(guessed)
                    raise ExpressionError(f"{symbol[:30]} is not among the symbols of this part.")
            return tree
        raise ExpressionError("it cannot be read.")

    def literally(self, tokens: Sequence[Token]) -> Node:
        """The usual reading, with no guess at any name."""
        self.may_guess = False
        return next(self.readings(tokens))[0]

    def define(self, symbol: str, index: str, tree: Node) -> None:
        self.own[symbol, len(index)] = tree, index

    def is_known(self, symbol: str) -> bool:
        return symbol in self.names or any(symbol == base for base, _ in self.own)

    def has_meaning(self, symbol: str, index: str) -> bool:
        """Whether a name is taken. k_i is free, although k is a size."""
        if index and not self._either(symbol, index) and symbol in ("k", "N", "b"):
            return False
        is_shadowed = (
            bool(index) and (symbol, 0) in self.own and (symbol, len(index)) not in self.own
        )
        return not is_shadowed and (
            symbol in self.roles or bool(self._sure_meanings(symbol, index))
        )

    def is_random(self, symbol: str) -> bool:
        """Whether a name is likely to stand for something random."""
        trees = self._sure_meanings(symbol, "") or self._sure_meanings(symbol, "i")
        return any(tree.names() & self.random for tree in trees or self._guesses(symbol, "")[:1])

    def can_guess(self, symbol: str) -> bool:
        return bool(self._guesses(symbol, ""))

    def takes_arguments(self, symbol: str) -> bool:
        others = [] if self.is_known(symbol) else _SYNONYMS.get(symbol, "").split()
        alias = self.own.get((symbol, 0), (self.roles.get(symbol), ""))[0]
        others += [alias.text] if alias else []
        return any(other in self.functions for other in [symbol, *others])

    def meaning(self, symbol: str, index: str, choices: Choices) -> Node:
        # R and NumPy work on a whole vector entry by entry, as in y - mean(y).
        own = self.own.get((symbol, 0), (ONES, ""))[0]
        is_vector = symbol in ("x", "y", "e", "yhat", "eps") or own.op == "stacked"
        if is_vector and not index and self.is_one_predictor and choices.pick("entry by entry"):
            index = "i"
        sure = self._sure_meanings(symbol, index)
        if not sure and (known := self.provided.get(symbol) or self.roles.get(symbol)):
            sure = [indexed(known, index) if index else known]
        is_own = any(symbol == base for base, _ in self.own)
        # Some books differentiate by the estimate, and some count only the slopes in k.
        is_ambiguous = symbol == "k" or (symbol in _ESTIMATES and "variable" in self.provided)
        is_open = not sure or (is_ambiguous and not is_own)
        guesses = self._guesses(symbol, index) if is_open and self.may_guess else []
        unknown = Node("unknown", (), symbol)
        options: list[tuple[Node, Node | None]] = [(tree, None) for tree in sure]
        options += [(indexed(guess, index) if index else guess, guess) for guess in guesses]
        if not sure:
            options += [(tree, unknown) for tree in self._by_form(symbol, index)]
            options.append((indexed(unknown, index) if index else unknown, None))
        tree, guess = options[choices.pick(f"the name {symbol}", len(options))]
        if guess:
            self.guessed[symbol] = guess
        return self._as_row_too(tree, symbol, index, choices)

    def _sure_meanings(self, symbol: str, index: str) -> list[Node]:
        """A name with its own indices comes before an entry of the name without them."""
        if index:
            tables = sorted([self.own, self.declared], key=lambda t: (symbol, len(index)) not in t)
        else:
            tables = [self.own if (symbol, 0) in self.own else self.declared]
        found = [tree for table in tables if (tree := self._lookup(symbol, index, table))]
        if len(index) == 2 and symbol == "sigma" and "Sigma" in self.names:
            found = []
        if index and (symbol, len(index)) in self.own:
            return found[:1]
        return found + self._synonyms(symbol, index) if index or not found else found

    def _as_row_too(self, tree: Node, symbol: str, index: str, choices: Choices) -> Node:
        """Some books write row i of X as a row."""
        is_row = len(index) == 1 and symbol in ("x", "X") and "X" in self.names
        return apply("'", tree) if is_row and choices.pick("x_i as a row") else tree

    def _lookup(
        self, symbol: str, index: str, table: dict[tuple[str, int], tuple[Node, str]]
    ) -> Node | None:
        tree, own = table.get((symbol, len(index)), (None, ""))
        # h_ii has one index twice, so it says nothing of h_ij.
        if tree and len(set(zip(own, index, strict=True))) == len(set(own)):
            return tree if own == index else Node("rename", (tree,), f"{own}>{index}")
        if index and (symbol, 0) in table:
            return indexed(table[symbol, 0][0], index)
        if len(index) == 1 and (symbol, 2) in table:
            return self._lookup(symbol, index * 2, table)
        return None

    def _either(self, symbol: str, index: str) -> Node | None:
        return self._lookup(symbol, index, self.own) or self._lookup(symbol, index, self.declared)

    def _synonyms(self, symbol: str, index: str) -> list[Node]:
        others = _SYNONYMS.get(symbol, "").split()
        if symbol == "b":
            others = others[::-1] if "variable" in self.provided else others[:1]
        found = [tree for other in others if (tree := self._either(other, index))]
        # The entries and rows of G are g_ij and g_i.
        capital = symbol.capitalize()
        if (
            index
            and capital != symbol
            and (whole := self._either(capital, "") or self.roles.get(capital))
        ):
            entry = indexed(whole, index * 2 if symbol == "h" and len(index) == 1 else index)
            found = [entry] if not found or (capital, 0) in self.own else found
        if re.fullmatch("[A-Z]1", symbol) and not index and self.names >= {"ones", symbol[0]}:
            found.append(apply("*", name(symbol[0]), ONES))
        if symbol == "basis":
            found.append(Node("unit", (), "i"))
        if symbol == "ones" or (symbol == "const" and not index):
            found.append(ONES if symbol == "ones" else Node("const"))
        return found

    def _guesses(self, symbol: str, index: str) -> list[Node]:
        texts = _GUESSES.get(symbol, "").split()
        base, accent, digits, label = _NAME.fullmatch(symbol).groups()  # type: ignore[union-attr]
        stems = [base, *_SYNONYMS.get(base, "").split(), *_GUESSES.get(base, "").split()]
        if label and label.lower() in _ESTIMATE_LABELS:
            texts += [f"{stem}hat{digits}" for stem in stems] + [base + accent + digits]
        elif label:
            is_new = label.lower() in _NEW_CASE_LABELS
            texts += [f"{stem}{accent}{'0' * is_new}" for stem in stems]
            texts += _GUESSES.get(base + label, "").split()
        elif accent or digits:
            texts += [f"{stem}{accent.replace('star', 'hat')}{digits}" for stem in stems]
            texts += [base + digits] * (accent == "hat")
        found = [tree for text in texts if text != symbol and (tree := self._built(text))]
        found[:0] = [whole] if not index and (whole := self._stacked(symbol)) else []
        return list(dict.fromkeys(found))

    def _built(self, text: str) -> Node | None:
        if text in self.provided:
            return self.provided[text]
        if text.isalnum() or "_" in text:
            others = [*self._synonyms(text, ""), self._stacked(text)]
            return self._either(text, "") or others[0]
        return _expression(text, self.names)

    def _stacked(self, symbol: str) -> Node | None:
        """The vector e, where only its entries e_i have been defined."""
        is_indexed = (symbol, 1) in self.own or (symbol, 1) in self.declared
        entry = self._either(symbol, "i") if is_indexed else None
        return Node("stacked", (entry,), symbol) if entry else None

    def _by_form(self, symbol: str, index: str) -> list[Node]:
        """Meanings that come from how a name is built, such as sigma2, H1 or X_(i)."""
        base = self._either(symbol[:-1], "") or next(iter(self._synonyms(symbol[:-1], "")), None)
        if base and symbol[-1] == "2":
            return [apply("^", indexed(base, index) if index else base, number("2"))]
        if base and symbol[-1] == "1" and not index:
            return [apply("*", base, ONES)]
        if symbol.endswith("loo") and (whole := self._built(symbol.removesuffix("loo"))):
            return [Node("without", (whole,), index), indexed(whole, index)]
        if symbol in ("e", "u") and len(index) == 1:
            return [Node("unit", (), index)]
        if symbol == "delta" and len(index) == 2:
            return [indexed(apply("eye", name("n")), index)]
        is_constant = "variable" in self.provided and symbol in ("C", "c", "K") and not index
        return [Node("const")] if is_constant else []

    def called(self, symbol: str, args: list[Node], primes: int, choices: Choices) -> Node:
        if symbol in ("N", "MVN", "Normal") or symbol.startswith("N_"):
            return Node("density" if len(args) == 3 else "normal", tuple(args))
        if symbol.lower() in ("se", "sd") and self.random and not self.has_meaning(symbol, ""):
            return apply("sqrt", apply("Cov", args[0]))
        index = next((node.text for node in args[0].walk() if node.op == "index"), "")
        # f(y_i) has an index as x_i has, and p(y | X) is not the size p.
        key = f"{symbol}()" if self.is_known(symbol) and symbol not in self.functions else symbol
        tree = self._lookup(key, index, self.own) if index else None
        if tree is None and key != symbol:
            tree = self._lookup(key, "", self.own) or Node("unknown", (), key)
        tree = tree or self.meaning(symbol, "", choices)
        if tree.op == "unknown":
            return Node("call", (tree, *args), index)
        for _ in range(primes):
            tree = apply("grad", tree, args[0])
        return tree if index or len(args) > 1 else Node("at", (tree, args[0]), symbol)


@lru_cache(maxsize=1024)
def _expression(text: str, names: frozenset[str]) -> Node | None:
    """One of the guesses that is a formula, if the problem has all of its names."""
    needed = re.findall(r"[A-Za-z]+", text.replace("log", ""))
    return Scope(tuple(names - {"I", "pi"})).read(text) if names.issuperset(needed) else None
