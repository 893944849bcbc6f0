import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from crowleylib import HistogramDensity, VariableCellDensity, interval_probability

pytestmark = pytest.mark.filterwarnings("error")


def membership(density, X):
    return ((density.lower_ <= X[:, None]) & (X[:, None] < density.upper_)).all(axis=2)


@pytest.fixture(params=[1, 2, 4])
def fitted(request):
    X = np.random.default_rng(request.param).lognormal(size=(300, request.param))
    return VariableCellDensity(0.25, min_count=7).fit(X), X


def test_blocks_tile_the_bounding_box(fitted):
    density, X = fitted
    low = np.floor(X.min(axis=0) * 4) / 4
    high = np.floor(X.max(axis=0) * 4 + 1) / 4
    points = np.random.default_rng(0).uniform(low, high, (500, X.shape[1]))
    assert_array_equal(membership(density, points).sum(axis=1), 1)
    assert (density.upper_ - density.lower_).prod(axis=1).sum() == pytest.approx(
        np.prod(high - low)
    )
    assert_array_equal(density.pdf([low - 0.01, high]), 0)


def test_the_height_is_the_count_over_m_and_the_volume(fitted):
    density, X = fitted
    inside = membership(density, X)
    assert_array_equal(density.counts_, inside.sum(axis=0))
    assert density.counts_.min() >= 7
    volumes = (density.upper_ - density.lower_).prod(axis=1)
    assert_allclose(density.pdf(X), inside @ (inside.sum(axis=0) / (300 * volumes)))


def test_no_block_could_be_cut_again(fitted):
    density, X = fitted
    for inside in membership(density, X).T:
        cells = np.sort(np.floor(X[inside] * 4), axis=0)
        assert len(cells) < 14 or (cells[6] == cells[-7]).all()


def test_the_cut_halves_the_samples_on_the_longest_side():
    density = VariableCellDensity(min_count=2).fit([[0, 0], [1, 3], [2, 4], [0, 9], [2, 1]])
    assert_array_equal(density.upper_[:, 0], [3, 3])
    assert sorted(density.counts_) == [2, 3]


def test_where_every_cell_is_full_it_is_the_histogram():
    x = np.repeat(np.arange(10) / 10, np.arange(3, 13))
    expected = HistogramDensity(0.1).fit(x).pdf(x)
    assert_allclose(expected, np.repeat(np.arange(3, 13), np.arange(3, 13)) / 7.5)
    assert_allclose(VariableCellDensity(0.1, min_count=3).fit(x).pdf(x), expected)


@pytest.mark.parametrize("x", [[4.2], [4.2] * 50, [4.1, 4.3, 4.9]])
def test_too_few_or_equal_samples_make_one_block(x):
    assert_allclose(VariableCellDensity().fit(x).pdf([4.5, 5]), [1, 0])


@pytest.mark.parametrize("far", [1e6, 2.0**52 / 1000, 1e15])
def test_outliers_stay_inside_the_box(far):
    x = np.r_[np.arange(20) / 7, far + np.spacing(far) * np.arange(6)]
    density = VariableCellDensity(0.001, min_count=1).fit(x)
    assert density.counts_.min() >= 1
    assert np.isfinite(density.logpdf(x)).all()
    assert interval_probability(density, -np.inf, np.inf) == pytest.approx(1)
