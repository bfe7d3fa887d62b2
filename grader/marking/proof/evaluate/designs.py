"""Trial designs: seeded, well-conditioned, non-square values for the declared symbols.

What holds on all of them is taken as true. A square X would make H the identity.

A design has several *worlds*, which are worked out together. World 0 is the true one. Where a
symbol varies, it is at its optimum there, and world 1 has it elsewhere. Each further world breaks
one definition, or the inverse, so the worlds in which a true step fails say what it rests on.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.random import PCG64, RandomState

from grader.errors import ExpressionError
from grader.expr.tree import Node, name
from grader.marking.proof.evaluate.matrices import NOISE_PROBES, Matrix, constant, is_scalar
from grader.marking.proof.evaluate.trial import Design, Trial
from grader.marking.proof.symbols import N_DESIGNS, Drawn, Symbols

_LARGEST_SIZE = 30
#: Positive numbers lie on both sides of 1, or σ < 1 would be true.
_POSITIVE = [(0.55, 0.85), (1.2, 1.7), (0.3, 0.5)]


def trials(symbols: Symbols) -> list[Trial]:
    return [trial(symbols, number).fork() for number in range(N_DESIGNS)]


@lru_cache(maxsize=512)
def trial(
    symbols: Symbols,
    number: int,
    variable: str = "",
    optimum: Node | None = None,
    broken: tuple[str, ...] = (),
) -> Trial:
    """A trial that has worked out the definitions. It is shared, so fork it before use."""
    design, values = Design(symbols, number, variable), dict[str, Matrix]()
    plain, roots = Trial(design, values), {}
    for symbol, drawn in symbols.drawn.items():
        if drawn.is_noise:
            roots[symbol] = np.linalg.cholesky(plain.array(drawn.args[0])[0, 0, 0, 0, 0])
        else:
            random = RandomState(PCG64([number, *symbol.encode()]))
            values[symbol] = constant(_draw(drawn, number, plain, random))
    random, first = RandomState(PCG64(number)), 2 if optimum else 1
    worlds = {what: first + at for at, what in enumerate(broken)}
    design = replace(design, broken=worlds, n_worlds=first + len(broken))
    if roots:
        design = replace(design, errors=_points(sum(map(len, roots.values())), random))
        values |= errors_at(design.errors, roots)
    if optimum:
        best = plain.array(optimum)
        away = random.uniform(0.15, 0.4, best.shape) * random.choice([-1, 1], best.shape)
        away = away * best if is_scalar(best) else away
        values[variable] = np.concatenate([best, *[best + away] * (design.n_worlds - 1)])
        design = replace(design, optimum=best)
    ready = Trial(design, values)
    for symbol in symbols.defined:
        ready.value(name(symbol))
    return ready


def _draw(drawn: Drawn, number: int, trial: Trial, random: RandomState) -> Matrix:
    sizes = [float(trial.array(arg).item()) for arg in drawn.args]
    if any(size % 1 or not 1 <= size <= _LARGEST_SIZE for size in sizes):
        raise ExpressionError(f"a size must be a whole number from 1 to {_LARGEST_SIZE}.")
    shape = [*map(int, sizes), 1, 1][:2]
    if drawn.kind == "size":
        return sizes[number]
    if drawn.kind == "positive":
        return random.uniform(0.4, 2.5, shape) if sizes else random.uniform(*_POSITIVE[number])
    if drawn.kind == "ones":
        return np.ones(shape)
    if drawn.kind in ("symmetric", "covariance"):
        square = random.normal(size=(shape[0], shape[0]))
        if drawn.kind == "symmetric":
            return square + square.T
        return square @ square.T / len(square) + np.eye(len(square)) / 2
    while True:
        matrix = random.normal(0.3, 1, shape)
        if drawn.kind == "design":
            matrix[:, 0] = 1
        if np.linalg.cond(matrix) < 4 * min(shape):
            return matrix


def _points(size: int, random: RandomState) -> Matrix:
    """Standardised errors. After the probes, their plain average is exact for any quadratic."""
    axes = np.sqrt(size) * np.eye(size)
    return np.vstack([np.outer(NOISE_PROBES, random.normal(size=size)), axes, -axes])


def errors_at(points: Matrix, roots: dict[str, Matrix]) -> dict[str, Matrix]:
    """Independent errors, each with the covariance of which it has a root."""
    blocks = np.split(points, np.cumsum([len(root) for root in roots.values()])[:-1], axis=1)
    return {
        symbol: (block @ root.T).reshape(1, len(points), 1, 1, 1, -1, 1)
        for (symbol, root), block in zip(roots.items(), blocks, strict=True)
    }
