"""Pickle every kind of model with its answers, as a fixture for later versions to open.

Run it with the release's own code first on the path:

    PYTHONPATH=path/to/release python tools/pickle_models.py tests/released/models-0.2.0.pickle.xz
"""

import lzma
import pickle
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import crowleylib as cl

KERNELS = ["hypercube", "triangle", "pyramid", "cone", "sphere", "epanechnikov", "gaussian"]
FORMS = ["full", "diagonal", "spherical", "shared"]
METHODS = ["logpdf", "mahalanobis", "radius", "predict", "predict_proba", "evidence", "__call__"]


def models() -> Iterator[tuple[Any, Any, Any]]:
    """Yield each model with its samples, and with its labels if it can be fitted again."""
    y = np.arange(16) % 2
    X = np.random.default_rng(0).poisson(3 + 2 * y[:, None], (16, 10)).astype(float)
    tables = {
        "plain": pd.DataFrame(X[:, :2], columns=["a", "b"]),
        "one feature": X[:, :1],
        "a constant": np.c_[X[:, 0], np.full(16, 2.0), X[:, 1]],
        "all constant": np.ones((16, 2)),
        "singular": np.c_[X[:, 0], X[:, 0], y],
        "wide": X,
        "an outlier": np.c_[np.r_[1e17, X[1:, 0]], np.zeros(16), X[:, 1]],
    }
    densities = [
        cl.HistogramDensity(2, 0.5),
        cl.VariableCellDensity(min_count=2),
        *(cl.KernelDensity(kernel, 5) for kernel in KERNELS),
        cl.KernelDensity("cone", "sheather-jones"),
        *(cl.KernelDensity(kernel, 2, bounds=(0, None)) for kernel in ("gaussian", "sphere")),
        cl.NeighborsDensity(3, unbiased=True),
        *(cl.NormalDensity(form) for form in FORMS),
        cl.NormalDensity(ddof=1, shrinkage=0.2),
        *(cl.BernoulliDensity(smoothing, binarize=3) for smoothing in (0, 1)),
        *(cl.MultinomialDensity(smoothing) for smoothing in (0, 1)),
        cl.CategoricalDensity(),
        *map(cl.IndependentDensity, [cl.NormalDensity(), cl.HistogramDensity(2)]),
    ]
    classifiers = [*map(cl.BayesClassifier, densities), cl.HistogramRatioClassifier(2)]
    for name, table in tables.items():
        alone = densities if name in ("plain", "one feature") else []
        for model in [*alone, *classifiers, cl.NeighborsClassifier(3)]:
            yield model.fit(table, y), table, y
    incomplete = np.where(X[:, 2:4] == 3, np.nan, X[:, :2])
    for density in cl.NormalDensity("diagonal"), cl.IndependentDensity(cl.KernelDensity()):
        yield (
            cl.BayesClassifier(density, missing="marginalize").fit(incomplete, y),
            incomplete,
            None,
        )
    decimals = np.float32(X[:, :2] / 10)
    yield cl.BayesClassifier(cl.CategoricalDensity()).fit(decimals, y), decimals, None
    for table in tables["plain"], tables["a constant"]:
        rule = cl.quadratic_rule(cl.BayesClassifier(cl.NormalDensity()).fit(table, y))
        yield from ((each, table, None) for each in (rule, rule.with_threshold(1)))
        yield rule.straighten(), cl.straighten(table), None
        shared = cl.BayesClassifier(cl.NormalDensity("shared")).fit(table, y)
        yield cl.linear_rule(shared), table, None
    ready_made = [
        cl.NormalDensity.from_parameters([0, 1], covariance=[[2, 1], [1, 2]]),
        cl.NormalDensity.from_parameters([0, 1], sigma=2),
        cl.BernoulliDensity.from_parameters([0.2, 0.7]),
        cl.MultinomialDensity.from_parameters([0.2, 0.8], 3),
        cl.CategoricalDensity.from_parameters([[0.2, 0.8], [0.5, 0.5]]),
    ]
    together = cl.BayesClassifier.from_densities(dict(enumerate(ready_made)))
    bare = [cl.LinearRule([1, 2], 3), cl.QuadraticRule(np.eye(2), [1, 2], 3)]
    for model in [*ready_made, together, cl.datasets.xor_problem(), *bare]:
        yield model, 1.0 * (X[:, :2] > 3), None


def record(model: Any, X: Any, y: Any) -> dict[str, Any]:
    """Return the model's pickle, made after use, with what it had learned and what it answers."""
    answers = {name: getattr(model, name)(X) for name in METHODS if hasattr(model, name)}
    learned = [
        {k: v for k, v in vars(part).items() if k.endswith("_") and isinstance(v, np.ndarray)}
        for part in [model, *getattr(model, "densities_", [])]
    ]
    return {"pickle": pickle.dumps(model), "X": X, "y": y, "answers": answers, "learned": learned}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    records = [record(*each) for each in models()]
    for each in records:  # a DataFrame's pickle is tied to the version of pandas
        each["X"] = np.asarray(each["X"])
    Path(sys.argv[1]).write_bytes(lzma.compress(pickle.dumps(records)))
