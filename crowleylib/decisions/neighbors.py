"""Bayes' rule with one sphere for all the classes."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .._core.classifier import Classifier
from .._core.constants import IgnoresConstants
from .._core.inputs import require_squarable
from .._core.parameters import as_neighbors
from .._numerics.neighbor_search import neighbor_search
from .._numerics.rounding import FloatArray, varying


class NeighborsClassifier(IgnoresConstants, Classifier):
    """P(ωₖ | x) = Sₖ / S, in the sphere around x that reaches its S-th nearest sample.

    Every sample on the sphere's surface counts, so the order of the rows never matters.

    Parameters
    ----------
    n_neighbors : int, default 8
        S.

    Attributes
    ----------
    classes_ : ndarray of shape (K,)
        The sorted labels.
    priors_ : ndarray of shape (K,)
        Mₖ / M.

    Examples
    --------
    >>> NeighborsClassifier(3).fit([1, 2, 3, 9], ["a", "b", "a", "b"]).predict_proba([0]).round(2)
    array([[0.67, 0.33]])
    """

    def __init__(self, n_neighbors: int = 8) -> None:
        self.n_neighbors = n_neighbors

    def fit(self, X: Any, y: ArrayLike) -> Self:
        with self._training(X, y) as (X, codes):
            S = as_neighbors(self.n_neighbors, len(X))
            require_squarable(X, self._names() or range(X.shape[1]))
            self.priors_ = np.bincount(codes) / len(X)
            self._search = neighbor_search(self._choose_features(X, varying(X)), S, codes)
        return self

    def predict_proba(self, X: Any) -> FloatArray:
        X = self._queries(X)
        if not self.used_features_.any():
            return np.tile(self.priors_, (len(X), 1))
        S_k = self._search.counts(self._without_constants(X))
        return S_k / S_k.sum(axis=1, keepdims=True)
