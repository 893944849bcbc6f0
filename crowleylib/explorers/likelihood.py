"""Likelihood: one thermometer reading, and a Normal fitted by hand to many measurements."""

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import norm

from .. import datasets, plots
from .controls import slider, steps
from .frame import Explorer, mark


class ThermometerExplorer(Explorer):
    """p(x | μ, σ) three times over: as x varies, as μ varies, and as σ varies.

    Examples
    --------
    >>> explorer = ThermometerExplorer()
    >>> explorer.set(mu=25, x=25, sigma=4)
    >>> explorer.numbers["likelihood (each dot's height)"]
    '0.09974 per °C'
    """

    alt = (
        "One formula is plotted three times: against the reading, against the mean, and against the"
        " spread."
    )
    size = (9.5, 3.3)
    temperatures = np.linspace(0, 55, 276)
    spreads = np.linspace(0.1, 20, 200)

    def __init__(self) -> None:
        super().__init__(
            mu=slider("temperature μ (°C)", 25, 10, 45, 0.5),
            x=slider("reading x (°C)", 30, 10, 45, 0.5),
            sigma=slider("spread σ (°C)", 6.1, 3, 15, 0.1),
        )

    def layout(self, figure: Figure) -> None:
        x_ax, mu_ax, sigma_ax = figure.subplots(1, 3, sharey=True)
        x_ax.set(xlim=(0, 55), xlabel="reading x (°C)", title="Density of x")
        x_ax.set(ylim=(0, 0.14), ylabel="p(x | μ, σ), per °C")
        mu_ax.set(xlim=(0, 55), xlabel="temperature μ (°C)", title="Likelihood of μ")
        sigma_ax.set(xlim=(0, 20), xlabel="spread σ (°C)", title="Likelihood of σ")

    def draw(self, mu: float, x: float, sigma: float) -> dict[str, str]:
        height = norm.pdf(x, mu, sigma)
        panels = [
            (self.temperatures, norm.pdf(self.temperatures, mu, sigma), x, plots.ESTIMATE),
            (self.temperatures, norm.pdf(x, self.temperatures, sigma), mu, plots.OWN),
            (self.spreads, norm.pdf(x, mu, self.spreads), sigma, plots.OWN),
        ]
        for ax, (grid, curve, place, colour) in zip(self.figure.axes, panels, strict=True):
            ax.plot(grid, curve, color=colour)
            ax.plot([place, place], [0, height], "o:", color=plots.TRUTH, markevery=[1])
        self._name_a_peak_out_of_view(abs(x - mu))
        near = np.linspace(x - 1, x + 1, 9)
        self.figure.axes[0].fill_between(
            near, norm.pdf(near, mu, sigma), color=plots.ESTIMATE, alpha=0.3, linewidth=0
        )
        area = norm.cdf(x + 1, mu, sigma) - norm.cdf(x - 1, mu, sigma)
        return {
            "likelihood (each dot's height)": f"{height:.4g} per °C",
            "probability of a reading within 1 °C of x (shaded)": f"{area:.3g}",
        }

    def _name_a_peak_out_of_view(self, distance: float) -> None:
        """The likelihood of σ is highest at σ = |x − μ|, and has no upper bound if that is 0."""
        ax = self.figure.axes[2]
        peak = norm.pdf(1) / distance if distance else np.inf
        if peak > ax.get_ylim()[1]:
            mark(ax, distance, peak, color=plots.OWN)
            words = f"It rises to {peak:.2f}." if distance else "It rises without limit."
            ax.text(0.25, 0.92, words, transform=ax.transAxes)


class MaximumLikelihoodExplorer(Explorer):
    """A Normal over M Chinstrap flippers, beside the likelihood of every μ and σ.

    Examples
    --------
    >>> explorer = MaximumLikelihoodExplorer()
    >>> explorer.set(count=68)
    >>> explorer.numbers["samples' mean"]
    '195.8 mm'
    """

    alt = (
        "On the left, the height of a Normal density is marked at each sample. On the right, a map "
        "shows the likelihood of every μ and σ."
    )
    mu_range = (180, 210)
    sigma_range = (3, 16)

    def __init__(self) -> None:
        X, species = datasets.penguins("flipper_length_mm")
        self.flippers = np.random.default_rng(0).permutation(X[species == "Chinstrap", 0])
        super().__init__(
            mu=slider("mean μ (mm)", 188, *self.mu_range, 0.2),
            sigma=slider("spread σ (mm)", 10, *self.sigma_range, 0.1),
            count=steps("penguins M", 8, [8, 17, 34, 68]),
        )

    def layout(self, figure: Figure) -> None:
        self.ax, self.map_ax = figure.subplots(1, 2, width_ratios=[3, 2])
        self.ax.set(xlim=(165, 225), ylim=(-0.004, 0.14), title="Multiply these heights")
        self.ax.set(xlabel="flipper length (mm)", ylabel="p(x | μ, σ), per mm")
        self.map_ax.set(xlim=self.mu_range, ylim=self.sigma_range, title="Darker means a higher L")
        self.map_ax.set(xlabel="μ (mm)", ylabel="σ (mm)")

    def draw(self, mu: float, sigma: float, count: int) -> dict[str, str]:
        samples = self.flippers[:count]
        x = np.linspace(165, 225, 240)
        heights = norm.pdf(samples, mu, sigma)
        self.ax.plot(x, norm.pdf(x, mu, sigma), color=plots.ESTIMATE)
        self.ax.vlines(samples, 0, heights, color=plots.FAINT, linewidth=1)
        self.ax.plot(samples, heights, "o", color=plots.class_colours(["Chinstrap"])["Chinstrap"])

        mus = np.linspace(*self.mu_range, 120)
        sigmas = np.linspace(*self.sigma_range, 100)[:, None]
        mean_square = samples.var() + (samples.mean() - mus) ** 2
        surface = -count * (np.log(sigmas) + mean_square / (2 * sigmas**2))
        self.map_ax.imshow(
            np.exp(surface - surface.max()),
            extent=(*self.mu_range, *self.sigma_range),
            origin="lower",
            aspect="auto",
            cmap="Purples",
            interpolation="nearest",
        )
        mark(self.map_ax, mu, sigma, color=plots.OWN, markeredgecolor="white", markersize=8)
        return {
            "log L": f"{norm.logpdf(samples, mu, sigma).sum():.2f}",
            "the best possible": f"{norm.logpdf(samples, samples.mean(), samples.std()).sum():.2f}",
            "samples' mean": f"{samples.mean():.1f} mm",
            "standard deviation (over M)": f"{samples.std():.1f} mm",
        }
