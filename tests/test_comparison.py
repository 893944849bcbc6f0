"""Cross-validation agrees with scikit-learn's, and one model's failure stops no other."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score

import crowleylib as cl
from crowleylib import datasets
from crowleylib.comparison import compare, course_models, deal_folds, first_samples, learning_curve
from crowleylib.tables import prepare

X, y = datasets.penguins()


def test_folds_share_each_class_evenly():
    fold = deal_folds(y)
    for rows in [y == y, *(y == k for k in set(y))]:
        assert np.ptp(np.bincount(fold[rows], minlength=5)) <= 1
    assert (fold != deal_folds(y, seed=1)).any()


def test_errors_agree_with_scikit_learn_and_are_ranked():
    models = course_models()
    split = PredefinedSplit(deal_folds(y))
    result = compare(models, X, y)
    for name, model in models.items():
        assert np.allclose(result.errors.loc[name], 1 - cross_val_score(model, X, y, cv=split))
        wrong = cross_val_predict(model, X, y, cv=split) != y
        assert result.mistakes.loc[name].to_dict() == {k: wrong[y == k].sum() for k in set(y)}
    assert result.error.is_monotonic_increasing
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


def test_a_learning_curve_takes_a_prepared_table():
    ready = prepare(datasets.penguin_table().sample(frac=1, random_state=0), "species")
    model = cl.NeighborsClassifier(1)
    labels = pd.Series(ready.y, ready.X.index)
    expected = learning_curve(model, ready.X.to_numpy(), ready.y, [10, 100])
    assert np.array_equal(learning_curve(model, ready.X, labels, [10, 100]), expected)


class Oracle(DummyClassifier):
    """Answers what one column of X says, so that a test can choose the mistakes."""

    def __init__(self, column=0):
        super().__init__()
        self.column = column

    def predict(self, X):
        return X[:, self.column]


def judged(labels, *mistakes, **options):
    answers = np.column_stack([labels ^ np.isin(range(len(labels)), rows) for rows in mistakes])
    return compare({f"m{i}": Oracle(i) for i in range(len(mistakes))}, answers, labels, **options)


def test_a_lead_must_pass_the_corrected_mcnemar_bound():
    # With five folds, n samples in one model's favour count if n > 2.25 × 1.97² = 8.7.
    labels = np.arange(200) % 2
    close = judged(labels, range(13), range(5))
    clear = judged(labels, range(14), range(5))
    assert (close.winner, close.level) == (None, ("m1", "m0"))
    assert "No winner: these cannot be told apart: 'm1', 'm0'." in str(close)
    assert (clear.winner, clear.level) == ("m1", ("m1",))


def test_a_lead_that_comes_from_one_group_is_no_lead():
    labels = np.arange(200) % 2
    speakers = np.arange(200) // 20
    assert judged(labels, range(20), []).winner == "m1"
    assert judged(labels, range(20), [], groups=speakers).winner is None
    assert judged(labels, range(0, 200, 10), [], groups=speakers).winner == "m1"
    # The ten speakers' errors are 1, 0, 0, …, whose mean has a standard error of 0.1.
    assert "10.0%, on 200 samples in 10 groups" in str(judged(labels, range(20), groups=speakers))


def test_the_best_of_bad_models_does_not_win_on_unequal_classes():
    result = judged((np.arange(200) < 10).astype(int), range(9), range(80))
    assert result.winner is None
    assert "no model is clearly better than guessing" in result.verdict
    assert "classes are unequal" in result.verdict


def test_noise_has_no_winner():
    rng = np.random.default_rng(0)
    models = course_models()
    models = {name: models[name] for name in ["kernel", "Normal, shared"]}
    for _ in range(10):
        result = compare(models, rng.normal(size=(60, 3)), np.arange(60) % 2)
        assert result.verdict.startswith("No winner: no model")


def test_groups_are_held_out_whole():
    """Each patient's samples are alike, and say nothing of the class."""
    rng = np.random.default_rng(0)
    patient = np.repeat(np.arange(40), np.arange(40) % 7 + 3)
    samples = rng.normal(size=(40, 3))[patient] + rng.normal(0, 0.01, (len(patient), 3))
    labels = patient % 2
    models = {"near": cl.NeighborsClassifier(1)}
    names = [f"P{number}" for number in patient]
    fold = deal_folds(labels, groups=names)
    assert (pd.Series(fold).groupby(patient).nunique() == 1).all()
    assert (pd.Series(patient).groupby([fold, labels]).nunique() == 4).all()
    assert compare(models, samples, labels).error["near"] < 0.05
    result = compare(models, samples, labels, groups=names)
    wrong = cross_val_predict(models["near"], samples, labels, cv=PredefinedSplit(fold)) != labels
    assert result.error["near"] == pytest.approx(wrong.mean())
    assert result.winner is None


