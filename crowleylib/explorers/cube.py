"""The plane that two classes of three binary features put through the cube."""

import numpy as np
from matplotlib.figure import Figure

from .. import plots
from .._numerics.rounding import TOLERANCE
from ..decisions.bayes import BayesClassifier
from ..decisions.log_odds import linear_rule
from ..densities.counts import BernoulliDensity
from ..plots.cube import CORNERS, DECISION_COLOURS, NAMES
from .controls import slider
from .frame import Explorer


class CubeExplorer(Explorer):
    """The plane that two Bernoulli classes and a threshold on log p₂/p₁ put through the cube.

    Examples
    --------
    >>> explorer = CubeExplorer()
    >>> explorer.set(threshold=0)
    >>> explorer.numbers["error with equal priors"]
    '0.212'
    """

    alt = (
        "On the left, a plane cuts a cube. On the right, bars show the log likelihood ratio of each"
        " of the cube's eight corners."
    )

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
        plots.draw_cube(self.cube_ax)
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
        plots.draw_plane(self.cube_ax, rule)
        plots.mark_corners(self.cube_ax, second)

        colours = [DECISION_COLOURS[k] for k in second.astype(int)]
        self.ratio_ax.hlines(range(8), 0, rule(CORNERS) + threshold, colours, linewidth=13)
        self.ratio_ax.axvline(threshold, color=plots.ESTIMATE, linestyle="--")

        errors = densities[1].pdf(CORNERS) @ second, densities[2].pdf(CORNERS) @ ~second
        return {
            "α": ", ".join(f"{weight:z.2f}" for weight in rule.alpha),
            "θ": f"{rule.theta:z.2f}",
            "P(decide 2 | 1)": f"{errors[0]:.3f}",
            "P(decide 1 | 2)": f"{errors[1]:.3f}",
            "error with equal priors": f"{np.mean(errors):.3f}",
        }
