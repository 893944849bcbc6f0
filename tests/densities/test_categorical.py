from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.naive_bayes import CategoricalNB

from crowleylib import BayesClassifier, CategoricalDensity

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("smoothing", [0.1, 1, 3])
@pytest.mark.parametrize("names", [[0, 1, 2, 3], ["d", "a", "c", "b"], [1e15, -0.1, 7, 0.3]])
def test_agrees_with_scikit_learn_whatever_the_categories_are_called(names, smoothing):
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=60)
    codes = rng.integers(2, size=(60, 4)) + y[:, None]  # each class lacks some categories
    X = np.array(names)[codes]
    found = BayesClassifier(CategoricalDensity(smoothing)).fit(X, y).predict_proba(X)
    assert_allclose(found, CategoricalNB(alpha=smoothing).fit(codes, y).predict_proba(codes))


@pytest.mark.parametrize("smoothing", [0, 0.5])
def test_the_probabilities_sum_to_one(smoothing):
    density = CategoricalDensity(smoothing).fit([["a", 1], ["b", 1], ["c", 2], ["a", 2]])
    assert density.pdf(list(product("abc", [1, 2]))).sum() == pytest.approx(1)


@pytest.mark.parametrize("smoothing", [0, 1])
def test_an_unseen_category_is_skipped(smoothing):
    X = [["a", "x"], ["a", "y"], ["b", "y"], ["a", "z"], ["b", "z"]]
    y = [0, 0, 0, 1, 1]
    model = BayesClassifier(CategoricalDensity(smoothing)).fit(X, y)
    joint = np.array([0.6, 0.4]) * (np.array([2, 1]) + smoothing) / (np.r_[3, 2] + 2 * smoothing)
    assert_allclose(model.predict_proba([["a", "new"], ["?", 7]]), [joint / sum(joint), [0.6, 0.4]])


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_text_columns_of_every_dtype(dtype):
    table = pd.DataFrame({"island": pd.Series(list("aab"), dtype=dtype), "ringed": [True] * 3})
    assert_allclose(CategoricalDensity(0).fit(table).pdf(table), [2 / 3, 2 / 3, 1 / 3])


def test_a_number_is_one_category_whatever_its_type():
    density = CategoricalDensity(0).fit(np.array([1, 1, 1, 0], np.uint8))
    assert_allclose([density.pdf([one])[0] for one in (1, 1.0, True)], 0.75)


def test_a_column_may_mix_text_and_numbers():
    assert_allclose(CategoricalDensity(0).fit([1, "1", "1", "many"]).pdf([1, "1"]), [0.25, 0.5])


def test_from_parameters():
    density = CategoricalDensity.from_parameters([{"sun": 0.7, "rain": 0.3}, [0.1, 0.9]])
    assert_allclose(density.pdf([["rain", 1], ["sun", 0]]), [0.27, 0.07])
    drawn = density.sample(5000, 0)
    assert_allclose((drawn == np.array(["sun", 1], object)).mean(axis=0), [0.7, 0.9], atol=0.02)


def test_a_category_that_only_another_class_lists_is_impossible():
    tables = {1: {"a": 0.5, "b": 0.5}, 2: {"b": 0.25, "c": 0.75}}
    model = BayesClassifier.from_densities(
        {label: CategoricalDensity.from_parameters(table) for label, table in tables.items()}
    )
    assert_allclose(model.predict_proba(list("abcd"))[:, 0], [1, 2 / 3, 0, 0.5])
