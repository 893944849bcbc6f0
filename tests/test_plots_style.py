"""Colours for any number of classes, and a figure's alternative text."""

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib.colors import to_rgba_array
from scipy.spatial.distance import pdist

from crowleylib import plots
from crowleylib.plots import style


@pytest.mark.parametrize(("count", "gap"), [(11, 0.2), (30, 0.15), (300, 0.02), (1200, 0)])
def test_no_two_classes_share_a_colour(count, gap):
    colours = list(plots.class_colours(range(count)).values())
    assert colours[:10] == list(plots.CLASS_COLOURS)
    assert pdist(to_rgba_array(colours)).min() > gap


def test_scattered_classes_keep_their_colours():
    ax = plots.figure()[1]
    y = np.arange(25)
    plots.scatter_classes(ax, np.column_stack([y, y]), y)
    assert [line.get_color() for line in ax.lines] == list(plots.class_colours(y).values())


@pytest.mark.parametrize("kind", ["image/png", "image/jpeg"])
def test_a_shown_figure_carries_its_alternative_text(monkeypatch, kind):
    monkeypatch.setattr(style, "display", (shown := []).append)
    plots.show(plots.figure()[0], "Empty axes.", photograph=kind == "image/jpeg")
    data, metadata = DisplayFormatter().format(shown[0])
    assert data["text/plain"] == metadata[kind]["alt"] == "Empty axes."
