"""A bounded kernel estimate, against the plain sum over every mirror image of every sample."""

import pickle
from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from scipy.special import logsumexp

import crowleylib as cl
from crowleylib.densities.bandwidth import RULES
from crowleylib.densities.kernels import KERNELS

pytestmark = pytest.mark.filterwarnings("error")

X = np.random.default_rng(0).beta(0.7, 1.5, (12, 6))


def lopsided(u):
    return np.exp(-abs(u)) * (u >= 0)


def images(x, low, high, times):
    """Reflect in either bound, again and again."""
    found = [x]
    for walls in (low, high), (high, low):
        y = x
        for step in range(times):
            if walls[step % 2] is None:
                break
            found.append(y := 2 * walls[step % 2] - y)
    return found


def plain_logpdf(kernel, width, samples, bounds, queries, times):
    mirrored = [
        image
        for x in samples
        for image in product(*(images(v, *pair, times) for v, pair in zip(x, bounds, strict=True)))
    ]
    unbounded = cl.KernelDensity(kernel, width).fit(mirrored).logpdf(queries)
    return unbounded + np.log(len(mirrored) / len(samples))


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(
    ("bounds", "width", "times"),
    [
        ([(0, None)], 0.4, 1),
        ([(-0.5, 1)], 7, 60),
        ([(None, 1), (0, 1)], [0.3, 1.7], 20),
        ([(0, 1), (None, None), (0, 1)], 0.8, 10),
        ([(0, 1)] * 5, 0.3, 1),
    ],
)
def test_it_is_the_sum_over_the_mirror_images(kernel, bounds, width, times):
    samples = X[:4, : len(bounds)]
    queries = np.r_[X[:4] * 0.9, X[4:], [[0] * 6]][:, : len(bounds)]
    if kernel == "gaussian" and len(bounds) == 5:
        samples = samples[:1]
        times = 3
    density = cl.KernelDensity(kernel, width, bounds).fit(samples)
    expected = plain_logpdf(kernel, width, samples, bounds, queries, times)
    assert_allclose(density.logpdf(queries), expected, atol=1e-9)
    assert_array_equal(pickle.loads(pickle.dumps(density)).pdf(queries), density.pdf(queries))


@pytest.mark.parametrize("kernel", [*KERNELS, lopsided])
@pytest.mark.parametrize(("bounds", "width"), [((0, 1), 0.3), ((0, 1), 2.6), ((None, 1), 0.5)])
def test_the_density_its_areas_and_its_samples_agree(kernel, bounds, width):
    density = cl.KernelDensity(kernel, width, bounds).fit(X[:, 0])
    edges = np.linspace(-9 if bounds[0] is None else 0, 1, 4001)
    cdf = np.r_[0, density.pdf((edges[1:] + edges[:-1]) / 2).cumsum() * (edges[1] - edges[0])]
    assert cdf[-1] == pytest.approx(1, abs=3e-3)
    assert density.pdf([1.001]) == 0
    assert (
        stats.kstest(density.sample(2000, 0)[:, 0], lambda x: np.interp(x, edges, cdf)).pvalue
        > 1e-3
    )
    if kernel is not lopsided or width == 0.5:  # an own kernel's areas are slow
        assert cl.interval_probability(density, -np.inf, np.inf) == pytest.approx(1)
        assert cl.interval_probability(density, 1, 5) == pytest.approx(0, abs=1e-12)
        expected = 1 - np.interp(0.2, edges, cdf)
        assert cl.interval_probability(density, 0.2, 7) == pytest.approx(expected, abs=3e-3)


def test_the_far_tail_is_exact():
    density = cl.KernelDensity(bandwidth=0.01, bounds=(0, 1)).fit([1])
    assert_allclose(density.logpdf([0]), np.log(4) + stats.norm.logpdf(1, 0, 0.01))


@pytest.mark.parametrize("kernel", ["gaussian", "sphere", "cone"])
def test_wild_queries_have_no_density(kernel):
    density = cl.KernelDensity(kernel, 0.1, (0, None)).fit(X[:, :2])
    assert_array_equal(density.pdf([[1e300, 1], [1.7e308] * 2, [-1.7e308, 0]]), 0)


