"""Cells merged into blocks, in one dimension and in two."""

from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .. import datasets, plots
from ..densities.variable_cells import VariableCellDensity
from .controls import steps
from .frame import Explorer

_MINIMUM_COUNTS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256)


class MinimumCountExplorer(Explorer):
    """Blocks of at least `min_count` samples, on a known density and on the penguins' bills.

    Examples
    --------
    >>> explorer = MinimumCountExplorer()
    >>> explorer.set(min_count=16)
    >>> explorer.numbers["blocks on the left"]
    '20'
    """

    alt = (
        "On the left, an estimate with cells of different widths follows a narrow peak. On the "
        "right, rectangles of different sizes cover the penguins."
    )
    size = (9.5, 3.5)

    def __init__(self) -> None:
        truth = datasets.peak_on_a_plain()
        self.samples = truth.sample(500, random_state=0)
        self.x, self.step = np.linspace(-8, 8, 3200, endpoint=False, retstep=True)
        self.true_density = truth.pdf(self.x)
        self.bills = datasets.penguins("bill_length_mm", "bill_depth_mm")[0]
        super().__init__(min_count=steps("minimum count", 8, _MINIMUM_COUNTS))

    def layout(self, figure: Figure) -> None:
        self.line_ax, self.plane_ax = figure.subplots(1, 2)
        self.line_ax.plot(self.x, self.true_density, "--", color=plots.TRUTH, lw=1, label="truth")
        self.line_ax.set(xlim=(-4, 4), ylim=(0, 1.9), xlabel="x", ylabel="density p(x)")
        self.line_ax.set(title="500 samples of a known density")
        estimate = Line2D([], [], color=plots.ESTIMATE, label="S/(MV)")
        self.line_ax.legend(handles=[*self.line_ax.lines, estimate], loc="upper left")
        self.plane_ax.set(xlim=(31, 61), ylim=(12.5, 22.5), title="342 penguins")
        self.plane_ax.set(xlabel="bill length (mm)", ylabel="bill depth (mm)")
        self.shades: dict[str, Any] = {"cmap": "Purples", "norm": LogNorm(5e-4, 5e-2)}
        figure.colorbar(
            PolyCollection([], **self.shades),
            ax=self.plane_ax,
            label="density (per mm²)",
            format="{x:g}",
        )

    def draw(self, min_count: int) -> dict[str, str]:
        line = VariableCellDensity(0.05, min_count=min_count).fit(self.samples)
        edges = np.union1d(line.lower_, line.upper_)
        heights = line.pdf((edges[:-1] + edges[1:]) / 2)
        self.line_ax.stairs(heights, edges, color=plots.ESTIMATE, linewidth=1.5)
        area_between = np.abs(line.pdf(self.x) - self.true_density).sum() * self.step

        plane = VariableCellDensity(0.5, min_count=min_count).fit(self.bills)
        left, bottom = plane.lower_.T
        right, top = plane.upper_.T
        corners = np.transpose([[left, right, right, left], [bottom, bottom, top, top]])
        blocks = PolyCollection(list(corners), edgecolor="white", linewidth=0.6, **self.shades)
        blocks.set_array(plane.pdf(corners.mean(axis=1)))
        self.plane_ax.add_collection(blocks, autolim=False)
        self.plane_ax.plot(*self.bills.T, ".", color=plots.TRUTH, markersize=2)
        return {
            "blocks on the left": str(len(heights)),
            "area between estimate and truth": f"{area_between:.2f}",
            "blocks on the right": str(len(corners)),
            "their S": f"{plane.counts_.min()} to {plane.counts_.max()}",
        }
