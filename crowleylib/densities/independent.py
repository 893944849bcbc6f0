"""Conditional independence: a product of densities of one feature each."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .._core.density import Density
from .._core.factors import fit_factor, log_product, one_for_each, validate_columns
from .._core.foreign import as_density
from .._core.inputs import Seed, as_array, side_by_side
from .._core.ready_made import comparable
from .._numerics.rounding import FloatArray


class IndependentDensity(Density):
    """p(x) = ∏ᵢ p(xᵢ). Inside BayesClassifier this is naive Bayes.

    Parameters
    ----------
    density : Density or list of D of them
        One density for every column, or one for each column, which may mix numbers and categories.
        Whatever `BayesClassifier` can fit serves here too.

    Attributes
    ----------
    densities_ : list of D densities
        The fitted factors.

    Examples
    --------
    >>> from crowleylib import CategoricalDensity, HistogramDensity
    >>> model = IndependentDensity([CategoricalDensity(0), HistogramDensity(2)])
    >>> model.fit([["Dream", 39.5], ["Biscoe", 38.1]]).pdf([["Dream", 39]])
    array([0.25])
    """

    def __init__(self, density: Any) -> None:
        self.density = density

    def fit(self, X: Any, y: None = None) -> Self:
        with self._training(X) as (X, classes):
            factors = one_for_each(self.density, X.shape[1])
            self.densities_ = [fit_factor(p, X, d, classes) for d, p in enumerate(factors)]
        return self

    def logpdf(self, X: Any) -> FloatArray:
        X = self._queries(X)
        factors = enumerate(map(as_density, self.densities_))
        return log_product(p.logpdf(X[:, [d]]) for d, p in factors)

    def sample(self, n: int = 1, random_state: Seed = None) -> NDArray:
        n, rng = self._generator(n, random_state)
        return side_by_side([as_density(p).sample(n, rng) for p in self.densities_])

    def _interval(self, low: float, high: float) -> float | None:
        return as_density(self.densities_[0])._interval(low, high)

    def _marginal(self, kept: NDArray[np.intp]) -> Self:
        return self._with(len(kept), densities_=[self.densities_[d] for d in kept])

    def _split(self, D: int) -> list["IndependentDensity"]:
        return [IndependentDensity(p) for p in one_for_each(self.density, D)]

    def _join(self, parts: list[Self]) -> None:
        self.densities_ = [p.densities_[0] for p in parts]

    def _validate(self, X: Any) -> NDArray:
        return validate_columns(self.density, X)

    def _validate_queries(self, X: Any) -> NDArray:
        table = as_array(X)
        if table.shape[1] != len(self.densities_):
            return table  # `_queries` refuses it
        return validate_columns(self.densities_, X)

    def _ignored(self) -> dict[int, float]:
        factors = enumerate(map(as_density, self.densities_))
        return {d: value for d, p in factors for value in p._ignored().values()}

    def _input_tags(self) -> set[str]:
        single = isinstance(self.density, Density)
        return self.density._input_tags() - {"sparse"} if single else set()

    def _shares(self) -> bool:
        return any(as_density(p)._shares() for p in one_for_each(self.density, self.n_features_in_))

    def _comparable_with(self, peers: Sequence) -> Self:
        whole = [None] * len(self.densities_)  # a peer that has no factors
        products = [p.densities_ if isinstance(p, IndependentDensity) else whole for p in peers]
        columns = zip(self.densities_, zip(*products, strict=True), strict=True)
        factors = [comparable(p, others) for p, others in columns]
        return self._with(len(factors), densities_=factors)
