"""The central limit theorem: sums of independent draws, centred and scaled."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from scipy.special import gammainc, ndtr

from .. import datasets, plots
from .._numerics.rounding import FloatArray
from ..densities.formulas import repeated_convolution
from .controls import menu, steps
from .frame import Explorer, room_for

Bars = tuple[FloatArray, FloatArray]
"""The edges of bars along the axis of Z, and P(Z ≤ edge) at each."""

REACH = 5
FINE_EDGES = np.linspace(-REACH, REACH, 401)


def _counted(counts: ArrayLike, terms: int) -> Bars:
    """Return a bar for each value of the sum, for evenly spaced values seen this often."""
    p = np.divide(counts, np.sum(counts))
    values = np.arange(len(p))
    mean = p @ values
    variance = p @ (values - mean) ** 2
    total = repeated_convolution(p, terms)
    edges = (np.arange(len(total) + 1) - 0.5 - terms * mean) / np.sqrt(terms * variance)
    return edges, np.append(0, total.cumsum())


def _exponential(terms: int) -> Bars:
    """A sum of exponential draws has a gamma density, so it needs no convolution."""
    return FINE_EDGES, gammainc(terms, np.clip(terms + FINE_EDGES * np.sqrt(terms), 0, None))


def _cauchy(terms: int) -> Bars:
    """The sum is Cauchy again, N times as wide. With no σ, it is divided by √N alone."""
    return FINE_EDGES, 0.5 + np.arctan(FINE_EDGES / np.sqrt(terms)) / np.pi


class SumExplorer(Explorer):
    """The exact distribution of Z = (sum − Nμ) / (σ√N), against the Normal.

    Examples
    --------
    >>> explorer = SumExplorer()
    >>> explorer.set(terms=30)
    >>> explorer.numbers["area shared with the Normal"]
    '98.9%'
    """

    alt = (
        "On the left, the density of a centred and scaled sum is compared with the Normal density. "
        "On the right, their upper tails are on a logarithmic scale."
    )

    def __init__(self) -> None:
        # Bars of 25 g would make a comb. Rounding to 100 g moves the mean, but Z is centred.
        hundreds = (datasets.penguins("body_mass_g")[0].ravel().astype(int) + 50) // 100
        self.sources: dict[str, Callable[[int], Bars]] = {
            "penguin": partial(_counted, np.bincount(hundreds - hundreds.min())),
            "die": partial(_counted, [1] * 6),
            "two far humps": partial(_counted, [1, 3, 4, 3, 1, *[0] * 14, 1, 3, 4, 3, 1]),
            "exponential": _exponential,
            "1 ticket in 100 wins": partial(_counted, [99, 1]),
            "Cauchy": _cauchy,
        }
        super().__init__(
            terms=steps("number of terms N", 2, [1, 2, 3, 4, 6, 8, 12, 20, 30, 50, 100]),
            source=menu("source", "penguin", self.sources),
        )

    def layout(self, figure: Figure) -> None:
        self.ax, self.tail_ax = figure.subplots(1, 2, width_ratios=[3, 2])
        z = FINE_EDGES
        self.ax.fill_between([], [], color=plots.ESTIMATE, alpha=0.4, linewidth=0, label="the sum")
        self.ax.plot(z, np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi), "--", color=plots.TRUTH)
        self.ax.set(xlim=(-REACH, REACH), ylabel="density p(z)", title="The middle")
        self.ax.set(xlabel="z, the centred and scaled sum")
        self.tail_ax.semilogy(z, ndtr(-z), "--", color=plots.TRUTH, label="the Normal")
        self.tail_ax.set(xlim=(0, REACH), ylim=(1e-7, 1), xlabel="z", ylabel="P(Z > z)")
        self.tail_ax.set(title="The upper tail")
        figure.legend(loc="outside upper center", ncols=2)

    def draw(self, terms: int, source: str) -> dict[str, str]:
        edges, below = self.sources[source](terms)
        centres = (edges[:-1] + edges[1:]) / 2
        masses = np.diff(below)
        above = np.clip(1 - below, 1e-12, None)  # the logarithmic axis has no 0
        seen = np.abs(centres) < REACH + 2 * (edges[1] - edges[0])
        corners = np.column_stack([edges[:-1], edges[1:]])[seen].ravel()
        heights = np.repeat((masses / np.diff(edges))[seen], 2)
        self.ax.set(ylim=(0, room_for(heights.max(), 1.05)))
        self.ax.fill_between(corners, heights, color=plots.ESTIMATE, alpha=0.4, linewidth=0)
        self.tail_ax.step(np.append(-REACH, centres), above, where="post", color=plots.ESTIMATE)

        slices = np.diff(np.interp(FINE_EDGES, edges, below))
        shared = np.minimum(slices, np.diff(ndtr(FINE_EDGES))).sum()
        tail = above[np.searchsorted(centres, 3, side="right")]
        return {
            "area shared with the Normal": f"{shared:.1%}",
            "P(Z > 3)": f"{tail:.5f}",
            "times the Normal's": f"{tail / ndtr(-3):.1f}",
        }
