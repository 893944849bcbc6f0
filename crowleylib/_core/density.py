"""The interface of every density."""

from collections.abc import Hashable, Sequence
from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import DensityMixin, clone

from .._numerics.rounding import FloatArray
from .classes import Classes
from .estimator import Estimator
from .missing import integrated_out
from .inputs import Seed, whole_number


class Density(DensityMixin, Estimator):
    """A model of p(x), and the base class of every density.

    For a density of your own, write `fit` and `logpdf`. It can then serve in `BayesClassifier` and
    `IndependentDensity`, which pass it arrays of shape (M, D). To draw from it, write
    `sample(n, random_state)` too, which is given a `numpy.random.Generator`.

    Examples
    --------
    >>> class Exponential(Density):
    ...     def fit(self, X, y=None):
    ...         self.mean_ = np.mean(X)
    ...         return self
    ...
    ...     def logpdf(self, X):
    ...         x = np.ravel(X)
    ...         return np.where(x >= 0, -x / self.mean_ - np.log(self.mean_), -np.inf)
    >>> Exponential().fit([1, 3]).pdf([-1, 0])
    array([0. , 0.5])
    """

    _closed_form = False  # whether a query costs a few operations, whatever M was
    _one_of: tuple[Any, Classes] | None = None  # while a classifier fits a user's subclass

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Estimate the density from samples.

        Parameters
        ----------
        X : array_like of shape (M, D)
            The samples. A flat sequence is M samples of one feature.
        y : None
            Ignored.

        Returns
        -------
        Density
            This density, fitted.

        Examples
        --------
        >>> from crowleylib import NormalDensity
        >>> NormalDensity().fit([1, 3]).mean_
        array([2.])
        """
        with self._fitting(X) as samples:
            self._learn(samples, self._classes_of(X, samples))
        return self

    def logpdf(self, X: ArrayLike) -> FloatArray:
        """Return log p(x), which stays exact where p(x) is too small for a float.

        Parameters
        ----------
        X : array_like of shape (n, D)
            The queries. A flat sequence is n queries of one feature.

        Returns
        -------
        ndarray of shape (n,)
            The natural logarithm of the density, with -inf where the density is 0.

        Examples
        --------
        >>> from crowleylib import NormalDensity
        >>> NormalDensity().fit([1, 3]).logpdf([2, 42]).round(1)
        array([  -0.9, -800.9])
        """
        return self._log_density(self._queries(X))

    def pdf(self, X: ArrayLike) -> FloatArray:
        """Return p(x).

        Parameters
        ----------
        X : array_like of shape (n, D)
            The queries. A flat sequence is n queries of one feature.

        Returns
        -------
        ndarray of shape (n,)
            The density, which may exceed 1. For discrete features it is a probability.

        Examples
        --------
        >>> from crowleylib import HistogramDensity
        >>> HistogramDensity(cell_size=0.25).fit([0.1, 0.3]).pdf([0.2, 0.9])
        array([2., 0.])
        """
        return np.exp(self.logpdf(X))

    def score_samples(self, X: ArrayLike) -> FloatArray:
        """Return `logpdf(X)`, under scikit-learn's name.

        Parameters
        ----------
        X : array_like of shape (n, D)
            The queries.

        Returns
        -------
        ndarray of shape (n,)
            log p(x).

        Examples
        --------
        >>> from crowleylib import HistogramDensity
        >>> HistogramDensity().fit([0.5]).score_samples([0.2, 7])
        array([  0., -inf])
        """
        return self.logpdf(X)

    def score(self, X: ArrayLike, y: None = None) -> float:
        """Return the log-likelihood of all the samples together.

        Parameters
        ----------
        X : array_like of shape (n, D)
            The samples.
        y : None
            Ignored.

        Returns
        -------
        float
            The sum of `logpdf(X)`.

        Examples
        --------
        >>> from crowleylib import NormalDensity
        >>> round(NormalDensity().fit([1, 3]).score([1, 3]), 3)
        -2.838
        """
        return float(self.logpdf(X).sum())

    def sample(self, n: int = 1, random_state: Seed = None) -> NDArray:
        """Draw new samples from the density.

        Parameters
        ----------
        n : int, default 1
            How many to draw.
        random_state : int or numpy.random.Generator, optional
            A seed, which makes the draws repeatable.

        Returns
        -------
        ndarray of shape (n, D)
            The samples.

        Examples
        --------
        >>> from crowleylib import NormalDensity
        >>> NormalDensity().fit([1, 3]).sample(5, random_state=0).shape
        (5, 1)
        """
        if type(self)._sample is not Density._sample:
            self._require_fitted()
        return self._draw(whole_number(n, "n", 0), np.random.default_rng(random_state))

    # The library's estimators write these. Each gets an array that `_validate` has checked.

    def _fit(self, X: Any, classes: Classes) -> None:
        raise NotImplementedError(f"{type(self).__name__} needs a fit method.")

    def _logpdf(self, X: Any) -> FloatArray:
        raise NotImplementedError

    def _sample(self, n: int, rng: np.random.Generator) -> NDArray:
        raise ValueError(f"{type(self).__name__} cannot draw samples. Give it a sample method.")

    def _interval(self, low: float, high: float) -> float | None:
        """Return P(low ≤ X ≤ high) for one feature, or None where no closed form is known."""
        return None

    def _marginal(self, kept: NDArray[np.intp]) -> Self:
        """Return a copy whose `_logpdf` takes only these features, with the rest integrated out."""
        raise ValueError(
            f"{type(self).__name__} cannot integrate out a missing feature. Fill in the value, or "
            "use NormalDensity, KernelDensity or IndependentDensity."
        )

    def _split(self, D: int) -> Sequence["Density"]:
        """Return a density for each feature, if fitting those and calling `_join` is a fit."""
        return ()

    def _shares(self) -> bool:
        """Return whether the fit in a classifier is wrong without the other classes' samples."""
        return False

    def _comparable_with(self, peers: Sequence["Density"]) -> Self:
        """Return this fitted density, made comparable with those of the other classes."""
        return self

    def _way_of_reading(self) -> Hashable:
        """Return a value that is equal for two densities whose `_validate` does the same."""
        return type(self)._validate

    # The rest of the library calls these, which keep from an estimator what it need not see.

    def _classes_of(self, X: Any, samples: Any) -> Classes:
        """Return a classifier's classes if X is one of them, unchanged, and else X by itself."""
        D = samples.shape[1]
        if self._one_of is not None:
            given, classes = self._one_of
            if np.shape(X) == given.shape and not (given != X).sum().sum():
                self._remember_features(D, classes.names)
                return classes.select(range(D), self._validate)
            if self._shares():
                raise ValueError(
                    f"{type(self).__name__}.fit changes its samples, so it cannot share a "
                    "covariance or categories with the other classes. Change them before the "
                    "classifier gets them."
                )
        return Classes(samples, self._names() or range(D))

    def _learn(self, X: Any, classes: Classes) -> None:
        self._fit(X, classes)

    def _log_density(self, X: Any) -> FloatArray:
        return integrated_out(self, X) if np.ma.isMaskedArray(X) else self._logpdf(X)

    def _draw(self, n: int, rng: np.random.Generator) -> NDArray:
        return self._sample(n, rng)

    def _fitted_copy(self, X: Any, classes: Classes) -> Self:
        density = self._unfitted()
        density._remember_features(X.shape[1], classes.names)
        density._learn(X, classes)
        return density

    def _unfitted(self) -> Self:
        return clone(self)

    def _feature_count(self) -> int | None:
        """Return D, if the fitted density tells it."""
        self._require_fitted()
        return self.n_features_in_

    def _has_own_methods(self) -> bool:
        """Return whether a user's subclass replaces the public methods, and not the hooks."""
        kind = type(self)
        return (kind.fit, kind.logpdf, kind.sample) != (Density.fit, Density.logpdf, Density.sample)

    @classmethod
    def _ready_made(cls, D: int, **state: Any) -> Self:
        """Return a density of D features that has these attributes, and needs no fit."""
        return cls()._with(n_features_in_=D, used_features_=np.ones(D, bool), **state)

    def _with(self, **state: Any) -> Self:
        """Return a copy in which these attributes are replaced."""
        density = copy(self)
        density.__dict__.update(state)
        return density
