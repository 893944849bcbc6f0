"""The multivariate Normal: a covariance set by hand, and covariances fitted to few samples."""

import numpy as np
from matplotlib.figure import Figure

from .. import datasets, plots
from ..decisions.bayes import BayesClassifier
from ..densities.normal import FORMS, NormalDensity
from .bills import bill_halves, bill_plane, error_counts
from .controls import menu, slider, whole_slider
from .frame import Explorer


class CovarianceExplorer(Explorer):
    """Samples from a Normal with the reader's σ₁, σ₂ and ρ, beside the real Adelie penguins.

    Examples
    --------
    >>> explorer = CovarianceExplorer()
    >>> explorer.set(sigma_1=2, sigma_2=400, rho=0.5)
    >>> explorer.numbers["σ₁₂ (mm·g)"]
    '400'
    """

    alt = (
        "The same three ellipses are drawn over samples from a Normal density on the left, and over"
        " the real Adelie penguins on the right."
    )
    odd_penguin = (34.6, 4400)

    def __init__(self) -> None:
        X, species = datasets.penguins("bill_length_mm", "body_mass_g")
        self.adelies = X[species == "Adelie"]
        self.mean = self.adelies.mean(axis=0)
        self.round_cloud = np.random.default_rng(0).normal(size=self.adelies.shape)
        super().__init__(
            sigma_1=slider("σ₁, bill (mm)", 2.7, 0.5, 6, 0.1),
            sigma_2=slider("σ₂, mass (g)", 460, 100, 990, 10),
            rho=slider("correlation ρ", 0, -0.95, 0.95, 0.05),
        )

    def layout(self, figure: Figure) -> None:
        self.drawn_ax, self.real_ax = figure.subplots(1, 2, sharey=True)
        self.real_ax.plot(*self.adelies.T, "o", color=plots.CLASS_COLOURS[0], markersize=3.5)
        self.real_ax.plot(*self.odd_penguin, "*", color=plots.OWN, markersize=13)
        self.drawn_ax.set(title="Drawn from your Normal", ylabel="body mass (g)")
        self.real_ax.set(title="The real Adelies")
        for ax in figure.axes:
            ax.set(xlim=(26, 52), ylim=(1900, 5500), xlabel="bill length (mm)")

    def draw(self, sigma_1: float, sigma_2: float, rho: float) -> dict[str, str]:
        cross = rho * sigma_1 * sigma_2
        covariance = np.array([[sigma_1**2, cross], [cross, sigma_2**2]])
        drawn = self.mean + self.round_cloud @ np.linalg.cholesky(covariance).T
        self.drawn_ax.plot(*drawn.T, "o", color=plots.FAINT, markersize=3.5)
        for ax in self.figure.axes:
            for distance in (1, 2, 3):
                plots.covariance_ellipse(ax, self.mean, covariance, distance, linewidth=1.2)
        normal = NormalDensity.from_parameters(self.mean, covariance=covariance)
        return {
            "σ₁₂ (mm·g)": str(round(cross)),
            "d of the star": f"{normal.mahalanobis([self.odd_penguin])[0]:.2f}",
            "real Adelies within d = 2": f"{np.mean(normal.mahalanobis(self.adelies) <= 2):.0%}",
            "their mean log p(x)": f"{normal.logpdf(self.adelies).mean():.3f}",
        }


class ShrinkageExplorer(Explorer):
    """One Normal for each species, fitted to a few penguins and tried on the held-out half.

    Examples
    --------
    >>> explorer = ShrinkageExplorer()
    >>> explorer.set(count=10, shrinkage=0.1)
    >>> explorer.numbers["on the held-out ones"]
    '3 of 171'
    """

    alt = (
        "A few penguins of each species are shown with their fitted ellipse. The background has the"
        " colour of the species that is decided there."
    )
    size = (8.0, 4.1)

    def __init__(self) -> None:
        self.training, self.held_out = bill_halves()
        super().__init__(
            count=whole_slider("penguins per species", 3, 3, 34),
            shrinkage=slider("shrinkage λ", 0, 0, 1, 0.05),
            form=menu("covariance", "full", FORMS),
        )

    def layout(self, figure: Figure) -> None:
        self.ax = bill_plane(figure, self.held_out, markersize=3.5, markeredgewidth=0, alpha=0.6)

    def draw(self, count: int, shrinkage: float, form: str) -> dict[str, str]:
        X, y = self.training
        rows = np.concatenate([np.flatnonzero(y == label)[:count] for label in np.unique(y)])
        model = BayesClassifier(NormalDensity(form, shrinkage=shrinkage)).fit(X[rows], y[rows])
        plots.decision_regions(self.ax, model, resolution=110)
        plots.scatter_classes(self.ax, X[rows], y[rows], markersize=7, markeredgewidth=0.8)
        for normal, colour in zip(model.densities_, plots.CLASS_COLOURS, strict=False):
            assert isinstance(normal, NormalDensity)
            plots.covariance_ellipse(self.ax, normal.mean_, normal.covariance_, 2, color=colour)
        return error_counts(model, (X[rows], y[rows]), self.held_out)
