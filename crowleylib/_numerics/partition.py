"""A box of cells, cut into blocks by a tree of cuts."""

from collections.abc import Callable

import numpy as np

from .blocks import CACHE_VALUES, in_blocks
from .cells import Grid
from .rounding import FloatArray


class Partition:
    """The samples' bounding box, cut for as long as `cut(cells, sides)` gives (feature, edge).

    The blocks run from cell `lows` up to cell `highs`, shape (blocks, D), and hold `counts`.
    """

    def __init__(self, cells: FloatArray, cut: Callable) -> None:
        self.box = cells.min(axis=0), next_cell(cells.max(axis=0))
        # Each node of the tree of cuts is (feature, edge, left node, right node), and each leaf
        # is (-1, 0, block, block).
        nodes: list[tuple[int, float, int, int]] = [(0, 0, 0, 0)]
        blocks: list[tuple[FloatArray, FloatArray, int]] = []
        waiting = [(0, cells, *self.box)]
        while waiting:
            node, inside, low, high = waiting.pop()
            if (found := cut(inside, high - low)) is None:
                nodes[node] = (-1, 0, len(blocks), len(blocks))
                blocks.append((low, high, len(inside)))
                continue
            feature, edge = found
            left = inside[:, feature] < edge
            on_axis = np.arange(len(low)) == feature
            nodes[node] = (feature, edge, len(nodes), len(nodes) + 1)
            waiting.append((len(nodes) + 1, inside[~left], np.where(on_axis, edge, low), high))
            waiting.append((len(nodes), inside[left], low, np.where(on_axis, edge, high)))
            nodes += [nodes[node]] * 2  # places for the two parts

        self.tree = [np.array(column) for column in zip(*nodes, strict=True)]
        self.lows, self.highs, self.counts = map(np.array, zip(*blocks, strict=True))

    def look_up(self, values: FloatArray, grid: Grid, X: FloatArray) -> FloatArray:
        """Return the value of the block that holds each row of X, and -inf outside the box."""
        feature, edge, left, right = self.tree

        def found(rows: slice) -> FloatArray:
            cells = grid.index(X[rows])
            nodes = np.zeros(len(cells), np.intp)
            while len(moving := np.flatnonzero(feature[nodes] >= 0)):
                at = nodes[moving]
                nodes[moving] = np.where(cells[moving, feature[at]] < edge[at], left[at], right[at])
            in_box = ((self.box[0] <= cells) & (cells < self.box[1])).all(axis=1)
            return np.where(in_box, values[left[nodes]], -np.inf)

        return in_blocks(found, len(X), CACHE_VALUES // X.shape[1])


def next_cell(index: FloatArray) -> FloatArray:
    """Return index + 1, or the next float where an outlier's index is too large to add 1 to."""
    return np.ceil(np.nextafter(index, np.inf))
