"""Cross-validation agrees with scikit-learn's, and one model's failure stops no other."""

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score

import crowleylib as cl
from crowleylib import datasets
from crowleylib.comparison import compare, course_models, deal_folds, first_samples, learning_curve

X, y = datasets.penguins()


def test_folds_share_each_class_evenly():
    fold = deal_folds(y)
    for rows in [y == y, *(y == k for k in set(y))]:
        assert np.ptp(np.bincount(fold[rows], minlength=5)) <= 1
    assert (fold != deal_folds(y, seed=1)).any()


def test_errors_agree_with_scikit_learn_and_are_ranked():
    models, split = course_models(), PredefinedSplit(deal_folds(y))
    result = compare(models, X, y)
    for name, model in models.items():
        assert np.allclose(result.errors.loc[name], 1 - cross_val_score(model, X, y, cv=split))
        wrong = cross_val_predict(model, X, y, cv=split) != y
        assert result.mistakes.loc[name].to_dict() == {k: wrong[y == k].sum() for k in set(y)}
    assert result.errors.mean(axis=1).round(9).is_monotonic_increasing
    assert result.baseline == pytest.approx(1 - 151 / 342)


def test_a_model_that_refuses_is_reported_and_the_rest_go_on():
    result = compare(course_models(), X - X.mean(axis=0), y)
    assert len(result.errors) == len(course_models()) - 1
    assert "Not compared: naive multinomial. X contains a negative count in column" in str(result)


def test_a_low_error_does_not_hide_a_rare_class_that_is_always_missed():
    report = str(compare({"lazy": DummyClassifier()}, X[:100], [7] * 90 + [3] * 10))
    assert "10 of 10 in '3', 0 of 90 in '7'" in report
    assert "sampling error is about 3.0%" in report


def test_a_perfect_score_still_has_a_sampling_error():
    labels = np.arange(100) % 2
    assert "about 1.0%" in str(compare({"near": cl.NeighborsClassifier(1)}, labels, labels))


def test_every_model_may_fail():
    assert "Not compared: wide" in str(compare({"wide": cl.NeighborsClassifier(999)}, X, y))


@pytest.mark.filterwarnings("error")
def test_a_warning_is_reported_under_its_model():
    result = compare({"Normal": cl.BayesClassifier(cl.NormalDensity())}, X[:, [0, 0]], y)
    assert "singular" in result.cautions["Normal"]


@pytest.mark.parametrize(
    ("labels", "folds", "message"),
    [
        (y[1:], 5, "label to each"),
        ([None, *y[1:]], 5, "row 0"),
        (y, 1, "at least 2"),
        (y, 400, "fewer folds"),
    ],
)
def test_bad_input_is_refused(labels, folds, message):
    with pytest.raises(ValueError, match=message):
        compare(course_models(), X, labels, folds)


def test_first_samples_hold_every_class_and_grow_by_adding():
    assert set(y[first_samples(y, 3)]) == set(y)
    assert np.array_equal(first_samples(y, 40)[:10], first_samples(y, 10))


def test_a_learning_curve_tests_on_unseen_samples():
    noise = np.random.default_rng(0).normal(size=(400, 2))
    errors = learning_curve(cl.NeighborsClassifier(1), noise, np.arange(400) % 2, [20, 300])
    assert errors == pytest.approx([0.5, 0.5], abs=0.08)
    with pytest.raises(ValueError, match="none to test"):
        learning_curve(cl.NeighborsClassifier(1), X, y, [342])
