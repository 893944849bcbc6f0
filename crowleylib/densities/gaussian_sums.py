"""log Σₘ exp(−‖x − xₘ‖² / 2w²), fast where that is safe and directly where it is not."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from .blocks import CACHE_VALUES, in_blocks, slices
from .rounding import FloatArray

_TILE = 4096  # samples at a time
_UNDERFLOW = -700.0  # exp is ten times slower below this
_CANCELS = 1e7  # beyond this ‖x‖², in widths from the centre, expanding the square loses 1e-8


def log_gaussian_sums(
    queries: FloatArray, samples: FloatArray, width: FloatArray, *, leave_one_out: bool = False
) -> FloatArray:
    """Return the log of the sum for each query. `leave_one_out` omits sample i for query i.

    −‖x − z‖²/2 = x·z − ‖x‖²/2 − ‖z‖²/2 is one matrix product. Its terms cancel for a query many
    widths from the centre of the samples, so such a query takes its differences directly.
    """
    M, D = samples.shape
    centre = np.median(samples[:: max(1, M // 256)], axis=0)
    z, z_squares = _centred(samples, centre, width)
    tiles = [
        (tile, _augmented(z[tile], 1, -z_squares[tile] / 2).T.copy()) for tile in slices(M, _TILE)
    ]
    farthest = np.sqrt(z_squares.max())
    step = max(CACHE_VALUES // min(M, _TILE), min(D, 64))

    def log_sums(rows: slice) -> FloatArray:
        x, x_squares = _centred(queries[rows], centre, width)
        left, direct = _augmented(x, -x_squares / 2, 1), x_squares > _CANCELS
        may_underflow = direct | (-((np.sqrt(x_squares) + farthest) ** 2) / 2 < _UNDERFLOW)
        parts = np.empty((len(tiles), len(x)))
        buffer = np.empty(step * min(M, _TILE))
        for sums, (tile, right) in zip(parts, tiles, strict=True):
            for few in slices(len(x), step):
                exponents = buffer[: (few.stop - few.start) * right.shape[1]]
                exponents = np.matmul(left[few], right, out=exponents.reshape(-1, right.shape[1]))
                if direct[few].any():
                    far = queries[rows][few][direct[few]]
                    exponents[direct[few]] = (
                        cdist(far, samples[tile], "sqeuclidean", w=width**-2.0) / -2
                    )
                if leave_one_out:
                    _omit_own(exponents, np.arange(few.start, few.stop) + rows.start - tile.start)
                sums[few] = _log_row_sums(exponents, shift=may_underflow[few].any())
        return np.logaddexp.reduce(parts, axis=0)

    return in_blocks(log_sums, len(queries), step * max(1, 8 // len(tiles)))


def _centred(X: FloatArray, centre: FloatArray, width: FloatArray) -> tuple[FloatArray, FloatArray]:
    scaled = ((X - centre) / width).clip(-1e150, 1e150)  # so that the squares stay finite
    return scaled, np.einsum("ij,ij->i", scaled, scaled)


def _augmented(X: FloatArray, first: float | FloatArray, second: float | FloatArray) -> FloatArray:
    result = np.empty((len(X), X.shape[1] + 2))
    result[:, :-2], result[:, -2], result[:, -1] = X, first, second
    return result


def _omit_own(exponents: FloatArray, columns: NDArray[np.intp]) -> None:
    rows = np.flatnonzero((columns >= 0) & (columns < exponents.shape[1]))
    exponents[rows, columns[rows]] = -np.inf


def _log_row_sums(exponents: FloatArray, *, shift: bool) -> FloatArray:
    """Return log Σ exp along each row, overwriting `exponents`."""
    top = np.zeros(len(exponents))
    if shift:
        top = exponents.max(axis=1)
        if top.min() < _UNDERFLOW / 2:
            exponents -= np.where(np.isfinite(top), top, 0)[:, None]
        else:  # every row has a term that dwarfs those which are about to be clipped
            top[:] = 0
        np.maximum(exponents, _UNDERFLOW, out=exponents)
    with np.errstate(divide="ignore"):
        return top + np.log(np.exp(exponents, out=exponents).sum(axis=1))
