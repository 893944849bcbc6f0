"""Densities that lack this library's hooks: a student's, scikit-learn's and SciPy's."""

import copyreg
import warnings
from collections.abc import Callable, Sequence
from copy import copy, deepcopy
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats
from sklearn.base import clone, is_outlier_detector
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.validation import check_is_fitted

from .._numerics.rounding import FloatArray
from .classes import Classes
from .density import Density
from .inputs import as_values

_LOG_DENSITY = ("score_samples", "logpdf", "logpmf")

# Pickling and copying call Normal.__new__ without arguments, which SciPy answers with a standard
# Normal that then ignores its mu and sigma. This also mends the Normals inside a Mixture.
if hasattr(stats, "Normal"):  # from SciPy 1.15
    copyreg.pickle(stats.Normal, lambda p: (object.__new__, (stats.Normal,), vars(p)))


def as_density(model: Any) -> Density:
    """Return what the user gave as a density, with the hooks that the library calls."""
    if isinstance(model, Density):
        return OwnSubclass(model) if model._has_own_methods() else model
    if isinstance(model, type) or not any(hasattr(model, name) for name in _LOG_DENSITY):
        raise ValueError(
            f"density must be a density, such as NormalDensity() with its brackets, or an "
            f"estimator with fit and score_samples, not {model!r}."
        )
    return (ScikitLearnEstimator if hasattr(model, "score_samples") else SciPyDistribution)(model)


def copied(model: Any) -> Any:
    """Return a copy that refitting the model will not change. SciPy's cannot be refitted."""
    return model if isinstance(as_density(model), SciPyDistribution) else deepcopy(model)


def comparable(model: Any, peers: Sequence) -> Any:
    """Return a ready-made density, made comparable with those of the other classes."""
    return model._comparable_with(peers) if isinstance(model, Density) else model


class Foreign(Density):
    """A view of `model` through its public methods. Fitting returns the model, not the view."""

    _ask: Callable[..., Any]

    def __init__(self, model: Any) -> None:
        self.model = model

    def _names(self) -> list | None:
        if isinstance(self.model, Density):
            return self.model._names()
        return list(getattr(self.model, "feature_names_in_", ())) or None

    def _queries(self, X: Any) -> Any:
        return self._validate(X)

    def _logpdf(self, X: Any) -> FloatArray:
        logs, n = np.asarray(self._ask(X.copy()), dtype=float), X.shape[0]
        name = type(self.model).__name__
        if logs.size != n:
            raise ValueError(
                f"{name} returned shape {logs.shape} for X of shape {X.shape}. "
                "Return one log density for each row of X."
            )
        if (bad := np.isnan(logs).ravel()).any():
            raise ValueError(
                f"{name} returned NaN as the log density of {X[[bad.argmax()]][0]}. "
                "Return -inf where the density is 0."
            )
        return logs.ravel()

    def _marginal(self, kept: NDArray) -> Any:
        return Density._marginal(self.model, kept)


class OwnSubclass(Foreign):
    """A subclass of Density that writes `fit`, `logpdf` or `sample`."""

    def _feature_count(self) -> int | None:
        return getattr(self.model, "n_features_in_", None)

    def _ask(self, X: Any) -> Any:
        kind = type(self.model)
        if kind.logpdf is Density.logpdf and kind._logpdf is Density._logpdf:
            raise ValueError(f"{kind.__name__} needs a method logpdf(X), for log p(x).")
        return self.model.logpdf(X)

    def _validate(self, X: Any) -> Any:
        return as_values(X, sparse_too="sparse" in self._input_tags())

    def _input_tags(self) -> set[str]:
        return self.model._input_tags()

    def _unfitted(self) -> Any:
        return deepcopy(self.model)  # its constructor may not follow scikit-learn's conventions

    def _fitted_copy(self, X: Any, classes: Classes) -> Any:
        model = self._unfitted()
        model._one_of = X, classes  # for Density.fit, which the subclass may call or inherit
        model.fit(X.copy())
        del model._one_of
        return model

    def _sample(self, n: int, rng: np.random.Generator) -> NDArray:
        drawn = np.asarray(self.model.sample(m := max(n, 2), rng))  # one row may come back flat
        if drawn.shape[:1] != (m,):
            raise ValueError(
                f"{type(self.model).__name__}.sample({m}) returned shape {drawn.shape}. "
                "Return one row for each sample."
            )
        return drawn.reshape(m, -1)[:n]


