import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import softmax
from scipy.stats import gaussian_kde
from sklearn.naive_bayes import CategoricalNB, GaussianNB

import crowleylib as cl

pytestmark = pytest.mark.filterwarnings("error")


def test_a_product_of_kernel_estimates_agrees_with_scipy():
    X = np.random.default_rng(0).gamma(2, size=(60, 3))
    density = cl.IndependentDensity(cl.KernelDensity(bandwidth="scott")).fit(X)
    assert_allclose(density.logpdf(X + 1), sum(gaussian_kde(x).logpdf(x + 1) for x in X.T))


@pytest.mark.parametrize("dtypes", [(object, float), ("category", "Float64"), ("string", object)])
def test_mixed_columns_multiply_scikit_learns_two_models(dtypes):
    table = cl.datasets.penguin_table()
    X = table[["island", "bill_length_mm"]]
    y = table["species"]
    islands = X["island"].factorize()[0][:, None]
    bills = X[["bill_length_mm"]].to_numpy()
    joint = GaussianNB(var_smoothing=0).fit(bills, y).predict_joint_log_proba(bills)
    joint += CategoricalNB(fit_prior=False).fit(islands, y).predict_joint_log_proba(islands)
    X = X.astype(dict(zip(X.columns, dtypes, strict=True)))
    model = cl.BayesClassifier(cl.IndependentDensity([cl.CategoricalDensity(), cl.NormalDensity()]))
    assert_allclose(model.fit(X, y).predict_proba(X), softmax(joint, axis=1))


def test_a_zero_factor_wins_over_an_infinite_one():
    density = cl.IndependentDensity([cl.NeighborsDensity(1), cl.HistogramDensity()]).fit([[0, 0]])
    assert_array_equal(density.pdf([[0, 0], [0, 5]]), [np.inf, 0])


def test_samples_keep_their_kinds_and_lose_their_dependence():
    factors = [cl.CategoricalDensity(), cl.HistogramDensity()]
    drawn = cl.IndependentDensity(factors).fit([["a", 0], ["b", 1]]).sample(4000, 0)
    assert np.mean((drawn[:, 0] == "a") & (drawn[:, 1] < 1)) == pytest.approx(0.25, abs=0.02)


def test_a_warning_names_the_class_and_the_column():
    table = cl.datasets.penguin_table()[["year"]][:4].assign(size=[1, 1, 2, 3])
    with pytest.warns(UserWarning, match="class 'a'.*column 'size'"):
        cl.BayesClassifier(cl.IndependentDensity(cl.NormalDensity())).fit(table, list("aabb"))
