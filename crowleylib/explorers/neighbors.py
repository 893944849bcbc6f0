"""Nearest neighbours: the density of one feature, and the vote in two."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch, Rectangle
from numpy.typing import ArrayLike

from .. import plots
from .._numerics.rounding import FloatArray, noise
from ..decisions.bayes import BayesClassifier
from ..decisions.neighbors import NeighborsClassifier
from ..densities.neighbors import NeighborsDensity
from .bills import bill_halves, bill_plane, error_counts
from .controls import menu, slider, whole_slider
from .frame import Explorer
from .own import best_in_each_step, one_feature, own_curve, range_label, shown_range

_POINTS = 600
_SPHERE = plots.CLASS_COLOURS[4]
_ONE_SPHERE = "one for all classes"
_SPHERE_EACH = "one for each class"


class NeighborsExplorer(Explorer):
    """The estimate S/(MV) of one feature, with the interval that holds a query's S neighbours.

    Parameters
    ----------
    samples : array of shape (M,) or (M, 1), optional
        By default, the lengths of the penguins' bills.
    label : str, optional
        The name of the feature, for the axis.
    own : callable, optional
        `own(x, samples, S)` is drawn over the estimate, with x of shape (n, 1) and samples of
        shape (M, 1).

    Examples
    --------
    >>> explorer = NeighborsExplorer([1, 2, 4, 8])
    >>> explorer.set(S=2, query=3)
    >>> explorer.numbers["p(x) = S/(MV)"]
    '0.25'
    """

    alt = (
        "A nearest-neighbour estimate has many sharp peaks. A box of area S/M is drawn around the "
        "query."
    )
    size = (9.0, 3.3)

    def __init__(
        self,
        samples: ArrayLike | None = None,
        label: str | None = None,
        *,
        own: Callable | None = None,
    ) -> None:
        self.samples, self.label = one_feature(samples, label)
        self.own = own
        self.ordered = np.sort(self.samples[:, 0])
        M = len(self.ordered)
        ends = shown_range(self.ordered, margin=0.15)
        self.start = max(2, round(M**0.5))

        # The query moves in round decimal steps, so that it can land on a rounded measurement.
        decimals = -int(np.floor(np.log10(np.ptp(ends) / 130)))
        low, middle, high = np.round([ends[0], np.median(self.ordered), ends[1]], decimals)
        query = slider("query x", middle, low, high, 10.0**-decimals)
        self.x = np.linspace(low, high, _POINTS)
        super().__init__(
            S=whole_slider("neighbours S", self.start, 1, min(M, max(100, 5 * self.start))),
            query=query,
        )

    def _runs(self, S: int) -> tuple[FloatArray, FloatArray]:
        """Return the first and the last sample of every run of S consecutive ones."""
        return self.ordered[: len(self.ordered) - S + 1], self.ordered[S - 1 :]

    def _estimate(self, x: FloatArray, S: int) -> tuple[FloatArray, FloatArray]:
        """Return R and p(x) as `NeighborsDensity` does, but with no tree to build for each S.

        On a line the S nearest samples form a run: one of the two whose middles flank x.
        """
        first, last = self._runs(S)
        after = np.searchsorted((first + last) / 2, x)
        runs = np.clip([after - 1, after], 0, len(first) - 1)
        R = np.maximum(x - first[runs], last[runs] - x).min(axis=0)
        R[R <= noise(x)] = 0
        with np.errstate(divide="ignore"):
            return R, S / (len(self.ordered) * 2 * R)

    def _thinned(self, values: FloatArray) -> FloatArray:
        """Return one of these sorted values for each step of the curve that has any."""
        found = np.unique(np.searchsorted(values, self.x))
        return values[found[found < len(values)]]

    def layout(self, figure: Figure) -> None:
        self.ax = figure.subplots()
        crowded = np.quantile(self.ordered, np.linspace(0, 1, _POINTS))  # to find a narrow peak
        p = self._estimate(np.append(self.x, crowded), self.start)[1]
        self.top = 2 * np.quantile(p[np.isfinite(p)], 0.98)
        self.bottom = -0.07 * self.top
        plots.rug(self.ax, self._thinned(self.ordered))
        self.ax.set(xlim=self.x[[0, -1]], ylim=(self.bottom, self.top))
        self.ax.set(xlabel=range_label(self.label, self.ordered, self.x), ylabel="density p(x)")
        keys = [
            Line2D([], [], color=plots.ESTIMATE, label="S/(MV)"),
            Patch(color=_SPHERE, alpha=0.6, label="box of width V and area S/M"),
            Line2D([], [], color=plots.TRUTH, marker="^", linestyle="", label="infinite density"),
        ]
        figure.legend(handles=keys, loc="outside upper center", ncols=3)

    def draw(self, S: int, query: float) -> dict[str, str]:
        first, last = self._runs(S)
        poles = self._thinned(first[last - first <= noise(last)])
        peaks = best_in_each_step(self.x, (first + last) / 2, first - last)
        x = np.unique(np.concatenate([self.x, poles, peaks]))
        ceiling = 1.05 * self.top
        p = self._estimate(x, S)[1]
        self.ax.plot(x, p.clip(max=ceiling), color=plots.ESTIMATE, linewidth=1.2)
        self.ax.plot(poles, np.full(len(poles), 0.975 * self.top), "^", color=plots.TRUTH, ms=6)

        (R,), (density,) = self._estimate(np.array([query]), S)
        height = min(density, ceiling)
        self.ax.add_artist(Rectangle((query - R, 0), 2 * R, height, color=_SPHERE, alpha=0.6))
        self.ax.plot([query, query], [0, height], "-o", color=plots.TRUTH, lw=1, markevery=[1])
        self.ax.plot([query - R, query + R], [self.bottom / 3] * 2, "|-", color=_SPHERE, ms=12)
        return {
            "M": str(len(self.ordered)),
            "R": f"{R:.3g}",
            "V = 2R": f"{2 * R:.3g}",
            "p(x) = S/(MV)": f"{density:.3g}" if R else "∞ (S samples sit on x)",
        } | own_curve(self.ax, x, self.own, x[:, None], self.samples, S)


class NeighborsVoteExplorer(Explorer):
    """The regions of both nearest-neighbour classifiers, with their spheres around a query.

    Examples
    --------
    >>> explorer = NeighborsVoteExplorer()
    >>> explorer.set(S=5, length=38, depth=19)
    >>> explorer.numbers["P(Adelie | x)"]
    '1.00'
    """

    alt = (
        "The penguins are plotted over the regions where each species is decided. Circles around "
        "the query hold its nearest neighbours."
    )
    size = (8.0, 4.1)

    def __init__(self) -> None:
        self.training, self.held_out = bill_halves()
        rarest = np.unique(self.training[1], return_counts=True)[1].min()
        super().__init__(
            S=whole_slider("neighbours S", 8, 1, rarest),
            spheres=menu("spheres", _ONE_SPHERE, [_ONE_SPHERE, _SPHERE_EACH]),
            length=slider("bill length (mm)", 45, 31, 61, 0.1),
            depth=slider("bill depth (mm)", 17, 12, 22, 0.1),
        )

    def layout(self, figure: Figure) -> None:
        self.ax = bill_plane(figure, self.training)

    def draw(self, S: int, spheres: str, length: float, depth: float) -> dict[str, str]:
        X, y = self.training
        query = [[length, depth]]
        model: NeighborsClassifier | BayesClassifier
        if spheres == _ONE_SPHERE:
            model = NeighborsClassifier(S).fit(X, y)
            groups = {"R (mm)": (plots.TRUTH, X)}
        else:
            model = BayesClassifier(NeighborsDensity(S)).fit(X, y)
            groups = {
                f"R for {name} (mm)": (colour, X[y == name])
                for name, colour in plots.class_colours(y).items()
            }
        plots.decision_regions(self.ax, model, resolution=80)
        radii = {}
        for label, (colour, group) in groups.items():
            R = NeighborsDensity(S).fit(group).radius(query)[0]
            radii[label] = f"{R:.2f}"
            self.ax.add_artist(Circle((length, depth), R, color=colour, fill=False, linewidth=1.5))
        self.ax.plot(length, depth, "*", color=plots.TRUTH, markersize=10)

        posteriors = zip(model.classes_, model.predict_proba(query)[0], strict=True)
        return {
            **radii,
            **{f"P({name} | x)": f"{P:.2f}" for name, P in posteriors},
            **error_counts(model, self.training, self.held_out),
        }
