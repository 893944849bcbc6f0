"""Bring densities that were made apart into one classifier."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from io import BytesIO
from typing import Any

import cloudpickle
import numpy as np
from scipy import stats

from .density import Density
from .foreign import SciPyDistribution, as_density
from .inputs import columns_conflict, errors_in


def sorted_copies(densities: Mapping) -> dict:
    """Return {label: density} by label, with copies that fitting the originals will not change."""
    if not isinstance(densities, Mapping) or not densities:
        raise ValueError("densities must be a dict {label: density} with at least one class.")
    if len({isinstance(label, str) for label in densities}) > 1:
        raise ValueError("The labels mix text and numbers. Convert them to one type.")
    return {
        label: model if _is_scipys(model := densities[label]) else deepcopy(model)
        for label in sorted(densities)
    }


def common_features(densities: Mapping) -> tuple[int | None, list | None]:
    """Return the number and the names of the features, on which the densities must agree."""
    counts = set()
    for label, model in densities.items():
        with errors_in(f"class {label!r}"):
            counts.add(as_density(model)._feature_count())
    if len(sizes := sorted(D for D in counts if D is not None)) > 1:
        raise ValueError(f"The densities have {sizes} features. Give every class the same.")
    named = [names for model in densities.values() if (names := as_density(model)._names())]
    if other := [names for names in named if columns_conflict(names, named[0])]:
        raise ValueError(
            f"One density has the columns {named[0]}, and another {other[0]}. "
            "Fit them all to the same columns, in the same order."
        )
    require_same_ignored(list(densities.values()))
    return max(sizes, default=None), named[0] if named else None


def require_same_ignored(models: Sequence) -> None:
    """Refuse densities that are not over the same features, since one of them ignores some."""
    first, *others = (as_density(model)._ignored().items() for model in models)
    for other in others:
        if differing := first ^ other:
            raise ValueError(
                f"One density ignores feature {min(differing)[0]}, which was constant in its own "
                "classifier, and another does not have that constant. Fit them without that "
                "feature, or fit all the classes in one BayesClassifier."
            )


def common_density(models: Sequence) -> Any:
    """Return the unfitted density of which all the models are copies, or None if they differ."""
    first, *others = (as_density(model)._unfitted() for model in models)
    return first if all(_settings(other) == _settings(first) for other in others) else None


def _settings(value: Any) -> Any:
    """Return an estimator, or one of its parameters, as plain values that == can compare."""
    if hasattr(value, "fit") and not isinstance(value, type):
        return type(value), _settings({k: v for k, v in vars(value).items() if k == k.strip("_")})
    if isinstance(value, Mapping):
        return {name: _settings(each) for name, each in value.items()}
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    return [_settings(each) for each in value] if isinstance(value, list | tuple) else value


def comparable(model: Any, peers: Sequence) -> Any:
    """Return a ready-made density, made comparable with those of the other classes."""
    return model._comparable_with(peers) if isinstance(model, Density) else model


def packed(model: Any) -> Any:
    """Return a density in a form that is safe to pickle or copy: SciPy's become bytes."""
    if not _is_scipys(model):
        return model
    stream = BytesIO()
    _SciPyPickler(stream).dump(model)
    return stream.getvalue()


def unpacked(model: Any) -> Any:
    """Return the density that `packed` was given."""
    return cloudpickle.loads(model) if isinstance(model, bytes) else model


class _SciPyPickler(cloudpickle.Pickler):
    """Avoids `stats.Normal.__new__`, which without arguments makes a standard Normal."""

    def reducer_override(self, obj: Any) -> Any:
        if type(obj) is getattr(stats, "Normal", None):  # from SciPy 1.15
            return object.__new__, (type(obj),), vars(obj)
        return super().reducer_override(obj)


def _is_scipys(model: Any) -> bool:
    return isinstance(as_density(model), SciPyDistribution)
