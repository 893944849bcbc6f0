from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from crowleylib import HistogramDensity, interval_probability

pytestmark = pytest.mark.filterwarnings("error")


def plain_pdf(X, queries, size):
    counts = Counter(map(tuple, np.floor(X / size)))
    return np.array([counts[tuple(cell)] for cell in np.floor(queries / size)]) / (
        len(X) * size ** X.shape[1]
    )


@pytest.mark.parametrize("D", [1, 2, 3])
def test_heights_are_numpys(D):
    X = np.random.default_rng(D).uniform(-1, 2, (400, D))
    sizes = np.array([0.5, 0.75, 1.5])[:D]
    origin = -1
    heights, edges = np.histogramdd(X, [np.arange(-1, 2.1, size) for size in sizes], density=True)
    centres = np.meshgrid(*[(e[1:] + e[:-1]) / 2 for e in edges], indexing="ij")
    density = HistogramDensity(sizes, origin).fit(X)
    assert_allclose(density.pdf(np.stack(centres, -1).reshape(-1, D)), heights.ravel())


@pytest.mark.parametrize(
    ("D", "spread"), [(2, 2), (3, 1e3), (5, 1e6), (70, 1)], ids=["array", "sorted", "bytes", "wide"]
)
def test_every_kind_of_key_counts_like_a_dictionary(D, spread):
    rng = np.random.default_rng(0)
    X = (spread * rng.normal(size=(80, D)))[rng.integers(80, size=300)]
    queries = np.r_[X, X + 0.1, 9 * X]
    density = HistogramDensity(0.7).fit(X)
    assert_allclose(density.pdf(queries), plain_pdf(X, queries, 0.7))
    cells, counts = np.unique(np.floor(X / 0.7), axis=0, return_counts=True)
    order = np.lexsort(density.cells_.T[::-1])
    assert_allclose(density.cells_[order], cells * 0.7)
    assert_array_equal(density.counts_[order], counts)


@pytest.mark.parametrize("D", [1, 3, 12])
def test_the_table_for_pixels_counts_like_a_dictionary(D):
    rng = np.random.default_rng(1)
    X = rng.integers(40, 200, (500, D), np.uint8)
    queries = rng.integers(0, 256, (500, D), np.uint8)
    queries[:50] = X[:50]
    assert_allclose(HistogramDensity(2.5).fit(X).pdf(queries), plain_pdf(X, queries, 2.5))


@pytest.mark.parametrize("origin", ["0", "-0.3", "1000.05", "1700000000"])
@pytest.mark.parametrize("size", ["0.1", "0.07", "0.003", "1.1"])
def test_a_decimal_on_an_edge_opens_its_cell(size, origin):
    edges = [float(Fraction(origin) + i * Fraction(size)) for i in range(-150, 150)]
    density = HistogramDensity(float(size), float(origin)).fit(edges)
    assert_array_equal(density.counts_, np.ones(300))
    assert_allclose(density.cells_[:, 0], edges, rtol=1e-15, atol=1e-12)


def test_a_value_just_short_of_an_edge_stays_in_its_cell():
    assert_allclose(HistogramDensity(0.1).fit([0.29999999]).cells_, [[0.2]])


def test_the_allowance_for_rounding_never_spans_a_cell():
    assert HistogramDensity(1 / 32).fit([2.0**46]).cells_[0, 0] == 2.0**46


def test_zero_has_one_cell_whatever_its_sign():
    X = np.r_[np.zeros((1, 70)), -np.zeros((1, 70)), np.ones((1, 70))]
    assert_allclose(HistogramDensity().fit(X).pdf(X), [2 / 3, 2 / 3, 1 / 3])


def test_an_interval_takes_parts_of_cells():
    density = HistogramDensity(2).fit([0.5, 1, 3, 9])
    assert interval_probability(density, 1.5, 3) == pytest.approx(0.5 / 4 + 0.25 / 2)


def test_an_outlier_keeps_its_share_of_the_mass():
    density = HistogramDensity(0.001).fit([0.1, 0.2, 0.3, 1e15])
    assert interval_probability(density, -1, 1) == pytest.approx(0.75)
    assert interval_probability(density, -np.inf, np.inf) == pytest.approx(1)
