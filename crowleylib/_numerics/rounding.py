"""When two computed numbers count as equal.

Real data are decimals, which binary floats hold only nearly: 0.3 / 0.1 is just below 3.
Cell edges, windows, spheres and decisions all take their allowance from here.
"""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .blocks import CACHE_VALUES, in_blocks, slices

FloatArray = NDArray[np.float64]

TOLERANCE = 1e-10
"""Two lengths or probabilities are equal when they differ by less than this part of their size."""

MAX_ALLOWANCE = 0.1
"""However coarse the floats are far from 0, an edge moves by no more than this part of a width."""

_ROUNDING = 4 * np.finfo(float).eps
_NO_DECIMALS = 1e14  # from here a float has no room for decimals, and whole numbers are exact


def noise(values: ArrayLike) -> FloatArray:
    """Return how far each stored value may lie from the decimal that was meant."""
    size = np.abs(np.asarray(values, dtype=float))
    return _ROUNDING * size * (size < _NO_DECIMALS)


def whole_features(X: FloatArray) -> NDArray[np.bool_]:
    """Return which features, shape (D,), are whole numbers in every row of X."""
    whole = np.rint(X[0]) == X[0]
    for rows in slices(len(X), CACHE_VALUES // max(1, X.shape[1])):
        if whole.any():
            whole &= (np.rint(X[rows]) == X[rows]).all(axis=0)
    return whole


def difference_noise(X: FloatArray, whole: NDArray[np.bool_]) -> FloatArray:
    """Return the rounding in each value's difference from a nearby sample.

    There is none between whole numbers, and `whole` says which of the samples' features are such.
    """
    return noise(X) * ~(whole & (np.rint(X) == X))


def as_decimals(values: NDArray) -> NDArray:
    """Return 16- or 32-bit floats as the 64-bit floats that they stand for, and others unchanged.

    The `float32` 0.7 is 0.699999988, and a plain conversion would put it in the cell below 0.7.
    """
    if values.dtype.kind != "f" or values.itemsize >= 8:
        return values
    flat = values.astype(values.dtype.newbyteorder("="), copy=False).ravel()
    decimals = in_blocks(lambda part: _nearest_decimals(flat[part]), len(flat), CACHE_VALUES // 2)
    return decimals.reshape(values.shape)


@np.errstate(all="ignore")
def _nearest_decimals(narrow: NDArray) -> FloatArray:
    """Return the short decimal that rounds to each value, or the value itself if there is none."""
    kind = np.finfo(narrow.dtype)
    bits = narrow.view(f"u{narrow.itemsize}")
    scales = _decimal_scales(narrow.dtype).take(bits >> kind.nmant)
    decimals = narrow * scales
    np.rint(decimals, out=decimals)
    decimals /= scales
    # A value such as 255/256, whose last bits are all 0, was meant as it is.
    was_rounded = bits & (2 ** (kind.nmant // 2 + 1) - 1) != 0
    return np.where(was_rounded & (decimals.astype(narrow.dtype) == narrow), decimals, narrow)


@cache
def _decimal_scales(dtype: np.dtype) -> FloatArray:
    """Return 10ᵏ for each sign and exponent, where k decimal places can still be told apart."""
    kind = np.finfo(dtype)
    exponents = np.arange(2**kind.nexp) + kind.minexp - 1
    places = np.floor((kind.nmant - exponents) * np.log10(2))
    return np.tile(10 ** places.clip(0, 22), 2)  # a float holds these powers exactly


def varying(X: NDArray) -> NDArray[np.bool_]:
    """Return which features, shape (D,), differ by more than rounding among the rows of X."""

    def varies(rows: NDArray) -> NDArray[np.bool_]:
        low = rows.min(axis=0).astype(float)
        high = rows.max(axis=0).astype(float)
        return high - low > noise(high)

    found = varies(X[:: max(1, len(X) // 64)])  # a few rows settle nearly every feature
    for feature in np.flatnonzero(~found):
        found[feature] = varies(X[:, feature])
    return found


def extremes(X: NDArray) -> NDArray:
    """Return each feature's least and largest value, shape (2, D). By columns is the quick way."""
    return np.array([[column.min() for column in X.T], [column.max() for column in X.T]])


def exact_origin(X: FloatArray) -> FloatArray:
    """Return a point, shape (D,), whose subtraction removes a large offset without rounding."""
    low, high = extremes(X)
    nearest = np.clip(0, low, high)
    return np.where(high - low <= np.abs(nearest), nearest, 0)  # Sterbenz's lemma


def first_largest(scores: FloatArray, slack: ArrayLike = TOLERANCE) -> NDArray[np.intp]:
    """Return the column of each row's largest score; a tie goes to the first."""
    return np.argmax(scores >= scores.max(axis=1, keepdims=True) - np.asarray(slack), axis=1)
