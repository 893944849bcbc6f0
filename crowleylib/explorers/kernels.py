"""Kernel estimates: the bandwidth in one dimension, and a Parzen classifier in two."""

from collections.abc import Callable
from itertools import permutations
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from .. import plots
from .._core.inputs import one_of
from .._numerics.rounding import FloatArray
from ..decisions.bayes import BayesClassifier
from ..densities.kernel import KernelDensity
from ..densities.kernels import KERNELS
from .bills import bill_halves, bill_plane, error_counts
from .controls import log_slider, menu
from .frame import Explorer, mark, room_for
from .own import best_in_each_step, one_feature, own_curve, range_label, shown_range

_OWN_KERNEL = "your own"
_MOST_SCORED = 2000


class BandwidthExplorer(Explorer):
    """A kernel estimate of one feature, beside its score on samples that it has not seen.

    Parameters
    ----------
    samples : array of shape (M,) or (M, 1), optional
        By default, the lengths of the penguins' bills.
    label : str, optional
        The name of the feature, for the axis.
    kernel : str or callable, default "gaussian"
        The kernel to start with. Your own function k(u), as `KernelDensity` takes it, is added to
        the menu. It needs k ≥ 0 and ∫k = 1, so its V equals w.
    own : callable, optional
        `own(x, samples, w)` is drawn over the estimate, with x of shape (n, 1) and samples of
        shape (M, 1).

    Examples
    --------
    >>> explorer = BandwidthExplorer([1, 2, 4, 8])
    >>> explorer.set(bandwidth=2, kernel="hypercube")
    >>> explorer.numbers["V"]
    '2'
    """

    alt = (
        "On the left, a kernel estimate is drawn over its samples. On the right, its held-out score"
        " is plotted against the bandwidth."
    )

    def __init__(
        self,
        samples: ArrayLike | None = None,
        label: str | None = None,
        *,
        kernel: str | Callable[[FloatArray], ArrayLike] = "gaussian",
        own: Callable | None = None,
    ) -> None:
        self.samples, self.label = one_feature(samples, label)
        self.own = own
        self.kernels: dict[str, Any] = {name: name for name in KERNELS}
        if callable(kernel):
            self.kernels[_OWN_KERNEL] = kernel
            kernel = _OWN_KERNEL
        self.ordered = np.sort(self.samples[:, 0])
        self.x = np.linspace(*shown_range(self.ordered, margin=0.15), 500)

        shuffled = np.random.default_rng(0).permutation(self.samples)[:_MOST_SCORED]
        self.halves = shuffled[::2], shuffled[1::2]
        self.start = KernelDensity().fit(self.samples).bandwidth_[0]
        # A window must be able to reach the loneliest sample, or every score would be −∞.
        loneliest = max(KDTree(a).query(b)[0].max() for a, b in permutations(self.halves))
        self.widths = np.geomspace(self.start / 30, max(15 * self.start, 8 * loneliest), 40)
        self._curves: dict[str, FloatArray] = {}
        self.start_score = self._score("gaussian", self.start)
        super().__init__(
            bandwidth=log_slider("bandwidth w", self.start, self.widths[0], self.widths[-1]),
            kernel=menu("kernel", one_of(kernel, "kernel", self.kernels), self.kernels),
        )

    def _score(self, kernel: str, w: float) -> float:
        """Return the mean log density of each half of the samples, estimated from the other."""
        density = KernelDensity(self.kernels[kernel], w)
        total = sum(density.fit(a).score(b) for a, b in permutations(self.halves))
        return total / sum(map(len, self.halves))

    def _curve(self, kernel: str) -> FloatArray:
        if kernel not in self._curves:
            self._curves[kernel] = np.array([self._score(kernel, w) for w in self.widths])
        return self._curves[kernel]

    def _estimate(self, density: KernelDensity, V: float) -> tuple[FloatArray, FloatArray]:
        """Return points and their p(x). An even grid alone would step over narrow spikes.

        So each step of the grid also gets the middle of its fullest window of width V, and the
        highest points are then looked at more closely.
        """
        ends = np.searchsorted(self.ordered, self.ordered + V, side="right")
        middles = (self.ordered + self.ordered[ends - 1]) / 2
        x = np.append(self.x, best_in_each_step(self.x, middles, ends - np.arange(len(ends))))
        p = density.pdf(x)
        for reach in (V / 2, V / 16):
            near = np.add.outer(x[np.argsort(p)[-5:]], np.linspace(-reach, reach, 16)).ravel()
            x = np.append(x, near)
            p = np.append(p, density.pdf(near))
        x, order = np.unique(x, return_index=True)
        return x, p[order]

    def layout(self, figure: Figure) -> None:
        # The limits change, so there is room to spare for longer tick labels.
        figure.set_layout_engine("constrained", rect=(0.02, 0, 0.98, 1), wspace=0.05)
        self.ax, self.score_ax = figure.subplots(1, 2, width_ratios=[2, 1])
        self.ax.ticklabel_format(scilimits=(-3, 5))
        usual = KernelDensity(bandwidth=self.start).fit(self.samples)
        self.top = 1.9 * self._estimate(usual, 2.5 * self.start)[1].max()
        plots.rug(self.ax, self.ordered[:: -(-len(self.ordered) // 5000)])
        self.ax.set(xlim=self.x[[0, -1]], xlabel=range_label(self.label, self.ordered, self.x))
        self.ax.set(ylabel="density p(x)", title="The estimate")
        self.score_ax.set(xscale="log", xlim=self.widths[[0, -1]])
        self.score_ax.xaxis.set_major_formatter("{x:g}")
        self.score_ax.set(xlabel="bandwidth w", ylabel="mean log p(x)", title="Held-out score")
        if len(self.samples) > _MOST_SCORED:
            self.score_ax.set(title=f"Held-out score, {_MOST_SCORED:,} samples")

    def draw(self, bandwidth: float, kernel: str) -> dict[str, str]:
        density = KernelDensity(self.kernels[kernel], bandwidth).fit(self.samples)
        V = bandwidth * (np.exp(KERNELS[kernel].log_volume(1)) if kernel in KERNELS else 1)
        x, p = self._estimate(density, V)
        top = room_for(p.max(), self.top)
        self.ax.set(ylim=(-0.06 * top, top))
        self.ax.fill_between(x, p, color=plots.ESTIMATE, alpha=0.15, linewidth=0)
        self.ax.plot(x, p, color=plots.ESTIMATE, linewidth=1.4)

        curve = self._curve(kernel)
        score = self._score(kernel, bandwidth)
        # The Gaussian's scale serves every kernel that fits on it, so that they can be compared.
        best = self._curve("gaussian").max()
        peak = curve.max() if np.isfinite(curve.max()) else best
        bottom = min(np.clip(self.start_score - 0.2, best - 5, best - 1), peak - 0.3)
        self.score_ax.set(ylim=(bottom, max(best + 0.2, peak + 0.1)))
        self.score_ax.plot(self.widths, curve, color=plots.FAINT)
        self.score_ax.axvline(bandwidth, color=plots.ESTIMATE, linewidth=0.8)
        mark(self.score_ax, bandwidth, score, color=plots.ESTIMATE)
        return {
            "M": str(len(self.samples)),
            "V": f"{V:.3g}",
            "S at the highest point": f"{p.max() * len(self.samples) * V:.1f}",
            "held-out score": f"{score:.3f}" if score > -np.inf else "−∞ (a sample gets density 0)",
        } | own_curve(self.ax, x, self.own, x[:, None], self.samples, bandwidth)


class ParzenExplorer(Explorer):
    """The regions of a Parzen classifier on the penguins' bills, trained on half of them.

    Examples
    --------
    >>> explorer = ParzenExplorer()
    >>> explorer.set(bandwidth=2)
    >>> explorer.numbers["on the held-out ones"]
    '7 of 171'
    """

    alt = (
        "The penguins are plotted by bill length and depth. The background has the colour of the "
        "species that is decided there."
    )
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
