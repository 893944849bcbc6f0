import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import brentq
from scipy.spatial.distance import pdist, squareform
from scipy.special import eval_hermitenorm, logsumexp
from scipy.stats import iqr, norm

from crowleylib import BayesClassifier, KernelDensity, datasets
from crowleylib._numerics.gaussian_sums import log_leave_one_out_sums

pytestmark = pytest.mark.filterwarnings("error")

RULES = ["scott", "silverman", "sheather-jones", "likelihood-cv", "least-squares-cv"]


def width(rule, X):
    return KernelDensity(bandwidth=rule).fit(X).bandwidth_


@pytest.mark.parametrize(
    ("rule", "expected", "error"),
    [
        ("scott", 1.69963, 1e-5),
        ("silverman", 1.52967, 1e-5),
        ("sheather-jones", 1.14879, 1e-5),
        ("likelihood-cv", 1.0735, 2e-4),
        ("least-squares-cv", 0.8129, 2e-4),
    ],
)
def test_the_penguins_bill_length(rule, expected, error):
    assert_allclose(width(rule, datasets.penguins("bill_length_mm")[0]), expected, atol=error)


def test_the_rules_of_thumb_in_three_dimensions():
    X = np.random.default_rng(0).standard_t(2, (80, 3))
    X[:, 1] = np.linspace(0, 1, 80)
    X[:70, 2] = 0.3
    s = X.std(axis=0, ddof=1)
    shrink = 80 ** (-1 / 7)
    assert_allclose(width("scott", X), s * shrink)
    assert_allclose(width("silverman", X), 0.9 * shrink * np.r_[iqr(X[:, 0]) / 1.34, s[1:]])


@pytest.mark.parametrize("decimals", [1, 12])
def test_sheather_jones_solves_its_equation(decimals):
    x = np.random.default_rng(0).gamma(3, size=300).round(decimals)
    M = len(x)
    differences = x[:, None] - x
    scale = min(x.std(ddof=1), iqr(x) / 1.349)

    def functional(order, g):
        u = differences / g
        return (eval_hermitenorm(order, u) * norm.pdf(u)).sum() / (M * (M - 1) * g ** (order + 1))

    a = 1.24 * scale * M ** (-1 / 7)
    b = 1.23 * scale * M ** (-1 / 9)
    factor = 1.357 * (functional(4, a) / -functional(6, b)) ** (1 / 7)

    def excess(h):
        return (2 * np.sqrt(np.pi) * M * functional(4, factor * h ** (5 / 7))) ** -0.2 - h

    assert_allclose(width("sheather-jones", x), brentq(excess, 0.1, 2), rtol=1e-6)


def best_factor(rule, X, factors):
    """Return the best of the factors, by a plain sum over all pairs."""
    M, D = X.shape
    squares = squareform(pdist(X / X.std(axis=0, ddof=1), "sqeuclidean"))
    others = squares + np.diag(np.full(M, np.inf))

    def gain(f):
        held_out = logsumexp(-others / (2 * f**2), axis=1) - np.log(M - 1) - D * np.log(f)
        if rule == "likelihood-cv":
            return held_out.sum()
        squared = logsumexp(-squares / (4 * f**2)) - 2 * np.log(M) - D * np.log(2**0.5 * f)
        cross = logsumexp(held_out) + np.log(2 / M)
        return cross + np.log1p(-np.exp(squared - cross)) if cross > squared else -np.inf

    return max(factors, key=gain)


@pytest.mark.parametrize("D", [1, 3, 784, 2000])
@pytest.mark.parametrize("rule", ["likelihood-cv", "least-squares-cv"])
def test_cross_validation_finds_the_plain_optimum(rule, D):
    X = np.random.default_rng(1).normal(size=(40, D)) * np.arange(1, D + 1)
    factor = best_factor(rule, X, np.geomspace(0.2, 2.4, 250))
    assert_allclose(width(rule, X), factor * X.std(axis=0, ddof=1), rtol=0.01)