class ScikitLearnEstimator(Foreign):
    """An estimator with `fit` and `score_samples`."""

    def _feature_count(self) -> int | None:
        self._require_density()
        if hasattr(self.model, "__sklearn_tags__"):
            check_is_fitted(self.model)
        return getattr(self.model, "n_features_in_", None)

    def _fitted_copy(self, X: Any, classes: Classes) -> Any:
        self._require_density()
        transforms = [step for _, step in getattr(self.model, "steps", [])[:-1]]
        if any(hasattr(t, "fit") and not isinstance(t, FunctionTransformer) for t in transforms):
            warnings.warn(
                "The Pipeline learns its own transform for each class, so the classes' densities "
                "are in different units and the posteriors are wrong. Put the classifier inside "
                "the Pipeline instead: make_pipeline(StandardScaler(), BayesClassifier(...)).",
                stacklevel=2,
            )
        (model := self._unfitted()).fit(X)
        return model

    def _require_density(self) -> None:
        if hasattr(self.model, "__sklearn_tags__") and is_outlier_detector(self.model):
            raise ValueError(
                f"{type(self.model).__name__} scores outliers, and its scores are not log "
                "densities. Use a density, such as GaussianMixture() or KernelDensity()."
            )

    def _unfitted(self) -> Any:
        return clone(self.model, safe=False)

    def _ask(self, X: FloatArray) -> Any:
        names = self._names()
        return self.model.score_samples(pd.DataFrame(X, columns=names) if names else X)

    def _sample(self, n: int, rng: np.random.Generator) -> NDArray:
        model, seed = copy(self.model), int(rng.integers(2**32))
        if not hasattr(model, "sample"):
            return Density._sample(model, n, rng)
        if not hasattr(model, "random_state"):
            return model.sample(max(n, 1), random_state=seed)[:n]
        model.random_state = seed  # a mixture, which returns its samples sorted by component
        return rng.permutation(model.sample(max(n, 1))[0])[:n]


class SciPyDistribution(Foreign):
    """A frozen distribution, or a `gaussian_kde`."""

    def _feature_count(self) -> int:
        if hasattr(self.model, "median") and np.ndim(self.model.median()):
            raise ValueError(
                "This is several distributions of one feature. Give each parameter one number, "
                "or use a distribution of several features, such as multivariate_normal."
            )
        return self._sample(0, np.random.default_rng(0)).shape[1]

    def _fitted_copy(self, X: Any, classes: Classes) -> Any:
        raise ValueError(
            "SciPy's distributions are ready-made. Use BayesClassifier.from_densities."
        )

    def _unfitted(self) -> Any:
        return self.model

    def _ask(self, X: FloatArray) -> Any:
        model = self.model
        if type(model).__name__ in ("gaussian_kde", "dirichlet_frozen"):  # a column is a sample
            return model.logpdf(X.T)
        return model.logpmf(X) if self._is_discrete() else model.logpdf(X)

    def _is_discrete(self) -> bool:
        # SciPy's newer classes have both methods, and only a discrete one has mass at its median.
        both = hasattr(model := self.model, "logpdf") and hasattr(model, "logpmf")
        return model.pmf(model.median()) > 0 if both else hasattr(model, "logpmf")

    def _interval(self, low: float, high: float) -> float | None:
        if self._is_discrete():
            raise ValueError("This model gives probabilities, not a density. Sum pmf over values.")
        if not hasattr(model := self.model, "median"):
            return None
        above = model.sf if hasattr(model, "sf") else model.ccdf
        upper = low > model.median()  # the nearer tail does not cancel
        return float(above(low) - above(high) if upper else model.cdf(high) - model.cdf(low))

    def _sample(self, n: int, rng: np.random.Generator) -> NDArray:
        model, m = self.model, max(n, 2)
        if hasattr(model, "resample"):
            return model.resample(m, rng).T[:n]
        if hasattr(model, "rvs"):
            return model.rvs(size=m, random_state=rng).reshape(m, -1)[:n]
        return model.sample(m, rng=rng)[:n, None]
