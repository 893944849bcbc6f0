import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from scipy.stats import norm

from crowleylib import minimax, neyman_pearson, wald

pytestmark = pytest.mark.filterwarnings("error")


def small_counts(seed):
    """Small counts give tied ratios, and observations impossible in one class or both."""
    rng = np.random.default_rng(seed)
    counts = rng.integers(4, size=(2, 2 + seed % 9))
    counts[[0, 1], rng.integers(counts.shape[1], size=2)] += 1
    return counts / counts.sum(axis=1, keepdims=True)


@pytest.fixture(
    params=[
        *map(small_counts, range(24)),
        np.random.default_rng(0).dirichlet(np.ones(40), 2),
        np.array([[0.3, 0.7], [0.3, 0.7]]),
        np.array([[0.5, 0.5, 0, 0], [0, 0, 0.1, 0.9]]),
        np.ones((2, 1)),
    ]
)
def p(request):
    return request.param


def assert_consistent(strategy, p1, p2):
    """The errors are those of the decisions, and the decisions those of the thresholds."""
    first, second, rest = strategy.decisions.T
    assert strategy.decisions.min() >= 0
    assert_allclose(first + second + rest, 1)
    assert_allclose(strategy.errors, [p1 @ second, p2 @ first], atol=1e-12)
    assert_allclose(strategy.undecided, [p1 @ rest, p2 @ rest], atol=1e-12)
    with np.errstate(divide="ignore", invalid="ignore"):
        log_ratios = np.log(p2 / p1)
    low = strategy.log_thresholds[0]
    high = strategy.log_thresholds[-1]
    assert low <= high
    assert_array_equal(first[log_ratios < low - 1e-9], 1)
    assert_array_equal(second[log_ratios > high + 1e-9], 1)
    assert_array_equal(rest[(low + 1e-9 < log_ratios) & (log_ratios < high - 1e-9)], 1)


@pytest.mark.parametrize("bound", [0, 0.1, 0.5, 1])
def test_neyman_pearson_solves_its_linear_programme(p, bound):
    strategy = neyman_pearson(*p, bound)
    best = linprog(-p[1], [p[0]], [bound], bounds=(0, 1))
    assert strategy.errors[0] <= bound + 1e-12
    assert strategy.errors[1] == pytest.approx(1 + best.fun, abs=1e-9)
    assert_consistent(strategy, *p)


def test_minimax_solves_its_linear_programme(p):
    strategy = minimax(*p)
    larger_error = np.r_[0 * p[0], 1]
    best = linprog(larger_error, [np.r_[p[0], -1], np.r_[-p[1], -1]], [0, -1], bounds=(0, 1))
    assert_allclose(strategy.errors, best.fun, atol=1e-9)
    assert_consistent(strategy, *p)


@pytest.mark.parametrize("bounds", [(0, 0), (0.05, 0.2), (0, 0.5), (0.4, 0), (0.3, 0.7), (1, 1)])
def test_wald_solves_its_linear_programme(p, bounds):
    strategy = wald(*p, bounds)
    p1, p2 = p
    N = p.shape[1]
    # The variables are each P(decide 1), each P(decide 2), and the larger P(undecided).
    rows = [np.r_[0 * p1, p1, 0], np.r_[p2, 0 * p2, 0], np.r_[-p1, -p1, -1], np.r_[-p2, -p2, -1]]
    limits = np.r_[rows, np.c_[np.eye(N), np.eye(N), np.zeros(N)]]
    best = linprog(np.r_[np.zeros(2 * N), 1], limits, np.r_[bounds, -1, -1, np.ones(N)])
    assert (np.array(strategy.errors) <= np.add(bounds, 1e-12)).all()
    assert max(strategy.undecided) == pytest.approx(best.fun, abs=1e-9)
    assert_consistent(strategy, *p)


def test_two_normals_have_their_closed_forms():
    edges = np.linspace(-9, 11, 20_001)
    p1 = np.diff(norm.cdf(edges))
    p2 = np.diff(norm.cdf(edges, 2))
    cut = norm.isf(0.01)  # log p₂/p₁ = 2x − 2
    strategy = neyman_pearson(p1, p2, 0.01)
    assert_allclose(strategy.errors, [0.01, norm.cdf(cut - 2)], atol=1e-6)
    assert_allclose(strategy.log_thresholds, [2 * cut - 2], atol=2e-3)
    assert_allclose(minimax(p1, p2).errors, norm.cdf(-1), atol=1e-6)
    assert_allclose(
        wald(p1, p2, (0.01, 0.01)).log_thresholds, [2 - 2 * cut, 2 * cut - 2], atol=2e-3
    )


def test_equal_ratios_are_treated_alike():
    strategy = neyman_pearson([0.1, 0.2, 0.7], [0.3, 0.6, 0.1], 0.15)
    assert_allclose(strategy.decisions[:, 1], [0.5, 0.5, 0])


def test_a_bound_met_by_decimals_needs_no_coin():
    strategy = neyman_pearson([0.1, 0.2, 0.7], [0.5, 0.4, 0.1], 0.3)
    assert_array_equal(strategy.decisions[:, 1], [1, 1, 0])


def test_tiny_probabilities_keep_their_precision():
    strategy = neyman_pearson([1, 1e-200], [0.5, 0.5], 5e-201)
    assert_allclose(strategy.errors, [5e-201, 0.75])
