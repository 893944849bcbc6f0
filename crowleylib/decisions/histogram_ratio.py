"""Bayes' rule as a lookup table."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.classifier import Classifier
from .._core.grids import OnGrid
from .._numerics.cells import OccupiedCells
from .._numerics.rounding import FloatArray, first_largest, varying


class HistogramRatioClassifier(OnGrid, Classifier):
    """P(ωₖ | x) = hₖ(x) / h(x): the share of class k among the samples in x's cell.

    Parameters
    ----------
    cell_size : float or array_like of shape (D,), default 1
        The width w of a cell along each feature.
    origin : float or array_like of shape (D,), default 0
        Cell i is [origin + i·w, origin + (i + 1)·w).

    Attributes
    ----------
    cells_ : ndarray of shape (cells, D)
        The lower corner of each occupied cell.
    counts_, table_ : ndarray of shape (cells, K)
        Its hₖ, and its hₖ / h.
    priors_ : ndarray of shape (K,)
        Mₖ / M, which is the answer in an empty cell.

    Examples
    --------
    >>> model = HistogramRatioClassifier().fit([1, 2, 2, 2, 2], ["a", "a", "b", "b", "b"])
    >>> model.table_
    array([[1.  , 0.  ],
           [0.25, 0.75]])
    """

    def fit(self, X: Any, y: ArrayLike) -> Self:
        with self._training(X, y) as (X, codes):
            X = self._choose_features(X, varying(X))
            self._cells = OccupiedCells(self._lay_grid(), X, codes)
            self.cells_ = self._corners(self._cells.indices())
            self.counts_ = h_k = self._cells.counts
            self.table_ = h_k / h_k.sum(axis=1, keepdims=True)
            self.priors_ = h_k.sum(axis=0) / len(X)
            self._answers = np.vstack([self.table_, self.priors_])
            self._decisions = self.classes_[first_largest(self._answers)]
        return self

    def predict_proba(self, X: Any) -> FloatArray:
        X = self._queries(X)
        return self._cells.look_up(self._answers, self._without_constants(X))

    def predict(self, X: Any) -> NDArray:
        X = self._queries(X)
        return self._cells.look_up(self._decisions, self._without_constants(X))
