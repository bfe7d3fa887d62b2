"""Expectation and covariance of normal forms: linearity always, the errors' moments if known."""

from typing import TYPE_CHECKING

from grader.expr.tree import apply
from grader.marking.derivation.polynomials import (
    ONE,
    Letter,
    Polynomial,
    Scalars,
    Term,
    Word,
    accumulate,
    tree_of,
    turned,
    weight,
)
from grader.marking.symbolic.matrices import CannotJudge

if TYPE_CHECKING:
    from grader.marking.derivation.algebra import Algebra

#: The law E[z'Az] = tr(A Cov(z)) for errors z.
QUADRATIC = "quadratic-expectation"


def _parts(term: Term) -> tuple[Scalars, list[Letter]]:
    """The fixed scalars, and the random ones, each as often as its power."""
    fixed = tuple(item for item in term[0] if not item[0].random)
    if any(letter.random and power < 0 for letter, power in term[0]):
        raise CannotJudge("the mean of a ratio is not checked")
    return fixed, [letter for letter, power in term[0] if letter.random for _ in range(power)]


def _linear(random: list[Letter], word: Word) -> tuple[Word, Letter]:
    """A random column or scalar as a fixed product times one random letter."""
    if len(random) == 1 and not random[0].inner and not any(f.random for f in word):
        return word, random[0]
    for whole in [word] if not random else [word + random[0].inner, word + turned(random[0].inner)]:
        if len(random) < 2 and whole and whole[-1].random and not any(f.random for f in whole[:-1]):
            return whole[:-1], whole[-1]
    raise CannotJudge("the covariance of a product of random terms is not checked")


def _between(algebra: "Algebra", a: Letter, b: Letter) -> Polynomial:
    if algebra.knows_moments and all(z.tree.text in algebra.symbols.drawn for z in (a, b)):
        return algebra.form(algebra.symbols.drawn[a].args[0]) if a == b else {}
    if a > b:
        return algebra.transposed(_between(algebra, b, a))
    key, tree = f"Var({a})" if a == b else f"Cov({a}, {b})", apply("Cov", a.tree, b.tree)
    return algebra.letter(key, tree, (a.rows, b.rows), False, a.weight + b.weight + 1)


def _sandwich(algebra: "Algebra", a: tuple[Word, Letter], b: tuple[Word, Letter]) -> Polynomial:
    middle = algebra.times(algebra.closed(a[0]), _between(algebra, a[1], b[1]))
    return algebra.times(middle, algebra.closed(turned(b[0])))


def covariance(algebra: "Algebra", u: Polynomial, v: Polynomial) -> Polynomial:
    sides: list[list[tuple[Polynomial, tuple[Word, Letter]]]] = []
    for polynomial in (u, v):
        split = [(*_parts(term), term[1], value) for term, value in polynomial.items()]
        sides.append([
            ({(fixed, ()): value}, _linear(random, word))
            for fixed, random, word, value in split
            if random or any(letter.random for letter in word)
        ])  # fmt: skip
    algebra.budget.spend(len(sides[0]) * len(sides[1]))
    total: Polynomial = {}
    for factor, a in sides[0]:
        for other, b in sides[1]:
            accumulate(total, algebra.times(algebra.times(factor, other), _sandwich(algebra, a, b)))
    return total


def expectation(algebra: "Algebra", polynomial: Polynomial) -> Polynomial:
    total: Polynomial = {}
    for term, coefficient in polynomial.items():
        (fixed, random), word = _parts(term), term[1]
        places = [at for at, letter in enumerate(word) if letter.random]
        start, end = (places[0], places[-1] + 1) if places else (len(word), len(word))
        mean = algebra.times(algebra.closed(word[:start]), _mean(algebra, random, word[start:end]))
        accumulate(total, algebra.times(mean, algebra.closed(word[end:])), coefficient, fixed)
    return total


def _mean(algebra: "Algebra", random: list[Letter], core: Word) -> Polynomial:
    """The mean of random scalars times a product that starts and ends with a random letter."""
    if not random and not core:
        return ONE
    letters = [f for whole in (*(s.inner or (s,) for s in random), core) for f in whole if f.random]
    if algebra.knows_moments and all(f.rstrip("'") in algebra.symbols.drawn for f in letters):
        if len(letters) == 1:
            return {}
        if len(letters) == 2 == len(core):
            return _between(algebra, core[0], core[1].turned)
        if len(letters) == 2 == len(random):
            return _sandwich(algebra, _linear(random[:1], ()), _linear(random[1:], ()))
        if len(letters) == 2 and not core and QUADRATIC in algebra.laws:
            first, *middle, last = random[0].inner
            inside = algebra.times(
                algebra.closed(tuple(middle)), _between(algebra, last, first.turned)
            )
            return algebra.trace(inside, last.rows)
    term: Term = (tuple((letter, 1) for letter in random), core)
    size = (core[0].rows, core[-1].columns) if core else (1, 1)
    key = f"E[{' '.join([*random, *core])}]"
    return algebra.letter(key, apply("E", tree_of({term: 1.0})), size, False, weight(term) + 1)
