"""Sums and ratios of numbers that are kept as their logarithms."""

import numpy as np

from .rounding import FloatArray

UNDERFLOW = -700.0
"""exp is ten times slower below this, and adds nothing to a sum that has a term near 1."""


def log_or_minus_inf(values: FloatArray) -> FloatArray:
    """Return the logarithms, with -inf for 0 and no warning about it."""
    with np.errstate(divide="ignore"):
        return np.log(values)


def log_sum_exp(logs: FloatArray) -> FloatArray:
    """Return log Σ exp along each row: SciPy's `logsumexp`, several times quicker."""
    top = logs.max(axis=1)
    terms = logs - np.where(np.isfinite(top), top, 0)[:, None]
    np.exp(terms.clip(UNDERFLOW, 0, out=terms), out=terms)
    return top + np.log(terms.sum(axis=1))


def relative_to_largest(logs: FloatArray, counted: np.ndarray) -> FloatArray:
    """Return each row less its largest counted entry. Entries that are not counted become -inf.

    The largest become 0 even if they are infinite, so that ∞/∞ and 0/0 both count as 1.
    """
    if not counted.all():
        logs = np.where(counted, logs, -np.inf)
    top = logs.max(axis=1, keepdims=True)
    with np.errstate(invalid="ignore"):
        relative = logs - top
    if not np.isfinite(top).all():
        relative[logs == top] = 0
        relative[:, ~counted] = -np.inf
    return relative
