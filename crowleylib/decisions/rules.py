"""Linear and quadratic decision rules. The first class is where a rule's value is ≤ 0."""

from math import isqrt

import numpy as np
from numpy.typing import ArrayLike

from .._core.inputs import as_floats
from .._core.rule import Rule, as_constant, as_weights, short
from .._numerics.conics import conic_shape, standard_form
from .._numerics.rounding import TOLERANCE, FloatArray


class LinearRule(Rule):
    """rule(X) = α·x − θ. The first class is where this is ≤ 0.

    Parameters
    ----------
    alpha : array_like of shape (D,)
        The weights α.
    theta : float
        The threshold θ.

    Examples
    --------
    >>> LinearRule(alpha=[2, -1], theta=1)([[1, 1], [3, 0]])
    array([0., 5.])
    """

    _source: "QuadraticRule | None" = None  # what it was straightened from, before any cancelling

    def __init__(self, alpha: ArrayLike, theta: float) -> None:
        super().__init__(as_weights(alpha, "alpha"), -as_constant(theta, "theta"))

    @property
    def alpha(self) -> FloatArray:
        """The weights, shape (D,)."""
        return self._slope

    @property
    def theta(self) -> float:
        """The threshold."""
        return self._threshold()

    def __repr__(self) -> str:
        return f"LinearRule(alpha={short(self.alpha)}, theta={self.theta:.5g})"


class QuadraticRule(Rule):
    """rule(X) = xᵀαx + β·x − γ. The first class is where this is ≤ 0.

    Parameters
    ----------
    alpha : array_like of shape (D, D)
        The quadratic weights α. Only the symmetric part matters, and that is what is kept.
    beta : array_like of shape (D,)
        The linear weights β.
    gamma : float
        The threshold γ.

    Examples
    --------
    >>> QuadraticRule(alpha=np.eye(2), beta=[0, 0], gamma=4).shape
    'ellipse'
    """

    _axes: FloatArray | None = None  # for a classifier: columns one standard deviation long
    _tolerance = TOLERANCE  # the rounding in the coefficients, on those axes

    def __init__(self, alpha: ArrayLike, beta: ArrayLike, gamma: float) -> None:
        super().__init__(as_weights(beta, "beta"), -as_constant(gamma, "gamma"))
        matrix = np.atleast_2d(as_floats(alpha, "alpha"))
        D = len(self._slope)
        if matrix.shape != (D, D):
            raise ValueError(f"alpha has shape {matrix.shape}, but beta needs it to be ({D}, {D}).")
        self.alpha = (matrix + matrix.T) / 2

    @property
    def beta(self) -> FloatArray:
        """The linear weights, shape (D,)."""
        return self._slope - 2 * self.alpha @ self._centre

    @property
    def gamma(self) -> float:
        """The threshold."""
        return self._threshold()

    @property
    def shape(self) -> str:
        """The name of the boundary, for two features.

        One of line, parallel lines, intersecting lines, ellipse, hyperbola, parabola, point,
        double line, empty and everywhere.
        """
        if (D := len(self._slope)) != 2:
            raise ValueError(f"Shapes are named for 2 features, but this rule has {D}.")
        if (axes := self._axes) is not None:
            alpha = axes.T @ self.alpha @ axes
            slope = self._slope @ axes
            return conic_shape(*standard_form(alpha, slope, self._level, self._tolerance))
        cancels = abs(self._level) <= TOLERANCE * abs(self._log_prior_odds)
        return conic_shape(self.alpha, self._slope, 0 if cancels else self._level)

    def straighten(self) -> LinearRule:
        """Return the same rule as a hyperplane over `straighten(X)`.

        Returns
        -------
        LinearRule
            Its weights are β, then αᵢᵢ for a square and 2αᵢⱼ for a product of two features.

        Examples
        --------
        >>> QuadraticRule(alpha=[[1, 3], [3, 2]], beta=[7, 8], gamma=4).straighten()
        LinearRule(alpha=[7, 8, 1, 6, 2], theta=4)
        """
        i, j = np.triu_indices(len(self.alpha))
        weights = np.append(self.beta, self.alpha[i, j] * np.where(i == j, 1, 2))
        rule = LinearRule(weights, self.gamma)
        rule._source = self
        rule._log_prior_odds = self._log_prior_odds
        rule._tie = self._tie
        return rule

    @classmethod
    def from_straightened(cls, linear_rule: LinearRule) -> "QuadraticRule":
        """Return the quadratic rule that a hyperplane over `straighten(X)` stands for.

        Parameters
        ----------
        linear_rule : LinearRule
            It has 2, 5, 9, 14, ... weights, for 1, 2, 3, 4, ... features.

        Returns
        -------
        QuadraticRule
            The same rule over X itself.

        Examples
        --------
        >>> QuadraticRule.from_straightened(LinearRule([7, 8, 1, 6, 2], 4))
        QuadraticRule(alpha=[[1, 3], [3, 2]], beta=[7, 8], gamma=4)
        """
        if not isinstance(linear_rule, LinearRule):
            raise ValueError(
                f"Expected a LinearRule, not {linear_rule!r}. "
                "For a model of scikit-learn's, pass LinearRule(model.coef_, -model.intercept_)."
            )
        if linear_rule._source is not None:
            return linear_rule._source.with_threshold(-linear_rule._log_prior_odds)
        weights = linear_rule.alpha
        n = (isqrt(9 + 8 * len(weights)) - 3) // 2
        if n + n * (n + 1) // 2 != len(weights):
            raise ValueError(
                f"{len(weights)} weights are not those of a straightened space, which has 2, 5, 9, "
                "14, ... features. Learn the hyperplane on straighten(X)."
            )
        upper = np.zeros((n, n))
        upper[np.triu_indices(n)] = weights[n:]
        rule = cls(upper, weights[:n], linear_rule.theta)
        rule._log_prior_odds = linear_rule._log_prior_odds
        rule._tie = linear_rule._tie
        return rule

    def _value(self, deviations: FloatArray) -> FloatArray:
        quadratic = np.einsum("ij,ij->i", deviations @ self.alpha, deviations)
        return quadratic + super()._value(deviations)

    def __repr__(self) -> str:
        alpha = short(self.alpha)
        beta = short(self.beta)
        return f"QuadraticRule(alpha={alpha}, beta={beta}, gamma={self.gamma:.5g})"
