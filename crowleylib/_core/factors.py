"""A density as a product of one factor for each feature."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._numerics.rounding import FloatArray
from .classes import Classes
from .foreign import as_density
from .inputs import as_table, errors_in


def one_for_each(density: Any, D: int) -> list:
    """Return D factors, from one density or a list of them."""
    factors = density if isinstance(density, list | tuple) else [density] * D
    if len(factors) != D:
        raise ValueError(
            f"X has {D} features, but {len(factors)} densities are listed. "
            "Give one density for each column."
        )
    return list(factors)


def validate_columns(density: Any, X: Any) -> NDArray:
    """Return X as a table, if each factor accepts its column. An error names X's own row."""
    table = as_table(X)
    for d, factor in enumerate(one_for_each(density, table.shape[1])):
        try:
            as_density(factor)._validate(table[:, [d]])
        except ValueError as error:  # the factor takes its one column for column 0
            name = repr(X.columns[d]) if hasattr(X, "columns") else d
            raise ValueError(str(error).replace("column 0.", f"column {name}.")) from None
    return table


def fit_factor(model: Any, X: NDArray, d: int, classes: Classes) -> Any:
    """Return a copy of the factor, fitted to column d."""
    factor = as_density(model)
    with errors_in(f"column {classes.columns[d]!r}"):
        return factor._fitted_copy(
            factor._validate(X[:, [d]]), classes.select([d], factor._validate)
        )


def log_product(log_factors: Iterable[FloatArray]) -> FloatArray:
    """Return the sum of the logarithms. A factor of 0 wins over an infinite one."""
    with np.errstate(invalid="ignore"):
        return np.fmax(sum(log_factors), -np.inf)
