"""The interface of every density."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import DensityMixin, clone

from .._numerics.rounding import FloatArray
from .classes import Classes
from .estimator import Estimator
from .inputs import Seed, whole_number


class Density(DensityMixin, Estimator):
    """A model of p(x), and the base class of every density.

    Every density, yours too, writes `fit` and `logpdf`. It can then serve in `BayesClassifier` and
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

    _one_of: tuple[Any, Classes] | None = None  # its samples and all classes', during a fit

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
        raise NotImplementedError(f"{type(self).__name__} needs a method fit(X).")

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
        raise ValueError(f"{type(self).__name__} needs a method logpdf(X), for log p(x).")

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
        raise ValueError(f"{type(self).__name__} cannot draw samples. Give it a sample method.")

    # The library's densities call these from `fit` and `sample`, as they call `_queries` first.

    @contextmanager
    def _training(self, X: Any) -> Iterator[tuple[Any, Classes]]:
        """Yield the validated samples, and the classes of which they are one."""
        with self._fitting(X) as samples:
            yield samples, self._classes_of(samples)

    def _classes_of(self, X: Any) -> Classes:
        """Return a classifier's classes if X is one of them, unchanged, and else X by itself."""
        D = X.shape[1]
        if self._one_of is not None:
            given, classes = self._one_of
            if X is given or (X.shape == given.shape and not (given != X).sum()):
                self._remember_features(D, classes.names)
                return classes
            if self._shares():
                raise ValueError(
                    f"{type(self).__name__}.fit changes its samples, so it cannot share a "
                    "covariance or categories with the other classes. Change them before the "
                    "classifier gets them."
                )
        return Classes(X, self._names() or range(D))

    def _generator(self, n: int, random_state: Seed) -> tuple[int, np.random.Generator]:
        """Return the validated arguments of `sample`."""
        self._require_fitted()
        return whole_number(n, "n", 0), np.random.default_rng(random_state)

    def _with(self, D: int, **state: Any) -> Self:
        """Return a copy that has D features and these attributes, and needs no fit."""
        density = copy(self)
        density.__dict__.update({"n_features_in_": D, "used_features_": np.ones(D, bool)} | state)
        return density

    # A classifier calls these. `foreign` replaces them for a density from elsewhere.

    def _fitted_copy(self, X: Any, classes: Classes) -> Any:
        """Return a copy that is fitted to X, which is one of the classes."""
        density = copy(self)
        density._one_of = X, classes
        density.fit(X)
        del density._one_of
        return density

    def _unfitted(self) -> Any:
        return clone(self)

    def _feature_count(self) -> int | None:
        """Return D, if the fitted density tells it."""
        self._require_fitted()
        return self.n_features_in_

    # A density may write any of these, where its formula allows more than the default.

    def _interval(self, low: float, high: float) -> float | None:
        """Return P(low ≤ X ≤ high) for one feature, or None where no closed form is known."""
        return None

    def _marginal(self, kept: NDArray[np.intp]) -> "Density":
        """Return the density of these features, none of which is ignored."""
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

    def _ignored(self) -> dict[int, float]:
        """Return {feature: its value} for those that were constant in a classifier."""
        return {}

    def _comparable_with(self, peers: Sequence["Density"]) -> Self:
        """Return this fitted density, made comparable with those of the other classes."""
        return self
