"""Bayes' rule, and the decision of least expected loss."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.inputs import as_floats, as_probabilities, refuse_cells
from .._numerics.logarithms import relative_to_largest
from .._numerics.rounding import TOLERANCE, FloatArray, first_largest


def posterior(log_likelihoods: ArrayLike, priors: ArrayLike) -> FloatArray:
    """Return P(ωₖ | x) = p(x | ωₖ) P(ωₖ) / Σⱼ p(x | ωⱼ) P(ωⱼ), which is Bayes' rule.

    Where every density is zero the result is the prior. Where some are infinite, those classes
    share it in proportion to their priors.

    Parameters
    ----------
    log_likelihoods : array_like of shape (n, K)
        log p(x | ωₖ), with a row for each observation. A density of 0 is -inf.
    priors : array_like of shape (K,)
        The P(ωₖ), which must sum to 1.

    Returns
    -------
    ndarray of shape (n, K)
        The posteriors. Each row sums to 1.

    Examples
    --------
    >>> posterior(np.log([[0.2, 0.6]]), [0.9, 0.1])
    array([[0.75, 0.25]])
    """
    logs = np.asarray(log_likelihoods, dtype=float)
    priors = as_probabilities(priors, "priors")
    if logs.ndim != 2 or logs.shape[1:] != priors.shape or not logs.size:
        raise ValueError(
            f"log_likelihoods has shape {logs.shape} and priors has shape {priors.shape}. "
            "Give a row for each observation, and a column and a prior for each class."
        )
    refuse_cells(logs, np.isnan(logs), "NaN", "Write a density of zero as -inf.", "log_likelihoods")
    joint = np.exp(relative_to_largest(logs, counted=priors > 0)) * priors
    return joint / joint.sum(axis=1, keepdims=True)


def minimum_risk(posteriors: ArrayLike, loss: ArrayLike) -> NDArray[np.intp]:
    """Return the decision d with the least expected loss, Σₖ P(ωₖ | x) loss[k, d].

    Parameters
    ----------
    posteriors : array_like of shape (n, K)
        P(ωₖ | x), as from `predict_proba`.
    loss : array_like of shape (K, decisions)
        A row for each true class, and a column for each decision. Columns beyond the K classes
        are further decisions, such as rejecting.

    Returns
    -------
    ndarray of shape (n,)
        The index of each decision. A tie goes to the first.

    Examples
    --------
    >>> minimum_risk([[0.9, 0.1], [0.6, 0.4]], loss=[[0, 1, 0.2], [1, 0, 0.2]])
    array([0, 2])
    """
    P = np.atleast_2d(as_probabilities(posteriors, "Each row of posteriors"))
    loss = as_floats(loss, "loss")
    K = P.shape[-1]
    if P.ndim != 2 or loss.ndim != 2 or len(loss) != K or loss.shape[1] < K:
        raise ValueError(
            f"loss has shape {loss.shape}, and posteriors {P.shape}. loss needs a row for each of "
            f"the {K} true classes, and a column for deciding on each, then any for rejecting."
        )
    return first_largest(-(P @ loss), slack=TOLERANCE * (P @ np.abs(loss)))
