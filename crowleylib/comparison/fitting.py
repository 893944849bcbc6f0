"""Train a copy of a model on some rows, and test it on others."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone
from threadpoolctl import threadpool_limits


def one_thread() -> threadpool_limits:
    """On matrices this small, the threads of linear algebra cost more than they save."""
    return threadpool_limits(1, "blas")


def misclassified(model: Any, X: Any, y: NDArray, training: NDArray, held_out: NDArray) -> NDArray:
    """Return whether each held-out sample is misclassified."""
    rows = X.iloc if isinstance(X, pd.DataFrame) else X
    return clone(model).fit(rows[training], y[training]).predict(rows[held_out]) != y[held_out]


def cross_validate(model: Any, X: Any, y: NDArray, fold: NDArray) -> NDArray[np.bool_]:
    """Return whether each sample is misclassified when its fold is held out."""
    wrong = np.empty(len(y), bool)
    for f in np.unique(fold):
        wrong[fold == f] = misclassified(model, X, y, fold != f, fold == f)
    return wrong
