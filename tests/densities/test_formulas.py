from fractions import Fraction
from math import ceil, factorial, log, pi

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import crowleylib as cl

pytestmark = pytest.mark.filterwarnings("error")


def test_ball_volumes():
    expected = [6, 9 * pi, 36 * pi, 81 * pi**2 / 2]
    assert_allclose(cl.ball_volume(3, [1, 2, 3, 4]), expected)
    assert cl.ball_volume(0, 5) == 0
    assert_allclose(cl.log_ball_volume(2, 784), 392 * log(4 * pi) - log(factorial(392)))


@pytest.mark.parametrize(("M", "Q"), [(64, 8), (1000, 2), (5, 300)])
def test_the_sampling_error_is_the_binomials(M, Q):
    count = stats.binom(M, 1 / Q)
    assert_allclose(cl.sampling_error(M, Q), count.std() / count.mean())


@pytest.mark.parametrize("Q", [1, 2, 8, 50, 32**3])
@pytest.mark.parametrize("error", ["0.1", "0.07", "0.35", "0.001", "3"])
def test_the_samples_required_are_exact_for_decimals(error, Q):
    assert cl.samples_required(float(error), Q) == max(1, ceil((Q - 1) / Fraction(error) ** 2))


def test_the_probability_of_an_interval_under_a_function():
    assert_allclose(cl.interval_probability(stats.gamma(3).pdf, 2, np.inf), stats.gamma(3).sf(2))
    assert cl.interval_probability(stats.norm.pdf, 1, 1) == 0


def test_an_interval_under_the_neighbours_estimate():
    density = cl.NeighborsDensity(1).fit([0])  # p(x) = 1 / (2x)
    assert_allclose(cl.interval_probability(density, 1, 5), log(5) / 2)


@pytest.mark.parametrize("terms", [1, 2, 7, 200])
def test_repeated_coins_are_binomial_into_the_tails(terms):
    expected = stats.binom.pmf(np.arange(terms + 1), terms, 0.3)
    assert_allclose(cl.repeated_convolution([0.7, 0.3], terms), expected, rtol=1e-10)


def test_repeated_uniform_densities_are_irwin_hall():
    found = cl.repeated_convolution(np.ones(200), 3, step=0.005)
    x = 3 * 0.0025 + 0.005 * np.arange(len(found))
    assert_allclose(found, stats.irwinhall(3).pdf(x), atol=1e-4)
