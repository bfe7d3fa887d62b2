"""Sums of products of matrices that do not commute: the data of a normal form."""

from collections.abc import Iterable
from functools import reduce
from typing import Self

from grader.expr.tree import Node, apply, name, number


class Letter(str):
    """One factor that is not taken apart. The string is its identity and its sort order."""

    tree: Node
    rows: int
    columns: int
    random: bool
    #: Rewriting goes from heavy to light. A defined name is heavier than its definition.
    weight: int
    #: For a 1×1 product, its factors.
    inner: "Word"
    turned: "Letter"

    def __new__(
        cls,
        key: str,
        tree: Node,
        shape: tuple[int, int],
        random: bool,
        weight: int,
        *,
        inner: "Word" = (),
        symmetric: bool = False,
    ) -> Self:
        letter = super().__new__(cls, key)
        letter.tree, (letter.rows, letter.columns) = tree, shape
        letter.random, letter.weight, letter.inner, letter.turned = random, weight, inner, letter
        if not symmetric and shape != (1, 1):
            letter.turned = cls(
                key + "'", apply("'", tree), shape[::-1], random, weight, symmetric=True
            )
            letter.turned.turned = letter
        return letter


Word = tuple[Letter, ...]
#: Scalars, which commute, with their powers and in sorted order.
Scalars = tuple[tuple[Letter, int], ...]
Term = tuple[Scalars, Word]
#: The empty word is 1 or an identity matrix.
Polynomial = dict[Term, float]
Frozen = frozenset[tuple[Term, float]]

ONE: Polynomial = {((), ()): 1.0}


def single(letter: Letter) -> Polynomial:
    is_scalar = letter.rows == letter.columns == 1
    return {(((letter, 1),), ()) if is_scalar else ((), (letter,)): 1.0}


def turned(word: Word) -> Word:
    return tuple(letter.turned for letter in reversed(word))


def merged(a: Scalars, b: Scalars) -> Scalars:
    if not a or not b:
        return a or b
    powers = dict(a)
    for letter, power in b:
        powers[letter] = powers.get(letter, 0) + power
    return tuple(sorted(item for item in powers.items() if item[1]))


def accumulate(
    total: Polynomial, more: Polynomial, factor: float = 1.0, scalars: Scalars = ()
) -> None:
    for (own, word), coefficient in more.items():
        term = (merged(own, scalars), word)
        value = total.pop(term, 0.0) + factor * coefficient
        if abs(value) > 1e-9:
            total[term] = value


def combined(a: Polynomial, b: Polynomial, factor: float) -> Polynomial:
    total = dict(a)
    accumulate(total, b, factor)
    return total


def frozen(polynomial: Polynomial) -> Frozen:
    return frozenset((term, round(value, 9)) for term, value in polynomial.items())


def weight(term: Term) -> int:
    return sum(letter.weight * abs(power) for letter, power in term[0]) + sum(
        letter.weight for letter in term[1]
    )


def product_tree(factors: Iterable[Node]) -> Node:
    return reduce(lambda a, b: apply("*", a, b), list(factors) or [name("I")])


def tree_of(polynomial: Polynomial) -> Node:
    terms = []
    for (scalars, word), coefficient in polynomial.items():
        powers = [s.tree if p == 1 else apply("^", s.tree, number(str(p))) for s, p in scalars]
        terms.append(
            product_tree([number(repr(coefficient)), *powers, *(letter.tree for letter in word)])
        )
    # Summed in pairs, so that a long polynomial does not make a deep tree.
    while len(terms) > 1:
        terms = [
            apply("+", *terms[i : i + 2]) if i + 1 < len(terms) else terms[i]
            for i in range(0, len(terms), 2)
        ]
    return terms[0] if terms else number("0")
