"""Write a two-class model's log odds, log P(second | x) − log P(first | x), as a rule."""

import numpy as np
from scipy.linalg import block_diag
from scipy.special import logit

from .._core.density import Density
from .._numerics.conics import Frame
from .._numerics.rounding import FloatArray
from ..densities.counts import BernoulliDensity
from ..densities.independent import IndependentDensity
from ..densities.normal import NormalDensity
from .bayes import BayesClassifier
from .rules import LinearRule, QuadraticRule


def linear_rule(classifier: BayesClassifier) -> LinearRule:
    """Return the log odds of two classes as α·x − θ.

    For binary features, with qₖᵢ = P(xᵢ = 1 | ωₖ), the weight αᵢ is the log odds of q₂ᵢ less that
    of q₁ᵢ. Two Normal classes of equal covariance have α = Σ⁻¹(μ₂ − μ₁).

    Parameters
    ----------
    classifier : BayesClassifier
        A fitted model of two Bernoulli classes, or of two Normal ones of equal covariance.

    Returns
    -------
    LinearRule
        Its value is log P(second | x) − log P(first | x).

    Examples
    --------
    >>> model = BayesClassifier(NormalDensity("shared")).fit([0, 2, 4, 6], ["a", "a", "b", "b"])
    >>> linear_rule(model)
    LinearRule(alpha=[4], theta=12)
    """
    t = _threshold(classifier)
    classes = _factors(classifier)
    if _all_are(NormalDensity, classes):
        rule = quadratic_rule(classifier)
        if rule.alpha.any():
            raise ValueError(
                "The two covariances differ, so the boundary is not linear. "
                "Use quadratic_rule, or fit NormalDensity(covariance='shared')."
            )
        return LinearRule(rule._slope, -rule._level)._of(classifier, rule._centre)
    if not _all_are(BernoulliDensity, classes):
        raise ValueError("A linear rule needs BernoulliDensity or NormalDensity for both classes.")

    q1, q2 = map(_bernoulli_parameters, classes)
    alpha = logit(q2) - logit(q1)  # logit(q) is log(q / (1 − q))
    b = (np.log1p(-q2) - np.log1p(-q1)).sum()
    line = LinearRule(alpha, theta=t - b)._of(classifier, np.zeros(len(alpha)))
    line._binarize = _binarize(classes)
    return line


def quadratic_rule(classifier: BayesClassifier) -> QuadraticRule:
    """Return the log odds of two Normal classes as xᵀαx + β·x − γ.

    With A = Σ⁻¹, α = (A₁ − A₂)/2 and β = A₂μ₂ − A₁μ₁, and γ collects all that has no x in it.

    Parameters
    ----------
    classifier : BayesClassifier
        A fitted model of two Normal classes.

    Returns
    -------
    QuadraticRule
        Its value is log P(second | x) − log P(first | x).

    Examples
    --------
    >>> model = BayesClassifier(NormalDensity()).fit([-1, 1, -2, 2], ["a", "a", "b", "b"])
    >>> quadratic_rule(model)
    QuadraticRule(alpha=[[0.375]], beta=[0], gamma=0.69315)
    """
    t = _threshold(classifier)
    classes = _factors(classifier)
    if not _all_are(NormalDensity, classes):
        raise ValueError("A quadratic rule needs NormalDensity for both classes.")
    (mu1, A1, log_det1), (mu2, A2, log_det2) = map(_normal_parameters, classes)
    frame = Frame(mu1, A1, mu2, A2)
    mu1 = mu1 - frame.centre  # far from 0, large terms would cancel
    mu2 = mu2 - frame.centre

    alpha = (A1 - A2) / 2
    beta = A2 @ mu2 - A1 @ mu1
    gamma = (mu2 @ A2 @ mu2 - mu1 @ A1 @ mu1) / 2 + (log_det2 - log_det1) / 2 + t

    rule = QuadraticRule(*frame.settled(alpha, beta, float(gamma)))._of(classifier, frame.centre)
    rule._axes = frame.axes
    rule._tolerance = frame.tolerance
    return rule


def _threshold(classifier: BayesClassifier) -> float:
    """Return t = log P(first) / P(second)."""
    if not isinstance(classifier, BayesClassifier):
        raise ValueError(f"A rule is made from a fitted BayesClassifier, not from {classifier!r}.")
    classifier._require_fitted()
    if (K := len(classifier.classes_)) != 2:
        raise ValueError(
            f"A rule separates two classes, but this classifier has {K}. Fit it to two of them."
        )
    if not classifier.priors_.all():
        raise ValueError("A prior of 0 makes the threshold infinite. Give both classes a prior.")
    return float(np.log(classifier.priors_[0] / classifier.priors_[1]))


def _factors(classifier: BayesClassifier) -> list[list]:
    """Return each class's density as a list of independent factors, which is often just one."""
    densities = classifier.densities_
    return [p.densities_ if isinstance(p, IndependentDensity) else [p] for p in densities]


def _all_are(kind: type[Density], classes: list[list]) -> bool:
    """Return whether every factor has this kind's formula, which a subclass may have replaced."""
    every = [p for factors in classes for p in factors]
    return all(isinstance(p, kind) and type(p).logpdf is kind.logpdf for p in every)


def _bernoulli_parameters(factors: list[BernoulliDensity]) -> FloatArray:
    """Return each P(xᵢ = 1), with ½, which weighs nothing, for an ignored feature."""
    q = np.concatenate([np.where(p.used_features_, p.probabilities_, 0.5) for p in factors])
    if (certain := (q == 0) | (q == 1)).any():
        raise ValueError(
            f"Feature {certain.argmax()} has probability 0 or 1 in a class, so its weight is "
            "infinite. Fit with smoothing above 0."
        )
    return q


def _binarize(classes: list[list]) -> FloatArray:
    """Return the threshold above which each feature counts as 1, or NaN where it has none."""
    rows = [[p.binarize for p in factors for _ in p.probabilities_] for factors in classes]
    if rows[0] != rows[1]:
        raise ValueError(
            "The two classes binarize X differently, so their log odds are not linear in one set "
            "of binary features. Give both the same binarize."
        )
    return np.array(rows[0], dtype=float)


def _normal_parameters(factors: list[NormalDensity]) -> tuple[FloatArray, FloatArray, float]:
    """Return μ, A = Σ⁻¹ (zero for an ignored feature) and log det 2πΣ."""
    A = block_diag(*(p._matrix_with_constants(p._factor.inverse()) for p in factors))
    log_det = sum(p._factor.log_det + len(p._mean) * np.log(2 * np.pi) for p in factors)
    return np.concatenate([p.mean_ for p in factors]), A, log_det
