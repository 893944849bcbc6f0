"""Kernel estimates: the bandwidth in one dimension, and a Parzen classifier in two."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from .. import plots
from ..decisions.bayes import BayesClassifier
from ..densities.kernel import KernelDensity
from ..densities.kernels import KERNELS
from .bills import bill_halves, bill_plane, error_counts
from .controls import log_slider, menu
from .frame import Explorer
from .own import one_feature, own_curve


class BandwidthExplorer(Explorer):
    """A kernel estimate of one feature, beside its score on samples that it has not seen.

    `samples` replaces the penguins' bills. `own(x, samples, w)` is drawn over the estimate, with
    x of shape (n, 1) and samples of shape (M, 1).
    """

    alt = "A kernel estimate over its samples, beside its held-out score at every bandwidth."

    def __init__(
        self,
        samples: ArrayLike | None = None,
        label: str | None = None,
        *,
        kernel: str = "gaussian",
        own: Callable | None = None,
    ) -> None:
        self.samples, self.label = one_feature(samples, label)
        self.own = own
        self.start = KernelDensity().fit(self.samples).bandwidth_[0]
        self.widths = np.geomspace(self.start / 30, self.start * 15, 40)
        margin = 0.15 * np.ptp(self.samples)
        self.x = np.linspace(self.samples.min() - margin, self.samples.max() + margin, 500)
        shuffled = np.random.default_rng(0).permutation(self.samples)[:2000]
        self.halves = shuffled[::2], shuffled[1::2]
        self._curves: dict[str, list[float]] = {}
        super().__init__(
            bandwidth=log_slider("bandwidth w", self.start, self.widths[0], self.widths[-1]),
            kernel=menu("kernel", kernel, KERNELS),
        )

    def _score(self, kernel: str, w: float) -> float:
        """Return the mean log density of each half of the samples, estimated from the other."""
        first, second = self.halves
        total = KernelDensity(kernel, w).fit(first).score(second)
        total += KernelDensity(kernel, w).fit(second).score(first)
        return total / (len(first) + len(second))

    def layout(self, figure: Figure) -> None:
        self.ax, self.score_ax = figure.subplots(1, 2, width_ratios=[2, 1])
        top = 1.9 * KernelDensity(bandwidth=self.start).fit(self.samples).pdf(self.x).max()
        plots.rug(self.ax, self.samples[:5000])
        self.ax.set(xlim=self.x[[0, -1]], ylim=(-0.06 * top, top), xlabel=self.label)
        self.ax.set(ylabel="density p(x)", title="The estimate")
        best = max(self._score("gaussian", self.start * factor) for factor in (1, 4, 15))
        self.score_ax.set(xscale="log", xlim=self.widths[[0, -1]], ylim=(best - 1, best + 0.2))
        self.score_ax.xaxis.set_major_formatter("{x:g}")
        self.score_ax.set(xlabel="bandwidth w", ylabel="mean log p(x)", title="Held-out score")

    def draw(self, bandwidth: float, kernel: str) -> dict[str, str]:
        density = KernelDensity(kernel, bandwidth).fit(self.samples)
        p = density.pdf(self.x)
        self.ax.fill_between(self.x, p, color=plots.ESTIMATE, alpha=0.15, linewidth=0)
        self.ax.plot(self.x, p, color=plots.ESTIMATE)

        if kernel not in self._curves:
            self._curves[kernel] = [self._score(kernel, w) for w in self.widths]
        score = self._score(kernel, bandwidth)
        self.score_ax.plot(self.widths, self._curves[kernel], color=plots.FAINT)
        self.score_ax.axvline(bandwidth, color=plots.ESTIMATE, linewidth=0.8)
        self.score_ax.plot(bandwidth, score, "o", color=plots.ESTIMATE)

        volume = bandwidth * np.exp(KERNELS[kernel].log_volume(1))
        return {
            "M": str(len(self.samples)),
            "V": f"{volume:.3g}",
            "S at the highest point": f"{p.max() * len(self.samples) * volume:.1f}",
            "held-out score": f"{score:.3f}" if score > -np.inf else "−∞ (a sample gets density 0)",
        } | own_curve(self.ax, self.x, self.own, self.x[:, None], self.samples, bandwidth)


class ParzenExplorer(Explorer):
    """The regions of a Parzen classifier on the penguins' bills, trained on half of them."""

    alt = "Penguins by bill length and depth, over the regions where each species is decided."
    size = (8.0, 4.1)

    def __init__(self) -> None:
        self.training, self.held_out = bill_halves()
        super().__init__(
            bandwidth=log_slider("bandwidth w (mm)", 1, 0.1, 20),
            kernel=menu("kernel", "gaussian", KERNELS),
        )

    def layout(self, figure: Figure) -> None:
        self.ax = bill_plane(figure, self.training)

    def draw(self, bandwidth: float, kernel: str) -> dict[str, str]:
        model = BayesClassifier(KernelDensity(kernel, bandwidth)).fit(*self.training)
        plots.decision_regions(self.ax, model, resolution=110)
        unseen = np.isneginf(model.log_evidence(self.held_out[0])).sum()
        errors = error_counts(model, self.training, self.held_out)
        return errors | {"held out and in no window": str(unseen)}
