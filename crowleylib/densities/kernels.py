"""The seven kernels, each at width w = 1 in the lecture's sense of w."""

import numpy as np
from scipy.special import gammaln, ndtr

from .._numerics.kernel_shapes import (
    Kernel,
    in_any_direction,
    length,
    log_cone_marginal,
    log_slope,
    log_step,
)
from .._numerics.rounding import FloatArray
from .formulas import log_ball_volume


def _triangle_tail(u: FloatArray) -> FloatArray:
    return (1 - 2 * abs(u)).clip(0) ** 2 / 2


def _log_dome(u: FloatArray, slack: FloatArray) -> FloatArray:
    return log_slope((u**2).sum(axis=-1), 2 * slack)  # log (1 − ‖u‖²)₊


KERNELS = {
    "hypercube": Kernel(
        log_shape=lambda u, slack: log_step(2 * length(u, np.inf), slack),
        log_volume=lambda D: 0,
        variance=lambda D: 1 / 12,
        draw=lambda rng, n, D: rng.uniform(-0.5, 0.5, (n, D)),
        tail=lambda u: (0.5 - abs(u)).clip(0),
        reach=0.5,
        norm=np.inf,
        product=True,
        flat=True,
    ),
    "triangle": Kernel(
        log_shape=lambda u, slack: log_slope(2 * np.abs(u), slack[..., None]).sum(axis=-1),
        log_volume=lambda D: -D * np.log(2),
        variance=lambda D: 1 / 24,
        draw=lambda rng, n, D: rng.triangular(-0.5, 0, 0.5, (n, D)),
        tail=_triangle_tail,
        reach=0.5,
        norm=np.inf,
        product=True,
    ),
    "pyramid": Kernel(
        log_shape=lambda u, slack: log_slope(2 * length(u, 1), slack),
        log_volume=lambda D: -gammaln(D + 2),
        variance=lambda D: 1 / (2 * (D + 2) * (D + 3)),
        draw=lambda rng, n, D: (
            rng.dirichlet([1] * D + [2], n)[:, :D] * rng.choice([-0.5, 0.5], (n, D))
        ),
        tail=_triangle_tail,
        reach=0.5,
        norm=1,
        log_marginal=lambda u, slack, m: (m + 1) * log_slope(2 * length(u, 1), slack),
    ),
    "cone": Kernel(
        log_shape=lambda u, slack: log_slope(2 * length(u), slack),
        log_volume=lambda D: float(log_ball_volume(0.5, D)) - np.log(D + 1),
        variance=lambda D: (D + 1) / (4 * (D + 2) * (D + 3)),
        draw=lambda rng, n, D: in_any_direction(rng, rng.beta(D, 2, n) / 2, D),
        tail=_triangle_tail,
        reach=0.5,
        log_marginal=lambda u, slack, m: log_cone_marginal(_log_dome(2 * u, slack), m),
    ),
    "sphere": Kernel(
        log_shape=lambda u, slack: log_step(length(u), slack),
        log_volume=lambda D: float(log_ball_volume(1, D)),
        variance=lambda D: 1 / (D + 2),
        draw=lambda rng, n, D: in_any_direction(rng, rng.beta(D, 1, n), D),
        tail=lambda u: (1 - abs(u)).clip(0) / 2,
        reach=1,
        flat=True,
        log_marginal=lambda u, slack, m: m / 2 * _log_dome(u, slack),
    ),
    "epanechnikov": Kernel(
        log_shape=_log_dome,
        log_volume=lambda D: float(log_ball_volume(1, D)) + np.log(2 / (D + 2)),
        variance=lambda D: 1 / (D + 4),
        draw=lambda rng, n, D: in_any_direction(rng, np.sqrt(rng.beta(D / 2, 2, n)), D),
        tail=lambda u: (1 - abs(u)).clip(0) ** 2 * (2 + abs(u).clip(max=1)) / 4,
        reach=1,
        log_marginal=lambda u, slack, m: (m / 2 + 1) * _log_dome(u, slack),
    ),
    "gaussian": Kernel(
        log_shape=lambda u, slack: -(u**2).sum(axis=-1) / 2,
        log_volume=lambda D: D / 2 * np.log(2 * np.pi),
        variance=lambda D: 1,
        draw=lambda rng, n, D: rng.normal(size=(n, D)),
        tail=lambda u: ndtr(-abs(u)),
        gaussian=True,
        product=True,
        far=lambda: 9,
    ),
}
