"""Cross-validate several models on the same folds, and rank them."""

import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from .fitting import cross_validate, one_thread
from .folds import deal_folds
from .validation import group_numbers, labelled, refuse_single_sources
from .verdict import judge


@dataclass(frozen=True, eq=False)
class Comparison:
    """What `compare` found. Printing it shows the ranking and the verdict.

    Attributes
    ----------
    errors : DataFrame
        The share of errors, with a row for each model, best first, and a column for each fold.
    mistakes : DataFrame
        The number of samples misclassified, with the same rows, and a column for each class.
    class_sizes : Series
        The number of samples in each class.
    failures : dict
        The reason, for each model that could not serve the data.
    cautions : dict
        The first warning of each model that gave one.
    level : tuple of str
        The first model, and those that cannot be told apart from it.
    winner : str or None
        The model that is clearly better than every other and than guessing, if there is one.
    verdict : str
        What the ranking does and does not show, in words.
    """

    errors: pd.DataFrame
    mistakes: pd.DataFrame
    class_sizes: pd.Series
    failures: dict[str, str]
    cautions: dict[str, str]
    level: tuple[str, ...] = ()
    winner: str | None = None
    verdict: str = ""

    @property
    def error(self) -> pd.Series:
        """The share of all samples that each model misclassifies, best first."""
        return self.mistakes.sum(axis=1) / self.class_sizes.sum()

    @property
    def baseline(self) -> float:
        """The error of always answering the commonest class."""
        return float(1 - self.class_sizes.max() / self.class_sizes.sum())

    def __repr__(self) -> str:
        width = max(len(str(name)) for name in [*self.errors.index, "the commonest class"])
        lines = [f"{'':{width}}   error   best and worst fold"]
        for error, (name, row) in zip(self.error, self.errors.iterrows(), strict=True):
            lines.append(f"{name!s:{width}}  {error:6.1%}  {row.min():6.1%} to {row.max():.1%}")
        lines += [f"{'the commonest class':{width}}  {self.baseline:6.1%}", "", self.verdict]
        lines += [f"Not compared: {name}. {reason}" for name, reason in self.failures.items()]
        lines += [f"Caution: {name}. {warning}" for name, warning in self.cautions.items()]
        return "\n".join(lines)


def compare(
    models: Mapping[str, Any],
    X: ArrayLike,
    y: ArrayLike,
    folds: int = 5,
    seed: int = 0,
    groups: ArrayLike | None = None,
) -> Comparison:
    """Cross-validate classifiers on the same folds, and say whether one is clearly the best.

    Parameters
    ----------
    models : dict
        {name: classifier}. One that refuses the data in any fold is left out with its reason.
    X : array, sparse matrix or DataFrame of shape (M, D)
        The samples.
    y : array of shape (M,)
        Their labels.
    folds : int
        The number of folds, at least 2.
    seed : int
        Chooses the shuffle.
    groups : array of shape (M,), optional
        The source of each sample, such as its speaker. Whole groups are held out, so the errors
        are those to expect on a new source.

    Returns
    -------
    Comparison
        The errors and the verdict. Print it.

    Examples
    --------
    >>> from crowleylib import datasets
    >>> from crowleylib.comparison import course_models
    >>> models = {name: course_models()[name] for name in ["kernel", "Normal, shared"]}
    >>> result = compare(models, *datasets.penguins())
    >>> result.winner is None, sorted(result.level)
    (True, ['Normal, shared', 'kernel'])
    """
    if not isinstance(models, Mapping):
        raise ValueError('models must be a dict of names and classifiers: {"my model": model}.')
    for name, model in models.items():
        if isinstance(model, type) or not hasattr(model, "predict"):
            raise ValueError(
                f"{name!r} is not a classifier, but {model!r}. Write its brackets, and put a "
                "density inside BayesClassifier(...)."
            )
    samples, labels = labelled(X, y)
    fold = deal_folds(labels, folds, seed, groups)
    group = group_numbers(groups, len(labels))
    refuse_single_sources(labels, group)

    outcomes = {}
    failures = {}
    cautions = {}
    with one_thread():
        for name, model in models.items():
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                warnings.simplefilter("ignore", DeprecationWarning)  # about code, not the data
                try:
                    outcomes[name] = cross_validate(model, samples, labels, fold)
                except (ValueError, MemoryError) as reason:
                    failures[name] = _first_line(reason)
            if caught and name in outcomes:
                cautions[name] = _first_line(caught[0].message)
    wrong = pd.DataFrame(outcomes, index=range(len(labels)), dtype=int)
    wrong = wrong[wrong.sum().sort_values(kind="stable").index]
    by_class = wrong.groupby(labels)
    result = Comparison(
        errors=wrong.groupby(fold).mean().T,
        mistakes=by_class.sum().T,
        class_sizes=by_class.size(),
        failures=failures,
        cautions=cautions,
    )
    if not outcomes:
        return replace(result, verdict="No model could be compared.")
    level, winner, verdict = judge(wrong, labels, group, folds)
    return replace(result, level=level, winner=winner, verdict=verdict)


def _first_line(problem: object) -> str:
    """Return the message's first line, less any row number, which would count within a fold."""
    return re.sub(r"\brow \d+, ", "", str(problem).partition("\n")[0])
