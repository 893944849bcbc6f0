"""What the models that count in cells share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._numerics.cells import Grid
from .._numerics.rounding import FloatArray
from .constants import ContinuousDensity, IgnoresConstants
from .inputs import Seed, as_numbers, per_feature


class OnGrid(IgnoresConstants):
    """A model whose cells are given by `cell_size` and `origin`."""

    def __init__(self, cell_size: ArrayLike = 1, origin: ArrayLike = 0) -> None:
        self.cell_size = cell_size
        self.origin = origin

    def _validate(self, X: Any) -> NDArray:
        return as_numbers(X, keep_integers=True)

    def _lay_grid(self) -> Grid:
        """Keep the grid of all the features as `_grid`, and return that of the used ones."""
        D = len(self.used_features_)
        size = per_feature(self.cell_size, "cell_size", D)
        self._grid = Grid(size, per_feature(self.origin, "origin", D, positive=False))
        return self._grid[self.used_features_]

    def _corners(self, cells: FloatArray, *, end: bool = False) -> FloatArray:
        """Return where these cells begin. An ignored feature gets its cell's start, or `end`."""
        return self._grid.edge(self._with_constants(cells, self._grid.index(self._constants) + end))


class BoxDensity(OnGrid, ContinuousDensity):
    """A density that is flat on boxes, which hold `counts_` samples."""

    counts_: NDArray

    def _boxes(self) -> tuple[FloatArray, FloatArray]:
        """Return the lower and the upper corners, each of shape (boxes, D)."""
        raise NotImplementedError

    def sample(self, n: int = 1, random_state: Seed = None) -> FloatArray:
        n, rng = self._generator(n, random_state)
        chosen = rng.choice(len(self.counts_), size=n, p=self.counts_ / self.counts_.sum())
        lower, upper = self._boxes()
        drawn = self._without_constants(rng.uniform(lower[chosen], upper[chosen]))
        return self._with_constants(drawn)

    def _interval(self, low: float, high: float) -> float:
        lower, upper = self._boxes()
        upper = np.maximum(upper, np.nextafter(lower, np.inf))  # far out, a cell rounds to a point
        inside = (np.clip(high, lower, upper) - np.clip(low, lower, upper)) / (upper - lower)
        return float(self.counts_ @ inside[:, 0] / self.counts_.sum())
