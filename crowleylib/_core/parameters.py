"""Check the arguments that belong to one kind of model."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from .._numerics.covariance import SINGULAR, least_eigenvalue
from .._numerics.reflection import within
from .._numerics.rounding import TOLERANCE, FloatArray, as_decimals, noise
from .inputs import as_floats, as_probabilities, per_feature, refuse_cells, whole_number


def as_flat(value: ArrayLike, name: str) -> FloatArray:
    """Return a number for each feature, shape (D,)."""
    array = np.atleast_1d(as_floats(value, name))
    if array.ndim != 1:
        raise ValueError(f"{name} has shape {array.shape}. Give one number for each feature.")
    return array


def as_priors(priors: Any, classes: NDArray, counts: NDArray) -> FloatArray:
    """Return the priors in the order of the classes. By default they follow the counts."""
    priors = counts / counts.sum() if priors is None else priors
    labels = classes.tolist()
    if isinstance(priors, Mapping | pd.Series):
        if set(priors.keys()) != set(labels):
            raise ValueError(
                f"priors has the labels {list(priors.keys())}, but the classes are {labels}. "
                "Give one prior for each class."
            )
        priors = [priors[label] for label in labels]
    priors = as_probabilities(priors, "priors")
    if priors.shape != (len(labels),):
        raise ValueError(
            f"priors has shape {priors.shape}, but there are {len(labels)} classes. "
            f"Give one prior for each of {labels}."
        )
    return priors


def as_log_ratios(values: ArrayLike) -> FloatArray:
    """Return one log likelihood ratio for each sample, shape (n,). They may be infinite."""
    ratios = np.atleast_1d(np.asarray(values, dtype=float))
    if not ratios.size or ratios.size != len(ratios):
        raise ValueError(
            f"log_ratios has shape {ratios.shape}. Give one number for each sample, such as "
            "np.diff(model.log_likelihoods(X))."
        )
    remedy = "That is 0/0, where neither class has density. Use wider densities, or write it as 0."
    refuse_cells(ratios, np.isnan(ratios.reshape(-1, 1)), "NaN", remedy, "log_ratios")
    return ratios.ravel()


def as_neighbors(n_neighbors: int, M: int) -> int:
    """Return S, if M samples can supply that many neighbours."""
    S = whole_number(n_neighbors, "n_neighbors")
    if S > M:
        raise ValueError(
            f"n_neighbors = {S} is more than the {M} sample(s) given. "
            f"Use n_neighbors ≤ {M}, or more samples."
        )
    return S


def as_axes(axes: Sequence[ArrayLike], D: int) -> list[FloatArray]:
    """Return the axes of a grid as arrays, if there are D ≤ 3 of them, evenly spaced."""
    if D > 3:
        raise ValueError(f"pdf_grid serves up to 3 features, not {D}. Use pdf on chosen points.")
    if len(axes) != D:
        raise ValueError(f"pdf_grid needs one axis for each of {D} feature(s), not {len(axes)}.")
    arrays = [as_floats(axis, f"axis {d}") for d, axis in enumerate(axes)]
    for d, axis in enumerate(arrays):
        if axis.ndim != 1 or len(axis) < 2 or axis[0] == axis[-1]:
            raise ValueError(f"Axis {d} must be a flat array of 2 or more distinct values.")
        even, step = np.linspace(axis[0], axis[-1], len(axis), retstep=True)
        if (np.abs(axis - even) > 1e-4 * abs(step) + noise(axis)).any():
            raise ValueError(
                f"Axis {d} is not evenly spaced. Make it with np.linspace, or use pdf."
            )
    return arrays


def as_bounds(bounds: Any, D: int) -> FloatArray:
    """Return the lows and the highs, shape (2, D), from a pair or from a pair for each feature."""
    try:
        pairs = [bounds] * D if all(np.ndim(end) == 0 for end in bounds) else bounds
        pairs = [(None, None) if pair is None else pair for pair in pairs]
        ends = [(-np.inf if a is None else a, np.inf if b is None else b) for a, b in pairs]
        array = np.array([[as_decimals(np.asarray(end)) for end in pair] for pair in ends], float)
        array = array.reshape(D, 2).T
    except (TypeError, ValueError):
        raise ValueError(
            f"bounds must be (low, high), or one such pair for each of the {D} feature(s), "
            f"not {bounds!r}. Write None for an open end."
        ) from None
    if not (array[0] < array[1]).all():
        raise ValueError(f"bounds must have low < high in each pair, not {bounds!r}.")
    return array


def require_within(X: FloatArray, bounds: FloatArray, width: FloatArray, columns: Sequence) -> None:
    """Refuse samples that lie outside the bounds, shape (2, D)."""
    for row, d in np.argwhere(~within(X, bounds, width))[:1]:
        raise ValueError(
            f"Feature {columns[d]!r} has the value {X[row, d]:.15g}, outside its bounds "
            f"({bounds[0, d]:.15g}, {bounds[1, d]:.15g}). Widen the bounds, or drop that sample."
        )


def as_covariance(covariance: ArrayLike | None, sigma: ArrayLike | None, D: int) -> FloatArray:
    """Return a valid covariance from either argument: D variances, or a (D, D) matrix."""
    if (covariance is None) == (sigma is None):
        raise ValueError("Give either covariance (σ² or a matrix) or sigma (σ), but not both.")
    given = covariance if sigma is None else per_feature(sigma, "sigma", D) ** 2
    if (matrix := as_floats(given, "covariance")).ndim < 2:
        matrix = per_feature(matrix, "covariance", D, positive=False)
    elif matrix.shape != (D, D):
        raise ValueError(
            f"covariance has shape {matrix.shape}, but a mean of {D} value(s) needs ({D}, {D})."
        )
    else:
        s = np.sqrt(np.abs(np.diag(matrix)))
        for i, j in np.argwhere(np.abs(matrix - matrix.T) > 100 * TOLERANCE * np.outer(s, s)):
            raise ValueError(
                f"covariance must be symmetric, but [{i}, {j}] is {matrix[i, j]:g} and [{j}, {i}] "
                f"is {matrix[j, i]:g}. Give both the same value."
            )
    if least_eigenvalue(matrix := (matrix + matrix.T) / 2) < SINGULAR:
        raise ValueError(
            "covariance must be positive definite: the variance must be positive in every "
            "direction. Check that the diagonal is positive and each correlation is inside (−1, 1)."
        )
    return matrix
