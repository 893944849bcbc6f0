"""log S = log Σₘ k((x − xₘ) / w) for any kernel, without an array of all samples by all queries."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from .blocks import CACHE_VALUES, in_blocks, slices
from .gaussian_sums import log_gaussian_sums
from .kernels import KERNELS, Kernel
from .rounding import TOLERANCE, FloatArray, exact_origin, noise

_GROUP = 32  # neighbouring queries that share one search of the tree


class KernelSums:
    """The samples and the width, with a k-d tree that is built when a compact kernel needs it."""

    def __init__(self, samples: FloatArray, width: FloatArray) -> None:
        self.samples, self.width = samples, width

    def log_sums(self, kernel: Kernel, X: FloatArray) -> FloatArray:
        """Return log S for each row of X."""
        M, D = self.samples.shape
        if kernel is KERNELS["gaussian"]:
            return log_gaussian_sums(X, self.samples, self.width)
        if np.isinf(kernel.reach) or (not kernel.flat and len(X) * M * D <= 16 * CACHE_VALUES):
            size = CACHE_VALUES // (M * D)
            return in_blocks(
                lambda rows: self._direct(kernel, X[rows], self.samples),
                len(X),
                size,
                threads=False,
            )
        return self._counted(kernel, X) if kernel.flat else self._nearby(kernel, X)

    @cached_property
    def _origin(self) -> FloatArray:
        return exact_origin(self.samples)

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self._scaled(self.samples), 32, compact_nodes=False, balanced_tree=False)

    def _scaled(self, X: FloatArray) -> FloatArray:
        return ((X - self._origin) / self.width).clip(-1e150, 1e150)

    def _slack(self, kernel: Kernel, X: FloatArray) -> FloatArray:
        """Return the rounding allowance at the window's edge, as a share of its reach."""
        return TOLERANCE + np.linalg.norm(noise(X) / self.width, kernel.norm, axis=1) / kernel.reach

    def _counted(self, kernel: Kernel, X: FloatArray) -> FloatArray:
        """Count the samples in a flat window."""
        tree = self._tree

        def count(rows: slice) -> NDArray[np.intp]:
            radii = kernel.reach * (1 + self._slack(kernel, X[rows]))
            points = self._scaled(X[rows])
            return tree.query_ball_point(points, radii, kernel.norm, return_length=True)

        with np.errstate(divide="ignore"):
            return np.log(in_blocks(count, len(X), min(512, 2**27 // self.samples.size)))

    def _nearby(self, kernel: Kernel, X: FloatArray) -> FloatArray:
        """Sum over the samples within reach of each group of neighbouring queries."""
        tree, order = self._tree, KDTree(self._scaled(X), _GROUP).indices

        def log_sums(rows: slice) -> FloatArray:
            group = X[order[rows]]
            points = self._scaled(group)
            middle = (points.min(axis=0) + points.max(axis=0)) / 2
            spread = np.linalg.norm(points - middle, kernel.norm, axis=1).max()
            radius = 1.01 * (spread + kernel.reach) + 1e-15 * np.abs(middle).sum()
            near = tree.query_ball_point(middle, radius, kernel.norm)
            return self._direct(kernel, group, self.samples[near])

        result = np.empty(len(X))
        result[order] = in_blocks(log_sums, len(X), _GROUP)
        return result

    def _direct(self, kernel: Kernel, X: FloatArray, samples: FloatArray) -> FloatArray:
        slack, total = self._slack(kernel, X)[:, None], np.full(len(X), -np.inf)
        for tile in slices(len(samples), CACHE_VALUES // X.size):
            # Features vary slowest in memory, since NumPy is slow along a short last axis.
            u = np.subtract(X.T[:, :, None], samples[tile].T.copy()[:, None, :], order="C")
            u /= self.width[:, None, None]
            with np.errstate(divide="ignore", over="ignore"):
                terms = kernel.log_shape(np.moveaxis(u, 0, -1), slack)
                top = terms.max(axis=1)
                terms -= np.where(np.isfinite(top), top, 0)[:, None]
                sums = np.exp(terms.clip(-700)).sum(axis=1)
            total = np.logaddexp(total, top + np.log(sums))
        return total
