"""The Normal density, in any number of dimensions."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr

from .._core.classes import Classes
from .._core.constants import ContinuousDensity
from .._core.inputs import Seed, number_within, one_of, whole_number
from .._core.parameters import as_covariance, as_flat
from .._core.regularisation import regularised_factor
from .._numerics.covariance import Factor, diagonal, factor, mean, plus_diagonal, scatter
from .._numerics.rounding import FloatArray

FORMS = ("full", "diagonal", "spherical", "shared")


def log_normal(X: FloatArray, mu: FloatArray, Sigma: Factor) -> FloatArray:
    """Return log p(x). Σ is factored, so that neither its inverse nor its determinant is formed."""
    D = X.shape[1]
    d2 = Sigma.squared_distance(X, mu)  # (x − μ)ᵀ Σ⁻¹ (x − μ)
    return (d2 + (Sigma.log_det + D * np.log(2 * np.pi))) / -2


class NormalDensity(ContinuousDensity):
    """p(x) = exp(−d²/2) / √((2π)^D det Σ), where d² = (x − μ)ᵀ Σ⁻¹ (x − μ).

    Parameters
    ----------
    covariance : {"full", "diagonal", "spherical", "shared"}, default "full"
        The form of Σ: any, with no correlations, σ²I, or one for all of a classifier's classes.
    ddof : int, default 0
        The scatter is divided by M − ddof. 0 is maximum likelihood, and 1 is unbiased.
    shrinkage : float from 0 to 1, default 0
        λ in (1 − λ) Σ + λ diag(Σ). In a classifier it also lends λ of a feature's overall
        variance to a class that has none.

    Attributes
    ----------
    mean_ : ndarray of shape (D,)
    covariance_ : ndarray of shape (D, D)

    Examples
    --------
    >>> density = NormalDensity().fit([1, 5])
    >>> density.mean_, density.covariance_
    (array([3.]), array([[4.]]))
    >>> density.pdf([3]).round(4)
    array([0.1995])
    """

    def __init__(self, covariance: str = "full", ddof: int = 0, shrinkage: float = 0) -> None:
        self.covariance = covariance
        self.ddof = ddof
        self.shrinkage = shrinkage

    def logpdf(self, X: Any) -> FloatArray:
        X = self._queries(X)
        return log_normal(X, self._mean, self._factor)

    def fit(self, X: Any, y: None = None) -> Self:
        with self._training(X) as (X, classes):
            classes.require_squarable()
            self._mean = mean(X)
            if one_of(self.covariance, "covariance", FORMS) == "shared":
                self._factor = classes.once("Σ", lambda: self._estimate(classes.samples(), classes))
            else:
                self._factor = self._estimate([X], classes)
        return self

    def _estimate(self, groups: list[FloatArray], classes: Classes) -> Factor:
        """Return Σ from the samples of one class, or of all. A diagonal Σ is its D variances."""
        M = sum(map(len, groups))
        ddof = whole_number(self.ddof, "ddof", 0)
        shrinkage = number_within(self.shrinkage, "shrinkage", 0, 1)
        full = self.covariance in ("full", "shared")
        freedom = M - ddof * len(groups)

        # The scatter of a class is Σₘ (xₘ − μ)(xₘ − μ)ᵀ.
        Sigma = np.asarray(sum(scatter(X, full=full) for X in groups)) / max(freedom, 1)
        if freedom < 1 and Sigma.any():
            raise ValueError(f"ddof = {ddof} needs more than {M} sample(s). Lower ddof.")
        if self.covariance == "spherical" and Sigma.size:
            Sigma[:] = Sigma.mean()
        Sigma = plus_diagonal((1 - shrinkage) * Sigma, shrinkage * diagonal(Sigma))
        return regularised_factor(Sigma, groups, classes, self)

    def sample(self, n: int = 1, random_state: Seed = None) -> FloatArray:
        n, rng = self._generator(n, random_state)
        white = rng.normal(size=(n, len(self._mean)))
        return self._with_constants(self._mean + self._factor.correlated(white))

    def _interval(self, low: float, high: float) -> float:
        a, b = (np.array([low, high]) - self.mean_) / np.sqrt(self.covariance_[0])
        return float(ndtr(-a) - ndtr(-b) if a > 0 else ndtr(b) - ndtr(a))  # the nearer tail

    def _marginal(self, kept: NDArray[np.intp]) -> Self:
        # The known features are Normal too, with their own part of μ and of Σ.
        kept = self._among_used(kept)
        Sigma = self._factor.covariance
        part = Sigma[kept] if Sigma.ndim == 1 else Sigma[np.ix_(kept, kept)]
        return self._with(len(kept), _mean=self._mean[kept], _factor=factor(part))

    def _shares(self) -> bool:
        return self.covariance == "shared"

    def _split(self, D: int) -> list[Self]:
        return [self] * D if self.covariance == "diagonal" else []

    def _join(self, parts: list[Self]) -> None:
        super()._join(parts)
        self._mean = np.concatenate([p._mean for p in parts])
        self._factor = factor(np.concatenate([p._factor.covariance for p in parts]))

    @property
    def mean_(self) -> FloatArray:
        """μ, shape (D,)."""
        return self._with_constants(self._mean)

    @mean_.setter
    def mean_(self, value: ArrayLike) -> None:
        self._mean = self._set_by_hand(as_flat(value, "mean_"))

    @property
    def covariance_(self) -> FloatArray:
        """Σ, shape (D, D). It is built on request, and is 0 for an ignored feature."""
        Sigma = self._factor.covariance
        return self._matrix_with_constants(np.diag(Sigma) if Sigma.ndim == 1 else Sigma.copy())

    @covariance_.setter
    def covariance_(self, value: ArrayLike) -> None:
        Sigma = self._set_by_hand(np.atleast_1d(value))
        self._factor = factor(as_covariance(Sigma, None, len(Sigma)))

    def mahalanobis(self, X: ArrayLike) -> FloatArray:
        """Return d, the distance from the mean in standard deviations. It is not squared.

        Parameters
        ----------
        X : array_like of shape (n, D)
            The queries.

        Returns
        -------
        ndarray of shape (n,)
            √((x − μ)ᵀ Σ⁻¹ (x − μ)).

        Examples
        --------
        >>> NormalDensity().fit([1, 3]).mahalanobis([5])
        array([3.])
        """
        X = self._queries(X)
        return np.sqrt(self._factor.squared_distance(X, self._mean))

    @classmethod
    def from_parameters(
        cls, mean: ArrayLike, *, covariance: ArrayLike | None = None, sigma: ArrayLike | None = None
    ) -> Self:
        """Return the density with this mean, and either a covariance or standard deviations.

        Parameters
        ----------
        mean : float or array_like of shape (D,)
            μ.
        covariance : float or array_like of shape (D,) or (D, D), optional
            Σ. A number or a list is its diagonal.
        sigma : float or array_like of shape (D,), optional
            The standard deviations of uncorrelated features.

        Returns
        -------
        NormalDensity
            A density that needs no `fit`.

        Examples
        --------
        >>> NormalDensity.from_parameters([0, 0], sigma=[1, 3]).covariance_
        array([[1., 0.],
               [0., 9.]])
        """
        mu = as_flat(mean, "mean")
        Sigma = as_covariance(covariance, sigma, len(mu))
        return cls()._with(len(mu), _mean=mu, _factor=factor(Sigma))
