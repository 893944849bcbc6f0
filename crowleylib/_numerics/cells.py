"""A grid of cells, and a table of the occupied ones."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .blocks import CACHE_VALUES, in_blocks, slices
from .rounding import MAX_ALLOWANCE, TOLERANCE, FloatArray, extremes, noise


@dataclass(frozen=True)
class Grid:
    """Cell i of a feature is [origin + i·size, origin + (i + 1)·size)."""

    size: FloatArray
    origin: FloatArray

    def __getitem__(self, features: int | NDArray) -> "Grid":
        return Grid(self.size[features], self.origin[features])

    def index(self, X: NDArray) -> FloatArray:
        """Return the cell of each value, as whole floats, which no outlier can overflow."""
        allowance = np.minimum(noise(X) + noise(self.origin), MAX_ALLOWANCE * self.size)
        with np.errstate(over="ignore"):
            distance = np.subtract(X, self.origin, dtype=float)
            return np.floor((distance + allowance) / self.size + TOLERANCE)

    def edge(self, index: NDArray) -> FloatArray:
        """Return where each cell begins."""
        return self.origin + index * self.size


class OccupiedCells:
    """Numbers the cells that hold samples, in the order of their indices, and counts in them.

    A cell's key is its place in the samples' bounding box, which has one spare cell on each side
    for everything outside. A small box is looked up in an array, and a large one by bisection.
    """

    def __init__(self, grid: Grid, X: NDArray, codes: NDArray | None = None) -> None:
        self._grid = grid
        self._low, self._high = ends = grid.index(extremes(X)) + np.array([[-1], [1]])
        sides = self._high - self._low + 1
        exact = np.abs(ends).max(initial=0) < 2**52
        box = math.prod(map(int, sides)) if exact else math.inf
        dense = box <= min(max(8 * len(X), 2**12), 2**23)
        self._key_type = np.int32 if dense else np.int64 if box < 2**62 else None
        self._strides = [math.prod(map(int, sides[d + 1 :])) for d in range(len(sides))]
        self._block = 2 * CACHE_VALUES if self._key_type else CACHE_VALUES // len(sides)

        keys = in_blocks(lambda rows: self._keys(X[rows]), len(X), self._block)
        self._row_of_key: NDArray | None = None
        if dense:
            taken = np.zeros(int(box), bool)
            for rows in slices(len(X), self._block):
                taken[keys[rows].astype(np.intp)] = True
            self._occupied = np.flatnonzero(taken)
            self._row_of_key = np.full(int(box), -1, np.int32)
            self._row_of_key[self._occupied] = np.arange(len(self._occupied))
        else:
            self._occupied = np.unique(keys)
        self.counts = self._count(keys, codes)
        """Samples in each occupied cell, shape (cells, classes)."""

    def look_up(self, table: NDArray, X: NDArray) -> NDArray:
        """Return the row of `table` for each sample's cell; its last row serves empty cells."""
        return in_blocks(lambda i: table.take(self._rows(self._keys(X[i])), 0), len(X), self._block)

    def indices(self) -> FloatArray:
        """Return each occupied cell's index along each feature, shape (cells, D)."""
        if self._key_type is None:
            return self._occupied.view(float).reshape(len(self._occupied), -1)
        sides = (self._high - self._low + 1).astype(np.int64)
        return self._low + self._occupied[:, None] // np.array(self._strides, np.int64) % sides

    def _count(self, keys: NDArray, codes: NDArray | None) -> NDArray[np.int64]:
        K = 1 if codes is None else int(codes.max()) + 1
        counts = np.zeros(len(self._occupied) * K, np.int64)
        for rows in slices(len(keys), self._block):
            place = self._rows(keys[rows]).astype(np.intp) * K
            np.add.at(counts, place if codes is None else place + codes[rows], 1)
        return counts.reshape(-1, K)

    def _keys(self, X: NDArray) -> NDArray:
        if self._key_type is None:  # too many cells to number: the indices' bytes are the key
            index = self._grid.index(X) + 0.0  # makes -0.0 into 0.0
            return np.ascontiguousarray(index).view(f"V{8 * index.shape[1]}")[:, 0]
        keys: NDArray = np.zeros(len(X), self._key_type)
        for feature, stride in enumerate(self._strides):
            if X.dtype == np.uint8:  # pixels have 256 values, so each is worked out once
                keys += (self._place(np.arange(256), feature) * stride).take(X[:, feature])
            else:
                keys += self._place(X[:, feature], feature) * stride
        return keys

    def _place(self, values: NDArray, feature: int) -> NDArray:
        low = self._low[feature]
        high = self._high[feature]
        return (self._grid[feature].index(values).clip(low, high) - low).astype(self._key_type)

    def _rows(self, keys: NDArray) -> NDArray:
        if self._row_of_key is not None:
            return self._row_of_key.take(keys)
        rows = np.searchsorted(self._occupied, keys).clip(max=len(self._occupied) - 1)
        return np.where(self._occupied[rows] == keys, rows, -1)
