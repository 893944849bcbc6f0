"""Whether a ranking shows a winner, in a paired test and in words."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats


def judge(
    wrong: pd.DataFrame, labels: NDArray, group: NDArray, folds: int
) -> tuple[tuple[str, ...], str | None, str]:
    """Return `level`, `winner` and `verdict`, from a column of 0 and 1 for each ranked model."""
    M = len(labels)
    G = group.max() + 1
    first = wrong.columns[0]
    leader = wrong[first].to_numpy()
    sizes = pd.Series(labels).value_counts().sort_index()

    def clearly_beats(other: NDArray) -> bool:
        gain = other - leader
        # Only the samples on which the two differ are evidence (McNemar). The folds share their
        # training samples, which multiplies the variance (Nadeau and Bengio).
        variance = max(np.sum(gain**2), _variance_of_sum(gain, group)) * (1 + folds / (folds - 1))
        return bool(gain.sum() > stats.t.ppf(0.975, G - 1) * np.sqrt(variance))

    level = tuple(name for name in wrong if not clearly_beats(wrong[name].to_numpy()))
    winner = None
    if not clearly_beats(labels != sizes.idxmax()):
        lines = ["No winner: no model is clearly better than guessing the commonest class."]
        if sizes.max() > 3 * sizes.min():
            lines.append("The classes are unequal. If a rare one matters, look at `mistakes`.")
    elif len(level) > 1:
        lines = [f"No winner: these cannot be told apart: {', '.join(map(repr, level))}."]
    else:
        winner = first
        rivals = "every other model, and than " if wrong.shape[1] > 1 else ""
        lines = [f"{first!r} is clearly better than {rivals}guessing the commonest class."]

    e = np.clip(leader.sum(), 1, M - 1) / M  # a perfect score is not a certain one
    spread = np.sqrt(max(M * e * (1 - e), _variance_of_sum(leader, group))) / M
    evidence = f"{M} samples in {G} groups" if G < M else f"{M} samples"
    by_class = [f"{leader[labels == k].sum()} of {size} in {str(k)!r}" for k, size in sizes.items()]
    lines += [
        f"The first model's sampling error is about {spread:.1%}, on {evidence}.",
        f"It misclassifies {', '.join(by_class)}.",
    ]
    return level, winner, "\n".join(lines)


def _variance_of_sum(values: NDArray, group: NDArray) -> float:
    """Estimate the variance of Σ values, if only samples of different groups are independent."""
    totals = np.bincount(group, values - values.mean())
    return float(len(totals) * totals.var(ddof=1))
