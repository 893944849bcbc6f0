"""What every classifier shares: validating labels, and deciding from posteriors."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils import column_or_1d

from .._numerics.blocks import CACHE_VALUES, in_blocks, slices
from .._numerics.logarithms import log_or_minus_inf
from .._numerics.rounding import FloatArray, first_largest
from .estimator import Estimator


class Classifier(ClassifierMixin, Estimator):
    """A model of P(ωₖ | x). A subclass writes `fit` and `predict_proba`."""

    classes_: NDArray

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from labelled samples.

        Parameters
        ----------
        X : array_like of shape (M, D)
            The samples. A flat sequence is M samples of one feature.
        y : array_like of shape (M,)
            Their labels: whole numbers or text.

        Returns
        -------
        Classifier
            This classifier, fitted.

        Examples
        --------
        >>> from crowleylib import NeighborsClassifier
        >>> NeighborsClassifier(1).fit([1, 2, 8, 9], ["b", "b", "b", "a"]).priors_
        array([0.25, 0.75])
        """
        raise NotImplementedError

    def predict_proba(self, X: ArrayLike) -> FloatArray:
        """Return the posteriors P(ωₖ | x).

        Parameters
        ----------
        X : array_like of shape (n, D)
            The queries. A flat sequence is n queries of one feature.

        Returns
        -------
        ndarray of shape (n, K)
            Each row sums to 1. The columns are in the order of `classes_`.

        Examples
        --------
        >>> from crowleylib import NeighborsClassifier
        >>> NeighborsClassifier(2).fit([1, 2, 8], ["a", "a", "b"]).predict_proba([0, 7])
        array([[1. , 0. ],
               [0.5, 0.5]])
        """
        raise NotImplementedError

    def predict_log_proba(self, X: ArrayLike) -> FloatArray:
        """Return log P(ωₖ | x), which stays exact where a posterior is too small for a float.

        Parameters
        ----------
        X : array_like of shape (n, D)
            The queries.

        Returns
        -------
        ndarray of shape (n, K)
            The columns are in the order of `classes_`.

        Examples
        --------
        >>> from crowleylib import BayesClassifier, NormalDensity
        >>> model = BayesClassifier(NormalDensity()).fit([0, 2, 2, 4], ["a", "a", "b", "b"])
        >>> model.predict_log_proba([502])
        array([[-1000.,     0.]])
        """
        return log_or_minus_inf(self.predict_proba(X))

    def predict(self, X: ArrayLike) -> NDArray:
        """Return the most probable class of each query.

        Parameters
        ----------
        X : array_like of shape (n, D)
            The queries. A flat sequence is n queries of one feature.

        Returns
        -------
        ndarray of shape (n,)
            The labels. A tie goes to the first of `classes_`.

        Examples
        --------
        >>> from crowleylib import NeighborsClassifier
        >>> NeighborsClassifier(1).fit([1, 2, 8], ["a", "a", "b"]).predict([0, 7])
        array(['a', 'b'], dtype='<U1')
        """
        X = self._queries(X)

        def decide(rows: slice) -> NDArray:
            return self.classes_[first_largest(self.predict_proba(X[rows]))]

        return in_blocks(decide, len(X), 16 * CACHE_VALUES // len(self.classes_), threads=False)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the share of the samples that are classified correctly.

        Parameters
        ----------
        X : array_like of shape (n, D)
            The samples.
        y : array_like of shape (n,)
            Their true labels.
        sample_weight : array_like of shape (n,), optional
            How much each sample counts.

        Returns
        -------
        float
            The accuracy, from 0 to 1.

        Examples
        --------
        >>> from crowleylib import NeighborsClassifier
        >>> NeighborsClassifier(1).fit([1, 8], ["a", "b"]).score([0, 7], ["a", "a"])
        0.5
        """
        return float(accuracy_score(_typed(y), self.predict(X), sample_weight=sample_weight))

    @contextmanager
    def _training(self, X: Any, y: ArrayLike) -> Iterator[tuple[Any, NDArray]]:
        """Set `classes_`, and yield the validated samples and each one's place among them."""
        with self._fitting(X) as samples:
            self.classes_, codes = _encode(y, samples.shape[0])
            yield samples, codes


def _typed(y: Any) -> NDArray:
    """Return labels as numbers or booleans if they are, even when they are stored as objects."""
    labels = np.asarray(y)
    kind = labels.dtype == object and pd.api.types.infer_dtype(labels, skipna=False)
    return np.array(labels.tolist()) if kind in ("boolean", "integer", "floating") else labels


def _encode(y: ArrayLike, M: int) -> tuple[NDArray, NDArray]:
    """Return the sorted classes, and each label's place among them."""
    if y is None:
        raise ValueError("A classifier requires y to be passed, but the target y is None.")
    labels = _typed(y)
    labels = column_or_1d(labels, warn=True) if labels.shape == (M, 1) else labels
    if labels.shape != (M,):
        raise ValueError(
            f"y has shape {labels.shape}, but X has {M} samples. Give a label to each."
        )
    # NumPy turns all of ["a", nan, 1] into text, so a list is searched as it came.
    given = np.array(y, dtype=object).ravel() if isinstance(y, list | tuple) else labels
    if (missing := pd.isna(given)).any():
        row = missing.argmax()
        raise ValueError(f"y contains NaN, a missing label, in row {row}. Drop that row.")
    if labels.dtype.kind == "U" and pd.api.types.infer_dtype(given) != "string":
        labels = given
    blocks = list(slices(M, 2 * CACHE_VALUES))
    found = [
        (codes.astype(np.min_scalar_type(len(seen))), seen)
        for codes, seen in (pd.factorize(labels[rows]) for rows in blocks)
    ]
    try:
        classes = np.unique(np.concatenate([seen for _, seen in found]))
    except TypeError as error:
        raise ValueError("y mixes text and numbers. Convert the labels to one type.") from error
    if classes.dtype.kind == "f" and not (np.isfinite(classes).all() and (classes % 1 == 0).all()):
        raise ValueError(
            "Unknown label type: y holds continuous values or infinity. "
            "Label the classes with whole numbers or text."
        )
    small = np.min_scalar_type(len(classes))
    places = [classes.searchsorted(seen).astype(small).take(codes) for codes, seen in found]
    return classes, np.concatenate(places)
