"""The error of a model against the number of its training samples."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.inputs import whole_number
from .fitting import misclassified, one_thread
from .folds import deal_folds, first_samples
from .validation import group_numbers, labelled, refuse_single_sources


def learning_curve(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    sizes: Sequence[int],
    repeats: int = 5,
    groups: ArrayLike | None = None,
) -> NDArray[np.float64]:
    """Measure how a model's error falls as it gets more training samples.

    Parameters
    ----------
    model : classifier
        It is copied for each fit.
    X : array, sparse matrix or DataFrame of shape (M, D)
        The samples.
    y : array of shape (M,)
        Their labels.
    sizes : sequence of int
        The numbers of training samples. What the largest leaves over is the test set of all.
    repeats : int
        The number of shuffles to average over.
    groups : array of shape (M,), optional
        The source of each sample. Each fold of whole groups is then the test set in turn, and the
        training samples come from the other folds.

    Returns
    -------
    array of shape (len(sizes),)
        The mean share of errors for each size.

    Examples
    --------
    >>> from crowleylib import datasets
    >>> from crowleylib.comparison import course_models
    >>> model = course_models()["Normal, shared"]
    >>> learning_curve(model, *datasets.digits(), [20, 200]).round(1)
    array([0.4, 0.1])
    """
    samples, labels = labelled(X, y)
    largest = max(whole_number(M, "each size", 1) for M in sizes)
    if largest >= len(labels):
        raise ValueError(
            f"Training on {largest} of {len(labels)} samples leaves none to test. Use fewer."
        )

    wrong: list[list[NDArray]] = [[] for _ in sizes]
    with one_thread():
        for seed in range(whole_number(repeats, "repeats", 1)):
            for training, held_out in _splits(labels, groups, largest, seed):
                for outcomes, M in zip(wrong, sizes, strict=True):
                    outcomes.append(misclassified(model, samples, labels, training[:M], held_out))
    return np.array([np.concatenate(outcomes).mean() for outcomes in wrong])


def _splits(
    y: NDArray, groups: ArrayLike | None, M: int, seed: int
) -> Iterator[tuple[NDArray, NDArray]]:
    """Yield M training rows, in the order in which they are added, and the rows to test on."""
    if groups is None:
        order = first_samples(y, len(y), seed)
        yield order[:M], order[M:]
        return
    fold = _folds_that_leave(M, y, group_numbers(groups, len(y)), seed)
    for f in np.unique(fold):
        others = np.flatnonzero(fold != f)
        yield others[first_samples(y[others], M, seed)], np.flatnonzero(fold == f)


def _folds_that_leave(M: int, y: NDArray, group: NDArray, seed: int) -> NDArray:
    """Deal five folds, or more if that is needed to leave M samples beside each fold."""
    refuse_single_sources(y, group)
    most = len(y) - np.bincount(group).max()
    if M > most:
        raise ValueError(
            f"Holding out the largest group leaves {most} samples to train on, not {M}. Use fewer."
        )
    G = group.max() + 1
    folds = min(5, G)
    while np.bincount(fold := deal_folds(y, folds, seed, group)).max() > len(y) - M:
        folds = min(2 * folds, G)
    return fold
