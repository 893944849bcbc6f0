"""The histogram as a density."""

from typing import Any, Self

import numpy as np

from .._core.grids import BoxDensity
from .._numerics.cells import OccupiedCells
from .._numerics.rounding import FloatArray


class HistogramDensity(BoxDensity):
    """p(x) = S / (M V): S of the M samples share x's cell, whose volume is V.

    Parameters
    ----------
    cell_size : float or array_like of shape (D,), default 1
        The width w of a cell along each feature.
    origin : float or array_like of shape (D,), default 0
        Cell i is [origin + i·w, origin + (i + 1)·w).

    Attributes
    ----------
    cells_ : ndarray of shape (cells, D)
        The lower corner of each occupied cell. Empty cells are not kept.
    counts_ : ndarray of shape (cells,)
        The S of each.

    Examples
    --------
    >>> HistogramDensity(cell_size=0.5).fit([0.1, 0.2, 0.4, 0.7]).pdf([0.3, 0.5, 9])
    array([1.5, 0.5, 0. ])
    """

    def fit(self, X: Any, y: None = None) -> Self:
        with self._training(X) as (X, _):
            grid = self._lay_grid()
            self._cells = OccupiedCells(grid, X)
            self.cells_ = self._corners(self._cells.indices())
            self.counts_ = S = self._cells.counts[:, 0]
            M = len(X)
            log_V = np.log(grid.size).sum()
            self._log_heights = np.append(np.log(S / M) - log_V, -np.inf)  # last, an empty cell
        return self

    def logpdf(self, X: Any) -> FloatArray:
        X = self._queries(X)
        return self._cells.look_up(self._log_heights, X)

    def _boxes(self) -> tuple[FloatArray, FloatArray]:
        return self.cells_, self.cells_ + self._grid.size
