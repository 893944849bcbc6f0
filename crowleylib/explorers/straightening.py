"""An interval on the line, and the half-plane that it becomes when x is lifted to (x, x²)."""

import numpy as np
from matplotlib.figure import Figure

from .. import datasets, plots
from .controls import slider
from .frame import Explorer

_CLASSES = ("1: versicolor", "2: the others")


class LiftedIntervalExplorer(Explorer):
    """The strategy (x − x₀)² < δ on the irises' petals, before and after straightening.

    Examples
    --------
    >>> explorer = LiftedIntervalExplorer()
    >>> explorer.set(x0=0, delta=1)
    >>> explorer.numbers["class 1"]
    '-1.00 < x < 1.00'
    """

    alt = (
        "On the left, an interval is marked on a histogram of petal lengths. On the right, the same"
        " flowers lie on a parabola, and a straight line cuts off that interval."
    )
    size = (9.0, 3.8)

    def __init__(self) -> None:
        measurements, species = datasets.iris()
        self.x = measurements[:, 2] - 4
        self.y = np.where(species == 1, *_CLASSES)
        super().__init__(
            x0=slider("centre x₀ (cm)", 1, -3, 3, 0.05),
            delta=slider("δ (cm²)", 2, -1, 6, 0.05),
        )

    def layout(self, figure: Figure) -> None:
        self.line_ax, self.plane_ax = figure.subplots(1, 2, sharex=True)
        edges = np.arange(-3.05, 3.1, 0.2)
        for label, colour in plots.class_colours(_CLASSES).items():
            counts, _ = np.histogram(self.x[self.y == label], edges)
            self.line_ax.stairs(counts, edges, color=colour, fill=True, alpha=0.7)
        self.line_ax.set(xlim=(-3.5, 3.5), ylabel="flowers", title="On the line: an interval")

        x = np.linspace(-3.5, 3.5, 100)
        self.plane_ax.plot(x, x**2, color=plots.FAINT, linewidth=1)
        plots.scatter_classes(self.plane_ax, np.column_stack([self.x, self.x**2]), self.y)
        self.plane_ax.set(ylim=(-2, 11), ylabel="x² (cm²)", title="Lifted: a half-plane")
        for ax in figure.axes:
            ax.set(xlabel="x = petal length − 4 (cm)")
        figure.legend(loc="outside upper center", ncols=2)

    def draw(self, x0: float, delta: float) -> dict[str, str]:
        tint = plots.CLASS_COLOURS[0]
        theta = x0**2 - delta
        across = np.array(self.plane_ax.get_xlim())
        cut = 2 * x0 * across - theta
        self.plane_ax.fill_between(across, cut, -100, color=tint, alpha=0.12, linewidth=0)
        self.plane_ax.plot(across, cut, color=plots.TRUTH, linewidth=1.2)

        interval = "empty"
        if delta > 1e-9:
            ends = x0 + np.sqrt(delta) * np.array([-1, 1])
            self.line_ax.axvspan(*ends, color=tint, alpha=0.12, linewidth=0)
            for end in ends:
                self.line_ax.axvline(end, color=plots.TRUTH, linewidth=1.2)
            self.plane_ax.plot(ends, ends**2, "x", color=plots.TRUTH, markersize=8)
            interval = "{:.2f} < x < {:.2f}".format(*ends)

        inside = np.round((self.x - x0) ** 2 - delta, 9) < 0  # a petal on the edge is outside
        return {
            "class 1": interval,
            "lifted": f"−x² {2 * x0:+z.2f} x > {theta:z.2f}".replace("-", "−"),
            "errors": f"{np.sum(inside != (self.y == _CLASSES[0]))} of {len(self.x)}",
        }
