"""Bayes' rule on one measurement: the prior, the threshold, and the mistakes that follow."""

import numpy as np
from matplotlib.figure import Figure
from scipy.special import ndtr

from .. import datasets, plots
from ..decisions.bayes import BayesClassifier
from ..densities.normal import NormalDensity
from .controls import slider
from .frame import Explorer, mark

SHORTEST = 165
LONGEST = 225


class PriorThresholdExplorer(Explorer):
    """The rule "Chinstrap if the flipper is above a threshold, else Adelie", and its error.

    The likelihoods are Normal curves of one width, so the best rule is always a single threshold.

    Examples
    --------
    >>> explorer = PriorThresholdExplorer()
    >>> explorer.set(prior=0.5, threshold=193)
    >>> explorer.numbers["mistakes"]
    '33.1%'
    """

    alt = (
        "On the left are the curves of two species, with a threshold's mistakes shaded. On the "
        "right, the error is plotted against the threshold."
    )

    def __init__(self) -> None:
        flippers, species = datasets.penguins("flipper_length_mm")
        kept = species != "Gentoo"
        model = BayesClassifier(NormalDensity("shared")).fit(flippers[kept], species[kept])
        self.colours = plots.class_colours(model.classes_)
        self.x = np.linspace(SHORTEST, LONGEST, 601)
        self.likelihoods = np.exp(model.log_likelihoods(self.x)).T
        adelie, chinstrap = (
            (self.x - normal.mean_[0]) / np.sqrt(normal.covariance_[0, 0])
            for normal in model.densities_
        )
        self.missed = np.array([ndtr(-adelie), ndtr(chinstrap)])
        """The share of each species on the wrong side of a threshold at each x."""
        super().__init__(
            prior=slider("prior P(Chinstrap)", round(model.priors_[1], 2), 0.05, 0.95, 0.01),
            threshold=slider("threshold (mm)", 190, SHORTEST, LONGEST, 1),
        )

    def layout(self, figure: Figure) -> None:
        self.ax, self.error_ax = figure.subplots(1, 2, width_ratios=[3, 2])
        for (name, colour), other in zip(self.colours.items(), reversed(self.colours), strict=True):
            self.ax.plot([], [], color=colour, label=name)
            self.ax.fill([], [], color=colour, alpha=0.4, label=f"{name} decided as {other}")
        self.ax.set(xlim=(SHORTEST, LONGEST), ylim=(0, self.likelihoods.max()))
        self.ax.set(xlabel="flipper length (mm)", ylabel="likelihood × prior (per mm)")
        self.error_ax.set(xlim=(SHORTEST, LONGEST), ylim=(0, 1))
        self.error_ax.set(xlabel="threshold (mm)", ylabel="probability of error")
        figure.legend(loc="outside upper center", ncols=4)

    def draw(self, prior: float, threshold: float) -> dict[str, str]:
        priors = np.array([1 - prior, prior])
        joint = priors[:, None] * self.likelihoods
        errors = priors @ self.missed
        here = np.abs(self.x - threshold).argmin()
        wrong_sides = slice(here, None), slice(here + 1)
        for curve, side, colour in zip(joint, wrong_sides, self.colours.values(), strict=True):
            self.ax.fill_between(self.x[side], curve[side], color=colour, alpha=0.4, linewidth=0)
            self.ax.plot(self.x, curve, color=colour)
        self.ax.axvline(threshold, color=plots.TRUTH, linewidth=1.2)
        self.error_ax.plot(self.x, errors, color=plots.FAINT)
        mark(self.error_ax, threshold, errors[here], color=plots.TRUTH)
        return {
            "mistakes": f"{errors[here]:.1%}",
            "fewest possible": f"{errors.min():.1%}",
            "Chinstraps missed": f"{self.missed[1, here]:.0%}",
            "P(Chinstrap | x) at the threshold": f"{joint[1, here] / joint[:, here].sum():.2f}",
        }
