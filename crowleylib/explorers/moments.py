"""The Normal density of one feature: its two parameters, and estimating its variance."""

import numpy as np
from matplotlib.figure import Figure

from .. import datasets, plots
from ..densities.normal import NormalDensity
from .controls import menu, slider, steps, switch
from .frame import Explorer, room_for

DIVISORS = {"M − 1": -1, "M": 0, "M + 1": 1}
SIZES = (2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100)
SURVEYS = 40_000


class MeanAndSigmaExplorer(Explorer):
    """A Normal density to fit by hand to the Adelie penguins' bills.

    Examples
    --------
    >>> explorer = MeanAndSigmaExplorer()
    >>> explorer.set(mu=39, sigma=2)
    >>> explorer.numbers["peak"]
    '0.199 per mm'
    """

    alt = (
        "On the left, a Normal density is drawn over a histogram of bill lengths. On the right, "
        "contours show its score for every μ and σ."
    )

    def __init__(self) -> None:
        bills, species = datasets.penguins("bill_length_mm")
        self.bills = bills[species == "Adelie", 0]
        self.x = np.linspace(28, 50, 400)
        super().__init__(
            mu=slider("mean μ (mm)", 42, 33, 45, 0.1),
            sigma=slider("σ (mm)", 2, 1, 7, 0.05),
        )

    def layout(self, figure: Figure) -> None:
        self.ax, self.score_ax = figure.subplots(1, 2, width_ratios=[2, 1])
        heights, edges = np.histogram(self.bills, np.arange(28, 51), density=True)
        self.ax.stairs(heights, edges, fill=True, color=plots.CLASS_COLOURS[0], alpha=0.35)
        self.ax.set(xlim=self.x[[0, -1]], ylim=(0, 0.42), title="Adelie bills, with μ ± σ marked")
        self.ax.set(xlabel="bill length (mm)", ylabel="density (per mm)")

        mu, sigma = np.meshgrid(np.linspace(32.5, 45.5, 90), np.linspace(0.8, 7.2, 90))
        mean_square = self.bills.var() + (self.bills.mean() - mu) ** 2
        scores = -np.log(np.sqrt(2 * np.pi) * sigma) - mean_square / (2 * sigma**2)
        levels = [-5, -3.2, -2.8, -2.6, -2.45]
        style = {"colors": plots.FAINT, "linestyles": "solid", "linewidths": 1}
        self.score_ax.contour(mu, sigma, scores, levels, **style).clabel(fontsize=8, fmt="%g")
        self.score_ax.set(xlabel="μ (mm)", ylabel="σ (mm)", title="Mean log p(x)")

    def draw(self, mu: float, sigma: float) -> dict[str, str]:
        density = NormalDensity.from_parameters(mu, sigma=sigma)
        plots.density_curve(self.ax, density, self.x)
        ends = [mu - sigma, mu + sigma]
        self.ax.plot(ends, density.pdf(ends), "o:", color=plots.ESTIMATE, markersize=4)
        self.score_ax.plot(mu, sigma, "o", color=plots.ESTIMATE)
        return {
            "peak": f"{density.pdf(mu)[0]:.3f} per mm",
            "bills within μ ± σ": f"{np.mean(density.mahalanobis(self.bills) <= 1):.0%}",
            "mean log p(x)": f"{density.logpdf(self.bills).mean():.4f}",
        }


class VarianceBiasExplorer(Explorer):
    """The variances estimated by many surveys of M Normal samples, in units of the true one.

    Examples
    --------
    >>> explorer = VarianceBiasExplorer()
    >>> explorer.set(M=5, divisor="M")
    >>> explorer.numbers["average estimate"]
    '0.80 σ²'
    """

    alt = (
        "On the left is a histogram of estimated variances. On the right, their bias and RMS error "
        "are plotted against the number of samples."
    )

    def __init__(self) -> None:
        draws = np.random.default_rng(0).normal(size=(SURVEYS, SIZES[-1]))
        # Each survey's sum of squared deviations, by whether the mean is known, then by M.
        self.scatters = {
            True: np.array([np.sum(draws[:, :M] ** 2, axis=1) for M in SIZES]),
            False: np.array([M * draws[:, :M].var(axis=1) for M in SIZES]),
        }
        super().__init__(
            M=steps("samples M", 5, SIZES),
            divisor=menu("divide by", "M", DIVISORS),
            known_mean=switch("use the true mean"),
        )

    def layout(self, figure: Figure) -> None:
        self.ax, self.error_ax = figure.subplots(1, 2, width_ratios=[3, 2])
        self.ax.axvline(1, color=plots.TRUTH, linestyle="--", label="the truth")
        self.ax.plot([], [], color=plots.OWN, label="the estimates' average, and bias")
        self.ax.plot([], [], ":", color=plots.ESTIMATE, label="RMS error")
        self.ax.set(xlim=(0, 3), ylabel="density")
        self.ax.set(xlabel=f"estimate / σ², in {SURVEYS:,} surveys")
        self.error_ax.axhline(0, color=plots.TRUTH, linestyle="--")
        self.error_ax.set(xscale="log", xlim=(1.8, 110), ylim=(-0.8, 2.4))
        self.error_ax.set_xticks([2, 5, 10, 20, 50, 100], ["2", "5", "10", "20", "50", "100"])
        self.error_ax.set(xlabel="samples M", ylabel="error / σ²")
        figure.legend(loc="outside upper center", ncols=3)

    def draw(self, M: int, divisor: str, known_mean: bool) -> dict[str, str]:
        estimates = self.scatters[known_mean] / (np.array(SIZES)[:, None] + DIVISORS[divisor])
        averages = estimates.mean(axis=1)
        rms_errors = np.hypot(averages - 1, estimates.std(axis=1))
        row = SIZES.index(M)
        counts, edges = np.histogram(estimates[row], 50, (0, 3))
        heights = counts / (SURVEYS * np.diff(edges))
        self.ax.set(ylim=(0, room_for(heights.max(), 3.1)))
        self.ax.stairs(heights, edges, fill=True, color=plots.ESTIMATE, alpha=0.35)
        self.ax.axvline(averages[row], color=plots.OWN)
        self.error_ax.plot(SIZES, averages - 1, "o-", color=plots.OWN, markevery=[row])
        self.error_ax.plot(SIZES, rms_errors, "o:", color=plots.ESTIMATE, markevery=[row])
        return {
            "average estimate": f"{averages[row]:.2f} σ²",
            "RMS error": f"{rms_errors[row]:.2f} σ²",
            "surveys that come out too low": f"{np.mean(estimates[row] < 1):.0%}",
        }
