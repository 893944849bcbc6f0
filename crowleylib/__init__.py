"""Bayesian recognition: estimate a density for each class, then apply Bayes' rule once.

Names are imported on first use. That keeps matplotlib and Jupyter out of programs that only
estimate, and scikit-learn out of those that only check or grade.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .checks import check, hint, score
    from .decisions.bayes import BayesClassifier
    from .decisions.bayes_rule import minimum_risk, posterior
    from .decisions.histogram_ratio import HistogramRatioClassifier
    from .decisions.log_odds import linear_rule, quadratic_rule
    from .decisions.neighbors import NeighborsClassifier
    from .decisions.rules import LinearRule, QuadraticRule
    from .decisions.straightening import straighten
    from .decisions.strategies import Strategy, minimax, neyman_pearson, wald
    from .densities.base import Density
    from .densities.categorical import CategoricalDensity
    from .densities.counts import BernoulliDensity, MultinomialDensity
    from .densities.formulas import (
        ball_volume,
        interval_probability,
        log_ball_volume,
        repeated_convolution,
        samples_required,
        sampling_error,
    )
    from .densities.histogram import HistogramDensity
    from .densities.independent import IndependentDensity
    from .densities.kernel import KernelDensity
    from .densities.neighbors import NeighborsDensity
    from .densities.normal import NormalDensity
    from .densities.variable_cells import VariableCellDensity

__version__ = "0.1.0"

_HOMES = {
    "checks": ["check", "hint", "score"],
    "decisions.bayes": ["BayesClassifier"],
    "decisions.bayes_rule": ["minimum_risk", "posterior"],
    "decisions.histogram_ratio": ["HistogramRatioClassifier"],
    "decisions.log_odds": ["linear_rule", "quadratic_rule"],
    "decisions.neighbors": ["NeighborsClassifier"],
    "decisions.rules": ["LinearRule", "QuadraticRule"],
    "decisions.straightening": ["straighten"],
    "decisions.strategies": ["Strategy", "minimax", "neyman_pearson", "wald"],
    "densities.base": ["Density"],
    "densities.categorical": ["CategoricalDensity"],
    "densities.counts": ["BernoulliDensity", "MultinomialDensity"],
    "densities.formulas": [
        "ball_volume",
        "interval_probability",
        "log_ball_volume",
        "repeated_convolution",
        "samples_required",
        "sampling_error",
    ],
    "densities.histogram": ["HistogramDensity"],
    "densities.independent": ["IndependentDensity"],
    "densities.kernel": ["KernelDensity"],
    "densities.neighbors": ["NeighborsDensity"],
    "densities.normal": ["NormalDensity"],
    "densities.variable_cells": ["VariableCellDensity"],
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names}
_PACKAGES = ("checks", "comparison", "datasets", "explorers", "plots", "tables")

__all__ = list(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name in _PACKAGES:
        return import_module(f".{name}", __name__)
    if name not in _HOME_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f".{_HOME_OF[name]}", __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted([*_HOME_OF, *_PACKAGES, "__version__"])
