import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from scipy.special import gammaln

from crowleylib import NeighborsDensity

pytestmark = pytest.mark.filterwarnings("error")


def plain_radius(X, queries, S):
    return np.sort(cdist(queries, X), axis=1)[:, S - 1]


@pytest.mark.parametrize("unbiased", [False, True])
@pytest.mark.parametrize(("M", "D"), [(50, 1), (300, 8), (2500, 9), (60, 784)])
def test_the_density_is_s_over_m_and_the_ball(M, D, unbiased):
    rng = np.random.default_rng(D)
    X = rng.normal(size=(M, D))
    queries = rng.normal(size=(40, D))
    log_ball = D / 2 * np.log(np.pi * plain_radius(X, queries, 5) ** 2) - gammaln(D / 2 + 1)
    found = NeighborsDensity(5, unbiased).fit(X).logpdf(queries)
    assert_allclose(found, np.log((5 - unbiased) / M) - log_ball, rtol=1e-12)


@pytest.mark.parametrize("far", [1e3, 1e6, 1e9, 1e12, 1e15, 1e30])
@pytest.mark.parametrize("D", [2, 20])
@pytest.mark.parametrize("wild", [1, 70])
def test_an_outlier_or_a_far_cluster_hides_no_neighbour(wild, D, far):
    rng = np.random.default_rng(0)
    X, queries = rng.normal(size=(2, 150, D))
    X[:wild, 0] += far
    queries[:9, 0] += far
    queries[9, 1] -= far
    found = NeighborsDensity(4).fit(X).radius(queries)
    assert_allclose(found, plain_radius(X, queries, 4), rtol=1e-12)


def test_the_shortlist_tells_apart_what_single_precision_cannot():
    rng = np.random.default_rng(0)
    directions = rng.normal(size=(1500, 30))
    radii = 1 + 1e-9 * rng.permutation(1500)
    X = directions * (radii / np.linalg.norm(directions, axis=1))[:, None]
    assert_allclose(NeighborsDensity(7).fit(X).radius(np.zeros((1, 30))), 1 + 6e-9, rtol=1e-13)


@pytest.mark.parametrize("D", [1, 12])
def test_all_the_samples_may_be_neighbours(D):
    X = np.random.default_rng(0).normal(size=(30, D))
    assert_allclose(NeighborsDensity(30).fit(X).radius(X), cdist(X, X).max(axis=1))


@pytest.mark.parametrize("D", [1, 12])
def test_it_is_infinite_where_s_samples_sit_on_the_query(D):
    X = np.outer([0.3, 0.1 + 0.2, 0.3, 0.7], np.ones(D))
    assert_array_equal(np.isposinf(NeighborsDensity(3).fit(X).pdf(X)), [True, True, True, False])


def test_the_unbiased_form_is_right_on_average():
    rng = np.random.default_rng(0)
    heights = [NeighborsDensity(6, True).fit(rng.uniform(0, 2, 60)).pdf(1) for _ in range(500)]
    assert np.mean(heights) == pytest.approx(0.5, rel=0.06)


def test_it_cannot_be_sampled():
    with pytest.raises(ValueError, match="no finite mass"):
        NeighborsDensity(1).fit([1, 2]).sample()


@pytest.mark.parametrize("times", [[0, 60_000], [0, 1, 2], [0.1, 60_000.3]])
@pytest.mark.parametrize("D", [2, 12])
def test_a_timestamp_does_not_blur_the_other_features(D, times):
    rng = np.random.default_rng(0)
    X = np.c_[rng.choice(times, 300), rng.normal(0, 1e-4, (300, D - 1))]
    shifted = X + 1.7e12 * np.eye(D)[0]
    assert_allclose(NeighborsDensity().fit(shifted).radius(shifted), plain_radius(X, X, 8))


@pytest.mark.parametrize("levels", [2, 5, 3000])
@pytest.mark.parametrize("S", [1, 15, 700])
def test_one_wide_feature_among_many_hides_no_neighbour(S, levels):
    rng = np.random.default_rng(levels)
    X, queries = (rng.normal(size=(n, 10)) for n in (9001, 600))
    for points in X, queries:
        points[:, 3] = 1e4 * rng.integers(levels, size=len(points))
    queries[:5, 3] += 4e3  # between the clusters
    found = NeighborsDensity(S).fit(X).radius(queries)
    assert_allclose(found, plain_radius(X, queries, S), rtol=1e-12)
