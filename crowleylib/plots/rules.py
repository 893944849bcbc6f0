"""The boundary of a linear or quadratic rule over two features."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..decisions.rules import LinearRule, QuadraticRule
from .style import TRUTH


def rule_boundary(
    ax: Axes,
    rule: LinearRule | QuadraticRule,
    *,
    color: str = TRUTH,
    linestyle: Any = "-",
    label: str | None = None,
) -> None:
    """Draw the points, within the axes' present limits, at which the rule's value is 0.

    Parameters
    ----------
    ax : matplotlib Axes
        Where to draw. Set its limits first.
    rule : LinearRule or QuadraticRule
        A rule of two features.
    color, linestyle, label : optional
        As for `ax.plot`.

    Examples
    --------
    >>> import crowleylib as cl
    >>> fig, ax = cl.plots.figure()
    >>> rule_boundary(ax, cl.LinearRule([1, 1], 1))
    """
    xlim = ax.get_xlim()
    ylim = ax.get_ylim()
    ax.set(xlim=xlim, ylim=ylim)  # a boundary out of view must not rescale the axes
    style: dict[str, Any] = {"color": color, "linestyle": linestyle, "label": label}
    if isinstance(rule, QuadraticRule) and rule.shape in ("point", "double line"):
        # The rule touches 0 without changing sign, so a contour would miss it.
        centre = np.linalg.lstsq(2 * rule.alpha, -rule.beta, rcond=1e-9)[0]
        if rule.shape == "point":
            ax.plot(*centre, "o", markersize=5, **style)
        else:
            flat = np.linalg.svd(rule.alpha).Vh[-1]
            ax.axline(tuple(centre), tuple(centre + flat), **style)
        return
    grid = np.meshgrid(np.linspace(*xlim, 161), np.linspace(*ylim, 161))
    points = rule._validate(np.reshape(grid, (2, -1)).T)
    values = rule._evaluate(points).reshape(grid[0].shape)  # a binary rule runs on past 0 and 1
    if values.min() < 0 < values.max():
        ax.contour(*grid, values, levels=[0], colors=color, linestyles=[linestyle])
    ax.plot([], [], **style)  # a contour has no legend entry of its own
