"""The twelve classifiers of the course."""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from ..decisions.bayes import BayesClassifier
from ..decisions.histogram_ratio import HistogramRatioClassifier
from ..decisions.neighbors import NeighborsClassifier
from ..decisions.straightening import straighten
from ..densities.categorical import CategoricalDensity
from ..densities.counts import BernoulliDensity, MultinomialDensity
from ..densities.kernel import KernelDensity
from ..densities.neighbors import NeighborsDensity
from ..densities.normal import NormalDensity
from ..densities.variable_cells import VariableCellDensity


def _standardised(*steps: Any) -> Pipeline:
    return make_pipeline(StandardScaler(), *steps)


def course_models() -> dict[str, Any]:
    """Return {name: unfitted classifier}, with plain settings that are tuned to no data set.

    Widths are in standard deviations: all but the multinomial standardise their features first.

    Returns
    -------
    dict
        Twelve classifiers, ready for `compare`.

    Examples
    --------
    >>> list(course_models())[:3]
    ['histogram ratio', 'variable cells', 'kernel']
    """
    return {
        "histogram ratio": _standardised(HistogramRatioClassifier(cell_size=1)),
        "variable cells": _standardised(BayesClassifier(VariableCellDensity(cell_size=0.25))),
        "kernel": _standardised(BayesClassifier(KernelDensity(bandwidth=0.5))),
        "neighbours, one sphere": _standardised(NeighborsClassifier(5)),
        "neighbours, per class": _standardised(BayesClassifier(NeighborsDensity(3))),
        "Normal, full": _standardised(BayesClassifier(NormalDensity("full", shrinkage=0.1))),
        "Normal, shared": _standardised(BayesClassifier(NormalDensity("shared", shrinkage=0.1))),
        "naive Normal": _standardised(BayesClassifier(NormalDensity("diagonal", shrinkage=0.1))),
        "naive Bernoulli": _standardised(BayesClassifier(BernoulliDensity(binarize=0))),
        "naive categorical": _standardised(
            FunctionTransformer(np.floor), BayesClassifier(CategoricalDensity())
        ),
        "naive multinomial": BayesClassifier(MultinomialDensity()),
        "straightened": _standardised(
            FunctionTransformer(straighten), LogisticRegression(tol=1e-3, max_iter=500)
        ),
    }
