"""Pictures of labelled samples, and of what a classifier makes of them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from numpy.typing import ArrayLike

from .._core.foreign import as_density
from ..decisions.bayes import BayesClassifier
from .densities import density_curve
from .style import TRUTH, class_colours, class_places

_MARKERS = "o^sDvP*X<>"  # so that classes differ by more than colour


def scatter_classes(ax: Axes, X: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """Draw samples of two features, with each class's colour, marker and label.

    Parameters
    ----------
    ax : matplotlib Axes
        Where to draw.
    X : array of shape (M, 2)
        The samples.
    y : array of shape (M,)
        The class of each sample.
    **style
        Options of `ax.plot`, such as `linestyle` or `alpha`.

    Examples
    --------
    >>> import crowleylib as cl
    >>> fig, ax = cl.plots.figure()
    >>> scatter_classes(ax, [[1, 2], [3, 1]], ["a", "b"])
    """
    points = np.asarray(X)
    labels = np.asarray(y)
    style = {"markersize": 4.5, "markeredgewidth": 0.3, "markeredgecolor": TRUTH, **style}
    places = class_places(labels)
    for label, colour in class_colours(places).items():
        marker = _MARKERS[places[label] % len(_MARKERS)]
        ax.plot(*points[labels == label].T, marker, color=colour, label=str(label), **style)


def rug(ax: Axes, x: ArrayLike, y: ArrayLike | None = None) -> None:
    """Mark samples of one feature along the bottom, in a row for each class if y is given.

    Parameters
    ----------
    ax : matplotlib Axes
        Where to draw.
    x : array of shape (M,) or (M, 1)
        The samples.
    y : array of shape (M,), optional
        The class of each sample.

    Examples
    --------
    >>> import crowleylib as cl
    >>> fig, ax = cl.plots.figure()
    >>> rug(ax, [1, 2, 4], ["a", "a", "b"])
    """
    values = np.ravel(x)
    if y is None:
        rows = [(values, TRUTH)]
    else:
        rows = [(values[np.ravel(y) == k], c) for k, c in class_colours(np.ravel(y)).items()]
    for row, (marks, colour) in enumerate(rows):
        height = np.full(len(marks), 0.02 + 0.03 * row)
        along_bottom = ax.get_xaxis_transform()
        ax.plot(marks, height, "|", color=colour, alpha=0.5, markersize=6, transform=along_bottom)


def class_densities(ax: Axes, model: BayesClassifier, x: ArrayLike, **style: Any) -> None:
    """Draw p(x | class) for each class of a classifier of one feature.

    Parameters
    ----------
    ax : matplotlib Axes
        Where to draw.
    model : BayesClassifier
        A fitted classifier.
    x : array of shape (n,)
        The points at which to evaluate, in rising order.
    **style
        Options of `ax.plot`, such as `linestyle` or `alpha`.

    Examples
    --------
    >>> import crowleylib as cl
    >>> fig, ax = cl.plots.figure()
    >>> model = cl.BayesClassifier(cl.NormalDensity()).fit([1, 2, 4, 6], ["a", "a", "b", "b"])
    >>> class_densities(ax, model, np.linspace(0, 8))
    """
    colours = class_colours(model.classes_).items()
    for (label, colour), density in zip(colours, model.densities_, strict=True):
        density_curve(ax, as_density(density), x, color=colour, label=str(label), **style)


def posteriors(ax: Axes, model: Any, x: ArrayLike, **style: Any) -> None:
    """Draw P(class | x) for each class of a classifier of one feature.

    Parameters
    ----------
    ax : matplotlib Axes
        Where to draw.
    model : classifier
        A fitted one, with `classes_` and `predict_proba`.
    x : array of shape (n,)
        The points at which to evaluate, in rising order.
    **style
        Options of `ax.plot`, such as `linestyle` or `alpha`.

    Examples
    --------
    >>> import crowleylib as cl
    >>> fig, ax = cl.plots.figure()
    >>> model = cl.BayesClassifier(cl.NormalDensity()).fit([1, 2, 4, 6], ["a", "a", "b", "b"])
    >>> posteriors(ax, model, np.linspace(0, 8))
    """
    colours = class_colours(model.classes_).items()
    for (label, colour), P in zip(colours, model.predict_proba(x).T, strict=True):
        ax.plot(np.ravel(x), P, color=colour, label=str(label), **style)


def decision_regions(ax: Axes, model: Any, resolution: int = 200) -> None:
    """Tint the plane, within the axes' present limits, by the class decided at each point.

    Parameters
    ----------
    ax : matplotlib Axes
        Where to draw. Set its limits first.
    model : classifier
        One that is fitted to two features, with `classes_` and `predict`.
    resolution : int, default 200
        About `resolution`² points are classified.

    Examples
    --------
    >>> import crowleylib as cl
    >>> fig, ax = cl.plots.figure()
    >>> model = cl.NeighborsClassifier(1).fit([[0, 0], [1, 1]], ["a", "b"])
    >>> decision_regions(ax, model, resolution=20)
    """
    left, right = ax.get_xlim()
    bottom, top = ax.get_ylim()
    stretch = np.sqrt(abs((right - left) / (top - bottom))) if ax.get_aspect() == 1 else 1
    across, up = (
        np.linspace(0, 1, 2 * round(resolution * s) + 1)[1::2] for s in (stretch, 1 / stretch)
    )
    grid = np.meshgrid(left + (right - left) * across, bottom + (top - bottom) * up)
    decided = np.searchsorted(model.classes_, model.predict(np.reshape(grid, (2, -1)).T))
    tints = to_rgba_array(list(class_colours(model.classes_).values()), alpha=0.25)
    ax.imshow(
        (255 * tints).astype(np.uint8)[decided.reshape(grid[0].shape)],
        extent=(left, right, bottom, top),
        origin="lower",
        aspect=ax.get_aspect(),
        interpolation="nearest",
        zorder=0,
    )
