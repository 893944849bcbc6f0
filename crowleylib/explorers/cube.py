"""Three binary features: the corners of a cube, and the planes that cut it."""

from itertools import combinations, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from .. import plots
from ..decisions.bayes import BayesClassifier
from ..decisions.log_odds import linear_rule
from ..decisions.rules import LinearRule
from ..densities.counts import BernoulliDensity
from ..densities.rounding import TOLERANCE, FloatArray
from .controls import slider
from .frame import Explorer

CORNERS = np.array(list(product([0, 1], repeat=3)))
NAMES = ["".join(map(str, corner)) for corner in CORNERS]
DECISION_COLOURS = (*plots.CLASS_COLOURS[:2], plots.FAINT)
"""For deciding class 1, deciding class 2, and not deciding."""

_EDGES = np.array([(a, b) for a, b in combinations(CORNERS, 2) if np.abs(a - b).sum() == 1])
_TO_PAGE = np.array([[1, 0], [0.68, 0.42], [0, 1]])  # x₁ goes right, x₂ into the page, x₃ up


def draw_cube(ax: Axes) -> None:
    """Draw the cube's edges, and name each corner by its x₁x₂x₃."""
    for edge in _EDGES @ _TO_PAGE:
        ax.plot(*edge.T, color=plots.FAINT, linewidth=1)
    for name, corner in zip(NAMES, CORNERS, strict=True):
        offset = (19, -15) if corner[0] else (-19, 7)
        ax.annotate(name, corner @ _TO_PAGE, offset, textcoords="offset points", ha="center")
    ax.set(xlim=(-0.25, 1.95), ylim=(-0.2, 1.6), aspect="equal")
    ax.set_axis_off()


def mark_corners(ax: Axes, decisions: ArrayLike) -> None:
    """Mark each corner by its decision: 0 for class 1, 1 for class 2, and 2 for neither."""
    for k, (colour, marker) in enumerate(zip(DECISION_COLOURS, "o^s", strict=True)):
        points = CORNERS[np.equal(decisions, k)] @ _TO_PAGE
        ax.plot(*points.T, marker, color=colour, markersize=12, markeredgecolor=plots.TRUTH)


def draw_plane(ax: Axes, rule: LinearRule) -> None:
    """Shade the part of the plane rule(x) = 0 that lies inside the cube."""
    at_start, at_end = rule(_EDGES[:, 0]), rule(_EDGES[:, 1])
    cut = (at_start > TOLERANCE) != (at_end > TOLERANCE)
    if not cut.any():
        return
    along = (at_start[cut] / (at_start[cut] - at_end[cut]))[:, None]
    points = ((1 - along) * _EDGES[cut, 0] + along * _EDGES[cut, 1]) @ _TO_PAGE
    across, up = (points - points.mean(axis=0)).T
    outline = points[np.argsort(np.arctan2(up, across))]
    ax.fill(*outline.T, facecolor=(plots.ESTIMATE, 0.2), edgecolor=plots.ESTIMATE)


class CubeExplorer(Explorer):
    """The plane that two Bernoulli classes and a threshold on log p₂/p₁ put through the cube."""

    alt = "A cube cut by a plane, beside the log likelihood ratio of each of its eight corners."

    def __init__(self) -> None:
        starts = [(0.8, 0.3), (0.7, 0.4), (0.6, 0.2)]
        super().__init__(
            **{
                f"x{i}_given_{k}": slider(f"P(x{digit} = 1 | class {k})", p, 0.1, 0.9, 0.05)
                for i, (digit, pair) in enumerate(zip("₁₂₃", starts, strict=True), 1)
                for k, p in enumerate(pair, 1)
            },
            threshold=slider("threshold t", 0, -4, 4, 0.1),
        )

    def layout(self, figure: Figure) -> None:
        self.cube_ax, self.ratio_ax = figure.subplots(1, 2)
        draw_cube(self.cube_ax)
        self.cube_ax.set(title="Circles decide class 1, triangles class 2")
        self.ratio_ax.axvline(0, color=plots.FAINT, linewidth=0.8)
        self.ratio_ax.set(xlim=(-7, 7), ylim=(-0.6, 7.6), yticks=range(8), yticklabels=NAMES)
        self.ratio_ax.set(xlabel="log p₂/p₁", ylabel="corner x₁x₂x₃", title="The dashed line is t")

    def draw(self, threshold: float, **probabilities: float) -> dict[str, str]:
        densities = {
            k: BernoulliDensity.from_parameters([probabilities[f"x{i}_given_{k}"] for i in "123"])
            for k in (1, 2)
        }
        rule = linear_rule(BayesClassifier.from_densities(densities)).with_threshold(threshold)
        second = rule(CORNERS) > TOLERANCE
        draw_plane(self.cube_ax, rule)
        mark_corners(self.cube_ax, second)

        colours = [DECISION_COLOURS[k] for k in second.astype(int)]
        self.ratio_ax.hlines(range(8), 0, rule(CORNERS) + threshold, colours, linewidth=13)
        self.ratio_ax.axvline(threshold, color=plots.ESTIMATE, linestyle="--")

        errors = densities[1].pdf(CORNERS) @ second, densities[2].pdf(CORNERS) @ ~second
        return {
            "α": _written(rule.alpha),
            "θ": _written(np.array([rule.theta])),
            "P(decide 2 | 1)": f"{errors[0]:.3f}",
            "P(decide 1 | 2)": f"{errors[1]:.3f}",
            "error with equal priors": f"{np.mean(errors):.3f}",
        }


def _written(values: FloatArray) -> str:
    return ", ".join(f"{value:z.2f}" for value in values)
