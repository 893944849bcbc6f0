"""Missing values. Behind `validate_with_missing` they travel as the mask of a masked array."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from .._numerics.rounding import FloatArray
from .classes import Classes
from .inputs import as_array, refuse_cells


def validate_with_missing(read: Callable[[Any], Any], X: Any) -> Any:
    """Return `read(X)`. If X has NaN, None or masked values, the result is masked there."""
    if sparse.issparse(X):
        return read(X)
    table = as_array(X)
    gaps = pd.isna(table) | (X.mask.reshape(table.shape) if np.ma.is_masked(X) else False)
    if not gaps.any():
        return read(X)
    filled: Any = table.copy()
    filled[gaps] = 0  # every density can read a 0
    filled = pd.DataFrame(filled, columns=X.columns) if hasattr(X, "columns") else filled
    return np.ma.masked_array(read(filled), gaps)


def integrated_out(density: Any, X: np.ma.MaskedArray) -> FloatArray:
    """Return the log density of each row's known features, which is 0 if none is known."""
    known, D = ~np.ma.getmaskarray(X), X.shape[1]
    packed = np.ascontiguousarray(np.packbits(known, axis=1))
    patterns = np.unique(packed.view(f"V{packed.shape[1]}")[:, 0], return_inverse=True)[1]
    alike = np.split(np.argsort(patterns), np.bincount(patterns).cumsum()[:-1])
    if len(alike) > D and density._split(D):  # fewer steps: one for each feature
        steps = [(np.flatnonzero(known[:, d]), np.array([d])) for d in range(D)]
    else:
        steps = [(rows, np.flatnonzero(known[rows[0]])) for rows in alike]

    logs = np.zeros(len(X))
    for rows, kept in steps:
        if len(rows) and len(kept):
            marginal = density if len(kept) == D else density._marginal(kept)
            with np.errstate(invalid="ignore"):
                logs[rows] += marginal._logpdf(X.data[np.ix_(rows, kept)])
    return np.fmax(logs, -np.inf)  # a factor of 0 wins over an infinite one


def fitted_with_missing(density: Any, X: np.ma.MaskedArray, classes: Classes) -> Any:
    """Return a copy of a density of independent features, each fitted to its known values."""
    gaps, D = np.ma.getmaskarray(X), X.shape[1]
    if D == 1:
        return density._fitted_copy(X.data[~gaps[:, 0]], classes.complete_rows)
    factors = enumerate(density._split(D))
    parts = [fitted_with_missing(p, X[:, [d]], classes.select([d])) for d, p in factors]
    joined = density._unfitted()
    joined._remember_features(D, classes.names)
    joined._join(parts)
    return joined


def require_enough_known(density: Any, classes: Classes, labels: NDArray) -> None:
    """Refuse training samples with gaps that the density cannot be fitted to."""
    gaps, D = np.ma.getmaskarray(classes.X), classes.X.shape[1]
    if D > 1 and not density._split(D):
        remedy = (
            "This density can be fitted only to complete rows. Drop the others, or use independent "
            "features: NormalDensity('diagonal') or IndependentDensity."
        )
        refuse_cells(pd.DataFrame(columns=classes.columns), gaps, "a missing value", remedy)
    for label, rows in zip(labels.tolist(), classes.members, strict=True):
        if (empty := gaps[rows].all(axis=0)).any():
            column = classes.columns[int(empty.argmax())]
            raise ValueError(f"Class {label!r} has no value in column {column!r}. Drop the column.")
