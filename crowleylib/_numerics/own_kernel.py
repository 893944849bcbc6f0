"""A user's function as a kernel, once it is seen to be one: k ≥ 0 and ∫k = 1."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln, logit, ndtri
from scipy.stats import qmc

from .kernel_shapes import Kernel
from .rounding import FloatArray


def own_kernel(function: Callable[[FloatArray], ArrayLike], D: int, *, check: bool) -> Kernel:
    """Return a Kernel for k(u), which takes shape (n, D) and returns (n,).

    A function that returns (n, D) is a kernel of one feature, multiplied over the features.
    """

    def heights(points: FloatArray) -> FloatArray:
        try:
            with np.errstate(over="ignore"):
                return np.asarray(function(points), dtype=float)
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"The kernel failed on u of shape {points.shape}: {error}. It gets many points at "
                "once, so use NumPy's functions, and np.where in place of if."
            ) from error

    def log_shape(u: FloatArray, slack: FloatArray | None = None) -> FloatArray:
        points = u.reshape(-1, u.shape[-1])
        values = heights(points)
        if values.shape not in ((len(points),), (len(points), 1), points.shape):
            raise ValueError(
                f"The kernel returned shape {values.shape} for u of shape {points.shape}. "
                "Return one value for each row of u."
            )
        values = values.reshape(len(points), -1)
        if (bad := ~(np.isfinite(values) & (values >= 0)).all(axis=1)).any():
            raise ValueError(
                f"The kernel is negative or not finite at u = {points[bad][0].round(3)}. "
                "A kernel needs k(u) ≥ 0 everywhere: return 0 outside its window."
            )
        with np.errstate(divide="ignore"):
            return np.log(values).sum(axis=1).reshape(u.shape[:-1])

    def weighted_points() -> tuple[FloatArray, FloatArray]:
        """Return points and their masses. Of a product, one factor tells all, and more exactly."""
        u, log_volumes = _integration_points(1 if product else D)
        return u, np.exp(log_shape(u) + log_volumes)

    def variance(D: int) -> float:
        u, masses = weighted_points()
        squares = (u**2).mean(axis=1)
        if masses @ np.where(squares > 1e4, squares, 0) > 0.05 * (masses @ squares):
            raise ValueError(
                "The kernel's tails are too heavy to have a variance, which a bandwidth rule "
                "needs. Give the bandwidth as a number."
            )
        return float(masses @ squares)

    def draw(rng: np.random.Generator, n: int, D: int) -> FloatArray:
        u, masses = weighted_points()
        chosen = rng.choice(len(u), size=(n, D // u.shape[1]), p=masses / masses.sum())
        return u[chosen].reshape(n, D)

    def tail(u: FloatArray) -> FloatArray:
        edges = np.sinh(np.linspace(-20, 20, 2**20 + 1))  # fine near 0, and far-reaching
        masses = np.exp(log_shape((edges[1:, None] + edges[:-1, None]) / 2)) * np.diff(edges)
        below = np.interp(u, edges, np.append(0, masses.cumsum()) / masses.sum())
        return np.where(u < 0, below, 1 - below).clip(0)

    def far() -> float:
        u, masses = weighted_points()
        return 1.1 * np.abs(u[masses > 1e-16]).max()

    product = D > 0 and heights(np.full((2, D), 0.25)).shape == (2, D)
    if check and D:
        u, masses = weighted_points()
        parts = 8 * masses.reshape(8, -1).sum(axis=1)  # eight estimates of ∫k
        if abs(parts.mean() - 1) > min(0.002 + 2 * parts.std(), 0.5):
            raise ValueError(
                f"The kernel integrates to about {parts.mean():.3g} in {u.shape[1]} dimension(s), "
                "not to 1. Divide it by its volume."
            )
    return Kernel(log_shape, lambda D: 0, variance, draw, tail, product=product, far=far)


def _integration_points(D: int) -> tuple[FloatArray, FloatArray]:
    """Return quasi-random points at every scale, and the log volume that each stands for."""
    n = 2**16
    uniform = qmc.Sobol(D + 1, seed=0).random(n).clip(1e-9, 1 - 1e-9)
    share = uniform[:, 0]
    directions = ndtri(uniform[:, 1:])
    radii = np.exp(logit(share))
    u = directions * (radii / np.linalg.norm(directions, axis=1))[:, None]
    # dV = (the unit sphere's area)·r^D·d(log r), and log r has the density share·(1 − share).
    log_area = np.log(2) + D / 2 * np.log(np.pi) - gammaln(D / 2)
    return u, log_area + D * np.log(radii) - np.log(n * share * (1 - share))
