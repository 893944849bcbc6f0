"""Naive Bayes: what an ignored correlation costs, and what smoothing buys."""

from typing import Literal

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from scipy.special import ndtr

from .. import datasets, plots
from .._numerics.rounding import FloatArray
from ..decisions.bayes import BayesClassifier
from ..densities.counts import BernoulliDensity
from .controls import slider, steps
from .frame import Explorer

_RULES: dict[str, tuple[str, Literal["-", "--", ":"]]] = {
    "naive Bayes": (plots.OWN, "-"),
    "the best rule": (plots.TRUTH, "--"),
    "what naive Bayes expects": (plots.FAINT, ":"),
}


def _covariance(rho: float) -> FloatArray:
    return np.array([[1, rho], [rho, 1]])


def _normals_to_boundaries(mean: FloatArray, rho: float) -> list[FloatArray]:
    """Return the naive rule's w and the best rule's, for classes at ±mean. Each cuts at w·x = 0."""
    return [mean, np.linalg.solve(_covariance(rho), mean).astype(float)]


def _errors(mean: FloatArray, rho: float) -> list[float]:
    """Return the exact error for each of `_RULES`."""
    true = [
        ndtr(-w @ mean / np.sqrt(w @ _covariance(rho) @ w))
        for w in _normals_to_boundaries(mean, rho)
    ]
    return [*true, ndtr(-np.linalg.norm(mean))]


class NaiveCorrelationExplorer(Explorer):
    """Two equally common Normal classes whose features have correlation ρ within each class.

    Examples
    --------
    >>> explorer = NaiveCorrelationExplorer()
    >>> explorer.set(rho=0)
    >>> explorer.numbers["naive Bayes"]
    '15.9% wrong'
    """

    alt = (
        "On the left are two classes, with the boundaries of naive Bayes and of the best rule. On "
        "the right, their errors are plotted against the correlation."
    )
    size = (9.0, 3.9)
    correlations = np.linspace(-0.95, 0.95, 39)

    def __init__(self) -> None:
        self.round_clouds = np.random.default_rng(0).normal(size=(2, 150, 2))
        super().__init__(
            rho=slider("correlation ρ", 0.5, -0.95, 0.95, 0.05),
            direction=slider("means' direction (°)", 0, 0, 90, 5),
        )

    def layout(self, figure: Figure) -> None:
        self.ax, self.error_ax = figure.subplots(1, 2)
        self.ax.set(xlim=(-4.5, 4.5), ylim=(-3.3, 3.3), aspect="equal")
        self.ax.set(xlabel="feature $x_1$", ylabel="feature $x_2$")
        self.error_ax.set(xlim=(-1, 1), ylim=(0, 30), xlabel="correlation ρ", ylabel="error (%)")
        self.error_ax.set_xticks([-1, -0.5, 0, 0.5, 1])
        keys = [Line2D([], [], color=colour, linestyle=line) for colour, line in _RULES.values()]
        figure.legend(keys, list(_RULES), loc="outside upper center", ncols=3)

    def draw(self, rho: float, direction: float) -> dict[str, str]:
        mean = np.array([np.cos(np.radians(direction)), np.sin(np.radians(direction))])
        first, second = self.round_clouds @ np.linalg.cholesky(_covariance(rho)).T
        labels = np.repeat([1, 2], len(first))
        plots.scatter_classes(self.ax, np.vstack([first - mean, second + mean]), labels, alpha=0.6)
        for w, (colour, line) in zip(
            _normals_to_boundaries(mean, rho), _RULES.values(), strict=False
        ):
            self.ax.axline((0, 0), (-w[1], w[0]), color=colour, linestyle=line)

        curves = 100 * np.transpose([_errors(mean, r) for r in self.correlations])
        errors = _errors(mean, rho)
        for curve, error, (colour, line) in zip(curves, errors, _RULES.values(), strict=True):
            self.error_ax.plot(self.correlations, curve, color=colour, linestyle=line)
            self.error_ax.plot(rho, 100 * error, "o", color=colour)
        return {rule: f"{error:.1%} wrong" for rule, error in zip(_RULES, errors, strict=True)}


