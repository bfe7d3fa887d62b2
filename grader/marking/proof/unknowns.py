"""Meanings for names that a proof does not define: factors, and the letters of a rule."""

from collections.abc import Iterator
from itertools import product

from grader.expr.tree import Node, apply, name
from grader.marking.proof.symbols import Symbols
from grader.marking.proof.trees import (
    ONE,
    ZERO,
    factors,
    indexed,
    replaced,
    summands,
    unknown_names,
)

Meanings = dict[str, Node]

_MOST_LETTERS, _MOST_TRIES = 4, 150


def with_meanings(tree: Node, meanings: Meanings) -> Node:
    def meaning(node: Node) -> Node | None:
        if node.op == "call" and node.args[0].text in meanings:  # a(b) is then a product
            return apply("*", meanings[node.args[0].text], with_meanings(node.args[1], meanings))
        return meanings.get(node.text) if node.op == "unknown" else None

    return replaced(tree, meaning)


def factorisations(whole: Node, split: Node) -> Iterator[Meanings]:
    """What the letters mean in X = QR, X = UDV', H = UΛU', W = S'S or Hv = λv."""
    pieces = factors(split)
    letters = [(piece.args[0] if piece.op == "'" else piece) for piece in pieces]
    if not all(letter.op == "unknown" for letter in letters):
        return
    names = [letter.text for letter in letters]
    *matrix, last = factors(whole)
    if len(names) == 2 and matrix and last == letters[1] and not unknown_names(*matrix):
        vectors, values = (apply(op, whole.args[0]) for op in ("eigenvectors", "eigenvalues"))
        yield {names[0]: indexed(values, "kk"), names[1]: indexed(apply("'", vectors), "k")}
    if unknown_names(whole):
        return
    turned = [piece.op == "'" for piece in pieces]
    if len(names) == 2 and names[0] != names[1]:
        yield {names[0]: apply("qr_q", whole), names[1]: apply("qr_r", whole)}
    elif len(names) == 2:
        if turned == [False, True]:
            yield {names[0]: apply("range", whole)}
        yield {names[0]: apply("root", whole)}
    elif len(names) == 3 and names[0] == names[2]:
        vectors = apply("eigenvectors", whole)
        yield {
            names[0]: apply("'", vectors) if turned[0] else vectors,
            names[1]: apply("eigenvalues", whole),
        }
    elif len(set(names)) == 3 == len(names):
        yield {
            letter: apply(op, whole)
            for letter, op in zip(names, ("svd_u", "svd_d", "svd_v"), strict=True)
        }


def remainder(left: Node, right: Node) -> Iterator[Meanings]:
    """What v means in "write β = β̂ + v"."""
    gap = apply("-", left, right)
    unknown = [node for node in gap.walk() if node.op == "unknown"]
    for sign, term in summands(gap) if len(unknown) == 1 else ():
        if term == unknown[0]:
            rest = with_meanings(gap, {term.text: ZERO})
            yield {term.text: apply("negate", rest) if sign > 0 else rest}


def any_values(letters: list[str], symbols: Symbols, has_moments: bool) -> Iterator[Meanings]:
    """Arbitrary values of each likely shape, for a rule such as tr(AB) = tr(BA)."""
    if len(letters) > _MOST_LETTERS:
        return
    sizes = [name(size) for size in ("n", "n_coef", "p") if size in symbols.order][:2]
    squares = [("", size, size) for size in sizes]
    oblongs = [("", a, b) for a in sizes for b in sizes if a != b]
    columns = [(mark, size, ONE) for mark in ("?", "")[not has_moments :] for size in sizes]
    numbers = [(mark, ONE, ONE) for mark in ("", "?")[: 1 + has_moments]]
    symmetric = [("=", size, size) for size in sizes]
    shapes = [
        [*squares, *oblongs, *symmetric, *columns[:1]]
        if letter[0].isupper()
        else [*columns, *numbers]
        for letter in letters
    ]
    for chosen, _ in zip(product(*shapes), range(_MOST_TRIES), strict=False):
        yield {
            letter: Node("free", (rows, columns), letter + mark)
            for letter, (mark, rows, columns) in zip(letters, chosen, strict=True)
        }
