"""A feature that is constant over all the classes is kept from the estimators."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._numerics.rounding import FloatArray
from .classes import Classes
from .density import Density


class IgnoresConstants:
    """Drops the constant features on the way in, and puts them back on the way out."""

    def _choose_features(self, X: NDArray, used: NDArray[np.bool_]) -> NDArray:
        """Set `used_features_`, shape (D,), and return those columns of X."""
        self.used_features_ = used
        self._constants = X[0].astype(float)
        return self._without_constants(X)

    def _without_constants(self, X: NDArray) -> NDArray:
        return X if self.used_features_.all() else X[..., self.used_features_]

    def _with_constants(self, X: NDArray, fill: ArrayLike | None = None) -> FloatArray:
        """Return X with all D features: an ignored one has its one value, or `fill`."""
        if self.used_features_.all():
            return X
        full = np.empty((*X.shape[:-1], len(self.used_features_)))
        full[...] = self._constants if fill is None else fill
        full[..., self.used_features_] = X
        return full

    def _matrix_with_constants(self, matrix: FloatArray) -> FloatArray:
        """Return the matrix as (D, D), with a row and a column of zeros for an ignored feature."""
        return self._with_constants(self._with_constants(matrix, 0).T, 0).T


class ContinuousDensity(IgnoresConstants, Density):
    """A density over real vectors, whose training samples and queries come without constants."""

    @contextmanager
    def _training(self, X: Any) -> Iterator[tuple[Any, Classes]]:
        with super()._training(X) as (samples, classes):
            if not (used := classes.varying).all():
                classes = classes.select(np.flatnonzero(used).tolist())
            yield self._choose_features(samples, used), classes

    def _queries(self, X: Any) -> NDArray:
        return self._without_constants(super()._queries(X))

    def _ignored(self) -> dict[int, float]:
        return {d: self._constants[d] for d in np.flatnonzero(~self.used_features_).tolist()}

    def _among_used(self, features: NDArray[np.intp]) -> NDArray[np.intp]:
        """Return the places of these features once the constants are dropped."""
        return self.used_features_.cumsum()[features] - 1

    def _set_by_hand(self, value: NDArray) -> NDArray:
        """Return a parameter, (D,) or (D, D), less the constants. A user's own `fit` may set it."""
        if len(getattr(self, "used_features_", ())) != len(value):
            self.n_features_in_ = len(value)
            self.used_features_ = np.ones(len(value), bool)
        used = self.used_features_
        return value if used.all() else value[np.ix_(*[used] * value.ndim)]

    def _join(self, parts: list) -> None:
        self.used_features_ = np.concatenate([p.used_features_ for p in parts])
        self._constants = np.concatenate([p._constants for p in parts])
