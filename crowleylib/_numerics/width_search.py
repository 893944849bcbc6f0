"""The searches behind the bandwidth rules that compare every pair of samples."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.polynomial.polynomial import polyval
from scipy.optimize import brentq, minimize_scalar

from .blocks import CACHE_VALUES, in_blocks
from .rounding import FloatArray, noise, varying

MAX_PAIRED_SAMPLES = 25_000
"""The rules that sum over all pairs of samples refuse more than this."""


def _refuse_many(count: int, what: str) -> None:
    if count > MAX_PAIRED_SAMPLES:
        raise ValueError(
            f"This bandwidth rule compares every pair of {what}, and takes at most "
            f"{MAX_PAIRED_SAMPLES:,}, not {count:,}. Use 'silverman' or 'scott', or fit the rule "
            "to a random m of the M samples and multiply its bandwidth_ by (m/M)^(1/(D+4))."
        )


def solve_the_equation(x: FloatArray) -> float:
    """Return Sheather and Jones's width for one feature, whose spread is 1."""
    M = len(x)
    values, counts = np.unique(x, return_counts=True)
    _refuse_many(len(values), "distinct values")

    def roughness(order: int, width: float) -> float:
        """Estimate ∫(p⁽ᵒʳᵈᵉʳ⁾)², with the Gaussian's derivative of twice that order."""
        hermite = {2: (3, -6, 1), 3: (15, -45, 15, -1)}[order]

        def pair_sums(rows: slice) -> FloatArray:
            # Values are sorted, so those within 12 widths, the only ones that count, are a slice.
            first = values[rows.start] - 12 * width
            last = values[rows.stop - 1] + 12 * width
            near = slice(values.searchsorted(first), values.searchsorted(last, "right"))
            squares = (((values[rows, None] - values[near]) / width) ** 2).clip(max=1000)
            return (np.exp(squares / -2) * polyval(squares, hermite)) @ counts[near]

        total = counts @ in_blocks(pair_sums, len(values), max(4, CACHE_VALUES // 2 // len(values)))
        return total / (M * (M - 1) * width ** (2 * order + 1) * np.sqrt(2 * np.pi))

    ratio = roughness(2, 1.24 * M ** (-1 / 7)) / roughness(3, 1.23 * M ** (-1 / 9))

    def excess(width: float) -> float:
        pilot = 1.357 * ratio ** (1 / 7) * width ** (5 / 7)
        return (2 * np.sqrt(np.pi) * M * roughness(2, pilot)) ** (-1 / 5) - width

    # Step down from the oversmoothed width, so that of several solutions the widest is found.
    high = 1.144 * M ** (-1 / 5)
    while excess(high) > 0:
        high *= 1.5
    while excess(high / 1.5) < 0:
        high /= 1.5
    return brentq(excess, high / 1.5, high, xtol=1e-8 * high)


def cross_validated(loss: Callable, X: FloatArray, s: FloatArray, widest: float) -> FloatArray:
    """Return factor·s at the widest local minimum of `loss(X, s, factors)`.

    No feature goes below half of its rounding step. Each stops there on its own, so that one coarse
    feature does not blur all the others.
    """
    _refuse_many(len(X), "samples")
    kept = varying(X)
    X = X[:, kept]
    least_factors = np.zeros(len(s))
    least_factors[kept] = [_rounding_step(x) / 2 for x in X.T] / s[kept]
    narrowest = np.log(least_factors[kept].min())

    def factors(log_factor: float) -> FloatArray:
        return np.maximum(np.exp(log_factor), least_factors)

    @cache
    def log_loss(log_factor: float) -> float:
        return loss(X, s[kept], factors(log_factor)[kept])

    stride = np.log(1.2)
    high = here = max(np.log(widest), narrowest)
    best = log_loss(here)
    while (low := max(here - stride, narrowest)) < here and (lower := log_loss(low)) < best:
        high = here
        here = low
        best = lower
    if low < here < high and best < log_loss(low):  # three known values give Brent a head start
        found = minimize_scalar(log_loss, bracket=(low, here, high), tol=1e-4 / (1 + abs(here)))
    else:
        found = minimize_scalar(log_loss, bounds=(low, high), options={"xatol": 1e-4})
    return factors(found.x if found.x > narrowest + 1e-3 else narrowest) * s


def _rounding_step(values: FloatArray) -> float:
    """Return the median distance from a sample to the nearest other value.

    The least distance would not do: one reading off the grid would make it tiny.
    """
    ordered = np.sort(values)
    spacings = np.diff(ordered)
    steps = spacings > noise(ordered[1:])
    around = np.r_[np.inf, spacings[steps], np.inf]
    nearest = np.minimum(around[:-1], around[1:])[np.r_[0, steps.cumsum()]]
    return min(float(np.quantile(nearest, 0.5, method="lower")), np.ptp(ordered))
