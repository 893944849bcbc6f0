import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from crowleylib import NeighborsClassifier

pytestmark = pytest.mark.filterwarnings("error")


def plain_posteriors(X, y, queries, S):
    squares = cdist(queries, X, "sqeuclidean")
    counts = (squares <= np.sort(squares, axis=1)[:, [S - 1]]) @ np.eye(y.max() + 1)[y]
    return counts / counts.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("S", [1, 15, 1200])
@pytest.mark.parametrize("D", [3, 40])
def test_without_ties_it_agrees_with_scikit_learn(D, S):
    rng = np.random.default_rng(D)
    X = rng.normal(size=(1200, D))
    y = rng.integers(4, size=1200)
    queries = rng.normal(size=(60, D))
    expected = KNeighborsClassifier(S).fit(X, y).predict_proba(queries)
    assert_allclose(NeighborsClassifier(S).fit(X, y).predict_proba(queries), expected)


@pytest.mark.parametrize(("step", "offset"), [(1, 0), (0.1, 30), (0.001, 1.7e9), (1, 1.7e15)])
@pytest.mark.parametrize("D", [1, 3, 12])
def test_every_sample_on_the_surface_counts(D, step, offset):
    rng = np.random.default_rng(D)
    X = rng.integers(4, size=(200, D))
    y = rng.integers(3, size=200)
    queries = rng.integers(-1, 5, size=(80, D))
    model = NeighborsClassifier(5).fit(offset + step * X, y)
    assert_allclose(
        model.predict_proba(offset + step * queries), plain_posteriors(X, y, queries, 5)
    )


@pytest.mark.parametrize("far", [1e6, 1e9, 1e12, 1e15])
@pytest.mark.parametrize("D", [2, 12])
def test_far_apart_clusters_with_ties(D, far):
    rng = np.random.default_rng(D)
    X, queries = rng.integers(5, size=(2, 150, D)) + far * rng.integers(-1, 2, (2, 150, 1))
    y = rng.integers(3, size=150)
    found = NeighborsClassifier(4).fit(X, y).predict_proba(queries)
    assert_allclose(found, plain_posteriors(X, y, queries, 4))


def test_pixels_in_784_dimensions():
    rng = np.random.default_rng(0)
    X = rng.integers(256, size=(120, 784), dtype=np.uint8)
    y = np.arange(90) % 3
    found = NeighborsClassifier(5).fit(X[:90], y).predict_proba(X[80:])
    assert_allclose(found, plain_posteriors(X[:90], y, X[80:], 5))


@pytest.mark.parametrize("times", [[0, 60_000], range(150), [0.1, 60_000.3]])
@pytest.mark.parametrize("D", [2, 12])
def test_a_timestamp_makes_no_ties_in_the_other_features(D, times):
    rng = np.random.default_rng(0)
    X = np.c_[rng.choice(times, 300), rng.normal(0, 0.005, (300, D - 1))]
    y = rng.integers(3, size=300)
    shifted = X + 1.7e12 * np.eye(D)[0]
    found = NeighborsClassifier(5).fit(shifted, y).predict_proba(shifted)
    assert_allclose(found, NeighborsClassifier(5).fit(X, y).predict_proba(X))
    assert np.mean(found == plain_posteriors(X, y, X, 5)) > 0.99
