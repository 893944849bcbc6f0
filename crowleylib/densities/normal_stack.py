"""The Normal densities of all the classes, evaluated together."""

from collections.abc import Sequence

import numpy as np

from .._numerics.blocks import CACHE_VALUES, slices
from .._numerics.covariance import stacked
from .._numerics.rounding import FloatArray
from .normal import NormalDensity, log_normal


class NormalStack:
    """Runs `log_normal` on several classes in one call, for `block` of n queries at a time.

    Memory traffic is the main cost, so a block is small enough to meet every class while cached.
    """

    @staticmethod
    def can_hold(densities: Sequence) -> bool:
        """Return whether the densities are Normals of the same features, all diagonal or none."""
        if any(type(p) is not NormalDensity for p in densities):
            return False
        return len({(type(p._factor), p.used_features_.tobytes()) for p in densities}) == 1

    def __init__(self, densities: Sequence[NormalDensity], n: int) -> None:
        self.first = densities[0]
        self.K = len(densities)
        D = self.first.n_features_in_
        self.block = max(2 * CACHE_VALUES // max(D, self.K), min(64, 2**21 // D), 1)
        at_a_time = CACHE_VALUES // (D * max(D, min(n, self.block)))
        self.stacks = []
        for classes in slices(self.K, at_a_time):
            means = np.array([p._mean for p in densities[classes]])
            self.stacks.append((classes, means, stacked([p._factor for p in densities[classes]])))

    def logpdf(self, X: FloatArray) -> FloatArray:
        """Return log p(x | ωₖ) at validated queries, shape (n, K)."""
        X = self.first._without_constants(X)
        if len(X) > X.shape[1]:  # NumPy is quickest along the longer side
            X = np.asfortranarray(X)
        logs = np.empty((self.K, len(X)))
        for classes, means, factors in self.stacks:
            logs[classes] = log_normal(X, means, factors)
        return logs.T
