"""Check the samples, labels and groups that a comparison is given."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse


def labelled(X: ArrayLike, y: ArrayLike) -> tuple[Any, NDArray]:
    """Return the samples as a table, and their labels."""
    samples: Any = X
    if sparse.issparse(samples):
        samples = samples.tocsr()
    elif not isinstance(samples, pd.DataFrame):
        samples = np.atleast_1d(X)
        if samples.dtype.kind in "US":  # beside text, NumPy turns numbers and NaN into text too
            samples = np.array(X, dtype=object, ndmin=1)
    if samples.ndim == 1:
        samples = samples[:, None]
    return samples, _one_each(y, samples.shape[0], "y")


def _one_each(values: ArrayLike, M: int, name: str) -> NDArray:
    array = np.asarray(values)
    if array.shape != (M,):
        raise ValueError(
            f"{name} has shape {array.shape}, but there are {M} samples. Give a label to each."
        )
    if (missing := pd.isna(np.asarray(values, dtype=object))).any():
        raise ValueError(
            f"{name} has no label in row {missing.argmax()}. Drop that row, as tables.prepare does."
        )
    return array


def group_numbers(groups: ArrayLike | None, M: int) -> NDArray[np.intp]:
    """Return each sample's group as a number from 0. Without groups, each sample is its own."""
    if groups is None:
        return np.arange(M)
    return pd.factorize(_one_each(groups, M, "groups"), sort=True)[0]


def refuse_single_sources(y: NDArray, group: NDArray) -> None:
    """Refuse a class that cannot be both trained on and held out."""
    sources = pd.Series(group).groupby(y).nunique()
    if (sources == 1).any():
        source = "group" if group.max() + 1 < len(y) else "sample"
        raise ValueError(
            f"Class {str(sources.idxmin())!r} has only one {source}, so no model can be both "
            f"trained and tested on it. Add another {source}, merge the class with another, or "
            "drop its rows."
        )
