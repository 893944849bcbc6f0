"""Bad input gets a ValueError that says what is wrong, where, and what to do."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone

import crowleylib as cl

pytestmark = pytest.mark.filterwarnings("error")

MEASURING = [
    cl.HistogramDensity(),
    cl.VariableCellDensity(),
    cl.KernelDensity(),
    cl.NeighborsDensity(2),
    cl.NormalDensity(),
    cl.IndependentDensity(cl.NormalDensity()),
    cl.BayesClassifier(cl.KernelDensity()),
    cl.HistogramRatioClassifier(),
    cl.NeighborsClassifier(2),
]
NUMERIC = [*MEASURING, cl.BernoulliDensity(), cl.MultinomialDensity()]
MODELS = [*NUMERIC, cl.CategoricalDensity()]

X = np.array([[0, 0], [0, 1], [1, 0], [1, 1.0]] * 2)
y = [0] * 4 + [1] * 4
normal = cl.NormalDensity.from_parameters


def table(values=X):
    return pd.DataFrame(values, columns=["bill", "mass"])


def spoiled(value, dtype=float):
    values = X.astype(dtype)
    values[5, 1] = value
    return values


def assert_refused(model, bad, message):
    """Both `fit` and the fitted model refuse it."""
    with pytest.raises(ValueError, match=message):
        clone(model).fit(bad, y)
    with pytest.raises(ValueError, match=message):
        ask(clone(model).fit(X, y), bad)


def ask(model, queries):
    return model.pdf(queries) if isinstance(model, cl.Density) else model.predict(queries)


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_bad_tables(model):
    for bad, message in [
        (spoiled(np.nan), "NaN in row 5, column 1. Drop"),
        (spoiled(-np.inf), "infinity in row 5, column 1. Drop"),
        (spoiled(np.inf, object), "infinity in row 5, column 1. Drop"),
        (spoiled(None, object), "missing value .* row 5, column 1. Drop"),
        (table(spoiled(np.nan)), "NaN in row 5, column 'mass'. Drop"),
        (table(spoiled(np.nan)).astype("Int64"), "NaN.* row 5, column 'mass'. Drop"),
        (np.ma.masked_equal(spoiled(9), 9), "masked value in row 5, column 1. Drop"),
        ([], "empty.*Check the selection"),
        (np.zeros((8, 0)), "empty.*0 feature"),
        (np.zeros((8, 2, 3)), r"shape \(8, 2, 3\).*reshape"),
        ([[1, 2], [3]], "differ in length. Give"),
        (X + 1j, "Complex"),
        ({1, 2}, "is a set. Pass"),
        ((row for row in X), "is a generator. Pass"),
    ]:
        assert_refused(model, bad, message)


@pytest.mark.parametrize("model", NUMERIC, ids=repr)
def test_what_is_not_a_number(model):
    assert_refused(model, table(spoiled("1", object)), "text in row 5, column 'mass'. Convert")
    dates = table().assign(mass=pd.date_range("2020", periods=8))
    assert_refused(model, dates, "date or duration in row 0, column 'mass'. Convert")


@pytest.mark.parametrize("model", MEASURING, ids=repr)
def test_a_sparse_matrix_where_every_value_is_needed(model):
    assert_refused(model, sparse.csr_array(X), r"sparse.*toarray\(\)")


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_the_wrong_features(model):
    fitted = clone(model).fit(table(), y)
    for queries in [0, 1], [[0, 1, 1]]:
        with pytest.raises(ValueError, match=r"expecting 2 features.*one row a sample"):
            ask(fitted, queries)
    with pytest.raises(ValueError, match=r"\['mass', 'bill'\].*same order"):
        ask(fitted, table()[["mass", "bill"]])


@pytest.mark.parametrize(("unit", "message"), [(1e-170, "below 1e-150"), (1e170, "beyond 1e150")])
@pytest.mark.parametrize(
    "model", [*MEASURING[2:5], *MEASURING[6::2], cl.BayesClassifier(cl.NormalDensity())], ids=repr
)
def test_a_unit_whose_square_is_no_float(model, unit, message):
    with pytest.raises(ValueError, match=f"{message} in .*column 1.*unit"):
        clone(model).fit(X * [1, unit], y)


@pytest.mark.parametrize(
    ("model", "value", "message"),
    [
        (cl.BernoulliDensity(), 2, "other than 0 and 1 in row 5, column {}.*binarize"),
        (cl.BernoulliDensity(), 0.5, "other than 0 and 1 in row 5, column {}.*binarize"),
        (cl.MultinomialDensity(), -1, "negative count in row 5, column {}.*NormalDensity"),
        (cl.MultinomialDensity(), np.nan, "NaN.* in row 5, column {}. Drop"),
    ],
)
def test_values_that_are_no_counts(model, value, message):
    for each in model, cl.BayesClassifier(model):
        assert_refused(each, spoiled(value), message.format(1))
        assert_refused(each, sparse.csc_matrix(spoiled(value)), message.format(1))
        assert_refused(each, table(spoiled(value)), message.format("'mass'"))


@pytest.mark.parametrize(
    ("width", "message"),
    [
        (0, "must be positive.*above 0"),
        ([1, -1], "must be positive.*above 0"),
        (np.nan, "must hold finite"),
        (np.inf, "must hold finite"),
        ([1, 2, 3], r"has shape \(3,\).*one for each feature"),
    ],
)
def test_bad_widths(width, message):
    for kind in cl.HistogramDensity, cl.VariableCellDensity, cl.HistogramRatioClassifier:
        with pytest.raises(ValueError, match=f"cell_size {message}"):
            kind(cell_size=width).fit(X, y)
    with pytest.raises(ValueError, match=f"bandwidth {message}"):
        cl.KernelDensity(bandwidth=width).fit(X)


def with_priors(priors):
    return cl.BayesClassifier(cl.NormalDensity(), priors)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (cl.KernelDensity("gauss"), "Unknown kernel 'gauss'. Choose one of: .*gaussian"),
        (cl.KernelDensity(bandwidth="sj"), "Unknown bandwidth rule 'sj'.*sheather-jones"),
        (cl.HistogramDensity(origin=np.nan), "origin must hold finite"),
        (cl.VariableCellDensity(min_count=0), "min_count must be a whole number of at least 1"),
        (cl.NeighborsDensity(9), "9 is more than the 8 sample.*Use n_neighbors ≤ 8"),
        (cl.NeighborsClassifier(9), "9 is more than the 8 sample.*Use n_neighbors ≤ 8"),
        (cl.BayesClassifier(cl.NeighborsDensity(5)), "In class 0: .*Use n_neighbors ≤ 4"),
        (cl.NeighborsClassifier(2.5), "n_neighbors must be a whole number"),
        (cl.NeighborsClassifier(np.inf), "n_neighbors must be a whole number"),
        (cl.NeighborsDensity(1, unbiased=True), "n_neighbors of at least 2"),
        (cl.NormalDensity("tied"), "Unknown covariance 'tied'.*shared"),
        (cl.NormalDensity(shrinkage=2), "shrinkage must be between 0 and 1"),
        (cl.NormalDensity(ddof=8), "Lower ddof"),
        (cl.BernoulliDensity(-1), "smoothing must be at least 0"),
        (cl.MultinomialDensity(np.nan), "smoothing must be one finite number"),
        (cl.IndependentDensity([cl.NormalDensity()]), "one density for each column"),
        (cl.IndependentDensity("normal"), r"such as NormalDensity\(\)"),
        (cl.BayesClassifier(cl.NormalDensity), "with its brackets"),
        (with_priors([0.5, 0.6]), "priors must sum to 1, not 1.1. Divide"),
        (with_priors([1.5, -0.5]), "priors must not be negative"),
        (with_priors([0.2, 0.3, 0.5]), r"one prior for each of \[0, 1\]"),
        (with_priors({0: 0.5, 2: 0.5}), r"labels \[0, 2\], but the classes are \[0, 1\]"),
    ],
)
def test_bad_settings(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (y[1:], "8 samples. Give a label to each"),
        ([*"abababa", np.nan], "missing label, in row 7. Drop"),
        ([*y[1:], None], "missing label, in row 7. Drop"),
        ([*y[1:], "b"], "mixes text and numbers. Convert"),
        (np.linspace(0, 1, 8), "continuous.*whole numbers or text"),
    ],
)
def test_bad_labels(labels, message):
    with pytest.raises(ValueError, match=message):
        cl.NeighborsClassifier(1).fit(X, labels)


def bayes(density, labels=y, priors=None):
    return cl.BayesClassifier(density, priors).fit(X, labels)


def ready_made(*densities):
    return cl.BayesClassifier.from_densities(dict(enumerate(densities)))


coins = cl.BernoulliDensity.from_parameters
CALLS = {
    r"symmetric, but \[0, 1\].*same value": lambda: normal([0, 0], covariance=[[2, 1], [0, 2]]),
    "positive definite.*Check": lambda: normal([0, 0], covariance=[[1, 2], [2, 1]]),
    "positive definite.*correlation": lambda: normal([0, 0], covariance=[[1, 1], [1, 1]]),
    "positive definite.*diagonal": lambda: normal(0, covariance=-1),
    r"needs \(2, 2\)": lambda: normal([0, 0], covariance=np.eye(3)),
    "sigma must be positive": lambda: normal(0, sigma=-1),
    "but not both": lambda: normal(0, sigma=1, covariance=1),
    "between 0 and 1, not": lambda: coins([0.5, 1.5]),
    "sum to 1, not 0.9": lambda: cl.MultinomialDensity.from_parameters([0.5, 0.4]),
    "sum to 1, not 0.5": lambda: cl.CategoricalDensity.from_parameters({"a": 0.5}),
    "as a dict or a list": lambda: cl.CategoricalDensity.from_parameters(0.5),
    "n must be a whole number": lambda: normal(0, sigma=1).sample(-1),
    "In class 0: .*Call fit": lambda: ready_made(cl.NormalDensity()),
    r"\[1, 2\] features": lambda: ready_made(normal(0, sigma=1), normal([0, 0], sigma=1)),
    "same columns, in the same order": lambda: ready_made(
        cl.NormalDensity().fit(table()), cl.NormalDensity().fit(table()[["mass", "bill"]])
    ),
    "mix text and numbers": lambda: cl.BayesClassifier.from_densities(
        dict.fromkeys([1, "b"], coins(0.5))
    ),
    "NaN in row 0, column 1.*-inf": lambda: cl.posterior([[0, np.nan]], [0.5, 0.5]),
    "a prior for each class": lambda: cl.posterior([[0, 0, 0]], [0.5, 0.5]),
    "priors must sum to 1": lambda: cl.posterior([[0, 0]], [1, 1]),
    r"loss has shape \(3, 2\).*a row for each": lambda: cl.minimum_risk([1, 0], np.ones((3, 2))),
    r"loss has shape \(2, 1\).*a column for": lambda: cl.minimum_risk([1, 0], np.ones((2, 1))),
    "posteriors must sum to 1": lambda: cl.minimum_risk([[2, 1]], np.eye(2)),
    "max_error must be between 0 and 1": lambda: cl.neyman_pearson([1], [1], 5),
    "the same observations": lambda: cl.minimax([1], [0.5, 0.5]),
    "p2 must sum to 1": lambda: cl.minimax([0.5, 0.5], [2, 1]),
    "error_bounds must be two numbers": lambda: cl.wald([1], [1], 0.1),
    "has 3. Fit it to two": lambda: cl.linear_rule(bayes(cl.BernoulliDensity(), np.arange(8) % 3)),
    "two classes, but .* 3": lambda: cl.quadratic_rule(ready_made(*[normal(0, sigma=1)] * 3)),
    "needs NormalDensity": lambda: cl.quadratic_rule(bayes(cl.KernelDensity())),
    "needs BernoulliDensity or": lambda: cl.linear_rule(bayes(cl.KernelDensity())),
    "Use quadratic_rule": lambda: cl.linear_rule(ready_made(*(normal(0, sigma=s) for s in (1, 2)))),
    "Feature 1 .* smoothing": lambda: cl.linear_rule(ready_made(coins([0.5, 0]), coins([0.5] * 2))),
    "A prior of 0": lambda: cl.linear_rule(bayes(cl.BernoulliDensity(), priors=[0, 1])),
    "named for 2 features": lambda: cl.QuadraticRule(1, 1, 1).shape,
    r"pass straighten\(X\)": lambda: cl.QuadraticRule(np.eye(2), [0, 0], 1).straighten()(X),
    "3 weights are not": lambda: cl.QuadraticRule.from_straightened(cl.LinearRule([1, 2, 3], 0)),
    r"pass LinearRule\(model.coef_": lambda: cl.QuadraticRule.from_straightened([1, 2]),
    "GiB of memory.*fewer features": lambda: cl.straighten(np.zeros((10, 40_000), np.uint8)),
    "one axis for each of 2": lambda: cl.KernelDensity().fit(X).pdf_grid([0, 1]),
    "Axis 1 is not evenly spaced": lambda: cl.KernelDensity().fit(X).pdf_grid([0, 1], [0, 1, 3]),
    "up to 3 features": lambda: cl.KernelDensity().fit(np.eye(4)).pdf_grid(*[[0, 1]] * 4),
    "low must not exceed high": lambda: cl.interval_probability(normal(0, sigma=1), 1, 0),
    "to one column": lambda: cl.interval_probability(normal([0, 0], sigma=1), 0, 1),
    "Sum pdf": lambda: cl.interval_probability(coins(0.5), 0, 1),
    "radius must be a length": lambda: cl.ball_volume(-1, 2),
    "n_samples must be at least 1": lambda: cl.sampling_error(0, 8),
    "error must be positive": lambda: cl.samples_required(0, 8),
    "Normalise it": lambda: cl.repeated_convolution([1, 1], 2),
}


@pytest.mark.parametrize("message", CALLS)
def test_bad_arguments(message):
    with pytest.raises(ValueError, match=message):
        CALLS[message]()
