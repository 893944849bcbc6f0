"""Features that each take one of a few values, in no order."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._core.density import Density
from .._core.inputs import Seed, as_categories, as_probabilities, number_within, side_by_side
from .._numerics.rounding import FloatArray, as_decimals


class CategoricalDensity(Density):
    """P(x) = ∏ᵢ P(xᵢ), with P(value) = (count + α) / (M + Nα) for a feature of N categories.

    Numbers and text both serve as categories. In a classifier the categories are those of all the
    classes. A value outside them says nothing about the class, so its feature is skipped.

    Parameters
    ----------
    smoothing : float, default 1
        α.

    Attributes
    ----------
    categories_ : list of D arrays
        The sorted categories of each feature.
    probabilities_ : list of D arrays
        Their probabilities.

    Examples
    --------
    >>> CategoricalDensity().fit(["Dream", "Dream", "Biscoe"]).pdf(["Dream"])
    array([0.6])
    """

    _unlisted = 0.0  # log P of a value outside the categories: 0 skips its feature

    def __init__(self, smoothing: float = 1) -> None:
        self.smoothing = smoothing

    def fit(self, X: Any, y: None = None) -> Self:
        with self._training(X) as (X, classes):
            alpha = number_within(self.smoothing, "smoothing", 0)
            self.categories_ = classes.once("categories", lambda: [*map(_distinct, classes.X.T)])
            self.probabilities_ = []
            self._unlisted = 0.0
            for values, categories in zip(X.T, self.categories_, strict=True):
                counts = np.bincount(_codes(values, categories), minlength=len(categories)) + alpha
                self.probabilities_.append(counts / counts.sum())
        return self

    def logpdf(self, X: Any) -> FloatArray:
        X = self._queries(X)
        total = np.zeros(len(X))
        for values, categories, p in zip(X.T, self.categories_, self.probabilities_, strict=True):
            with np.errstate(divide="ignore"):
                total += np.append(np.log(p), self._unlisted)[_codes(values, categories)]
        return total

    def sample(self, n: int = 1, random_state: Seed = None) -> NDArray:
        n, rng = self._generator(n, random_state)
        tables = zip(self.categories_, self.probabilities_, strict=True)
        return side_by_side([rng.choice(categories, n, p=p) for categories, p in tables])

    def _interval(self, low: float, high: float) -> float:
        raise ValueError("Categories have no order. Sum pdf over the ones you mean.")

    def _marginal(self, kept: NDArray[np.intp]) -> Self:
        p = [self.probabilities_[d] for d in kept]
        categories = [self.categories_[d] for d in kept]
        return self._with(len(kept), categories_=categories, probabilities_=p)

    def _split(self, D: int) -> list[Self]:
        return [self] * D

    def _join(self, parts: list[Self]) -> None:
        self.categories_ = [p.categories_[0] for p in parts]
        self.probabilities_ = [p.probabilities_[0] for p in parts]

    def _validate(self, X: Any) -> NDArray:
        return as_categories(X)

    def _input_tags(self) -> set[str]:
        return {"categorical"}

    def _shares(self) -> bool:
        return True

    def _comparable_with(self, peers: Sequence) -> Self:
        """Give probability 0 to the values that only other classes list, or may allow."""
        lists = [peer.categories_ for peer in peers if isinstance(peer, CategoricalDensity)]
        every = [_distinct(np.concatenate(each, dtype=object)) for each in zip(*lists, strict=True)]
        tables = zip(every, self.categories_, self.probabilities_, strict=True)
        padded = [np.append(p, 0)[_codes(joined, own)] for joined, own, p in tables]
        unlisted = 0.0 if len(lists) == len(peers) else -np.inf  # all must skip it, or none
        return self._with(len(every), categories_=every, probabilities_=padded, _unlisted=unlisted)

    @classmethod
    def from_parameters(cls, probabilities: Mapping | Sequence) -> Self:
        """Return the model with these probabilities.

        Parameters
        ----------
        probabilities : dict or list
            A table, or a list with one table for each feature. A table is {category: probability},
            or a list of the probabilities of 0, 1, 2, ...

        Returns
        -------
        CategoricalDensity
            A model that needs no `fit`.

        Examples
        --------
        >>> CategoricalDensity.from_parameters({"sun": 0.7, "rain": 0.3}).pdf(["rain"])
        array([0.3])
        """
        if np.isscalar(probabilities):
            raise ValueError("Give a probability for each category, as a dict or a list.")
        several = not (isinstance(probabilities, Mapping) or all(map(np.isscalar, probabilities)))
        tables = [pd.Series(table) for table in (probabilities if several else [probabilities])]
        categories = [table.index.to_numpy() for table in tables]
        p = [as_probabilities(table, "probabilities") for table in tables]
        return cls()._with(len(tables), categories_=categories, probabilities_=p)


def _distinct(values: NDArray) -> NDArray:
    return pd.factorize(values, sort=True)[1]


def _codes(values: NDArray, categories: NDArray) -> NDArray[np.intp]:
    """Return each value's place among the categories, or -1. 1, 1.0 and True are one value."""
    codes, distinct = pd.factorize(values)
    places = {category: place for place, category in enumerate(as_decimals(categories).tolist())}
    return np.array([places.get(value, -1) for value in distinct.tolist()])[codes]
