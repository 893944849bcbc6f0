"""Thresholds on the likelihood ratio of two classes, over a finite set of observations."""

import numpy as np

from .rounding import TOLERANCE, FloatArray


class Ratios:
    """The observations in groups of equal likelihood ratio, from the highest ratio down."""

    def __init__(self, p1: FloatArray, p2: FloatArray) -> None:
        possible = np.flatnonzero(p1 + p2)
        with np.errstate(divide="ignore"):
            log_ratios = np.log(p2[possible]) - np.log(p1[possible])
        order = np.argsort(-log_ratios)
        self.N = len(p1)
        self.observations = possible[order]
        log_ratios = log_ratios[order]
        starts = np.append(True, log_ratios[1:] < log_ratios[:-1] - TOLERANCE)
        self.groups = np.cumsum(starts) - 1
        self.log_ratios = log_ratios[starts]
        self.p1, self.p2 = (np.bincount(self.groups, p[self.observations]) for p in (p1, p2))

    def second_within(self, error: float) -> FloatArray:
        """Return each group's P(decide 2), as high as P(decide 2 | 1) ≤ error allows."""
        return np.where(self.p2 > 0, _fill(self.p1, error), 0)

    def first_within(self, error: float) -> FloatArray:
        """Return each group's P(decide 1), as high as P(decide 1 | 2) ≤ error allows."""
        return np.where(self.p1 > 0, _fill(self.p2[::-1], error)[::-1], 0)

    def second_balancing(self, first: float, second: float) -> FloatArray:
        """Return each group's P(decide 2), so that the two errors are as `first` to `second`."""
        # With q that probability, second·Σ q p₁ = first·(1 − Σ q p₂).
        shares = _fill(second * self.p1 + first * self.p2, first)
        return np.where(self.p2 > 0, np.where(self.p1 > 0, shares, 1), 0)

    def strategy(self, second: FloatArray, first: FloatArray | None = None) -> tuple:
        """Return the fields of the Strategy with this P(decide 2) and P(decide 1) in each group."""
        thresholds = [self._threshold(second)]
        if first is None:
            first = 1 - second
        else:
            thresholds.insert(0, self._threshold(1 - first))
        rest = (1 - second - first).clip(0)
        decisions = np.tile([1.0, 0, 0], (self.N, 1))
        decisions[self.observations] = np.column_stack([first, second, rest])[self.groups]
        errors = float(self.p1 @ second), float(self.p2 @ first)
        return tuple(thresholds), decisions, errors, (float(self.p1 @ rest), float(self.p2 @ rest))

    def _threshold(self, above: FloatArray) -> float:
        """Return the log ratio of the first group that is not wholly above the threshold."""
        return float(np.append(self.log_ratios, -np.inf)[np.count_nonzero(above == 1)])


def _fill(costs: np.ndarray, budget: float) -> FloatArray:
    """Return what part of each item a budget buys, when items are bought in order."""
    spent = np.cumsum(costs)
    whole = spent <= budget * (1 + TOLERANCE)
    left = budget - np.append(0, spent[:-1])
    partly = ~whole & (left > budget * TOLERANCE)
    return np.divide(left, costs, out=whole.astype(float), where=partly)
