"""Functions of one matrix, and the factors that a proof may bring in by name."""

from collections.abc import Callable

import numpy as np

from grader.marking.proof.evaluate.matrices import CannotJudge, Matrix, shape, transpose

_NEGLIGIBLE = 1e-9


def _scalar(values: Matrix) -> Matrix:
    return np.asarray(values, dtype=float)[..., None, None]


def _diagonal_matrix(entries: Matrix) -> Matrix:
    return entries[..., None] * np.eye(entries.shape[-1])


def _diagonal(a: Matrix) -> Matrix:
    """The diagonal of a matrix, or the diagonal matrix of a vector or of w_i."""
    if shape(a) == (1, 1):
        if a.shape[2] == 1:
            raise CannotJudge("diag of a number is not checked")
        a = a.swapaxes(2, 5)
    return _diagonal_matrix(a[..., 0]) if shape(a)[1] == 1 else a.diagonal(0, 5, 6)[..., None]


def _signs(count: int) -> Matrix:
    """A factorisation fixes its columns only up to sign, so no proof may count on theirs."""
    return np.resize([1.0, -1.0, -1.0], count)


def _eigen(a: Matrix) -> tuple[Matrix, Matrix]:
    """The values, largest first, and the vectors of a symmetric matrix."""
    if shape(a)[0] != shape(a)[1] or not np.allclose(a[0], transpose(a)[0]):
        raise CannotJudge("only a symmetric matrix's eigenvalues are checked")
    values, vectors = np.linalg.eigh((a + transpose(a)) / 2)
    values = np.where(np.abs(values) < _NEGLIGIBLE, 0, values)
    return values[..., ::-1], vectors[..., ::-1] * _signs(shape(a)[0])


def _range(a: Matrix) -> Matrix:
    """The columns U with a = UU', as few as its rank."""
    values, vectors = _eigen(a)
    rank = int((values[0] > _NEGLIGIBLE).sum(axis=-1).max())
    return (vectors * np.sqrt(np.abs(values))[..., None, :])[..., :rank]


def symmetric_power(a: Matrix, power: float) -> Matrix:
    values, vectors = _eigen(a)
    return vectors @ _diagonal_matrix(np.abs(values) ** power) @ transpose(vectors)


def _svd(a: Matrix, which: int) -> Matrix:
    left, values, right = np.linalg.svd(a, full_matrices=False)
    signs = _signs(values.shape[-1])
    return (left * signs, _diagonal_matrix(values), transpose(right) * signs)[which]


OF_A_MATRIX: dict[str, Callable[[Matrix], Matrix]] = {
    "pinv": lambda a: np.linalg.pinv(a, rcond=_NEGLIGIBLE),
    "norm": lambda a: np.sqrt((a * a).sum(axis=(5, 6), keepdims=True)),
    "rank": lambda a: _scalar(np.linalg.matrix_rank(a, tol=1e-8)),
    "diag": _diagonal,
    "qr_q": lambda a: np.linalg.qr(a)[0] * _signs(min(shape(a))),
    "qr_r": lambda a: np.linalg.qr(a)[1] * _signs(min(shape(a)))[:, None],
    "svd_u": lambda a: _svd(a, 0),
    "svd_d": lambda a: _svd(a, 1),
    "svd_v": lambda a: _svd(a, 2),
    "eigenvalues": lambda a: _diagonal_matrix(_eigen(a)[0]),
    "eigenvectors": lambda a: _eigen(a)[1],
    "range": _range,
    "root": lambda a: symmetric_power(a, 0.5),
}
#: The factors, which stand in trees under these names.
WITNESSES = (
    "qr_q",
    "qr_r",
    "svd_u",
    "svd_d",
    "svd_v",
    "eigenvalues",
    "eigenvectors",
    "range",
    "root",
)
OF_A_SQUARE: dict[str, tuple[str, Callable[[Matrix], Matrix]]] = {
    "tr": ("trace", lambda a: _scalar(np.trace(a, axis1=5, axis2=6))),
    "det": ("determinant", lambda a: _scalar(np.linalg.det(a))),
}
OF_A_NUMBER: dict[str, Callable[[Matrix], Matrix]] = {"log": np.log, "exp": np.exp, "sqrt": np.sqrt}
