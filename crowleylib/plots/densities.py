"""Pictures of one density."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .._core.density import Density
from .style import ESTIMATE


def density_curve(ax: Axes, density: Density, x: ArrayLike, **style: Any) -> None:
    """Draw p(x) over the points x. Where it is infinite, a triangle at the top says so.

    Parameters
    ----------
    ax : matplotlib Axes
        Where to draw.
    density : Density
        A fitted density of one feature.
    x : array of shape (n,)
        The points at which to evaluate, in rising order.
    **style
        Options of `ax.plot`, such as `linestyle` or `alpha`.

    Examples
    --------
    >>> import crowleylib as cl
    >>> fig, ax = cl.plots.figure()
    >>> density_curve(ax, cl.NormalDensity().fit([1, 2, 4]), np.linspace(-2, 7))
    """
    points = np.ravel(x)
    p = density.pdf(x)
    style = {"color": ESTIMATE} | style
    ax.plot(points, np.where(np.isinf(p), np.nan, p), **style)
    if len(spikes := points[np.isinf(p)]):
        at_top = ax.get_xaxis_transform()
        ax.plot(
            spikes, np.full(len(spikes), 0.98), "^", ms=5, color=style["color"], transform=at_top
        )


def covariance_ellipse(
    ax: Axes, mean: ArrayLike, covariance: ArrayLike, distance: float = 1, **style: Any
) -> None:
    """Draw the points of the plane that lie at this Mahalanobis distance from the mean.

    Parameters
    ----------
    ax : matplotlib Axes
        Where to draw.
    mean : array of shape (2,)
        The centre.
    covariance : array of shape (2, 2)
        A positive definite matrix.
    distance : float, default 1
        The Mahalanobis distance.
    **style
        Options of `ax.plot`, such as `linestyle` or `alpha`.

    Examples
    --------
    >>> import crowleylib as cl
    >>> fig, ax = cl.plots.figure()
    >>> covariance_ellipse(ax, [0, 0], [[2, 1], [1, 1]], distance=2)
    """
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = distance * np.array([np.cos(angles), np.sin(angles)])
    outline = np.linalg.cholesky(np.asarray(covariance, float)) @ circle + np.reshape(mean, (2, 1))
    style.setdefault("color", ESTIMATE)
    ax.plot(*outline, **style)
