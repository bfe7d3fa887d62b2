"""Normal forms. Two expressions have the same one if an algebra's own laws make them equal.

Every algebra knows ring algebra, transposes and linearity. Beyond that, each is told whether to
unfold definitions, whether it knows the errors' moments, and which equations it may rewrite by.
"""

from copy import copy
from dataclasses import dataclass
from typing import Self

from grader.errors import UnreadableAnswer
from grader.expr.tree import Node, apply, name
from grader.marking.derivation import moments
from grader.marking.derivation.polynomials import (
    ONE,
    Letter,
    Polynomial,
    Word,
    accumulate,
    combined,
    merged,
    product_tree,
    single,
    tree_of,
    turned,
    weight,
)
from grader.marking.symbolic.evaluation import Trial
from grader.marking.symbolic.matrices import CannotJudge, Identity, shape

MAX_TERMS = 400
MAX_WORK = 40_000
_MAX_POWER, _MAX_WORD = 8, 80
#: A letter's key spells out all that is inside it, and so can double with each level.
_MAX_KEY = 2000


@dataclass
class Budget:
    """Shared by all the algebras that work on one proof."""

    left: int = MAX_WORK

    def spend(self, work: int) -> None:
        self.left -= work
        if work > MAX_TERMS or self.left < 0:
            raise UnreadableAnswer(
                f"multiplied out, this has too many terms (the limit is {MAX_TERMS} in one "
                "product). Take smaller steps."
            )

    def exhaust(self) -> None:
        self.spend(MAX_WORK)


