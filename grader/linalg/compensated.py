"""Matrix-vector products in twice the working precision, for iterative refinement."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_SPLITTER = 2.0**27 + 1


def _halves(a: Array) -> tuple[Array, Array]:
    """Veltkamp's split into two 26-bit parts, whose products are exact."""
    scaled = _SPLITTER * a
    high = scaled - (scaled - a)
    return high, a - high


def remainder(A: Array, v: Array, *targets: Array) -> Array:
    """The sum of `targets` less `A @ v`, accurate even when nearly all of it cancels."""
    columns, weights = A.T, -v[:, None]
    products = columns * weights
    (a, a_low), (b, b_low) = _halves(columns), _halves(weights)
    lost: Array = (((a * b - products) + a * b_low + a_low * b) + a_low * b_low).sum(axis=0)
    terms = np.vstack([*targets, products])
    while len(terms) > 1:
        half = len(terms) // 2
        left, right = terms[:half], terms[half : 2 * half]
        total = left + right
        part = total - left
        lost += ((left - (total - part)) + (right - part)).sum(axis=0)
        terms = np.vstack([total, terms[2 * half :]])
    result: Array = terms[0] + lost
    return result
