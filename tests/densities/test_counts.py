from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse, stats
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from crowleylib import BayesClassifier, BernoulliDensity, MultinomialDensity

pytestmark = pytest.mark.filterwarnings("error")

rng = np.random.default_rng(0)
LABELS = rng.choice(3, 90, p=[0.5, 0.3, 0.2])
COUNTS = rng.poisson(rng.uniform(0, 2, (3, 12))[LABELS])
COUNTS[:, 0] = 0  # with smoothing, constant features are kept
COUNTS[:, 1] = 1

FORMATS = [np.asarray, sparse.csr_matrix, sparse.csc_array, sparse.coo_array, sparse.lil_matrix]


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("smoothing", [0.01, 1, 2.5])
@pytest.mark.parametrize(
    ("ours", "theirs", "X"),
    [(BernoulliDensity, BernoulliNB, COUNTS > 0), (MultinomialDensity, MultinomialNB, COUNTS)],
)
def test_agrees_with_scikit_learn(ours, theirs, X, smoothing, form):
    found = BayesClassifier(ours(smoothing)).fit(form(X), LABELS).predict_log_proba(form(X))
    assert_allclose(found, theirs(alpha=smoothing).fit(X, LABELS).predict_log_proba(X), atol=1e-10)


@pytest.mark.parametrize("form", FORMATS[:2])
def test_binarize_agrees_with_scikit_learn(form):
    model = BayesClassifier(BernoulliDensity(binarize=1)).fit(form(COUNTS), LABELS)
    expected = BernoulliNB(binarize=1).fit(COUNTS, LABELS).predict_proba(COUNTS)
    assert_allclose(model.predict_proba(form(COUNTS)), expected)


@pytest.mark.parametrize("form", FORMATS[:2])
@pytest.mark.parametrize("p", [[0.2, 0.7, 0.1], [0, 0.4, 0.6], [0, 1, 0]])
def test_probabilities_agree_with_scipy(p, form):
    corners = np.array(list(product([0, 1], repeat=3)))
    expected = stats.bernoulli.pmf(corners, p).prod(axis=1)
    assert_allclose(BernoulliDensity.from_parameters(p).pdf(form(corners)), expected)
    counts = np.array([row for row in product(range(5), repeat=3) if sum(row) == 4])
    found = MultinomialDensity.from_parameters(p).pdf(form(counts))
    assert_allclose(found, stats.multinomial.pmf(counts, 4, p), atol=1e-15)
    assert found.sum() == pytest.approx(1)


@pytest.mark.parametrize("form", FORMATS[:2])
def test_small_integers_do_not_overflow(form):
    many = form(np.tile(np.array([[200, 100]], np.uint8), (300, 1)))
    assert_allclose(MultinomialDensity(0).fit(many).probabilities_, [2 / 3, 1 / 3])
    assert_allclose(BernoulliDensity().fit(many > 150).probabilities_, [301 / 302, 1 / 302])


def test_a_sparse_input_adds_its_duplicates_and_is_left_as_it_was():
    X = sparse.csr_array(([1.0, 2, 0, 1], [1, 1, 2, 0], [0, 4]), shape=(1, 3))
    found = MultinomialDensity.from_parameters([0.5, 0.5, 0]).pdf(X)
    assert_allclose(found, 4 / 16)
    assert_array_equal(X.data, [1, 2, 0, 1])


def test_a_large_vocabulary_stays_sparse():
    X = sparse.eye_array(20_000, 300_000, format="csr")
    model = BayesClassifier(MultinomialDensity()).fit(X, np.arange(20_000) % 2)
    assert_allclose(model.predict_proba(X)[:2], [[2 / 3, 1 / 3], [1 / 3, 2 / 3]])


def test_a_long_text_does_not_underflow():
    model = BayesClassifier(MultinomialDensity(0)).fit([[3, 1], [1, 3]], [0, 1])
    assert_allclose(model.predict_proba([[50_001, 50_000]]), [[0.75, 0.25]])


def test_zero_counts_without_smoothing():
    X = [[1, 0, 0], [1, 1, 0], [0, 1, 0]]
    y = [0, 0, 1]
    bernoulli = BayesClassifier(BernoulliDensity(0)).fit(X, y)
    found = bernoulli.predict_proba([[0, 1, 0], [0, 1, 1], [0, 0, 0]])
    assert_allclose(found, [[0, 1], [0, 1], [2 / 3, 1 / 3]])
    multinomial = BayesClassifier(MultinomialDensity(0)).fit(X, y)
    found = multinomial.predict_proba([[1, 5, 0], [0, 1, 7], [0, 0, 0]])
    assert_allclose(found, [[1, 0], [0.4, 0.6], [2 / 3, 1 / 3]])


def test_a_class_of_empty_texts_is_uniform():
    assert_allclose(MultinomialDensity(0).fit([[0, 0]]).probabilities_, [0.5, 0.5])


def test_samples_follow_the_probabilities():
    p = [0.1, 0, 0.9]
    assert_allclose(BernoulliDensity.from_parameters(p).sample(9000, 0).mean(axis=0), p, atol=0.01)
    drawn = MultinomialDensity.from_parameters(p, n_trials=7).sample(2000, 0)
    assert_array_equal(drawn.sum(axis=1), 7)
    assert_allclose(drawn.mean(axis=0) / 7, p, atol=0.01)
