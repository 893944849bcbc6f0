"""The upkeep behind BayesClassifier: taking densities in, and reading X as they do."""

import warnings
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import Tags

from .._numerics.blocks import CACHE_VALUES, in_blocks
from .._numerics.rounding import FloatArray
from .classes import Classes
from .classifier import Classifier
from .density import Density
from .foreign import as_density, comparable, copied
from .missing import fitted_with_missing, validate_with_missing, require_enough_known
from .inputs import as_values, columns_conflict, errors_in, one_of


class ClassDensities(Classifier):
    """A classifier that has a density for each class, in `densities_`."""

    density: Any
    missing: str
    densities_: list

    def _fit_each_class(self, X: Any, codes: NDArray) -> list:
        """Return a copy of `density` for each class, fitted to its samples."""
        members = [np.flatnonzero(codes == k) for k in range(len(self.classes_))]
        classes, fitted = Classes(X, self._names() or range(X.shape[1]), members), []
        fit = (density := as_density(self.density))._fitted_copy
        if np.ma.isMaskedArray(X):
            require_enough_known(density, classes, self.classes_)
            fit = partial(fitted_with_missing, density)
        for label, rows in zip(self.classes_.tolist(), members, strict=True):
            with errors_in(f"class {label!r}"):
                fitted.append(fit(X[rows], classes))
        return fitted

    def _adopt(self, densities: Mapping) -> None:
        """Take copies of ready-made densities, {label: density}, as the classes."""
        if not isinstance(densities, Mapping) or not densities:
            raise ValueError("densities must be a dict {label: density} with at least one class.")
        if len({isinstance(label, str) for label in densities}) > 1:
            raise ValueError("The labels mix text and numbers. Convert them to one type.")
        labels = sorted(densities)
        given = [copied(densities[label]) for label in labels]
        parts, counts = [as_density(model) for model in given], set()
        for label, density in zip(labels, parts, strict=True):
            with errors_in(f"class {label!r}"):
                counts.add(density._feature_count())
        if len(sizes := sorted(D for D in counts if D is not None)) > 1:
            raise ValueError(f"The densities have {sizes} features. Give every class the same.")
        named = [names for density in parts if (names := density._names())]
        if other := [names for names in named if columns_conflict(names, named[0])]:
            raise ValueError(
                f"One density has the columns {named[0]}, and another {other[0]}. "
                "Fit them all to the same columns, in the same order."
            )
        if len({tuple(np.flatnonzero(~_used(model))) for model in given}) > 1:
            warnings.warn(
                "One density ignores a feature that was constant in its own classifier, and "
                "another uses it, so the posteriors are wrong. Fit them without that feature.",
                stacklevel=3,
            )
        self._remember_features(max(sizes, default=None), named[0] if named else None)
        self.density, self.classes_ = parts[0]._unfitted(), np.array(labels)
        self.densities_ = [comparable(model, given) for model in given]

    def _validate(self, X: Any) -> Any:
        return self._read_as(as_density(self.density)._validate, X)

    def _read_queries(self, X: Any) -> Any:
        """Read X for all the densities at once. If their ways differ, each only checks it here."""
        read = [self._read_as(density._validate, X) for density in self._readers()]
        return read[0] if len(read) == 1 else self._read_as(partial(as_values, sparse_too=True), X)

    def _read_as(self, read: Callable[[Any], Any], X: Any) -> Any:
        allowed = one_of(self.missing, "value of missing", ("error", "marginalize")) != "error"
        return validate_with_missing(read, X) if allowed else read(X)

    def _readers(self) -> list[Density]:
        """Return one of the densities for each way of reading X. Ready-made ones may differ."""
        return list({p._way_of_reading(): p for p in map(as_density, self.densities_)}.values())

    def _log_likelihoods(self, X: Any) -> FloatArray:
        """Return log p(x | ωₖ), shape (n, K)."""
        alike, parts = len(self._readers()) == 1, map(as_density, self.densities_)
        logs = [p._log_density(X if alike else self._read_as(p._validate, X)) for p in parts]
        return np.array(logs).T

    def _in_blocks(self, function: Callable[[Any], NDArray], X: Any) -> NDArray:
        if np.ma.isMaskedArray(X) or not all(as_density(p)._closed_form for p in self.densities_):
            return super()._in_blocks(function, X)
        # Memory traffic is then the cost, so each small block meets all K classes while cached.
        size = 2 * CACHE_VALUES // max(X.shape[1], len(self.classes_))
        order: Any = "F" if size > X.shape[1] else "C"  # NumPy is quickest along the longer side
        return in_blocks(lambda rows: function(np.asarray(X[rows], order=order)), len(X), size)

    def _input_tags(self) -> set[str]:
        tags = self.density._input_tags() if isinstance(self.density, Density) else set()
        return tags | {"allow_nan"} if self.missing == "marginalize" else tags

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        # The models of counts cannot fit the blobs by which scikit-learn judges a classifier.
        tags.classifier_tags.poor_score = tags.input_tags.sparse
        return tags


def _used(model: Any) -> NDArray[np.bool_]:
    """Return which features a fitted density reads, or one True if it does not tell."""
    if isinstance(model, Density) and hasattr(model, "densities_"):
        return np.concatenate([_used(factor) for factor in model.densities_])
    return getattr(model, "used_features_", np.ones(1, bool))
