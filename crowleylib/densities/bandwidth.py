"""Five rules that choose a Gaussian kernel's σ for each feature.

A rule takes the samples X, shape (M, D), and each feature's standard deviation s, shape (D,).
For a feature that is constant in X, s is borrowed from the other classes.
"""

import numpy as np
from scipy.special import logsumexp

from .._numerics.gaussian_sums import log_leave_one_out_sums
from .._numerics.rounding import FloatArray, noise, varying
from .._numerics.width_search import cross_validated, solve_the_equation


def scott(X: FloatArray, s: FloatArray) -> FloatArray:
    """Return s·M^(−1/(D+4))."""
    M, D = X.shape
    return s * M ** (-1 / (D + 4))


def silverman(X: FloatArray, s: FloatArray) -> FloatArray:
    """Return 0.9·min(s, IQR/1.34)·M^(−1/(D+4)), which is R's bw.nrd0 in one dimension."""
    return 0.9 * scott(X, _robust_spread(X, s, 1.34))


def sheather_jones(X: FloatArray, s: FloatArray) -> FloatArray:
    """Return the solve-the-equation plug-in width of each feature: R's bw.SJ, unbinned."""
    sigma = silverman(X, s)
    spread = _robust_spread(X, s, 1.349)
    for d in np.flatnonzero(varying(X)):
        sigma[d] = spread[d] * solve_the_equation((X[:, d] - np.median(X[:, d])) / spread[d])
    return sigma


def likelihood_cv(X: FloatArray, s: FloatArray) -> FloatArray:
    """Return the multiple of s under which each sample is likeliest, given all the others."""

    def loss(X: FloatArray, s: FloatArray, factors: FloatArray) -> float:
        log_sums = log_leave_one_out_sums(X, factors * s)
        return np.log(factors).sum() - log_sums.mean()

    # At an optimum, factor² is a weighted mean of squared distances, which cannot exceed 2.
    return cross_validated(loss, X, s, widest=np.sqrt(2)) if varying(X).any() else silverman(X, s)


def least_squares_cv(X: FloatArray, s: FloatArray) -> FloatArray:
    """Return the multiple of s that minimises ∫p̂² − (2/M) Σₘ p̂₋ₘ(xₘ)."""

    def loss(X: FloatArray, s: FloatArray, factors: FloatArray) -> float:
        M, D = X.shape
        others = logsumexp(log_leave_one_out_sums(X, np.sqrt(2) * factors * s))
        squared = np.logaddexp(others, np.log(M))  # each kernel also meets itself
        held_out = logsumexp(log_leave_one_out_sums(X, factors * s))
        log_size, sign = logsumexp(
            [squared - D / 2 * np.log(2), held_out], b=[1 / M, -2 / (M - 1)], return_sign=True
        )
        # The score holds 1/V, which leaves a float's range. Its D-th root has the same minima.
        return sign * np.exp(log_size / D - np.log(factors).mean())

    return cross_validated(loss, X, s, widest=2.5) if varying(X).any() else silverman(X, s)


RULES = {
    "scott": scott,
    "silverman": silverman,
    "sheather-jones": sheather_jones,
    "likelihood-cv": likelihood_cv,
    "least-squares-cv": least_squares_cv,
}


def _robust_spread(X: FloatArray, s: FloatArray, normal_iqr: float) -> FloatArray:
    low, high = np.array([np.percentile(column, [25, 75]) for column in X.T]).T
    return np.where(high - low > noise(high), np.minimum(s, (high - low) / normal_iqr), s)
