import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import kstest, norm

from crowleylib import datasets, interval_probability

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("name", "shape", "K"),
    [
        ("penguins", (342, 4), 3),
        ("digits", (1797, 64), 10),
        ("iris", (150, 4), 3),
        ("wine", (178, 13), 3),
        ("breast_cancer", (569, 30), 2),
    ],
)
def test_each_table_is_whole_and_the_callers_own(name, shape, K):
    X, y = getattr(datasets, name)()
    assert (X.shape, y.shape, len(set(y))) == (shape, shape[:1], K)
    X[:] = np.nan
    assert np.isfinite(getattr(datasets, name)()[0]).all()


def test_the_penguins_measurements_come_in_the_order_asked():
    X, y = datasets.penguins("body_mass_g", "bill_length_mm")
    assert_array_equal(X[0], [3750, 39.1])
    assert_array_equal(np.unique(y, return_counts=True)[1], [151, 68, 123])
    assert datasets.penguin_table()["sex"].isna().sum() == 9


@pytest.mark.parametrize("name", ["flower", "china"])
def test_a_photograph_is_rgb_and_can_be_painted_on(name):
    image = datasets.photograph(name)
    assert (image.shape, image.dtype, image.flags.writeable) == ((427, 640, 3), np.uint8, True)


@pytest.mark.parametrize("load", [datasets.penguins, datasets.photograph])
def test_an_unknown_name_lists_the_known_ones(load):
    with pytest.raises(ValueError, match=r"Unknown .* 'beak'. Choose one of"):
        load("beak")


def test_halves_share_out_every_class():
    y = datasets.penguins()[1]
    (first, y1), (second, y2) = datasets.halves(np.arange(342), y)
    assert sorted([*first, *second]) == list(range(342))
    assert_array_equal(np.r_[y1, y2], y[np.r_[first, second]])
    assert all(abs(sum(y1 == label) - sum(y2 == label)) <= 1 for label in set(y))
    assert_array_equal(datasets.halves(np.arange(342), y)[0][0], first)
    assert set(datasets.halves(np.arange(342), y, seed=1)[0][0]) != set(first)


@pytest.mark.parametrize(
    ("source", "weights", "parts"),
    [
        (datasets.two_humps, [0.6, 0.4], norm([-1.5, 1.8], [0.9, 0.5])),
        (datasets.peak_on_a_plain, [0.5, 0.5], norm([0, 1], [2, 0.15])),
    ],
)
def test_a_source_is_the_mixture_it_says(source, weights, parts):
    truth = source()
    x = np.linspace(-6, 6, 25)

    def cdf(values):
        return parts.cdf(np.reshape(values, (-1, 1))) @ weights

    assert_allclose(truth.pdf(x), parts.pdf(x[:, None]) @ weights)
    assert_allclose(interval_probability(truth, -1, 1.1), cdf(1.1) - cdf(-1))
    beginnings = [truth.sample(1000, seed)[:250, 0] for seed in range(40)]  # any part is fair
    assert kstest(np.concatenate(beginnings), cdf).pvalue > 0.01
    assert_array_equal(truth.sample(5, 1), truth.sample(5, 1))


def test_the_xor_problem_has_its_bayes_error():
    truth = datasets.xor_problem(0.8)
    flip = norm.cdf(-1 / 0.8)
    X, y = truth.sample(10_000, 0)
    assert_array_equal(truth.predict(X) == "same", X.prod(axis=1) > 0)
    assert 1 - truth.score(X, y) == pytest.approx(2 * flip * (1 - flip), abs=0.012)


def test_the_ring_surrounds_the_core():
    found = datasets.ring_problem().predict([[0, 0], [0.5, 0.5], [2, 0], [-1.4, 1.4]])
    assert list(found) == ["core", "core", "ring", "ring"]


def test_the_skin_data_has_the_published_counts_and_is_in_rgb_order():
    colours, is_skin = datasets.skin()
    assert (is_skin.sum(), (~is_skin).sum()) == (50_859, 194_198)
    red, green, blue = colours[is_skin].mean(axis=0)
    assert red > green > blue
    colours[:] = 0
    assert datasets.skin()[0].any()


def test_the_vowels_give_the_published_error_of_the_nearest_neighbour():
    (X, y, speakers), (X_new, y_new, new_speakers) = map(datasets.vowels, ("train", "test"))
    decided = y[((X_new[:, None] - X) ** 2).sum(axis=2).argmin(axis=1)]
    assert round(np.mean(decided != y_new), 2) == 0.44
    assert np.bincount([*speakers, *new_speakers]).tolist() == [66] * 15