class SmoothingExplorer(Explorer):
    """Bernoulli naive Bayes on the digits, where a pixel above 7 counts as ink.

    Examples
    --------
    >>> explorer = SmoothingExplorer()
    >>> explorer.set(smoothing=1)
    >>> explorer.numbers["images with every digit ruled out"]
    '0'
    """

    alt = (
        "On the left, ten images show each digit's probability of ink in each pixel. On the right, "
        "the error is plotted against the smoothing."
    )
    size = (9.5, 3.3)
    smoothings = (0, 0.001, 0.01, 0.1, 1, 10, 100)

    def __init__(self) -> None:
        pixels, digits = datasets.digits()
        self.training, self.held_out = datasets.halves(pixels > 7, digits)
        self._curves: dict[int, list[float]] = {}
        super().__init__(
            smoothing=steps("smoothing ε", 0, self.smoothings),
            count=steps("images of each digit", 5, [2, 5, 10, 20, 40, 80]),
        )

    def _model(self, smoothing: float, count: int) -> BayesClassifier:
        X, y = self.training
        rows = np.concatenate([np.flatnonzero(y == digit)[:count] for digit in range(10)])
        return BayesClassifier(BernoulliDensity(smoothing)).fit(X[rows], y[rows])

    def layout(self, figure: Figure) -> None:
        self.ax, self.error_ax = figure.subplots(1, 2, width_ratios=[3, 2])
        self.ax.set(xlim=(0, 45), ylim=(18, 0), aspect="equal")
        self.ax.set(title="P(ink), from 0 (white) to 1 (black); a dot marks exactly 0 or 1")
        self.ax.set_axis_off()
        self.error_ax.set_xticks(range(len(self.smoothings)), [f"{a:g}" for a in self.smoothings])
        self.error_ax.set(xlim=(-0.4, len(self.smoothings) - 0.6), ylim=(0, 100))
        self.error_ax.set(xlabel="smoothing ε", ylabel="held-out error (%)")

    def draw(self, smoothing: float, count: int) -> dict[str, str]:
        model = self._model(smoothing, count)
        tiles = np.full((10, 9, 9), np.nan)  # the ninth row and column part the digits
        for tile, density in zip(tiles, model.densities_, strict=True):
            assert isinstance(density, BernoulliDensity)
            tile[:8, :8] = density.probabilities_.reshape(8, 8)
        mosaic = np.vstack([np.hstack(list(row)) for row in (tiles[:5], tiles[5:])])
        self.ax.imshow(
            mosaic, cmap="Greys", vmin=0, vmax=1, extent=(0, 45, 18, 0), interpolation="nearest"
        )
        down, across = np.nonzero((mosaic == 0) | (mosaic == 1))
        self.ax.plot(across + 0.5, down + 0.5, ".", color=plots.OWN, markersize=3)

        X, y = self.held_out
        if count not in self._curves:
            self._curves[count] = [
                100 * np.mean(self._model(a, count).predict(X) != y) for a in self.smoothings
            ]
        curve = self._curves[count]
        place = self.smoothings.index(smoothing)
        self.error_ax.plot(curve, ".-", color=plots.FAINT)
        self.error_ax.plot(place, curve[place], "o", color=plots.ESTIMATE)
        impossible = np.isneginf(model.log_likelihoods(X))
        ruled_out = impossible[np.arange(len(y)), y]
        return {
            "held-out error": f"{curve[place]:.1f}%",
            "images whose true digit is ruled out": f"{ruled_out.sum()} of {len(y)}",
            "images with every digit ruled out": str(impossible.all(axis=1).sum()),
            "mean posterior of the decision": f"{model.predict_proba(X).max(axis=1).mean():.2f}",
        }
