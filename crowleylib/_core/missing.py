"""Missing values. After `validate_with_missing` they travel as the mask of a masked array."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from .._numerics.rounding import FloatArray
from .classes import Classes
from .density import Density
from .inputs import as_array, refuse_cells


def validate_with_missing(validate: Callable[[Any], Any], X: Any) -> Any:
    """Return `validate(X)`. If X has NaN, None or masked values, the result is masked there."""
    if sparse.issparse(X):
        return validate(X)
    table = as_array(X)
    missing = pd.isna(table) | (X.mask.reshape(table.shape) if np.ma.is_masked(X) else False)
    if not missing.any():
        return validate(X)
    filled: Any = table.copy()
    filled[missing] = 0  # every density accepts a 0
    filled = pd.DataFrame(filled, columns=X.columns) if hasattr(X, "columns") else filled
    return np.ma.masked_array(validate(filled), missing)


def marginal_logpdf(density: Density, X: np.ma.MaskedArray) -> FloatArray:
    """Return the log density of each row's known features, which is 0 if none is known."""
    D = X.shape[1]
    used = np.setdiff1d(range(D), list(density._ignored())).astype(np.intp)
    known = ~np.ma.getmaskarray(X)
    packed = np.ascontiguousarray(np.packbits(known, axis=1))
    patterns = np.unique(packed.view(f"V{packed.shape[1]}")[:, 0], return_inverse=True)[1]
    alike = np.split(np.argsort(patterns), np.bincount(patterns).cumsum()[:-1])
    if len(alike) > D and density._split(D):  # fewer steps: one for each feature
        steps = [(np.flatnonzero(known[:, d]), np.array([d])) for d in used]
    else:
        steps = [(rows, used[known[rows[0], used]]) for rows in alike]

    logs = np.zeros(len(X))
    for rows, kept in steps:
        if not len(rows) or not len(kept):
            continue
        if len(kept) == len(used):
            part = density.logpdf(X.data[rows])
        else:
            part = density._marginal(kept).logpdf(X.data[np.ix_(rows, kept)])
        with np.errstate(invalid="ignore"):
            logs[rows] += part
    return np.fmax(logs, -np.inf)  # a factor of 0 wins over an infinite one


def fitted_with_missing(density: Density, X: np.ma.MaskedArray, classes: Classes) -> Any:
    """Return a copy of a density of independent features, each fitted to its known values."""
    D = X.shape[1]
    if D == 1:
        return density._fitted_copy(X.data[~np.ma.getmaskarray(X)[:, 0]], classes.complete_rows)
    factors = enumerate(density._split(D))
    parts = [fitted_with_missing(p, X[:, [d]], classes.select([d])) for d, p in factors]
    joined = density._unfitted()
    joined._remember_features(D, classes.names)
    joined._join(parts)
    return joined


def require_enough_known(density: Density, classes: Classes, labels: NDArray) -> None:
    """Refuse incomplete training samples that the density cannot be fitted to."""
    D = classes.X.shape[1]
    missing = np.ma.getmaskarray(classes.X)
    if D > 1 and not density._split(D):
        remedy = (
            "This density can be fitted only to complete rows. Drop the others, or use independent "
            "features: NormalDensity('diagonal') or IndependentDensity."
        )
        refuse_cells(pd.DataFrame(columns=classes.columns), missing, "a missing value", remedy)
    for label, rows in zip(labels.tolist(), classes.members, strict=True):
        if (empty := missing[rows].all(axis=0)).any():
            column = classes.columns[int(empty.argmax())]
            raise ValueError(f"Class {label!r} has no value in column {column!r}. Drop the column.")
