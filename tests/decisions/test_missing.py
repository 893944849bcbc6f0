"""Missing features are integrated out: against models of the known features, and quadrature."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.integrate import quad
from scipy.stats import norm
from sklearn.base import clone
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import cross_val_score

import crowleylib as cl
from crowleylib.densities.kernels import KERNELS

pytestmark = pytest.mark.filterwarnings("error")

rng = np.random.default_rng(0)
y = rng.permutation(np.repeat([0, 1, 2], [20, 16, 12]))
X = rng.binomial(9, 0.3 + 0.15 * y[:, None], (48, 4)).astype(float)
MISSING = np.r_[[[False] * 4, [True] * 4], rng.random((46, 4)) < 0.3]
INCOMPLETE = np.where(MISSING, np.nan, X)

INDEPENDENT = [
    cl.NormalDensity("diagonal", ddof=1),
    cl.BernoulliDensity(binarize=4),
    cl.CategoricalDensity(),
    cl.IndependentDensity(cl.NormalDensity("shared")),
    cl.IndependentDensity(cl.BernoulliDensity(binarize=4)),
    cl.IndependentDensity(cl.KernelDensity("cone", "scott", (0, 9))),
    cl.IndependentDensity(cl.HistogramDensity(3)),
    cl.IndependentDensity(GaussianMixture(1, init_params="random")),
]
JOINT = [
    cl.NormalDensity(shrinkage=0.2),
    cl.NormalDensity("shared"),
    *(cl.KernelDensity(kernel, 5) for kernel in ("gaussian", "triangle", "hypercube", norm.pdf)),
    cl.KernelDensity("gaussian", 2, (0, 9)),
]


def marginalizing(density):
    return cl.BayesClassifier(density, missing="marginalize")


@pytest.mark.parametrize("density", INDEPENDENT + JOINT, ids=lambda density: type(density).__name__)
def test_a_query_meets_the_model_of_its_known_features(density):
    model = marginalizing(density).fit(X, y)
    found = model.log_likelihoods(INCOMPLETE)
    for row in 0, 2, 3, 4, 5:
        known = ~MISSING[row]
        plain = cl.BayesClassifier(density).fit(X[:, known], y)
        assert_allclose(found[row], plain.log_likelihoods([X[row, known]])[0])
    assert_allclose(
        model.log_likelihoods(INCOMPLETE[:4]), found[:4]
    )  # few patterns take another path
    assert_allclose(model.predict_proba(INCOMPLETE)[1], model.priors_)


@pytest.mark.parametrize("density", INDEPENDENT, ids=lambda density: type(density).__name__)
def test_independent_features_are_each_fitted_to_their_known_values(density):
    model = marginalizing(density).fit(INCOMPLETE, y)
    expected = 0
    for x, known in zip(X.T, ~MISSING.T, strict=True):
        expected += cl.BayesClassifier(density).fit(x[known], y[known]).log_likelihoods(x)
    assert_allclose(model.log_likelihoods(X), expected)
    assert_allclose(model.priors_, [20 / 48, 16 / 48, 12 / 48])
    assert type(model.densities_[0]) is type(density)
    assert model.sample(5, 0)[0].shape == (5, 4)


@pytest.mark.parametrize("bounds", [None, (0, 1)])
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("m", [1, 2])
def test_a_kernel_estimate_is_integrated_exactly(kernel, bounds, m):
    samples = np.random.default_rng(1).random((3, 3))
    width = 0.2 if kernel == "gaussian" else np.array([0.9, 0.7, 0.8])
    model = marginalizing(cl.KernelDensity(kernel, width, bounds)).fit(samples, [0] * 3)
    n = [2000, 70 if bounds else 120][m - 1]
    low, high = bounds or (-1, 2)
    middles = low + (np.arange(n) + 0.5) * (high - low) / n
    rest = np.stack(np.meshgrid(*[middles] * m), -1).reshape(-1, m)
    known = 0.9 * samples[0, m:]
    points = np.c_[rest, np.tile(known, (len(rest), 1))]
    expected = model.evidence(points).mean() * (high - low) ** m
    rough = kernel in ("hypercube", "sphere")
    assert_allclose(model.evidence([[*[None] * m, *known]]), expected, rtol=0.04 if rough else 2e-3)


@pytest.mark.parametrize("kernel", ["pyramid", "cone", "sphere", "epanechnikov"])
@pytest.mark.parametrize("D", [4, 65, 784])
def test_one_feature_of_many_keeps_mass_one_and_the_kernels_variance(kernel, D):
    one_kernel = cl.KernelDensity(kernel, 1).fit(np.zeros((1, D)))
    model = cl.BayesClassifier.from_densities({0: one_kernel}, missing="marginalize")
    variance = KERNELS[kernel].variance(D)
    x = np.linspace(-9, 9, 1801) * np.sqrt(variance)
    masses = model.evidence(np.c_[x, np.full((len(x), D - 1), np.nan)]) * (x[1] - x[0])
    assert_allclose([masses.sum(), masses @ x**2], [1, variance], rtol=2e-3)


def test_a_spherical_normal_keeps_the_variance_of_all_its_features():
    model = marginalizing(cl.NormalDensity("spherical")).fit(X[:, :2], 0 * y)
    expected = quad(lambda t: model.evidence([[3, t]])[0], -20, 30)[0]
    assert_allclose(model.evidence([[3, np.nan]]), expected)


def test_every_way_to_write_a_missing_value():
    model = marginalizing(cl.NormalDensity("diagonal"))
    expected = clone(model).fit(INCOMPLETE, y).predict_proba(INCOMPLETE)
    table = pd.DataFrame(INCOMPLETE, columns=list("abcd"))
    forms = [table, table.astype("Int64"), np.where(MISSING, None, X).tolist()]
    for given in (
        *forms,
        np.ma.masked_array(X.astype(np.uint8), MISSING),
        np.asfortranarray(INCOMPLETE),
    ):
        assert_allclose(clone(model).fit(given, y).predict_proba(given), expected)
    assert_array_equal(np.isnan(INCOMPLETE), MISSING)


def test_a_real_table_with_text_and_missing_values():
    table = cl.datasets.penguin_table()
    features = table[["sex", "bill_length_mm"]]
    species = table["species"]
    model = marginalizing(cl.IndependentDensity([cl.CategoricalDensity(), cl.NormalDensity()]))
    unsexed = features[features["sex"].isna()]
    bills = cl.BayesClassifier(cl.NormalDensity()).fit(features["bill_length_mm"], species)
    expected = bills.predict_proba(unsexed["bill_length_mm"])
    assert_allclose(model.fit(features, species).predict_proba(unsexed), expected)
    assert list(model.densities_[0].densities_[0].categories_[0]) == ["female", "male"]
    assert cross_val_score(model, features, species).mean() > 0.7  # guessing gets 0.44


def test_a_constant_feature_may_have_missing_values_and_a_rule_still_follows():
    two = y < 2
    incomplete = np.c_[np.where(MISSING[:, 1], np.nan, 7), INCOMPLETE]
    model = marginalizing(cl.NormalDensity("diagonal")).fit(incomplete[two], y[two])
    assert_allclose(model.densities_[0].mean_, np.nanmean(incomplete[y == 0], axis=0))
    assert_allclose(model.densities_[0].covariance_, np.diag(np.nanvar(incomplete[y == 0], axis=0)))
    rule = cl.quadratic_rule(model)
    queries = np.c_[y, X]
    assert_allclose(rule(queries), np.diff(model.predict_log_proba(queries))[:, 0])
    with pytest.raises(ValueError, match="NaN in row 1"):
        rule(incomplete)


def test_ready_made_densities_of_two_kinds_each_read_the_missing_values():
    parts = {
        "coins": cl.BernoulliDensity(0, binarize=5).fit([[9, 0], [9, 9], [9, 0], [0, 0]]),
        "normal": cl.NormalDensity.from_parameters([6, 0], covariance=[[4, 1], [1, 1]]),
    }
    model = cl.BayesClassifier.from_densities(parts, missing="marginalize")
    assert_allclose(np.exp(model.log_likelihoods([[7, None]])), [[0.75, norm.pdf(7, 6, 2)]])


def round_gaussian(u):
    return np.exp(-(u**2).sum(axis=1) / 2) / (2 * np.pi) ** (u.shape[1] / 2)


@pytest.mark.parametrize(
    "density",
    [
        cl.HistogramDensity(),
        cl.VariableCellDensity(),
        cl.NeighborsDensity(),
        cl.MultinomialDensity(),
        cl.KernelDensity(round_gaussian, 1),
        GaussianMixture(init_params="random"),
    ],
    ids=lambda density: type(density).__name__,
)
def test_a_density_that_cannot_integrate_says_so(density):
    model = marginalizing(density).fit(X, y)
    assert_allclose(
        model.predict_proba(INCOMPLETE[:2]), [*model.predict_proba(X[:1]), model.priors_]
    )
    with pytest.raises(ValueError, match=r"(Density|Mixture) cannot integrate|of your own kernel"):
        model.predict(INCOMPLETE)


def test_what_is_refused():
    table = pd.DataFrame(INCOMPLETE, columns=list("abcd"))
    diagonal = cl.NormalDensity("diagonal")
    for model, samples, message in [
        (marginalizing(cl.NormalDensity()), table, "row 1, column 'a'.*complete rows"),
        (marginalizing(diagonal), table.assign(c=np.where(y == 1, None, 1)), "1 has no value.*'c'"),
        (marginalizing(diagonal), table.assign(c=np.inf), "infinity in row 0, column 'c'"),
        (marginalizing(diagonal), table.assign(c="a"), "text in row 0, column 'c'"),
        (cl.BayesClassifier(diagonal, missing="drop"), X, "'drop'.*marginalize"),
    ]:
        with pytest.raises(ValueError, match=message):
            model.fit(samples, y)


@pytest.mark.parametrize("density", [cl.NormalDensity(), cl.KernelDensity(bandwidth=2)], ids=repr)
def test_an_ignored_feature_does_not_shift_the_known_ones(density):
    padded = marginalizing(density).fit(np.c_[np.ones(48), X], y)
    expected = marginalizing(density).fit(X, y).log_likelihoods(INCOMPLETE)
    assert_allclose(padded.log_likelihoods(np.c_[INCOMPLETE[::-1, 0], INCOMPLETE]), expected)
