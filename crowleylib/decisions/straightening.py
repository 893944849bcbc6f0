"""Straightening the feature space: products of features make a quadratic rule linear."""

import numpy as np
from numpy.typing import ArrayLike

from .._core.inputs import as_numbers
from .._numerics.rounding import FloatArray


def straighten(X: ArrayLike, max_bytes: float = 2**31) -> FloatArray:
    """Return x₁ … xₙ, then xᵢxⱼ for i ≤ j: the features in which a quadratic rule is linear.

    In a Pipeline, use `FunctionTransformer(straighten)`.

    Parameters
    ----------
    X : array_like of shape (M, n)
        The samples.
    max_bytes : float, default 2 GiB
        A larger result is refused.

    Returns
    -------
    ndarray of shape (M, n + n(n + 1)/2)
        The products come row by row: x₁x₁, x₁x₂, …, x₂x₂, …

    Examples
    --------
    >>> straighten([[2, 3]])
    array([[2., 3., 4., 6., 9.]])
    """
    samples = as_numbers(X, keep_integers=True)
    M, n = samples.shape
    size = n + n * (n + 1) // 2
    if 8 * M * size > max_bytes:
        raise ValueError(
            f"Straightening {M:,} samples of {n:,} features gives {size:,} features and takes "
            f"{8 * M * size / 2**30:,.1f} GiB of memory, too large for the limit of "
            f"{max_bytes / 2**30:.3g} GiB. Use fewer features or rows, or raise max_bytes."
        )
    lifted = np.empty((M, size))
    lifted[:, :n] = samples
    start = n
    for i in range(n):
        np.multiply(lifted[:, [i]], lifted[:, i:n], out=lifted[:, start : start + n - i])
        start += n - i
    return lifted
