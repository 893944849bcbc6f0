"""The nearest-neighbour estimator: fix the count, and measure the volume it takes."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .._core.constants import ContinuousDensity
from .._core.inputs import Seed
from .._core.parameters import as_neighbors
from .._numerics.neighbor_search import neighbor_search
from .._numerics.rounding import FloatArray
from .formulas import log_ball_volume


class NeighborsDensity(ContinuousDensity):
    """p(x) = S / (M V), where V is the ball around x that reaches the S-th nearest sample.

    Its integral diverges, so it cannot be sampled. It is infinite where S samples sit on x.

    Parameters
    ----------
    n_neighbors : int, default 8
        S.
    unbiased : bool, default False
        Put S − 1 in the numerator. With S, the estimate is too high by S / (S − 1) on average.

    Examples
    --------
    >>> NeighborsDensity(n_neighbors=2).fit([0, 1, 5, 6]).pdf([2])
    array([0.125])
    """

    def __init__(self, n_neighbors: int = 8, unbiased: bool = False) -> None:
        self.n_neighbors = n_neighbors
        self.unbiased = unbiased

    def logpdf(self, X: Any) -> FloatArray:
        X = self._queries(X)
        if not X.size:  # every feature is ignored
            return np.zeros(len(X))
        R = self._search.radii(X)
        return self._log_share - log_ball_volume(R, dimensions=X.shape[1])

    def fit(self, X: Any, y: None = None) -> Self:
        with self._training(X) as (X, classes):
            M = len(X)
            S = as_neighbors(self.n_neighbors, M)
            if self.unbiased and S < 2:
                raise ValueError(
                    "unbiased=True divides S − 1 by M V. Use n_neighbors of at least 2."
                )
            classes.require_squarable()
            self._search = neighbor_search(X, S)
            self._log_share = np.log((S - 1 if self.unbiased else S) / M)
        return self

    def sample(self, n: int = 1, random_state: Seed = None) -> FloatArray:
        raise ValueError(
            "NeighborsDensity has no finite mass to sample from. "
            "Use KernelDensity or another density that integrates to 1."
        )

    def radius(self, X: ArrayLike) -> FloatArray:
        """Return R, the distance from each query to its S-th nearest sample.

        Parameters
        ----------
        X : array_like of shape (n, D)
            The queries.

        Returns
        -------
        ndarray of shape (n,)
            The radius of each query's ball.

        Examples
        --------
        >>> NeighborsDensity(n_neighbors=2).fit([0, 1, 5, 6]).radius([2, 5.5])
        array([2. , 0.5])
        """
        X = self._queries(X)
        return self._search.radii(X) if X.size else np.zeros(len(X))