def test_a_class_from_one_source_is_refused():
    groups = np.where(y == "Gentoo", -1, np.arange(len(y)) % 9)
    model = cl.NeighborsClassifier(1)
    with pytest.raises(ValueError, match="'Gentoo' has only one group"):
        compare({"near": model}, X, y, groups=groups)
    with pytest.raises(ValueError, match="'Gentoo' has only one group"):
        learning_curve(model, X, y, [20], groups=groups)
    with pytest.raises(ValueError, match="'Emperor' has only one sample"):
        compare({"near": model}, X, ["Emperor", *y[1:]])


@pytest.mark.parametrize("folds", [2, 3])
@pytest.mark.parametrize("seed", range(12))
def test_a_class_with_two_sources_is_trained_on_whenever_any_folds_allow_it(folds, seed):
    rng = np.random.default_rng(seed)
    pairs = np.array([rng.choice(6, 2, replace=False) for _ in range(6)])
    groups = np.r_[np.arange(6).repeat(5), pairs.ravel()]
    labels = np.r_[[-1] * 30, np.arange(6).repeat(2)]
    if not any(np.diff(np.array(way)[pairs]).all() for way in product(range(folds), repeat=6)):
        with pytest.raises(ValueError, match="Use more folds"):
            deal_folds(labels, folds, seed, groups)
        return
    fold = deal_folds(labels, folds, seed, groups)
    assert (pd.Series(fold).groupby(groups).nunique() == 1).all()
    for f in range(folds):
        assert f in fold
        assert set(labels[fold != f]) == set(labels)


def test_unequal_groups_give_each_fold_the_same_share_of_every_class():
    """One group of 12 weighs as much as two of 6, or four of 3."""
    sizes = [12, 6, 6, 3, 3, 3, 3] * 2
    groups = np.arange(14).repeat(sizes)
    labels = groups // 7
    for seed in range(5):
        assert (pd.crosstab(deal_folds(labels, 3, seed, groups), labels) == 12).all(axis=None)


@pytest.mark.filterwarnings("error")
def test_classes_that_are_smaller_than_the_number_of_folds_still_fill_them():
    fold = deal_folds(list("aabbcc"), groups=range(6))
    assert set(fold) == set(range(5))
    assert (fold[::2] != fold[1::2]).all()


@pytest.mark.parametrize("sizes", [[60, 150], [195]])
def test_a_learning_curve_holds_out_whole_groups(sizes):
    """Each patient's nearest neighbours are two patients of the other class."""
    patient = np.arange(40).repeat(5)
    model = cl.NeighborsClassifier(1)
    assert learning_curve(model, patient, patient % 2, sizes)[-1] < 0.05
    assert learning_curve(model, patient, patient % 2, sizes, 2, patient).min() > 0.6


def test_a_grouped_learning_curve_ends_at_the_error_of_cross_validation():
    groups = np.arange(len(y)) % 3
    model = cl.BayesClassifier(cl.NormalDensity())
    bills = X[:, :2]
    wrong = cross_val_predict(model, bills, y, cv=PredefinedSplit(groups)) != y
    assert learning_curve(model, bills, y, [228], groups=groups) == pytest.approx([wrong.mean()])
    with pytest.raises(ValueError, match="leaves 228 samples"):
        learning_curve(model, bills, y, [229], groups=groups)


@pytest.mark.parametrize(
    ("groups", "message"),
    [(y, "Pass folds=3"), (y[1:], "groups has shape"), ([np.nan, *y[1:]], "groups .* row 0")],
)
def test_bad_groups_are_refused(groups, message):
    with pytest.raises(ValueError, match=message):
        compare(course_models(), X, y, groups=groups)


def test_sparse_samples_give_the_errors_of_dense_ones():
    bits = X > X.mean(axis=0)
    model = cl.BayesClassifier(cl.BernoulliDensity())
    dense, thin = (compare({"m": model}, Z, y).errors for Z in (bits, sparse.coo_matrix(bits)))
    assert thin.equals(dense)
    curves = [learning_curve(model, Z, y, [20]) for Z in (bits, sparse.coo_matrix(bits))]
    assert curves[0] == curves[1]


def test_a_list_that_mixes_text_and_numbers_keeps_both():
    table = pd.DataFrame({"bill": X[:, 0], "size": np.where(X[:, 3] > 4000, "large", "small")})
    table.loc[::9, "bill"] = np.nan
    density = cl.IndependentDensity([cl.NormalDensity(), cl.CategoricalDensity()])
    models = {"m": cl.BayesClassifier(density, missing="marginalize")}
    result = compare(models, table.to_numpy().tolist(), y)
    assert not result.failures
    assert result.errors.equals(compare(models, table, y).errors)


@pytest.mark.parametrize("model", [cl.NormalDensity(), cl.NeighborsClassifier])
def test_what_is_no_classifier_is_named(model):
    with pytest.raises(ValueError, match="'mine' is not a classifier"):
        compare({"mine": model}, X, y)
