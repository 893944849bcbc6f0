"""A kernel estimate kept between bounds: whatever spills over one is mirrored back inside.

The density at x is the unbounded estimate summed over x and its mirror images. Between two bounds
the images have images of their own, as between two facing mirrors.
"""

import math
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp

from .binning import binned_estimate, can_be_binned
from .blocks import CACHE_VALUES, in_blocks, slices
from .kernel_shapes import Kernel
from .kernel_sums import Definition, KernelSums
from .rounding import TOLERANCE, FloatArray, noise

MAX_IMAGES = 20_000
_FEW_IMAGES = 125  # up to here, evaluating each image with the fast sums is the quickest way


class ReflectedSums(KernelSums):
    """Sums of kernels between `bounds`, shape (2, D), whose ends may be infinite."""

    def __init__(
        self, samples: FloatArray, width: FloatArray, bounds: FloatArray, kernel: Kernel
    ) -> None:
        super().__init__(samples, width)
        self.bounds = bounds
        span = kernel.span() if np.isfinite(bounds).all(axis=0).any() else 0
        self.mirrors = [
            _mirrors(a, b, span * w, kernel) for a, b, w in zip(*bounds, width, strict=True)
        ]
        if not kernel.product and self._count() > MAX_IMAGES:
            raise ValueError(
                f"With these bounds a point has more than {MAX_IMAGES:,} mirror images. Bound "
                "fewer features, or use the 'gaussian', 'triangle' or 'hypercube' kernel."
            )

    def marginal(self, kept: NDArray) -> "ReflectedSums":
        part = super().marginal(kept)
        part.bounds = self.bounds[:, kept]
        part.mirrors = [self.mirrors[d] for d in kept]
        return part

    @np.errstate(over="ignore")
    def log_sums(self, kernel: Kernel, X: FloatArray, definition: Definition) -> FloatArray:
        if kernel.product and self._count() > _FEW_IMAGES:
            sums = partial(self._by_feature, kernel)
            size = CACHE_VALUES // len(self.samples)
        else:
            sums = partial(self._by_image, kernel, definition=definition)
            size = self._block()
        logs = np.full(len(X), -np.inf)
        inside = within(X, self.bounds, self.width).all(axis=1)
        if len(X := X[inside].clip(*self.bounds)):
            logs[inside] = in_blocks(lambda rows: sums(X[rows]), len(X), size, threads=False)
        return logs

    def on_grid(self, kernel: Kernel, axes: list[FloatArray]) -> FloatArray | None:
        """Bin the samples together with their images, which for a symmetric kernel is the same."""
        if not can_be_binned(kernel):
            return None
        M = len(self.samples)
        span = kernel.span()
        total = np.zeros([len(axis) for axis in axes])
        few = self.samples[:: max(1, M // 64)]
        count = M * (1 + len(self._near_images(kernel, few, span)[0]) / len(few))
        for part in np.array_split(self.samples, min(M, math.ceil(count / 2**22))):
            blocks = (part[rows] for rows in slices(len(part), self._block()))
            points = np.vstack([part, *(self._near_images(kernel, X, span)[1] for X in blocks)])
            if (binned := binned_estimate(points, kernel, self.width, axes)) is None:
                return None
            total += binned * len(points) / M
        for d, axis in enumerate(axes):
            np.moveaxis(total, d, 0)[~within(axis, self.bounds[:, d], self.width[d])] = 0
        return total

    def mass_between(self, kernel: Kernel, low: float, high: float) -> float:
        ends = self._images(np.clip([low, high], *self.bounds[:, 0]), 0)
        return min(1.0, sum(KernelSums.mass_between(self, kernel, *sorted(e)) for e in ends.T))

    def draw(self, kernel: Kernel, n: int, rng: np.random.Generator) -> FloatArray:
        drawn = super().draw(kernel, n, rng)
        for x, a, b in zip(drawn.T, *self.bounds, strict=True):
            if np.isfinite(b - a):
                x[:] = a + (x - a) % (2 * (b - a))
            x[x < a] = 2 * a - x[x < a]
            x[x > b] = 2 * b - x[x > b]
        return drawn.clip(*self.bounds)

    def _count(self) -> int:
        return math.prod(len(signs) for signs, _ in self.mirrors)

    def _block(self) -> int:
        """Return how many points can have all their images in memory at once."""
        return 64 * CACHE_VALUES // (self._count() * max(1, len(self.mirrors)))

    def _images(self, x: FloatArray, d: int) -> FloatArray:
        """Return each value of feature d and then its images, shape (n, images)."""
        signs, shifts = self.mirrors[d]
        return shifts + signs * x[:, None]

    def _beyond(self, y: FloatArray, d: int) -> FloatArray:
        """Return how many widths each value of feature d lies outside the bounds."""
        return np.abs(y - y.clip(*self.bounds[:, d])) / self.width[d]

    def _by_image(self, kernel: Kernel, X: FloatArray, definition: Definition) -> FloatArray:
        """Add the sums at those images that are near enough to matter."""
        logs = KernelSums.log_sums(self, kernel, X, definition)
        if kernel.gaussian:  # beyond this, all M kernels add less than e⁻³⁰ of the sum
            radii = np.sqrt(2 * (np.log(len(self.samples)) + 30 - logs))
        else:
            radii = kernel.reach * (1 + self._slack(kernel, X))
        rows, images = self._near_images(kernel, X, radii)
        if len(rows):
            np.logaddexp.at(logs, rows, KernelSums.log_sums(self, kernel, images, definition))
        return logs

    def _near_images(self, kernel: Kernel, X: FloatArray, radii: Any) -> tuple[NDArray, FloatArray]:
        """Return the images that lie within `radii` widths of the bounds, and the row of each."""
        rows = np.arange(len(X))
        far = np.zeros(len(X))
        moved = np.zeros(len(X), bool)
        radii = np.broadcast_to(radii, len(X))
        for d in np.flatnonzero(np.isfinite(self.bounds).any(axis=0)).tolist():
            y = self._images(X[:, d], d)
            sides = np.broadcast_arrays(far[:, None], self._beyond(y, d))
            distances = np.linalg.norm(sides, kernel.norm, axis=0)
            i, j = np.nonzero(distances <= radii[rows, None])
            rows = rows[i]
            far = distances[i, j]
            moved = moved[i] | (j > 0)
            X = X[i]
            X[:, d] = y[i, j]
        return rows[moved], X[moved]

    def _by_feature(self, kernel: Kernel, X: FloatArray) -> FloatArray:
        """Reflect each factor of a product kernel alone, so that the images do not multiply."""
        logs = np.zeros((len(X), len(self.samples)))
        slack = self._slack(kernel, X)[:, None]
        for d, (centres, w) in enumerate(zip(self.samples.T, self.width, strict=True)):
            centres, which = np.unique(centres, return_inverse=True)
            factor = np.full((len(X), len(centres)), -np.inf)
            for y in self._images(X[:, d], d).T:
                term = kernel.log_shape(((y[:, None] - centres) / w)[..., None], slack)
                np.logaddexp(factor, term, out=factor)
            logs += factor[:, which]
        return logsumexp(logs, axis=1)


def within(X: FloatArray, bounds: FloatArray, width: FloatArray) -> NDArray[np.bool_]:
    """Return which values lie between the bounds or on one, as far as rounding lets us tell."""
    return np.abs(X - X.clip(*bounds)) <= noise(X) + TOLERANCE * width


def _mirrors(a: float, b: float, span: float, kernel: Kernel) -> tuple[FloatArray, FloatArray]:
    """Return the signs and the shifts of the maps from x to its images. The first keeps x."""
    if np.isinf(L := b - a):
        walls = [2 * end for end in (a, b) if np.isfinite(end)]
        return np.array([1, *[-1] * len(walls)]), np.array([0, *walls])
    # Copy k of the interval lies (|k| − 1)·L away. A Gaussian's far tail reaches one copy further.
    n = np.floor((np.hypot(span, L) if kernel.gaussian else span) / L * (1 + 1e-9)) + 1
    if not 2 * n < MAX_IMAGES:
        raise ValueError(
            f"The kernel reaches {span / L:,.0f} times as far as the bounds ({a:g}, {b:g}) are "
            "apart, which takes too many reflections. Use a narrower bandwidth, or lighter tails."
        )
    k = np.array(sorted(range(-int(n), int(n) + 1), key=abs))
    return np.where(k % 2, -1, 1), np.where(k % 2, 2 * a + (k + 1) * L, k * L)
