"""A histogram whose cells are merged until each holds enough samples."""

from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .._core.grids import BoxDensity
from .._core.inputs import whole_number
from .._numerics.partition import Partition, next_cell
from .._numerics.rounding import FloatArray


class VariableCellDensity(BoxDensity):
    """p(x) = S / (M V) on blocks of adjacent cells that tile the samples' bounding box.

    A block is cut at the cell edge that halves its samples best, on its longest side (counted in
    cells) that leaves `min_count` samples in both parts, until no block can be cut.

    Parameters
    ----------
    cell_size : float or array_like of shape (D,), default 1
        The width w of a cell along each feature.
    origin : float or array_like of shape (D,), default 0
        Cell i is [origin + i·w, origin + (i + 1)·w).
    min_count : int, default 8
        The fewest samples that a cut may leave in a block.

    Attributes
    ----------
    lower_, upper_ : ndarray of shape (blocks, D)
        The corners of each block.
    counts_ : ndarray of shape (blocks,)
        The S of each.

    Examples
    --------
    >>> density = VariableCellDensity(min_count=2).fit([0, 0, 1, 7])
    >>> density.upper_[:, 0], density.counts_
    (array([1., 8.]), array([2, 2]))
    """

    def __init__(self, cell_size: ArrayLike = 1, origin: ArrayLike = 0, min_count: int = 8) -> None:
        super().__init__(cell_size, origin)
        self.min_count = min_count

    def fit(self, X: Any, y: None = None) -> Self:
        with self._training(X) as (X, _):
            cut = partial(_best_cut, min_count=whole_number(self.min_count, "min_count"))
            grid = self._lay_grid()
            self._partition = blocks = Partition(grid.index(X), cut)
            self.lower_ = self._corners(blocks.lows)
            self.upper_ = self._corners(blocks.highs, end=True)
            self.counts_ = S = blocks.counts
            log_V = np.log((blocks.highs - blocks.lows).clip(1) * grid.size).sum(axis=1)
            self._log_heights = np.log(S / len(X)) - log_V
        return self

    def logpdf(self, X: Any) -> FloatArray:
        X = self._queries(X)
        if not X.size:  # every feature is ignored
            return np.zeros(len(X))
        return self._partition.look_up(self._log_heights, self._grid[self.used_features_], X)

    def _boxes(self) -> tuple[FloatArray, FloatArray]:
        return self.lower_, self.upper_


def _best_cut(cells: FloatArray, sides: FloatArray, min_count: int) -> tuple[int, float] | None:
    """Return the feature and the cell edge to cut a block at, if it can be cut."""
    S = len(cells)
    if S < 2 * min_count:
        return None
    for feature in np.argsort(-sides, kind="stable"):
        ordered = np.sort(cells[:, feature])
        # The best cut is just before or just after the cell of the median sample.
        before, after = (int(ordered.searchsorted(ordered[S // 2], s)) for s in ("left", "right"))
        left = before if S - 2 * before <= 2 * after - S else after
        if min_count <= left <= S - min_count:  # empty cells between the parts are shared evenly
            last, first = ordered[left - 1 : left + 1]
            return int(feature), max(np.ceil((last + first) / 2), float(next_cell(last)))
    return None
