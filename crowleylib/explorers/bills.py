"""What the explorers of classifiers on the penguins' bills have in common."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from .. import datasets, plots

Half = tuple[NDArray, NDArray]


def bill_halves() -> tuple[Half, ...]:
    """Return bill length and depth with the species: a half to train on, and a half to hold out."""
    return datasets.halves(*datasets.penguins("bill_length_mm", "bill_depth_mm"))


def bill_plane(figure: Figure, shown: Half, **style: Any) -> Axes:
    """Return axes of bill length and depth, on one scale, with these penguins and their legend."""
    ax = figure.subplots()
    style.setdefault("markersize", 5)
    plots.scatter_classes(ax, *shown, **style)
    ax.set(xlim=(30, 62), ylim=(11, 24), aspect="equal")
    ax.set(xlabel="bill length (mm)", ylabel="bill depth (mm)")
    figure.legend(loc="outside upper center", ncols=3, markerscale=6 / style["markersize"])
    return ax


def error_counts(model: Any, training: Half, held_out: Half) -> dict[str, str]:
    """Return the model's errors on both halves, as an explorer's numbers."""
    halves = {"errors on the training penguins": training, "on the held-out ones": held_out}
    return {name: f"{(model.predict(X) != y).sum()} of {len(y)}" for name, (X, y) in halves.items()}
