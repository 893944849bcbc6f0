"""Estimating and factoring covariances, with every test relative to each feature's own scale.

A covariance is a (D, D) matrix, or just its D variances if it is diagonal.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy

import numpy as np
from scipy.linalg import solve_triangular

from .blocks import CACHE_VALUES, in_blocks, slices
from .rounding import FloatArray, varying

SINGULAR = 1e-12
"""An eigenvalue of the correlation matrix below this is rounding."""


def mean(X: FloatArray) -> FloatArray:
    """Return μ, shape (D,)."""
    origin = _typical(X)
    return origin + sum(np.einsum("ij->j", block) for block in _blocks(X, origin)) / len(X)


def scatter(X: FloatArray, *, full: bool = True) -> FloatArray:
    """Return Σₘ (xₘ − μ)(xₘ − μ)ᵀ or only its diagonal. It is exactly 0 for a constant feature."""
    M, D = X.shape
    products = (lambda A: A.T @ A) if full else _column_squares
    total = np.zeros((D, D) if full else D)
    shift = np.zeros(D)
    for block in _blocks(X, _typical(X)):
        total += products(block)
        shift += np.einsum("ij->j", block)
    total -= products(shift[None] / np.sqrt(M))  # which moves the origin to μ
    varies = varying(X) & (diagonal(total) > M * np.finfo(float).tiny)  # 1/σ² must be finite
    total[~varies] = total[..., ~varies] = 0
    return total


def _column_squares(A: FloatArray) -> FloatArray:
    return np.einsum("ij,ij->j", A, A)


def _typical(X: FloatArray) -> FloatArray:
    """Return a point among the samples. Measured from it, a large offset costs no precision."""
    # The median of the first, the middle and the last row, which no one outlier moves.
    return X[len(X) // 2].clip(np.minimum(X[0], X[-1]), np.maximum(X[0], X[-1]))


def _blocks(X: FloatArray, origin: FloatArray) -> Iterator[FloatArray]:
    size = max(CACHE_VALUES // (X.shape[1] or 1), 256)
    return (X[rows] - origin for rows in slices(len(X), size))


def diagonal(covariance: FloatArray) -> FloatArray:
    """Return the D variances."""
    return covariance if covariance.ndim == 1 else covariance.diagonal()


def plus_diagonal(covariance: FloatArray, variances: FloatArray) -> FloatArray:
    """Return the covariance with these D variances added to its own."""
    return covariance + (variances if covariance.ndim == 1 else np.diag(variances))


def _is_diagonal(covariance: FloatArray) -> bool:
    return np.count_nonzero(covariance) == np.count_nonzero(diagonal(covariance))


def least_eigenvalue(covariance: FloatArray) -> float:
    """Return the smallest eigenvalue of the correlation matrix: 1 if round, and 0 if flat."""
    if (diagonal(covariance) <= 0).any():
        return 0
    if _is_diagonal(covariance):
        return 1
    sigma = np.sqrt(diagonal(covariance))
    return float(np.linalg.eigvalsh(covariance / np.outer(sigma, sigma))[0])


class DiagonalFactor:
    """A diagonal Σ, kept as D numbers."""

    def __init__(self, variances: FloatArray) -> None:
        self.covariance = variances.copy()
        self.log_det = np.log(variances).sum()

    def squared_distance(self, X: FloatArray, mean: FloatArray) -> FloatArray:
        """Return (x − μ)ᵀ Σ⁻¹ (x − μ) for each row of X: shape (n,), or (K, n) if `stacked`."""
        weights = (1 / self.covariance)[..., None, :]
        return _by_rows(lambda d: (weights @ np.square(d, out=d))[..., 0, :], X, mean)

    def inverse(self) -> FloatArray:
        """Return Σ⁻¹."""
        return np.diag(1 / self.covariance)

    def correlated(self, white: FloatArray) -> FloatArray:
        """Return rows of standard Normal draws, changed to have the covariance Σ."""
        return white * np.sqrt(self.covariance)


class FullFactor:
    """Any Σ, with the upper triangular W for which W Wᵀ = Σ⁻¹. The methods are DiagonalFactor's."""

    def __init__(self, covariance: FloatArray, W: FloatArray) -> None:
        self.covariance = covariance
        self.W = W
        self.log_det = -2 * np.log(W.diagonal()).sum()

    def squared_distance(self, X: FloatArray, mean: FloatArray) -> FloatArray:
        def squares(deviations: FloatArray) -> FloatArray:
            white = self.W.mT @ deviations
            lengths = np.einsum("...ij,...ij->...j", white, white)
            return np.fmin(lengths, np.inf)  # ∞ − ∞ is far, too

        return _by_rows(squares, X, mean)

    def inverse(self) -> FloatArray:
        return self.W @ self.W.T

    def correlated(self, white: FloatArray) -> FloatArray:
        return solve_triangular(self.W, white.T, trans="T").T if white.size else white


Factor = DiagonalFactor | FullFactor


def factor(covariance: FloatArray) -> Factor:
    """Return a positive definite covariance in the form that gives distances quickly."""
    if _is_diagonal(covariance):
        return DiagonalFactor(diagonal(covariance))
    return FullFactor(covariance, _whitening(covariance))


def stacked(factors: Sequence[Factor]) -> Factor:
    """Return one factor whose `squared_distance` and `log_det` have a row for each of these."""
    stack = copy(factors[0])
    if len(factors) > 1:
        for name in vars(stack):
            setattr(stack, name, np.array([getattr(each, name) for each in factors]))
        stack.log_det = stack.log_det[:, None]
    return stack


def refined(covariance: FloatArray, groups: list[FloatArray], freedom: int) -> Factor:
    """Return the factor corrected on the samples, where Σ has lost digits in a narrow direction.

    One outlier can stretch Σ that far. Whitened, the samples are round and lose nothing.
    """
    W = _whitening(covariance)
    whitened = np.asarray(sum(scatter((X - mean(X)) @ W) for X in groups)) / freedom
    return FullFactor(covariance, W @ _whitening(whitened))


def _whitening(covariance: FloatArray) -> FloatArray:
    sigma = np.sqrt(diagonal(covariance))
    root = np.linalg.cholesky(covariance / np.outer(sigma, sigma))
    return solve_triangular(root, np.diag(1 / sigma), lower=True).T.copy()


def _by_rows(squares: Callable, X: FloatArray, mean: FloatArray) -> FloatArray:
    """Return `squares(x − μ)`, which gets a column for each row of X."""

    @np.errstate(over="ignore", invalid="ignore")
    def work(rows: slice) -> FloatArray:
        return squares(X[rows].T - mean[..., None]).T

    return in_blocks(work, len(X), 4 * CACHE_VALUES // (mean.size or 1)).T
