"""Open the pickles of earlier releases, whose private classes and state were laid out otherwise."""

import sys
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from .._numerics.cells import Grid, OccupiedCells
from .._numerics.covariance import DiagonalFactor, FullFactor
from .._numerics.kernel_sums import KernelSums
from .._numerics.neighbor_search import neighbor_search
from .._numerics.partition import Partition

FORMAT = 3
"""The layout of today's pickles. Version 0.1.0 wrote format 1, and version 0.2.0 format 2."""

# Only the attributes of these are read, and the search is built anew.
_SEARCHES: dict[str, type] = {"_TreeSpheres": SimpleNamespace, "_ProductSpheres": SimpleNamespace}
_OLD_NAMES: dict[str, dict[str, type]] = {
    "crowleylib.densities.cells": {"Grid": Grid, "OccupiedCells": OccupiedCells},
    "crowleylib.densities.kernel_sums": {"KernelSums": KernelSums},
    "crowleylib.densities.spheres": _SEARCHES,
    "crowleylib._numerics.spheres": _SEARCHES,
}

# A pickle names its estimator first, so these modules exist by the time that it names them.
for _name, _classes in _OLD_NAMES.items():
    sys.modules[_name] = ModuleType(_name)
    vars(sys.modules[_name]).update(_classes)


def upgrade(model: Any, found: int) -> None:
    """Rewrite the state of an estimator that has just been unpickled from the format `found`."""
    if found < 2:
        _from_format_1(model)
    if found < 3:
        _from_format_2(vars(model))


def _from_format_2(state: dict[str, Any]) -> None:
    if (old := state.pop("_spheres", None)) is not None:
        state["_search"] = neighbor_search(old.samples, old.S, old.codes)
    if "classes_" in state and len({type(p) for p in state.get("densities_", ())}) > 1:
        state["density"] = None  # it was the first of several ready-made kinds


def _from_format_1(model: Any) -> None:
    state = vars(model)
    kinds = {kind.__name__ for kind in type(model).__mro__}
    if "BayesClassifier" in kinds:
        state.setdefault("missing", "error")
    if "KernelDensity" in kinds:
        state.setdefault("bounds")
    if "HistogramRatioClassifier" in kinds and "_cells" in state:
        state["used_features_"] = np.isin(range(model.n_features_in_), model._cells._features)
    if (used := state.get("used_features_")) is None:
        return
    state["_constants"] = state.pop("_first_sample", None)
    if "NormalDensity" in kinds:
        Sigma = state.pop("covariance_")[np.ix_(used, used)]
        W = state.pop("_whitening")
        full = state.pop("_precisions") is None
        variances = Sigma.diagonal()
        state["_factor"] = FullFactor(Sigma, W) if full else DiagonalFactor(variances)
        state["_mean"] = state.pop("mean_")[used]
    if (table := state.get("_cells")) is not None:
        vars(table).update({name: vars(table)[name][used] for name in ("_grid", "_low", "_high")})
    if "VariableCellDensity" in kinds:
        partition = state["_partition"] = Partition.__new__(Partition)
        feature, *rest = state.pop("_tree")
        low, high = state.pop("_box")
        partition.tree = [np.append(np.cumsum(used) - 1, -1)[feature], *rest]
        partition.box = low[used], high[used]
