"""The Neyman–Pearson threshold for continuous features."""

import numpy as np
import pytest
from scipy.stats import norm

import crowleylib as cl

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("percent", [1, 7, 29, 57, 58, 99, 100])
@pytest.mark.parametrize("decimals", [0, 9])
def test_it_is_the_least_threshold_that_keeps_the_bound(percent, decimals):
    ratios = np.r_[np.inf, -np.inf, np.random.default_rng(0).normal(size=98).round(decimals)]
    least = min(t for t in ratios if (ratios > t).sum() <= percent)
    for given in ratios, ratios[:, None]:
        threshold = cl.neyman_pearson_threshold(given, percent / 100)
        assert threshold >= least
        assert threshold == (least if decimals else pytest.approx(least, abs=1e-6))


@pytest.mark.parametrize("decimals", [0, 1, 2])
@pytest.mark.parametrize("density", [cl.KernelDensity(bandwidth=1), cl.NormalDensity()], ids=repr)
def test_a_rounded_reading_gets_the_same_decision_alone_as_in_a_batch(density, decimals):
    rng = np.random.default_rng(decimals)
    calm, faulty, held_out = (rng.normal(mean, 2, 2000).round(decimals) for mean in (0, 4, 0))
    model = cl.BayesClassifier(density).fit(np.r_[calm, faulty], np.repeat([0, 1], 2000))
    ratios = np.diff(model.log_likelihoods(held_out))[:, 0]
    for max_error in np.linspace(0.002, 0.3, 40):
        threshold = cl.neyman_pearson_threshold(ratios, max_error)
        nearest = np.abs(ratios - threshold).argmin()
        assert np.diff(model.log_likelihoods([held_out[nearest]])) <= threshold


def test_the_bound_holds_on_new_samples_although_the_model_is_wrong():
    held_out, new = np.random.default_rng(0).standard_t(3, (2, 20_000))
    normal = cl.NormalDensity.from_parameters
    model = cl.BayesClassifier.from_densities({1: normal(0, sigma=1), 2: normal(2, sigma=1)})
    threshold = cl.neyman_pearson_threshold(np.diff(model.log_likelihoods(held_out)), 0.01)
    rule = cl.linear_rule(model).with_threshold(threshold)
    assert np.mean(rule(held_out) > 0) == 0.01
    assert np.mean(rule(new) > 0) == pytest.approx(0.01, abs=0.002)


@pytest.mark.parametrize("max_error", [0, 0.01])
def test_too_few_samples_are_refused(max_error):
    with pytest.raises(ValueError, match=r"99 samples are too few.*1 in 100"):
        cl.neyman_pearson_threshold(np.arange(99), max_error)


def test_densities_at_sample_points_are_sent_to_it():
    x = np.random.default_rng(0).normal(size=50)
    with pytest.raises(ValueError, match="neyman_pearson_threshold") as error:
        cl.neyman_pearson(norm.pdf(x), norm.pdf(x, 2), 0.01)
    assert "Divide" not in str(error.value)


@pytest.mark.parametrize(
    ("ratios", "message"),
    [([], "shape"), (np.zeros((9, 2)), r"np.diff"), ([0, np.nan], "NaN in row 1")],
)
def test_what_is_no_list_of_ratios(ratios, message):
    with pytest.raises(ValueError, match=message):
        cl.neyman_pearson_threshold(ratios, 0.5)