@pytest.mark.parametrize("rule", ["likelihood-cv", "least-squares-cv"])
def test_cross_validation_stops_at_half_the_rounding_step(rule):
    rounded = np.repeat([0.1, 0.3, 0.5, 0.9], 20)
    assert_allclose(width(rule, rounded), 0.1)
    assert_allclose(width(rule, np.r_[rounded, 0.3001]), 0.1, rtol=1e-3)  # one is off the grid


@pytest.mark.parametrize("far", [1e9, 1e15])
@pytest.mark.parametrize("rule", ["silverman", "sheather-jones", "least-squares-cv"])
def test_the_robust_rules_do_not_care_how_wild_an_outlier_is(rule, far):
    x = np.random.default_rng(0).normal(size=60)
    assert_allclose(width(rule, np.r_[far, x]), width(rule, np.r_[1e3, x]), rtol=1e-3)


@pytest.mark.parametrize("rule", RULES)
def test_two_samples_are_enough(rule):
    assert 0.01 < width(rule, [3, 4])[0] < 2


@pytest.mark.parametrize("rule", RULES)
def test_alone_a_rule_names_the_constant_feature(rule):
    table = datasets.penguin_table()[["bill_depth_mm"]].assign(depth=[0.1 + 0.2, 0.3] * 171)
    with pytest.raises(ValueError, match="'depth' is constant"):
        width(rule, table)


def test_a_feature_constant_in_one_class_borrows_the_whole_spread():
    x = np.array([5, 5, 5, 1, 2, 9.0])
    model = BayesClassifier(KernelDensity(bandwidth="scott")).fit(x, list("aaabbb"))
    assert_allclose(model.densities_[0].bandwidth_, x.std(ddof=1) * 3**-0.2)


@pytest.mark.parametrize("rule", RULES[2:])
def test_the_pairwise_rules_refuse_large_data_at_once(rule):
    with pytest.raises(ValueError, match=r"at most 25,000.*silverman"):
        width(rule, np.arange(25_001))


@pytest.mark.parametrize("far", [0, 50, 2e3, 1e9])
@pytest.mark.parametrize(("M", "D"), [(2, 2), (129, 2), (2200, 1), (2200, 2)])
def test_leave_one_out_sums_equal_the_plain_ones(M, D, far):
    X = np.random.default_rng(M).normal(size=(M, D))
    w = np.array([0.7, 0.3])[:D]
    X[: M // 3] += far  # a second cluster
    X[-1] -= far  # and an outlier
    X[-2] += 9  # whose own kernel dwarfs all the others
    exponents = -(((X[:, None] - X) / w) ** 2).sum(axis=2) / 2
    np.fill_diagonal(exponents, -np.inf)
    found = log_leave_one_out_sums(X, w)
    assert_allclose(found, logsumexp(exponents, axis=1), rtol=1e-12, atol=1e-7)


@pytest.mark.parametrize("rule", ["likelihood-cv", "least-squares-cv"])
def test_a_rare_flag_does_not_blur_the_other_feature(rule):
    x = np.random.default_rng(0).normal(size=300)
    flag = np.arange(300) < 3
    X = np.c_[x, flag]
    others = ~np.eye(300, dtype=bool)

    def loss(w):
        def kernels(scale):
            return norm.pdf(X[:, None] - X, scale=scale * np.array([w, 0.5])).prod(axis=2)

        held_out = (kernels(1) * others).sum(axis=1) / 299
        if rule == "likelihood-cv":
            return -np.log(held_out).mean()
        return kernels(np.sqrt(2)).mean() - 2 * held_out.mean()

    best = min(np.geomspace(0.1, 1, 48), key=loss)
    assert KernelDensity(bandwidth=rule).fit(X).bandwidth_ == pytest.approx([best, 0.5], rel=0.03)
