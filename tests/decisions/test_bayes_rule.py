import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from crowleylib import minimum_risk, posterior

pytestmark = pytest.mark.filterwarnings("error")

inf = np.inf


@pytest.mark.parametrize("shift", [0, -1e5, 1e5])
def test_the_posterior_is_the_normalised_product(shift):
    rng = np.random.default_rng(0)
    likelihoods = rng.random((30, 4))
    priors = rng.dirichlet(np.ones(4))
    expected = likelihoods * priors / (likelihoods @ priors)[:, None]
    assert_allclose(posterior(np.log(likelihoods) + shift, priors), expected, rtol=1e-9)


@pytest.mark.parametrize(
    ("logs", "priors", "expected"),
    [
        ([-inf, -inf, -inf], [0.2, 0.3, 0.5], [0.2, 0.3, 0.5]),
        ([-inf, -1e300, -inf], [0.2, 0.3, 0.5], [0, 1, 0]),
        ([-1e300, -1e300, -1e300], [0.2, 0.3, 0.5], [0.2, 0.3, 0.5]),
        ([inf, inf, 700], [0.2, 0.3, 0.5], [0.4, 0.6, 0]),
        ([inf, 0, 0], [0, 0.25, 0.75], [0, 0.25, 0.75]),
        ([0, -inf, -inf], [0, 0.25, 0.75], [0, 0.25, 0.75]),
        ([0, -5000, -inf], [0, 0.25, 0.75], [0, 1, 0]),
    ],
)
def test_zero_and_infinite_densities_and_zero_priors(logs, priors, expected):
    given = np.array([logs])
    assert_allclose(posterior(given, priors), [expected])
    assert_array_equal(given, [logs])


@pytest.mark.parametrize("unit", [1e-20, 1, 1e20])
def test_the_decision_has_the_least_expected_loss(unit):
    rng = np.random.default_rng(0)
    posteriors = rng.dirichlet(np.ones(3), 100)
    loss = rng.normal(size=(3, 5))
    expected = [min(range(5), key=lambda d: sum(row * loss[:, d])) for row in posteriors]
    assert_array_equal(minimum_risk(posteriors, unit * loss), expected)


def test_a_decimal_tie_goes_to_the_first_decision():
    for percent in range(1, 50):
        cost = percent / 100
        loss = [[0, 1, percent / 100], [1, 0, percent / 100]]
        assert_array_equal(minimum_risk([[cost, 1 - cost], [1 - (1 - cost), 1 - cost]], loss), 1)


def test_a_huge_loss_elsewhere_does_not_blur_the_choice():
    assert_array_equal(minimum_risk([[0.49, 0.51]], [[0, 1, 1e15], [1, 0, 1e15]]), [1])
