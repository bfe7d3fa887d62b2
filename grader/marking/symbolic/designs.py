"""Trial designs: seeded, well-conditioned, non-square values for the declared symbols.

An identity that holds on all of them is taken as true. A square X would make H the identity.
"""

from functools import lru_cache

import numpy as np
from numpy.random import PCG64, RandomState

from grader.errors import ExpressionError
from grader.expr.tree import Node, name
from grader.marking.symbolic.evaluation import Trial, constant
from grader.marking.symbolic.matrices import NOISE_PROBES, Matrix
from grader.marking.symbolic.symbols import N_DESIGNS, Drawn, Symbols

#: Trial values of an optimisation's variable. The solution comes after them.
_TRIAL_POINTS = 6
_LARGEST_SIZE = 30


@lru_cache(maxsize=256)
def _trial(symbols: Symbols, design: int, variable: str, solution: Node | None) -> Trial:
    """A trial that has worked out the definitions, whose pieces most answers hold too."""
    values: dict[str, Matrix] = {}
    trial, roots = Trial(symbols, values), {}
    for symbol, drawn in symbols.drawn.items():
        random = RandomState(PCG64([design, *symbol.encode()]))
        if drawn.kind == "noise":
            roots[symbol] = np.linalg.cholesky(trial.array(drawn.args[0])[0, 0])
        else:
            values[symbol] = constant(_draw(drawn, design, trial, random))
    random = RandomState(PCG64(design))
    if roots:
        values |= _noise(roots, random)
    if solution is not None:
        best = trial.array(solution)
        offsets = random.normal(0, 0.3, (1, _TRIAL_POINTS + 1, *best.shape[2:]))
        offsets[0, -1] = 0
        values[variable] = best + offsets
    known = Trial(symbols, values)
    values |= {symbol: known.value(name(symbol)) for symbol in symbols.defined}
    return known


def trials(symbols: Symbols, variable: str = "", solution: Node | None = None) -> list[Trial]:
    """With a `solution`, the variable takes several values around it, and then that one."""
    return [_trial(symbols, d, variable, solution).fork(variable) for d in range(N_DESIGNS)]


def _draw(drawn: Drawn, design: int, trial: Trial, random: RandomState) -> Matrix:
    sizes = [float(trial.array(arg).item()) for arg in drawn.args]
    if any(size % 1 or not 1 <= size <= _LARGEST_SIZE for size in sizes):
        raise ExpressionError(f"a size must be a whole number from 1 to {_LARGEST_SIZE}.")
    shape = [*map(int, sizes), 1, 1][:2]
    if drawn.kind == "size":
        return sizes[design]
    if drawn.kind == "positive":
        return random.uniform(0.55, 0.85)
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


def _noise(roots: dict[str, Matrix], random: RandomState) -> dict[str, Matrix]:
    """Independent errors at points whose plain average is exact for any quadratic."""
    size = sum(map(len, roots.values()))
    axes = np.sqrt(size) * np.eye(size)
    points = np.vstack([np.outer(NOISE_PROBES, random.normal(size=size)), axes, -axes])
    blocks = np.split(points, np.cumsum([len(root) for root in roots.values()])[:-1], axis=1)
    return {
        symbol: (block @ root.T)[None, :, :, None]
        for (symbol, root), block in zip(roots.items(), blocks, strict=True)
    }
