"""Three tasks that need no priors. Each is solved by thresholds on the likelihood ratio."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._core.inputs import as_floats, as_probabilities, number_within
from .._core.parameters import as_log_ratios
from .._numerics.ratios import Ratios
from .._numerics.rounding import TOLERANCE, FloatArray

_MARGIN = 1e-7  # more than a log ratio changes with the batch in which it is computed


@dataclass(frozen=True, eq=False)
class Strategy:
    """Thresholds on log p₂/p₁ and their effect, from `neyman_pearson`, `minimax` or `wald`.

    Parameters
    ----------
    log_thresholds : tuple of float
        Decide 1 below the lowest, and 2 above the highest.
    decisions : ndarray of shape (N, 3)
        For each observation, P(decide 1), P(decide 2) and P(undecided). They are 0 or 1 except on
        a threshold. An observation that is impossible in both classes decides 1.
    errors : tuple of two floats
        P(decide 2 | class 1) and P(decide 1 | class 2).
    undecided : tuple of two floats
        P(undecided | class 1) and P(undecided | class 2).

    Examples
    --------
    >>> minimax([0.75, 0.25], [0.25, 0.75]).decisions
    array([[1., 0., 0.],
           [0., 1., 0.]])
    """

    log_thresholds: tuple[float, ...]
    decisions: FloatArray
    errors: tuple[float, float]
    undecided: tuple[float, float]


def neyman_pearson(p1: ArrayLike, p2: ArrayLike, max_error: float) -> Strategy:
    """Return the strategy with the least P(decide 1 | 2) for P(decide 2 | 1) ≤ `max_error`.

    For continuous features, use `neyman_pearson_threshold`.

    Parameters
    ----------
    p1, p2 : array_like of shape (N,)
        The two classes' probabilities of all N possible observations. Each sums to 1.
    max_error : float from 0 to 1
        The bound on P(decide 2 | 1), the rate of false alarms.

    Returns
    -------
    Strategy
        It has one threshold.

    Examples
    --------
    >>> neyman_pearson([0.5, 0.5], [0.25, 0.75], max_error=0.25).errors
    (0.25, 0.625)
    """
    ratios = _by_ratio(p1, p2)
    second = ratios.second_within(number_within(max_error, "max_error", 0, 1))
    return Strategy(*ratios.strategy(second))


def neyman_pearson_threshold(log_ratios: ArrayLike, max_error: float) -> float:
    """Return the least threshold on log p₂/p₁ that at most `max_error` of the first class exceed.

    This is the Neyman–Pearson strategy for continuous features: decide 2 where the log ratio is
    above the threshold. It is measured on samples, so it holds even if the densities are wrong.
    On new samples the rate of false alarms varies by about √(max_error / n).

    Parameters
    ----------
    log_ratios : array_like of shape (n,)
        log p₂/p₁ at samples of the first class that were held out of the fit.
    max_error : float from 0 to 1
        The bound on P(decide 2 | 1), the rate of false alarms.

    Returns
    -------
    float
        The threshold. A rule takes it through `with_threshold`. If values repeat, it lies a little
        above one of them, so that rounding cannot turn that reading into an alarm.

    Raises
    ------
    ValueError
        If n < 1 / max_error. So few samples cannot show so small a rate.

    Examples
    --------
    >>> neyman_pearson_threshold([-3, -1, 0.5, 2, -2], max_error=0.2)
    0.5
    """
    max_error = number_within(max_error, "max_error", 0, 1)
    ordered = np.sort(as_log_ratios(log_ratios))
    n = len(ordered)
    allowed = int(n * max_error * (1 + TOLERANCE))  # how many may lie above the threshold
    if allowed == 0:
        raise ValueError(
            f"{n} samples are too few to bound the error at {max_error:g}: about 1 in {n + 1} new "
            "ones will exceed the largest. Hold out many more than 1 / max_error, or raise it."
        )
    threshold = float(ordered[n - 1 - allowed]) if allowed < n else -np.inf
    # Where readings repeat, new ones will land on the threshold too.
    finite = ordered[np.isfinite(ordered)]
    repeats = (np.diff(finite) <= TOLERANCE * (1 + np.abs(finite[1:]))).any()
    if repeats and np.isfinite(threshold):
        threshold += _MARGIN * (1 + abs(threshold))
    return threshold


def minimax(p1: ArrayLike, p2: ArrayLike) -> Strategy:
    """Return the strategy whose larger error is least.

    Parameters
    ----------
    p1, p2 : array_like of shape (N,)
        The two classes' probabilities of all N possible observations. Each sums to 1.

    Returns
    -------
    Strategy
        It has one threshold, and its two errors are equal.

    Examples
    --------
    >>> minimax([0.75, 0.25], [0.25, 0.75]).errors
    (0.25, 0.25)
    """
    ratios = _by_ratio(p1, p2)
    return Strategy(*ratios.strategy(ratios.second_balancing(1, 1)))


def wald(p1: ArrayLike, p2: ArrayLike, error_bounds: tuple[float, float]) -> Strategy:
    """Return the strategy that is least often undecided while both errors keep their bounds.

    Where one threshold can meet both bounds nothing is undecided, and the two thresholds are
    the one that undercuts both bounds by the same factor.

    Parameters
    ----------
    p1, p2 : array_like of shape (N,)
        The two classes' probabilities of all N possible observations. Each sums to 1.
    error_bounds : tuple of two floats
        The bounds on P(decide 2 | 1) and P(decide 1 | 2).

    Returns
    -------
    Strategy
        It is undecided between its two thresholds.

    Examples
    --------
    >>> wald([0.6, 0.3, 0.1], [0.1, 0.3, 0.6], error_bounds=(0.1, 0.1)).decisions
    array([[1., 0., 0.],
           [0., 0., 1.],
           [0., 1., 0.]])
    """
    bounds = as_floats(error_bounds, "error_bounds")
    if bounds.shape != (2,) or ((bounds < 0) | (bounds > 1)).any():
        raise ValueError(f"error_bounds must be two numbers from 0 to 1, not {error_bounds!r}.")
    ratios = _by_ratio(p1, p2)
    second = ratios.second_within(bounds[0])
    first = ratios.first_within(bounds[1])
    if (first + second >= 1 - TOLERANCE).all():
        balanced = ratios.second_balancing(*bounds) if bounds.any() else second
        second = np.minimum(np.maximum(balanced, 1 - first), second)
        first = 1 - second
    return Strategy(*ratios.strategy(second, first))


def _by_ratio(p1: ArrayLike, p2: ArrayLike) -> Ratios:
    remedy = (
        "Give the probability of every possible observation. Densities at sample points are not "
        "that, even when normalised: pass held-out log ratios to neyman_pearson_threshold instead."
    )
    p1 = as_probabilities(p1, "p1", remedy)
    p2 = as_probabilities(p2, "p2", remedy)
    if p1.ndim != 1 or p1.shape != p2.shape:
        raise ValueError(
            f"p1 has shape {p1.shape} and p2 has shape {p2.shape}. "
            "Give two flat arrays over the same observations."
        )
    return Ratios(p1, p2)