class Algebra:
    def __init__(self, trial: Trial, *, unfolds: bool = False, knows_moments: bool = False) -> None:
        self.trial, self.symbols, self.budget = trial, trial.symbols, Budget()
        self.unfolds, self.knows_moments = unfolds, knows_moments
        self.laws: frozenset[str] = frozenset()
        self._symmetric = {
            s for s, d in self.symbols.drawn.items() if d.kind in ("symmetric", "covariance")
        }
        self._word_rules: dict[Word, Polynomial] = {}
        self._scalar_rules: dict[Letter, Polynomial] = {}
        self._known: dict[Node, Polynomial] = {}
        #: Of the author's definitions. No lemma changes them, so all forks share this.
        self._weights: dict[Node, int] = {}

    def fork(self, trial: Trial | None = None, budget: Budget | None = None) -> Self:
        """A copy that can learn more, and that leaves this one as it is."""
        other = copy(self)
        other.trial, other.budget = trial or self.trial, budget or self.budget
        other._symmetric, other._known = set(self._symmetric), dict(self._known)
        other._word_rules, other._scalar_rules = dict(self._word_rules), dict(self._scalar_rules)
        return other

    def with_law(self, law: str) -> Self:
        other = self.fork()
        other.laws, other._known = self.laws | {law}, {}
        return other

    def symmetric_letter(self, left: Node, right: Node) -> Letter | None:
        """The matrix A, if an equation says just that A' = A."""
        terms = [*self.form(left), *self.form(right)]
        if len(terms) == 2 and all(not scalars and len(word) == 1 for scalars, word in terms):
            a, b = (word[0] for _, word in terms)
            return min(a, b) if a.turned == b != a else None
        return None

    def learn(self, left: Node, right: Node) -> None:
        """Rewrite the heaviest term of an equation, and of its transpose, to the rest."""
        if letter := self.symmetric_letter(left, right):
            self._symmetric.add(letter)
            self._known = {}
            return
        gap = self.form(apply("-", left, right))
        for difference in (gap, self.transposed(gap)) if gap else ():
            scalars, word = lead = max(difference, key=lambda term: (weight(term), term[::-1]))
            heavy = [(letter, power) for letter, power in scalars if letter.weight]
            rest: Polynomial = {}
            inverse = tuple((letter, -power) for letter, power in scalars if not letter.weight)
            accumulate(
                rest,
                {t: c for t, c in difference.items() if t != lead},
                -1 / difference[lead],
                inverse,
            )
            if word and not heavy:
                self._word_rules[word] = rest
            elif not word and len(heavy) == 1 and heavy[0][1] == 1:
                self._scalar_rules[heavy[0][0]] = rest
            self._known = {}

    def form(self, node: Node) -> Polynomial:
        found = self._known.get(node)
        if found is None:
            found = self._known[node] = self._compute(node)
        return found

    def _compute(self, node: Node) -> Polynomial:
        op, args = node.op, node.args
        if op == "number":
            return combined({}, ONE, float(node.text))
        if op == "name":
            return self._named(node)
        if op == "eye":
            return ONE
        if op == "^":
            return self._power(*args)
        first = self.form(args[0])
        if op == "at":
            return first
        if op in ("+", "-"):
            return combined(first, self.form(args[1]), 1 if op == "+" else -1)
        if op == "negate":
            return combined({}, first, -1)
        if op in ("*", "/"):
            return self.times(first, self.form(args[1] if op == "*" else apply("inv", args[1])))
        if op == "'":
            return self.transposed(first)
        if op == "inv":
            return self._inverse(args[0])
        if op == "tr":
            rows = self._shape(args[0])[0] if any(not word for _, word in first) else 0
            return self.trace(first, rows)
        if op == "E":
            return moments.expectation(self, first)
        if op == "Cov":
            return moments.covariance(self, first, self.form(args[-1]))
        raise CannotJudge(f"a step with {op} can be found true, but not checked as shown")

    def _shape(self, node: Node) -> tuple[int, int]:
        value = self.trial.value(node)
        return (1, 1) if isinstance(value, Identity) else shape(value)

    def _named(self, node: Node) -> Polynomial:
        symbol, definition = node.text, self.symbols.defined.get(node.text)
        if symbol == "I":
            return ONE
        size, random = self._shape(node), symbol in self.symbols.random
        heaviness = int(size != (1, 1) or random)
        if definition is not None:
            heaviness = 0 if self.unfolds else self._unfolded_weight(definition)
            # Sizes such as p + 1 are always written out.
            if self.unfolds or not heaviness:
                return self.form(definition)
            heaviness += 1
        return self.letter(symbol, node, size, random, heaviness)

    def _unfolded_weight(self, definition: Node) -> int:
        if definition not in self._weights:
            meaning = Algebra(self.trial, unfolds=True).form(definition)
            self._weights[definition] = max(map(weight, meaning), default=0)
        return self._weights[definition]

    def letter(
        self,
        key: str,
        tree: Node,
        size: tuple[int, int],
        random: bool,
        heaviness: int,
        inner: Word = (),
    ) -> Polynomial:
        if len(key) > _MAX_KEY:
            self.budget.exhaust()
        letter = Letter(
            key,
            tree,
            size,
            random,
            heaviness,
            inner=inner,
            symmetric=key in self._symmetric or key.startswith("Var"),
        )
        if size != (1, 1):
            return self.closed((letter,))
        if (rule := self._scalar_rules.pop(letter, None)) is None:
            return single(letter)
        try:  # The rule is set aside while it is used, since others may lead back to it.
            return self.form(tree_of(rule))
        finally:
            self._scalar_rules[letter] = rule

    def times(self, a: Polynomial, b: Polynomial) -> Polynomial:
        self.budget.spend(len(a) * len(b))
        total: Polynomial = {}
        for (scalars, word), coefficient in a.items():
            for (others, more), factor in b.items():
                joined: Polynomial = (
                    self.closed(word + more) if word and more else {((), word or more): 1.0}
                )
                accumulate(total, joined, coefficient * factor, merged(scalars, others))
        return total

    def transposed(self, polynomial: Polynomial) -> Polynomial:
        total: Polynomial = {}
        for (scalars, word), coefficient in polynomial.items():
            accumulate(total, self.closed(turned(word)), coefficient, scalars)
        return total

    def _rewritten(self, word: Word) -> Polynomial | None:
        for pattern, rest in self._word_rules.items():
            if pattern[0] in word:
                for at in range(len(word) - len(pattern) + 1):
                    if word[at : at + len(pattern)] == pattern:
                        self.budget.spend(len(rest) + 1)
                        total: Polynomial = {}
                        for (scalars, middle), coefficient in rest.items():
                            whole = word[:at] + middle + word[at + len(pattern) :]
                            accumulate(total, self.closed(whole), coefficient, scalars)
                        return total
        return None

    def closed(self, word: Word) -> Polynomial:
        """A product after rewriting, with each 1×1 stretch of it taken out as a scalar."""
        if len(word) > _MAX_WORD:
            self.budget.exhaust()
        if (rewritten := self._rewritten(word)) is not None:
            return rewritten
        start = next((at for at, letter in enumerate(word) if letter.rows == 1), len(word))
        for end in range(start, len(word)):
            if word[end].columns == 1:
                inner = min(word[start : end + 1], turned(word[start : end + 1]))
                scalar = self.about(
                    f"({' '.join(inner)})", product_tree(f.tree for f in inner), inner, extra=0
                )
                return self.times(scalar, self.closed(word[:start] + word[end + 1 :]))
        return {((), word): 1.0}

    def about(self, key: str, tree: Node, word: Word, extra: int = 1) -> Polynomial:
        """A scalar that is made of a product."""
        random = any(letter.random for letter in word)
        return self.letter(
            key, tree, (1, 1), random, extra + weight(((), word)), () if extra else word
        )

    def _inverse(self, argument: Node) -> Polynomial:
        # The inverse of a transpose is the transposed inverse. This keeps in sight that it is one.
        if any(node.op == "'" and node.args[0].args for node in argument.walk()):
            flipped = tree_of(self.transposed(self.form(argument)))
            if self._shape(argument) != (1, 1):
                return self.transposed(self._inverse(flipped))
        polynomial = self.form(argument)
        if len(polynomial) != 1:
            key = f"inv{sorted(polynomial.items())}"
            heaviness = max(map(weight, polynomial), default=0)
            random = self.symbols.is_random(argument)
            return self.letter(
                key, apply("inv", argument), self._shape(argument), random, heaviness
            )
        [((scalars, word), coefficient)] = polynomial.items()
        inverse: Polynomial = {
            (tuple((letter, -power) for letter, power in scalars), ()): 1 / coefficient
        }
        if not word:
            return inverse
        tree = apply("inv", product_tree(letter.tree for letter in word))
        size, random = (word[0].rows, word[0].rows), any(letter.random for letter in word)
        return self.times(
            inverse,
            self.letter(f"inv({' '.join(word)})", tree, size, random, 1 + weight(((), word))),
        )

    def _power(self, base: Node, exponent: Node) -> Polynomial:
        power = self.form(exponent).get(((), ()), 0.0)
        if len(self.form(exponent)) > 1 or power % 1 or not 0 < abs(power) <= _MAX_POWER:
            raise CannotJudge("a step with this power can be found true, but not checked as shown")
        if base.op == "norm" and power == 2:
            return self.form(apply("*", apply("'", base.args[0]), base.args[0]))
        factor, total = self.form(base if power > 0 else apply("inv", base)), ONE
        for _ in range(int(abs(power))):
            total = self.times(total, factor)
        if any(abs(times) > _MAX_WORD for scalars, _ in total for _, times in scalars):
            self.budget.exhaust()
        return total

    def trace(self, polynomial: Polynomial, rows: int) -> Polynomial:
        total: Polynomial = {}
        for (scalars, word), coefficient in polynomial.items():
            accumulate(
                total, self._trace_of(word) if word else self._size(rows), coefficient, scalars
            )
        return total

    def _trace_of(self, word: Word) -> Polynomial:
        turns = range(len(word) if "cyclic-trace" in self.laws else 1)
        rotations = [word[at:] + word[:at] for at in turns]
        for rotation in rotations[1:]:
            reduced = self.closed(rotation)
            if reduced != {((), rotation): 1.0}:
                return self.trace(reduced, rotation[0].rows)
        least = min(rotations + [turned(rotation) for rotation in rotations])
        return self.about(
            f"tr({' '.join(least)})", apply("tr", product_tree(f.tree for f in least)), least
        )

    def _size(self, rows: int) -> Polynomial:
        for symbol in self.symbols.order if rows > 1 else ():
            value = self.trial.value(name(symbol))
            if not isinstance(value, Identity) and value.size == 1 and value.item() == rows:
                return self.form(name(symbol))
        return combined({}, ONE, rows)
