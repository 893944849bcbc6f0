"""Which samples are trained on, and which are held out."""

import math

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp
from sklearn.model_selection import StratifiedGroupKFold

from .._core.inputs import whole_number
from ..datasets import shuffled_by_class
from .validation import group_numbers


def deal_folds(
    y: ArrayLike, folds: int = 5, seed: int = 0, groups: ArrayLike | None = None
) -> NDArray[np.intp]:
    """Give each sample a fold. Each class is shuffled, then dealt out like cards.

    Parameters
    ----------
    y : array of shape (M,)
        The labels.
    folds : int
        The number of folds, at least 2.
    seed : int
        Chooses the shuffle. With groups, it only settles ties between groups that are alike.
    groups : array of shape (M,), optional
        The source of each sample. Each group then stays in one fold. A class that has two groups
        or more is always in two folds or more, so it is always trained on.

    Returns
    -------
    array of shape (M,)
        Numbers from 0 to `folds` - 1.

    Examples
    --------
    >>> deal_folds(list("ababab"), 3, groups=["Ada", "Ada", "Bo", "Bo", "Cy", "Cy"])
    array([2, 2, 0, 0, 1, 1])
    """
    labels = np.asarray(y)
    if whole_number(folds, "folds", 2) > len(labels):
        raise ValueError(f"{len(labels)} samples cannot fill {folds} folds. Use fewer folds.")
    if groups is None:
        return np.argsort(shuffled_by_class(labels, seed)) % folds
    group = group_numbers(groups, len(labels))
    if (G := group.max() + 1) < folds:
        remedy = f"Pass folds={G}." if G > 1 else "At least two groups are needed."
        raise ValueError(f"{G} groups cannot fill {folds} folds. {remedy}")
    # Shuffled here, since the splitter's own shuffle loses the stratification in scikit-learn 1.6.
    group = np.random.default_rng(seed).permutation(G)[group]
    fold_of_group = _stratified(pd.factorize(labels)[0], group, folds)
    has_class = pd.crosstab(group, labels).to_numpy() > 0
    return _with_classes_spread(fold_of_group, has_class, folds)[group]


def _stratified(y: NDArray, group: NDArray, folds: int) -> NDArray[np.intp]:
    """Return the fold of each group, so that each fold has about the same share of every class."""
    # The splitter wants a sample of each class for each fold. Equal copies change no share.
    copies = math.ceil(folds / np.bincount(y).min())
    y = y.repeat(copies)
    group = group.repeat(copies)
    fold = np.empty(group.max() + 1, np.intp)
    for f, (_, held_out) in enumerate(StratifiedGroupKFold(folds).split(y, y, group)):
        fold[group[held_out]] = f
    return fold


def _with_classes_spread(fold: NDArray, has_class: NDArray, F: int) -> NDArray[np.intp]:
    """Move as few of the G groups as possible, so that no fold is empty or holds a whole class.

    `fold` has shape (G,), and `has_class` has shape (G, K). A class with one group is left alone.
    """
    sources = has_class[:, has_class.sum(axis=0) > 1].T.astype(int)
    G = len(fold)
    in_fold = np.eye(F)[fold]
    most = sources.sum(axis=1) - 1
    if in_fold.any(axis=0).all() and (sources @ in_fold <= most[:, None]).all():
        return fold
    # The unknowns are the G × F entries of a new `in_fold`.
    one_fold_each = LinearConstraint(sparse.kron(sparse.eye(G), np.ones((1, F))), 1, 1)
    none_empty = LinearConstraint(sparse.kron(np.ones((1, G)), sparse.eye(F)), lb=1)
    spread = LinearConstraint(sparse.kron(sources, sparse.eye(F)), ub=most.repeat(F))
    best = milp(
        -in_fold.ravel(),
        integrality=1,
        bounds=Bounds(0, 1),
        constraints=[one_fold_each, none_empty, spread],
        options={"presolve": False},  # it would take most of the time
    )
    if not best.success:
        raise ValueError(
            f"With {F} folds, some class always has all its groups in one fold, and is then not "
            "trained on. Use more folds."
        )
    return best.x.reshape(G, F).argmax(axis=1)


def first_samples(y: ArrayLike, M: int, seed: int = 0) -> NDArray[np.intp]:
    """Choose M random samples, with the classes in their proportions.

    Parameters
    ----------
    y : array
        The labels to choose from.
    M : int
        How many to choose, at most. With one seed, a larger M only adds rows.
    seed : int
        Chooses the shuffle.

    Returns
    -------
    array of shape (M,)
        Row numbers. The first rows hold one sample of every class.

    Examples
    --------
    >>> y = np.array(list("aaaaaabbb"))
    >>> "".join(sorted(y[first_samples(y, 6)]))
    'aaaabb'
    """
    labels = np.asarray(y)
    order = np.random.default_rng(seed).permutation(len(labels))
    classes = pd.Series(labels[order]).groupby(labels[order])
    share_taken = classes.cumcount() / classes.transform("size")
    return order[np.argsort(share_taken.to_numpy(), kind="stable")[:M]]
