"""Seeded sources whose true density is known."""

import itertools
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp

from .._core.density import Density
from .._core.foreign import as_density
from .._core.inputs import Seed, as_probabilities
from .._core.ready_made import require_same_ignored
from .._numerics.rounding import FloatArray
from ..decisions.bayes import BayesClassifier
from ..densities.formulas import interval_probability
from ..densities.normal import NormalDensity


class Mixture(Density):
    """p(x) = Σⱼ weightⱼ pⱼ(x) for ready-made densities: a truth to compare estimates with.

    Parameters
    ----------
    components : list of Density
        Fitted densities with the same features.
    weights : array of shape (J,)
        They add up to 1.

    Examples
    --------
    >>> bell = NormalDensity.from_parameters(0, sigma=1)
    >>> Mixture([bell, bell], [0.3, 0.7]).pdf(0).round(3)
    array([0.399])
    """

    def __init__(self, components: Sequence[Density], weights: ArrayLike) -> None:
        self.components = components
        self.weights = weights
        self._weights = as_probabilities(weights, "weights")
        if self._weights.shape != (len(components),):
            raise ValueError(f"Give one weight for each of the {len(components)} components.")
        require_same_ignored(components)
        self._remember_features(components[0].n_features_in_, None)

    def __sklearn_clone__(self) -> "Mixture":
        return self  # nothing in it is learned

    def fit(self, X: Any, y: None = None) -> Self:
        raise ValueError("A Mixture is a known truth, and is not fitted. Use its pdf or sample.")

    def logpdf(self, X: Any) -> FloatArray:
        X = self._queries(X)
        logs = [component.logpdf(X) for component in self.components]
        return logsumexp(logs, axis=0, b=self._weights[:, None])

    def sample(self, n: int = 1, random_state: Seed = None) -> FloatArray:
        n, rng = self._generator(n, random_state)
        parts = zip(self.components, rng.multinomial(n, self._weights), strict=True)
        return rng.permutation(np.concatenate([component.sample(m, rng) for component, m in parts]))

    def _ignored(self) -> dict[int, float]:
        return as_density(self.components[0])._ignored()

    def _interval(self, low: float, high: float) -> float:
        return float(self._weights @ [interval_probability(p, low, high) for p in self.components])


def _normal(mean: ArrayLike, sigma: float) -> NormalDensity:
    return NormalDensity.from_parameters(mean, sigma=sigma)


def two_humps() -> Mixture:
    """Return 0.6 N(−1.5, σ = 0.9) + 0.4 N(1.8, σ = 0.5).

    Returns
    -------
    Mixture
        A density of one feature, with `pdf` and `sample`.

    Examples
    --------
    >>> two_humps().sample(500, random_state=0).shape
    (500, 1)
    """
    return Mixture([_normal(-1.5, 0.9), _normal(1.8, 0.5)], [0.6, 0.4])


def peak_on_a_plain() -> Mixture:
    """Return 0.5 N(0, σ = 2) + 0.5 N(1, σ = 0.15), which no single width suits.

    Returns
    -------
    Mixture
        A density of one feature, with `pdf` and `sample`.

    Examples
    --------
    >>> peak_on_a_plain().sample(500, random_state=0).shape
    (500, 1)
    """
    return Mixture([_normal(0, 2), _normal(1, 0.15)], [0.5, 0.5])


def xor_problem(sigma: float = 0.4) -> BayesClassifier:
    """Return the true model of two classes on opposite corners of the square (±1, ±1).

    No classifier beats this one on average.

    Parameters
    ----------
    sigma : float
        The standard deviation of each cluster.

    Returns
    -------
    BayesClassifier
        The true model. Draw data with its `sample`.

    Examples
    --------
    >>> X, y = xor_problem().sample(100, random_state=0)
    >>> X.shape, np.unique(y).tolist()
    ((100, 2), ['different', 'same'])
    """
    corners = {"same": [(1, 1), (-1, -1)], "different": [(1, -1), (-1, 1)]}
    return BayesClassifier.from_densities(
        {
            label: Mixture([_normal(corner, sigma) for corner in pair], [0.5, 0.5])
            for label, pair in corners.items()
        }
    )


def chessboard_problem(sigma: float = 0.2) -> BayesClassifier:
    """Return the true model of two classes on the alternate squares of a 4 by 4 board.

    Parameters
    ----------
    sigma : float
        The standard deviation of each cluster.

    Returns
    -------
    BayesClassifier
        The true model. Draw data with its `sample`.

    Examples
    --------
    >>> X, y = chessboard_problem().sample(100, random_state=0)
    >>> X.shape, np.unique(y).tolist()
    ((100, 2), ['dark', 'light'])
    """
    squares: dict[str, list[NormalDensity]] = {"dark": [], "light": []}
    for i, j in itertools.product(range(4), repeat=2):
        squares["light" if (i + j) % 2 else "dark"].append(_normal([i - 1.5, j - 1.5], sigma))
    return BayesClassifier.from_densities(
        {colour: Mixture(blobs, np.full(8, 1 / 8)) for colour, blobs in squares.items()}
    )


def ring_problem(sigma: float = 0.45) -> BayesClassifier:
    """Return the true model of a "core" at the origin, inside a "ring" of radius 2.

    Parameters
    ----------
    sigma : float
        The standard deviation of each cluster.

    Returns
    -------
    BayesClassifier
        The true model. Draw data with its `sample`.

    Examples
    --------
    >>> X, y = ring_problem().sample(100, random_state=0)
    >>> X.shape, np.unique(y).tolist()
    ((100, 2), ['core', 'ring'])
    """
    angles = np.arange(24) * 2 * np.pi / 24
    beads = [_normal([2 * np.cos(angle), 2 * np.sin(angle)], sigma) for angle in angles]
    ring = Mixture(beads, np.full(24, 1 / 24))
    return BayesClassifier.from_densities({"core": _normal([0, 0], 1.5 * sigma), "ring": ring})
