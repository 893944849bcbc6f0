"""The shared frame, seen through the bandwidth explorer."""

from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from crowleylib.explorers.kernels import BandwidthExplorer

SAMPLES = pd.Series([1.0, 2, 2.5, 4, 7, 7.5, 8, 11], name="height (m)")


def pixels(explorer):
    return np.asarray(Image.open(BytesIO(explorer.png)))


def test_numbers_for_the_readers_own_data():
    explorer = BandwidthExplorer(SAMPLES)
    explorer.set(kernel="hypercube", bandwidth=1.6)
    assert explorer.ax.get_xlabel() == "height (m)"
    assert (explorer.numbers["V"], explorer.numbers["S at the highest point"]) == ("1.6", "3.0")


def test_two_explorers_share_nothing():
    first = BandwidthExplorer(SAMPLES)
    second = BandwidthExplorer(SAMPLES)
    before = second.png
    first.set(bandwidth=0.3)
    second.set()
    assert second.png == before != first.png


def test_a_quick_redraw_equals_a_full_one():
    explorer = BandwidthExplorer(SAMPLES)
    explorer.set(bandwidth=0.5)
    quick = pixels(explorer)
    explorer._view = None
    explorer.set()
    np.testing.assert_array_equal(pixels(explorer), quick)


@pytest.mark.parametrize(
    ("own", "said"),
    [
        (lambda x, samples, w: np.full(len(x), 0.05), "the dashed red curve"),
        (lambda x, samples, w: None, "returns nothing yet"),
        (lambda x, samples, w: 1 / 0, "raised ZeroDivisionError"),
        (lambda x, samples, w: samples, "returned shape (8, 1)"),
    ],
)
def test_the_readers_own_function(own, said):
    explorer = BandwidthExplorer(SAMPLES, own=own)
    assert explorer.numbers["your function"].startswith(said)
    assert (explorer.png != BandwidthExplorer(SAMPLES).png) == said.endswith("curve")


@pytest.mark.parametrize(
    ("values", "message"),
    [({"width": 1}, "No control"), ({"bandwidth": -1}, "between"), ({"kernel": "box"}, "one of")],
)
def test_a_bad_setting_is_refused(values, message):
    with pytest.raises(ValueError, match=message):
        BandwidthExplorer(SAMPLES).set(**values)


@pytest.mark.parametrize(
    ("samples", "message"),
    [([3, 3], "same value"), ([[1, 2]], "one feature"), ([1, np.nan], "row 1")],
)
def test_bad_data_are_refused(samples, message):
    with pytest.raises(ValueError, match=message):
        BandwidthExplorer(samples)