def test_every_pixel_may_be_bounded():
    pixels = cl.datasets.digits()[0][:30]
    found = cl.KernelDensity(bandwidth=3, bounds=(0, 16)).fit(pixels[:20]).logpdf(pixels[20:])
    mirrored = np.array(images(pixels[:20], 0, 16, 4))[:, None]
    factors = stats.norm.pdf(pixels[20:, None], mirrored, 3).sum(axis=0)
    assert_allclose(found, logsumexp(np.log(factors).sum(axis=2), axis=1) - np.log(20))


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_binned_grid_follows_the_density(kernel):
    samples = np.random.default_rng(0).beta(1, 2, (10_000, 2))
    width = 0.1 if kernel == "gaussian" else 0.4
    density = cl.KernelDensity(kernel, width, [(0, 1), (0, None)]).fit(samples)
    a = np.linspace(-0.2, 1.2, 15)
    b = np.linspace(1.1, -0.3, 15)
    exact = density.pdf(list(product(a, b))).reshape(15, 15)
    assert exact[2, 11] > 2  # the corner, whose coordinates are 0 but for rounding
    assert_allclose(density.pdf_grid(a, b), exact, atol=0.02 * exact.max())
    assert_array_equal(density.pdf_grid(a, b)[:2], 0)


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_gives_the_width_that_it_gives_without_bounds(rule):
    x = np.random.default_rng(0).exponential(size=80)
    bounded, free = (cl.KernelDensity("cone", rule, b).fit(x) for b in ((0, None), None))
    assert_allclose(bounded.pdf([0.1]), free.pdf([0.1, -0.1]).sum())


def test_bounds_go_with_their_columns_past_a_constant_one():
    table = pd.DataFrame({"same": 5, "share": X[:, 0], "free": X[:, 1] - 3})
    y = np.arange(12) % 2
    with_it = cl.BayesClassifier(cl.KernelDensity(bounds=[None, (0, 1), None])).fit(table, y)
    without = cl.BayesClassifier(cl.KernelDensity(bounds=[(0, 1), None])).fit(table.iloc[:, 1:], y)
    assert_allclose(with_it.predict_proba(table), without.predict_proba(table.iloc[:, 1:]))
    assert with_it.sample(200, 0)[0][:, 1].min() >= 0
    with pytest.raises(ValueError, match=r"'free' has the value -2.*outside its bounds \(0, 9\)"):
        cl.BayesClassifier(cl.KernelDensity(bounds=(0, 9))).fit(table, y)


@pytest.mark.parametrize(
    ("density", "message"),
    [
        (cl.KernelDensity(bounds=0), r"must be \(low, high\)"),
        (cl.KernelDensity(bounds=(0, 1, 2)), r"must be \(low, high\)"),
        (cl.KernelDensity(bounds=[(0, 1)] * 3), "each of the 12 feature"),
        (cl.KernelDensity(bounds=(1, 0)), "low < high"),
        (cl.KernelDensity(bounds=(0, np.nan)), "low < high"),
        (cl.KernelDensity(bandwidth=1e9, bounds=(0, 1)), "too many reflections"),
        (cl.KernelDensity(stats.cauchy.pdf, 1, (0, 1)), "lighter tails"),
        (cl.KernelDensity("sphere", 1, (0, 1)), "Bound fewer features"),
    ],
)
def test_bad_bounds(density, message):
    with pytest.raises(ValueError, match=message):
        density.fit(np.c_[X, X])


def test_a_constant_feature_must_lie_inside_its_bounds_too():
    table = pd.DataFrame({"a": [3, 4, 5, 6], "b": 1})
    with pytest.raises(ValueError, match="'b' has the value 1, outside"):
        cl.BayesClassifier(cl.KernelDensity(bounds=(2, 9))).fit(table, [0, 0, 1, 1])


def test_a_value_just_outside_is_shown_with_enough_digits():
    with pytest.raises(ValueError, match=r"0\.100000001"):
        cl.KernelDensity(bounds=(0, 0.1)).fit([0, 0.05, 0.100000001])
