import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from crowleylib import BayesClassifier, HistogramDensity, HistogramRatioClassifier

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, float])
@pytest.mark.parametrize(("D", "size"), [(1, 7), (3, 32), (4, 2), (30, 3)])
def test_the_posterior_is_each_class_share_of_the_cell(D, size, dtype):
    rng = np.random.default_rng(D)
    colours = rng.integers(256, size=(90, D))
    X = colours[rng.integers(60, size=400)]
    y = rng.integers(3, size=400)
    same_cell = ((colours[:, None] - 1) // size == (X - 1) // size).all(axis=2)
    same_cell[~same_cell.any(axis=1)] = True  # an empty cell gives the priors
    counts = same_cell @ np.eye(3)[y]
    for model in HistogramRatioClassifier(size, 1), BayesClassifier(HistogramDensity(size, 1)):
        model.fit(X.astype(dtype), y)
        assert_allclose(model.predict_proba(colours.astype(dtype)), counts / counts.sum(1)[:, None])
        assert_array_equal(model.predict(colours.astype(dtype)), counts.argmax(axis=1))


def test_the_table_can_be_inspected():
    model = HistogramRatioClassifier(0.1).fit([0.3, 0.35, 0.39, -0.1], list("abbb"))
    assert_allclose(model.cells_, [[-0.1], [0.3]])
    assert_array_equal(model.counts_, [[0, 1], [1, 2]])
    assert_allclose(model.table_, [[0, 1], [1 / 3, 2 / 3]])
    assert_allclose(model.priors_, [0.25, 0.75])


def test_a_whole_image_in_blocks_agrees_with_numpy():
    rng = np.random.default_rng(0)
    pixels = rng.integers(256, size=(450_000, 2), dtype=np.uint8)
    y = np.sort(rng.integers(3, size=len(pixels)))[::-1]  # the blocks see different classes
    counts = np.histogramdd(np.c_[pixels, y], (8, 8, 3), [(0, 256), (0, 256), (0, 3)])[0]
    model = HistogramRatioClassifier(32).fit(pixels, y)
    assert_array_equal(model.counts_, counts.reshape(64, 3))
    assert_array_equal(model.predict(pixels), counts.argmax(axis=2)[tuple(pixels.T // 32)])
