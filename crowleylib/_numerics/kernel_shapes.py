"""What the sums need to know of a kernel, and the pieces that kernels are made of."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.polynomial.polynomial import polyval
from numpy.random import Generator
from scipy.special import hyp2f1, poch

from .rounding import FloatArray


@dataclass(frozen=True)
class Kernel:
    """A kernel's shape, and what is known about it in D dimensions."""

    log_shape: Callable[[FloatArray, FloatArray], FloatArray]
    """The kernel's log height at u, shape (..., D), given the rounding allowance at its edge."""
    log_volume: Callable[[int], float]
    variance: Callable[[int], float]
    """The variance along one axis."""
    draw: Callable[[Generator, int, int], FloatArray]
    """Draws n points in D dimensions."""
    tail: Callable[[FloatArray], FloatArray]
    """In one dimension, the mass beyond u: below it if u < 0, and else above it."""
    reach: float = np.inf
    """The kernel is zero where the `norm` of u exceeds this."""
    norm: float = 2
    flat: bool = False
    gaussian: bool = False
    product: bool = False
    """Whether the kernel is the product of its own one-dimensional form over the features."""
    log_marginal: Callable[[FloatArray, FloatArray, int], FloatArray] | None = None
    """For any other kernel, `log_shape` with m more features integrated out. It is 0 at u = 0."""
    far: Callable[[], float] | None = None
    """For a kernel of infinite reach, how far it goes along an axis before it is negligible."""

    def span(self) -> float:
        """Return how far the kernel goes along an axis."""
        return self.far() if self.far else self.reach

    def marginal(self, m: int) -> "Kernel":
        """Return the kernel that is left when m features are integrated out."""
        if self.product:
            return self
        if (log_marginal := self.log_marginal) is None:
            raise ValueError(
                "A feature cannot be integrated out of your own kernel. Write it as a product: "
                "return shape (n, D), with one factor for each feature."
            )
        return replace(
            self,
            log_shape=lambda u, slack: log_marginal(u, slack, m),
            log_volume=lambda D: self.log_volume(D + m) - self.log_volume(m),
            flat=False,
        )


def length(u: FloatArray, norm: float = 2) -> FloatArray:
    """Return ‖u‖ along the last axis."""
    return np.linalg.norm(u, norm, axis=-1)


def log_step(r: FloatArray, slack: FloatArray) -> FloatArray:
    """Return log 1 where r ≤ 1, the edge included, and log 0 beyond."""
    return np.where(r <= 1 + slack, 0, -np.inf)


def log_slope(r: FloatArray, slack: FloatArray) -> FloatArray:
    """Return log (1 − r)₊. On the edge it must be log 0, not the logarithm of a rounding error."""
    return np.log(1 - r, out=np.full_like(r, -np.inf), where=r < 1 - slack)


def log_cone_marginal(log_s: FloatArray, m: int) -> FloatArray:
    """Return the log height of the cone 1 − r with m features integrated out, where s = 1 − r².

    A cone is a stack of balls, so the height is (m + 1) ∫ (t² − r²)^(m/2) dt from r to 1. That is
    a hypergeometric function. SciPy's fails for a large m, where its power series is short.
    """
    s = np.exp(log_s)
    c = m / 2 + 2
    k = np.arange(60)
    series = hyp2f1(0.5, 1, c, s) if c < 20 else polyval(s, poch(0.5, k) / poch(c, k))
    return (c - 1) * log_s + np.log(series * (m + 1) / (m + 2))


def in_any_direction(rng: Generator, radii: FloatArray, D: int) -> FloatArray:
    """Return a random point at each of these distances from 0."""
    directions = rng.normal(size=(len(radii), D))
    return directions * (radii / length(directions))[:, None]
