"""Three binary features: the corners of a cube, the planes that cut it, and the corners' ratios.

Whatever is given for each corner is in the order of `CORNERS`, from 000 to 111.
"""

from itertools import combinations, product

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .._numerics.rounding import TOLERANCE, FloatArray
from ..decisions.rules import LinearRule
from .style import CLASS_COLOURS, ESTIMATE, FAINT, TRUTH

CORNERS = np.array(list(product([0, 1], repeat=3)))
NAMES = ["".join(map(str, corner)) for corner in CORNERS]
DECISION_COLOURS = (*CLASS_COLOURS[:2], FAINT)
"""For deciding class 1, deciding class 2, and not deciding."""

_EDGES = np.array([(a, b) for a, b in combinations(CORNERS, 2) if np.abs(a - b).sum() == 1])
_TO_PAGE = np.array([[1, 0], [0.68, 0.42], [0, 1]])  # x₁ goes right, x₂ into the page, x₃ up


def draw_cube(ax: Axes) -> None:
    """Draw the cube's edges, and name each corner by its x₁x₂x₃.

    Parameters
    ----------
    ax : matplotlib Axes
        Where to draw.

    Examples
    --------
    >>> import crowleylib as cl
    >>> fig, ax = cl.plots.figure()
    >>> draw_cube(ax)
    """
    for edge in _EDGES @ _TO_PAGE:
        ax.plot(*edge.T, color=FAINT, linewidth=1)
    for name, corner in zip(NAMES, CORNERS, strict=True):
        offset = (19, -15) if corner[0] else (-19, 7)
        ax.annotate(name, corner @ _TO_PAGE, offset, textcoords="offset points", ha="center")
    ax.set(xlim=(-0.25, 1.95), ylim=(-0.2, 1.6), aspect="equal")
    ax.set_axis_off()


def mark_corners(ax: Axes, decisions: ArrayLike) -> None:
    """Mark each corner by its decision: 0 for class 1, 1 for class 2, and 2 for neither.

    Parameters
    ----------
    ax : matplotlib Axes
        Axes on which `draw_cube` has drawn.
    decisions : array of shape (8,)
        One for each corner, from 000 to 111.

    Examples
    --------
    >>> import crowleylib as cl
    >>> fig, ax = cl.plots.figure()
    >>> mark_corners(ax, [0, 0, 0, 1, 0, 1, 1, 1])
    """
    for k, (colour, marker) in enumerate(zip(DECISION_COLOURS, "o^s", strict=True)):
        points = CORNERS[np.equal(decisions, k)] @ _TO_PAGE
        ax.plot(*points.T, marker, color=colour, markersize=12, markeredgecolor=TRUTH)


def draw_plane(ax: Axes, rule: LinearRule) -> None:
    """Shade the part of the plane rule(x) = 0 that lies inside the cube.

    Parameters
    ----------
    ax : matplotlib Axes
        Axes on which `draw_cube` has drawn.
    rule : LinearRule
        A rule of three features.

    Examples
    --------
    >>> import crowleylib as cl
    >>> fig, ax = cl.plots.figure()
    >>> draw_plane(ax, cl.LinearRule([1, 1, 1], 1.5))
    """
    at_start = rule(_EDGES[:, 0])
    at_end = rule(_EDGES[:, 1])
    cut = (at_start > TOLERANCE) != (at_end > TOLERANCE)
    if not cut.any():
        return
    along = (at_start[cut] / (at_start[cut] - at_end[cut]))[:, None]
    points = ((1 - along) * _EDGES[cut, 0] + along * _EDGES[cut, 1]) @ _TO_PAGE
    across, up = (points - points.mean(axis=0)).T
    outline = points[np.argsort(np.arctan2(up, across))]
    ax.fill(*outline.T, facecolor=(ESTIMATE, 0.2), edgecolor=ESTIMATE)


def draw_ratios(
    ax: Axes, p1: FloatArray, p2: FloatArray, classes: tuple[str, str] = ("class 1", "class 2")
) -> None:
    """Stand each corner at its log p₂/p₁, with p₂ as a bar upwards and p₁ as a bar downwards.

    Parameters
    ----------
    ax : matplotlib Axes
        Where to draw.
    p1, p2 : arrays of shape (8,)
        Each class's probability of each corner, from 000 to 111. None may be 0.
    classes : (str, str), optional
        The classes' names, for the legend.

    Examples
    --------
    >>> import crowleylib as cl
    >>> fig, ax = cl.plots.figure()
    >>> draw_ratios(ax, np.full(8, 1 / 8), np.arange(1, 9) / 36)
    """
    ratios = np.log(p2 / p1)
    ax.bar(ratios, p2, 0.3, color=DECISION_COLOURS[1], label=f"{classes[1]}, p₂")
    ax.bar(ratios, -p1, 0.3, color=DECISION_COLOURS[0], label=f"{classes[0]}, p₁")
    for name, ratio, height in zip(NAMES, ratios, p2, strict=True):
        ax.text(ratio, height + 0.02, name, ha="center", fontsize=8)
    ax.axhline(0, color=TRUTH, linewidth=0.8)
    ax.yaxis.set_major_formatter(lambda p, _: f"{abs(p):.1f}")
    ax.set_xlim(np.floor(ratios.min() - 0.5), np.ceil(ratios.max() + 0.5))
    ax.set_ylim(-p1.max() - 0.05, p2.max() + 0.09)
    ax.set(xlabel="log p₂/p₁", ylabel="P(corner | class)")
