"""What linear and quadratic rules share."""

from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from .._numerics.blocks import CACHE_VALUES, in_blocks
from .._numerics.rounding import TOLERANCE, FloatArray, noise
from .inputs import (
    as_floats,
    as_matrix,
    as_numbers,
    number_within,
    refuse_cells,
    require_columns,
    stored,
)
from .parameters import as_flat

_FIVE_DIGITS: Any = {"float": "{:.5g}".format}
_MAX_CANCELLATION = 1e12  # terms this much larger than their sum leave it three digits


class Rule:
    """A polynomial, kept about a centre: at a large offset its expanded form would cancel."""

    _columns: list | None = None  # the names that its classifier was fitted on
    _binarize: FloatArray | None = None  # for binary features, each one's threshold, or NaN

    def __init__(self, slope: FloatArray, level: float) -> None:
        self._centre = np.zeros(len(slope))
        self._slope = slope
        self._level = level
        self._log_prior_odds = 0.0  # the part of the level that is not the likelihood ratio
        self._tie = 0.0  # bare coefficients have no scale by which to call a value small

    def _of(self, classifier: Any, centre: FloatArray) -> Self:
        """Declare that this is a classifier's log odds, with coefficients for x − centre."""
        self._centre = centre
        self._columns = classifier._names()
        self._log_prior_odds = float(np.log(classifier.priors_[1] / classifier.priors_[0]))
        self._tie = 2 * TOLERANCE  # the two posteriors then differ by TOLERANCE
        return self

    def __call__(self, X: ArrayLike) -> FloatArray:
        """Return the rule's value, which is above 0 where the second class is decided.

        Parameters
        ----------
        X : array_like of shape (n, D)
            The queries. A classifier's rule reads them as the classifier does.

        Returns
        -------
        ndarray of shape (n,)
            The values. A tie is exactly 0.

        Examples
        --------
        >>> from crowleylib import LinearRule
        >>> LinearRule(alpha=[0.1, 0.2], theta=0.3)([[1, 1], [3, 5]])
        array([0., 1.])
        """
        queries = self._validate(X)
        if self._binarize is not None:
            remedy = "This rule is for binary features: pass X > threshold, or fit with binarize."
            outside = (stored(queries) < 0) | (stored(queries) > 1)
            refuse_cells(X, outside, "a value outside [0, 1]", remedy)
        size = max(CACHE_VALUES // len(self._centre), 64)
        return in_blocks(lambda rows: self._evaluate(queries[rows]), queries.shape[0], size)

    def with_threshold(self, log_threshold: float) -> Self:
        """Return the rule whose value is log p₂/p₁ − `log_threshold`, with the same weights.

        A rule made from bare coefficients is taken to be log p₂/p₁ itself.

        Parameters
        ----------
        log_threshold : float
            The threshold on the log likelihood ratio. It takes the place of the priors.

        Returns
        -------
        LinearRule or QuadraticRule
            A new rule of the same kind.

        Examples
        --------
        >>> from crowleylib import LinearRule
        >>> LinearRule(alpha=[2], theta=1).with_threshold(3)
        LinearRule(alpha=[2], theta=4)
        """
        rule = copy(self)
        rule._log_prior_odds = -number_within(log_threshold, "log_threshold", -np.inf)
        rule._level = self._level + (rule._log_prior_odds - self._log_prior_odds)
        return rule

    def _validate(self, X: Any) -> Any:
        require_columns(X, self._columns)
        t = self._binarize
        D = len(self._centre)
        queries: Any = as_numbers(X) if t is None or (t < 0).any() else as_matrix(X)
        if queries.shape[1] != D:
            raise ValueError(
                f"X has {queries.shape[1]} features, but the rule has {D}. Give one row a sample, "
                "and pass straighten(X) to a straightened rule."
            )
        if t is None:
            return queries
        if not np.isnan(t).all():
            queries = queries.copy()
            t = t[queries.indices] if sparse.issparse(queries) else t
            values = stored(queries)
            np.copyto(values, values > t, where=~np.isnan(t))
        return queries

    def _evaluate(self, X: Any) -> FloatArray:
        """Return the values at validated queries, with 0 for one that is only rounding."""
        deviations = X - self._centre if self._centre.any() else X
        values = self._value(deviations)
        terms = abs(deviations) @ np.abs(self._slope) + abs(self._level)
        is_log_odds = self._tie > 0
        if is_log_odds and (terms > _MAX_CANCELLATION * np.maximum(np.abs(values), 1)).any():
            raise ValueError(
                "The rule's terms are so large that rounding hides the log odds, as happens when "
                "features far from 0 are straightened. Subtract their offset before fitting."
            )
        return np.where(np.abs(values) <= self._tie + noise(terms), 0, values)

    def _value(self, deviations: FloatArray) -> FloatArray:
        return deviations @ self._slope + self._level

    def _threshold(self) -> float:
        return float(-self._value(-self._centre[None])[0]) + 0.0


def as_weights(values: ArrayLike, name: str) -> FloatArray:
    """Return a weight for each feature, shape (D,)."""
    return as_flat(as_floats(values, name).squeeze(), name)  # scikit-learn's coef_ is (1, D)


def as_constant(value: ArrayLike, name: str) -> float:
    """Return one number, which may come in an array."""
    return number_within(as_floats(value, name).squeeze()[()], name, -np.inf)


def short(values: FloatArray) -> str:
    """Return an array as one short line."""
    text = np.array2string(values + 0.0, separator=", ", formatter=_FIVE_DIGITS, threshold=25)
    return " ".join(text.split())
