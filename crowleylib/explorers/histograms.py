"""The ratio of histograms: what the size of a cell does to the table and to its mistakes."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike, NDArray

from .. import datasets, plots
from .._numerics.cells import Grid
from .._numerics.rounding import FloatArray
from ..decisions.histogram_ratio import HistogramRatioClassifier
from .controls import log_slider
from .frame import Explorer, mark
from .own import literal, one_feature, own_curve, range_label, shown_range


class CellSizeExplorer(Explorer):
    """The counts and lookup table of one feature, beside the mistakes made at every cell size.

    Parameters
    ----------
    samples : array of shape (M,) or (M, 1), optional
        By default, the lengths of the penguins' bills. Half of the samples are held out.
    classes : array of shape (M,), optional
        The class of each sample.
    label : str, optional
        The name of the feature, for the axis.
    own : callable, optional
        `own(x, samples, in_class, w, origin)` is drawn over the table as the first class's
        posterior. x has shape (n,), and the training samples and the booleans `in_class` have
        one dimension too.

    Examples
    --------
    >>> explorer = CellSizeExplorer([1, 2, 3, 4, 11, 12, 13, 14], list("aaaabbbb"))
    >>> explorer.set(cell_size=5)
    >>> explorer.numbers["held-out errors"]
    '0 of 4'
    """

    alt = (
        "On the left are the counts in each cell and the lookup table made from them. On the right,"
        " the errors are plotted against the cell size."
    )
    size = (9.0, 3.7)

    def __init__(
        self,
        samples: ArrayLike | None = None,
        classes: ArrayLike | None = None,
        label: str | None = None,
        *,
        own: Callable | None = None,
    ) -> None:
        if (samples is None) != (classes is None):
            raise ValueError("Give both the samples and their classes: CellSizeExplorer(x, y).")
        X, self.label = one_feature(samples, label)
        y = datasets.penguins()[1] if classes is None else classes
        self.own = own
        self.origin, end = shown_range(X, margin=0.01)
        self.x = np.linspace(self.origin, end, 1000)
        spread = (end - self.origin) / 1.02
        self.label = range_label(self.label, X, self.x)
        self.widths = np.geomspace(spread / 250, spread * 1.1, 101)  # the slider's own stops

        self._fit(self.widths[-1], X, y)  # refuses bad labels while their rows are still in order
        self.training, self.held_out = datasets.halves(X, np.ravel(y))
        self.colours = plots.class_colours(self.training[1])
        if len(self.colours) < 2:
            raise ValueError("Give samples of at least two classes, with several samples of each.")
        super().__init__(
            cell_size=log_slider("cell size w", self.widths[50], self.widths[0], self.widths[-1])
        )

    def _fit(self, w: float, X: FloatArray, y: ArrayLike) -> HistogramRatioClassifier:
        return HistogramRatioClassifier(w, self.origin).fit(X, y)

    def _mistakes(self, model: HistogramRatioClassifier) -> NDArray:
        """Return how many training samples, and how many held-out ones, are decided wrongly."""
        return np.array([(model.predict(X) != y).sum() for X, y in (self.training, self.held_out)])

    def layout(self, figure: Figure) -> None:
        axes = figure.subplot_mosaic("ce;te", width_ratios=[2, 1])
        self.count_ax = axes["c"]
        self.table_ax = axes["t"]
        self.error_ax = axes["e"]
        ends = self.x[0], self.x[-1]
        self.count_ax.set(xlim=ends, ylim=(0, 1.05), ylabel="counts\n(scaled to fit)", yticks=[])
        self.count_ax.tick_params(labelbottom=False)
        self.table_ax.set(xlim=ends, ylim=(-0.04, 1.04), xlabel=self.label, ylabel="P(class | x)")

        models = [self._fit(w, *self.training) for w in self.widths]
        priors = models[0].priors_
        bands = zip(self.colours.items(), priors.cumsum(), priors, strict=True)
        for (name, colour), top, prior in bands:  # they show through wherever a cell is empty
            self.table_ax.axhspan(top - prior, top, color=colour, alpha=0.2, linewidth=0)
            self.count_ax.fill([], [], color=colour, label=literal(name))

        self.sizes = np.array([len(y) for _, y in (self.training, self.held_out)])
        errors = np.array([self._mistakes(model) for model in models]) / self.sizes
        self.error_ax.plot(self.widths, errors[:, 0], color=plots.FAINT, label="training")
        self.error_ax.plot(self.widths, errors[:, 1], color=plots.ESTIMATE, label="held out")
        self.error_ax.set(xscale="log", xlim=self.widths[[0, -1]], ylim=(0, None))
        self.error_ax.set(xlabel="cell size w", ylabel="share decided wrongly")
        self.error_ax.xaxis.set_major_formatter("{x:g}")
        figure.legend(loc="outside upper center", ncols=6)

    def draw(self, cell_size: float) -> dict[str, str]:
        model = self._fit(cell_size, *self.training)
        grid = Grid(np.array([cell_size]), np.array([self.origin]))
        N = int(grid.index(self.x[-1:])[0]) + 1
        edges = grid.edge(np.arange(N + 1))
        counts = np.zeros((N, len(self.colours)))
        occupied = grid.index(model.cells_ + cell_size / 2).ravel()
        shown = (occupied >= 0) & (occupied < N)
        counts[occupied[shown].astype(int)] = model.counts_[shown]
        h = counts.sum(axis=1, keepdims=True)
        self._stack(self.count_ax, edges, counts / h.max())
        self._stack(self.table_ax, edges, counts / h.clip(1))

        mistakes = self._mistakes(model)
        self.error_ax.axvline(cell_size, color=plots.TRUTH, linewidth=0.8)
        for share in mistakes / self.sizes:
            mark(self.error_ax, cell_size, share, color=plots.TRUTH, markersize=5)
        unseen = np.isin(grid.index(self.held_out[0]), occupied, invert=True).sum()
        X, y = self.training
        arguments = self.x, X.ravel(), y == model.classes_[0], cell_size, self.origin
        return {
            "empty cells": f"{(h == 0).sum()} of {N}",
            "samples in the fullest": f"{h.max():.0f}",
            "training errors": f"{mistakes[0]} of {self.sizes[0]}",
            "held-out errors": f"{mistakes[1]} of {self.sizes[1]}",
            "held out and in an empty cell": str(unseen),
        } | own_curve(self.table_ax, self.x, self.own, *arguments)

    def _stack(self, ax: Axes, edges: FloatArray, heights: FloatArray) -> None:
        """Draw heights of shape (N, K) as stacked bars, with the first class lowest."""
        layers = list(zip(heights.cumsum(axis=1).T, self.colours.values(), strict=True))
        for tops, colour in reversed(layers):
            outline = np.column_stack([edges.repeat(2), np.pad(tops.repeat(2), 1)])
            # ax.stairs would visit every step to update the limits, which takes most of a redraw.
            ax.add_artist(Polygon(outline, facecolor=colour, linewidth=0, antialiased=False))
