"""How far a histogram lies from the truth, against its samples and its cells."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .. import plots
from ..densities.formulas import sampling_error
from .controls import steps, whole_slider
from .frame import Explorer, mark, room_for

_SAMPLE_SIZES = 2 ** np.arange(3, 19)
_CELLS_SHOWN = 64


class SamplingErrorExplorer(Explorer):
    """A histogram of M samples in Q = N^D equally likely cells, beside its relative RMS error.

    Examples
    --------
    >>> explorer = SamplingErrorExplorer()
    >>> explorer.set(N=10, D=3)
    >>> explorer.numbers["Q"]
    '1,000'
    """

    alt = (
        "On the left, the bars of a histogram vary around a flat true density. On the right, their "
        "error is plotted against the number of samples."
    )

    def __init__(self) -> None:
        super().__init__(
            M=steps("samples M", 64, _SAMPLE_SIZES.tolist()),
            N=whole_slider("values per feature N", 8, 2, 10),
            D=whole_slider("features D", 1, 1, 5),
        )

    def layout(self, figure: Figure) -> None:
        self.ax, self.error_ax = figure.subplots(1, 2, width_ratios=[3, 2])
        self.ax.set(xlim=(0, 1), xticks=[], ylabel="estimate ÷ truth")
        self.ax.yaxis.set_major_formatter("{x:\u2007>5g}")  # padded, so that any limit has room
        self.ax.set(xlabel=f"the cells (the first {_CELLS_SHOWN}, if there are more)")
        self.error_ax.set(xscale="log", yscale="log", xlim=(5, 4e5), ylim=(5e-4, 200))
        self.error_ax.set(xlabel="samples M", ylabel="relative RMS error")
        ticks = 10.0 ** np.arange(-3, 3)
        self.error_ax.set_yticks(ticks, [f"{100 * tick:,g}%" for tick in ticks])
        self.error_ax.minorticks_off()
        self.error_ax.grid(axis="y", alpha=0.3)
        keys = [
            Line2D([], [], color=plots.TRUTH, linestyle="--", label="truth"),
            Line2D([], [], color=plots.ESTIMATE, marker="o", linestyle="", label="this histogram"),
            Line2D([], [], color=plots.FAINT, label="√((Q − 1)/M)"),
        ]
        figure.legend(handles=keys, loc="outside upper center", ncols=3)

    def draw(self, M: int, N: int, D: int) -> dict[str, str]:
        Q = N**D
        counts = np.bincount(np.random.default_rng(1).integers(Q, size=M), minlength=Q)
        ratios = counts * Q / M
        error = np.sqrt(np.mean((ratios - 1) ** 2))

        shown = ratios[:_CELLS_SHOWN]
        edges = np.linspace(0, 1, len(shown) + 1)
        self.ax.set(ylim=(0, room_for(shown.max(), 3.1)))
        self.ax.stairs(shown, edges, fill=True, color=plots.ESTIMATE, alpha=0.5)
        self.ax.axhline(1, color=plots.TRUTH, linestyle="--", linewidth=1.2)
        self.error_ax.plot(_SAMPLE_SIZES, sampling_error(_SAMPLE_SIZES, Q), color=plots.FAINT)
        mark(self.error_ax, M, error, color=plots.ESTIMATE)
        return {
            "Q": f"{Q:,}",
            "samples per cell": f"{M / Q:,.0f}" if M >= 100 * Q else f"{M / Q:.3g}",
            "error of this histogram": f"{error:,.1%}",
            "by the formula": f"{sampling_error(M, Q):,.1%}",
            "empty cells": f"{np.mean(counts == 0):.1%}",
        }
