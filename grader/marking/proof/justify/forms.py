"""Normal forms of what a student wrote, and the key moves that can be seen in them.

An expression is multiplied out into words of factors that do not commute. No definition is
unfolded, so HH holds no X'X beside its inverse, and X(X'X)⁻¹X'X(X'X)⁻¹X' does. Two factors are
the same if their values are, in every world, which makes the notation irrelevant.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from grader.errors import UnreadableAnswer
from grader.expr.tree import Node, apply, name, number
from grader.marking.proof.evaluate.matrices import CannotJudge, Identity, Undefined, is_scalar
from grader.marking.proof.evaluate.trial import Trial, arbitrary
from grader.marking.proof.problem import Claim
from grader.marking.proof.trees import ONE, ZERO, factors, product, transposed

MAX_TERMS = 400
_MAX_POWER, _MAX_ROUNDS = 4, 6
_LINEAR = ("tr", "E", "sum")


class Term(NamedTuple):
    scalars: tuple[Node, ...]
    word: tuple[Node, ...]


_MINUS = apply("negate", ONE)


def fingerprint(trial: Trial, tree: Node) -> tuple[object, ...]:
    """Equal for two expressions just when their values are, in every world."""
    value = trial.value(tree)
    array = value.scale if isinstance(value, Identity) else value
    if not np.abs(array).max() > 1e-9:
        return (0,)
    weights = arbitrary("fingerprint", array.shape[1:]).ravel()
    sums = (array.reshape(len(array), -1) @ weights).repeat(trial.design.n_worlds // len(array))
    return (
        type(value),
        array.shape[2:],
        *(float(f"{v:.7g}") if abs(v) > 1e-9 else 0 for v in sums.tolist()),
    )


class Forms:
    """Rewrites by some equations, from left to right, wherever their left sides are in sight."""

    def __init__(self, trial: Trial, rules: Iterable[Claim]) -> None:
        self.trial = trial
        self._prints: dict[Node, tuple[object, ...]] = {}
        self._rewritten: dict[Node, Node] = {}
        #: Rules for an expression as a whole, and for a stretch of a word.
        self.wholes: dict[tuple[object, ...], Node] = {}
        self.words: dict[tuple[object, ...], Node] = {}
        for rule in rules:
            for left, right in [
                (rule.left, rule.right),
                (transposed(rule.left), transposed(rule.right)),
            ]:
                terms = self.expanded(left)
                if len(terms) == 1 and len(terms[0].word) > 1 and not terms[0].scalars:
                    self.words[tuple(map(self.print, terms[0].word))] = self._sized(right, left)
                elif self.print(left) != self.print(right) and left is rule.left:
                    self.wholes[self.print(left)] = right

    def _sized(self, tree: Node, like: Node) -> Node:
        """A bare I with the size of what it stands for, so that it has a trace."""
        if tree not in (name("I"), transposed(name("I"))):
            return tree
        return apply("eye", number(str(self.trial.array(like).shape[-1])))

    def on(self, trial: Trial) -> "Forms":
        """The same rules, for one proof's own trial."""
        other = Forms(trial, ())
        other.wholes, other.words, other._prints = self.wholes, self.words, dict(self._prints)
        return other

    def print(self, tree: Node) -> tuple[object, ...]:
        if tree not in self._prints:
            self._prints[tree] = fingerprint(self.trial, tree)
        return self._prints[tree]

    def rewritten(self, tree: Node) -> Node:
        """The tree itself, if no rule applies to it."""
        if tree not in self._rewritten:
            result = tree
            try:
                for _ in range(_MAX_ROUNDS if self.wholes or self.words else 0):
                    before, result = result, self._once(result)
                    if result is before:
                        break
                self.trial.value(result)
            except (CannotJudge, Undefined):
                result = tree
            self._rewritten[tree] = result
        return self._rewritten[tree]

    def _once(self, tree: Node) -> Node:
        if self.wholes and tree.op not in ("number", "const") and self.print(tree) in self.wholes:
            return self.wholes[self.print(tree)]
        if tree.op in ("rename", "at", "grad", "free", "eye", "stacked") or not tree.args:
            return tree
        count = 1 if tree.op in ("sum", "prod") else len(tree.args)
        args = (*map(self._once, tree.args[:count]), *tree.args[count:])
        if any(new is not old for new, old in zip(args, tree.args, strict=True)):
            return Node(tree.op, args, tree.text)
        if (
            self.words
            and tree.op in ("*", "^")
            and not isinstance(self.trial.value(tree), Identity)
        ):
            terms = self.expanded(tree)
            changed = [self._in_word(term) for term in terms]
            if any(changed):
                empty = self._sized(name("I"), tree)
                pairs = zip(changed, terms, strict=True)
                return _total([new or _tree(term, empty) for new, term in pairs])
        if self.wholes and tree.op == "Cov" and len(args) == 1:
            return self._sandwiched(tree)
        return self._distributed(tree) if self.wholes and tree.op in _LINEAR else tree

    def _in_word(self, term: Term) -> Node | None:
        prints = tuple(map(self.print, term.word))
        for pattern, right in self.words.items():
            for at in range(len(prints) - len(pattern) + 1):
                if prints[at : at + len(pattern)] == pattern:
                    word = (*term.word[:at], right, *term.word[at + len(pattern) :])
                    return ZERO if right == ZERO else _tree(Term(term.scalars, word))
        return None

    def _sandwiched(self, tree: Node) -> Node:
        """Var(a'b) holds Cov(b)."""
        *fixed, last = factors(tree.args[0])
        inner = self.wholes.get(self.print(apply("Cov", last))) if fixed else None
        if inner is None or self.trial.symbols.is_random(product(fixed)):
            return tree
        return product([product(fixed), inner, transposed(product(fixed))])

    def _distributed(self, tree: Node) -> Node:
        """tr(I − H) holds tr(H), and Σ e_i (b0 + b1 x_i) holds Σ e_i."""
        pieces, is_changed = [], False
        for term in self.expanded(tree.args[0]):
            fixed = [s for s in term.scalars if self._comes_out(tree.op, s)]
            inside = Term(tuple(s for s in term.scalars if s not in fixed), term.word)
            if tree.op == "tr" and not term.word:  # a bare I has the size of the whole
                size = self.trial.array(tree.args[0]).shape[-1]
                piece = number(str(size))
            else:
                piece = Node(tree.op, (_tree(inside), *tree.args[1:]), tree.text)
                if self.print(piece) in self.wholes:
                    piece, is_changed = self.wholes[self.print(piece)], True
            pieces.append(product([*fixed, piece]))
        return _total(pieces) if is_changed else tree

    def _comes_out(self, op: str, scalar: Node) -> bool:
        value = self.trial.value(scalar)
        return op == "tr" or (value.shape[1] == 1 if op == "E" else value.shape[2:5] == (1, 1, 1))

    def expanded(self, tree: Node, is_turned: bool = False) -> list[Term]:
        """The terms of an expression multiplied out. A 1×1 factor of a product is kept whole."""
        op, args = tree.op, tree.args
        if op in ("+", "-"):
            second = self.expanded(args[1], is_turned)
            return self.expanded(args[0], is_turned) + (
                _scaled(second, _MINUS) if op == "-" else second
            )
        if op == "negate":
            return _scaled(self.expanded(args[0], is_turned), _MINUS)
        if op == "'":
            return self.expanded(args[0], not is_turned)
        if op == "/" and is_scalar(self.trial.value(args[1])):
            return _scaled(self.expanded(args[0], is_turned), apply("inv", args[1]))
        if (
            op == "^"
            and args[1].op == "number"
            and args[1].text in map(str, range(2, _MAX_POWER + 1))
        ):
            if args[0].op == "norm" and args[1].text == "2":
                return self._multiplied([transposed(args[0].args[0]), args[0].args[0]], False)
            return self._multiplied([args[0]] * int(args[1].text), is_turned)
        if op == "*":
            return self._multiplied(args, is_turned)
        if tree == name("I") or op == "eye":
            return [Term((), ())]
        if is_scalar(self.trial.value(tree)):
            return [Term((tree,), ())]
        return [Term((), (transposed(tree) if is_turned else tree,))]

    def _multiplied(self, factors: Sequence[Node], is_turned: bool) -> list[Term]:
        terms = [Term((), ())]
        for factor in reversed(factors) if is_turned else factors:
            more = self.expanded(factor, is_turned)
            if is_scalar(self.trial.value(factor)):
                more = [Term((*t.scalars, product([*t.word])), ()) if t.word else t for t in more]
            if len(terms) * len(more) > MAX_TERMS:
                raise UnreadableAnswer(
                    f"multiplied out, this has too many terms (the limit is {MAX_TERMS} in one "
                    "product). Take smaller steps."
                )
            terms = [Term(a.scalars + b.scalars, a.word + b.word) for a in terms for b in more]
        return terms


def _scaled(terms: list[Term], scalar: Node) -> list[Term]:
    return [Term((*term.scalars, scalar), term.word) for term in terms]


def _tree(term: Term, empty: Node = ONE) -> Node:
    return product([*term.scalars, product([*term.word]) if term.word else empty])


def _total(trees: list[Node]) -> Node:
    """Summed in pairs, so that many terms do not make a deep tree."""
    while len(trees) > 1:
        trees = [
            apply("+", *trees[i : i + 2]) if i + 1 < len(trees) else trees[i]
            for i in range(0, len(trees), 2)
        ]
    return trees[0]
