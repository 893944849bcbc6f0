"""Quadratic functions despite rounding: which coefficients are 0, and what curve they make."""

import numpy as np

from .rounding import TOLERANCE, FloatArray

_ROUNDING = 1e-14  # of a coefficient, as a part of the terms that made it
_AT_CENTRE = 1e-13  # far from 0 the level is a small difference of large terms, yet a real one


class Frame:
    """Coordinates that suit two Normal classes, given by their means and inverse covariances.

    About `centre`, a point between the means, no term of the log odds is large. The `axes` are
    one standard deviation long, and on them a coefficient below `tolerance` is only rounding.
    """

    def __init__(self, mu1: FloatArray, A1: FloatArray, mu2: FloatArray, A2: FloatArray) -> None:
        sharp2 = np.sqrt(np.diag(A2))
        self._sharp = sharp = np.sqrt(np.diag(A1)) + sharp2
        self.centre = mu1 + (mu2 - mu1) * sharp2 / np.where(sharp > 0, sharp, 1)
        m1 = mu1 - self.centre
        m2 = mu2 - self.centre
        self._size = float(m1 @ A1 @ m1 + m2 @ A2 @ m2) / 2

        both = A1 + A2 + np.diag(sharp == 0)  # any length suits an ignored feature
        scale = np.sqrt(np.diag(both))
        values, vectors = np.linalg.eigh(both / np.outer(scale, scale))
        self.axes = vectors / np.sqrt(values := values.clip(_ROUNDING)) / scale[:, None]
        rounding = 4 * np.spacing(np.abs(self.centre)) @ sharp + 10 * _ROUNDING / values[0]
        self.tolerance = TOLERANCE + min(float(rounding), 1e-5)

    def settled(self, alpha: FloatArray, beta: FloatArray, gamma: float) -> tuple:
        """Return the coefficients about the centre, with 0 for each that is only rounding."""
        alpha = np.where(2 * abs(alpha) > _ROUNDING * np.outer(self._sharp, self._sharp), alpha, 0)
        if np.abs(self.axes.T @ alpha @ self.axes).max() <= self.tolerance:
            alpha[:] = 0
        beta = np.where(np.abs(beta) > _ROUNDING * self._sharp, beta, 0)
        return alpha, beta, gamma if abs(gamma) > TOLERANCE * max(1, self._size / 1000) else 0


def conic_shape(alpha: FloatArray, slope: FloatArray, level: float) -> str:
    """Return the name of the set where xᵀαx + slope·x + level = 0.

    Each test asks whether terms of one unit cancel, so no unit or scale affects the answer.
    """

    def sign(*terms: float, tolerance: float = TOLERANCE) -> float:
        return 0 if abs(sum(terms)) <= tolerance * np.abs(terms).sum() else np.sign(sum(terms))

    if not alpha.any():
        return "line" if slope.any() else "empty" if level else "everywhere"
    order = [0, 1] if alpha[0, 0] else [1, 0]
    # Dividing by the largest coefficient keeps the products below from overflowing.
    size = np.abs(alpha).max()
    (a, b), (_, c) = alpha[np.ix_(order, order)] / size
    g, h = slope[order] / (2 * size)
    f = level / size

    curvature = sign(a * c, -b * b)
    if curvature == 0:  # constant curvature across one direction, and none along it
        if sign(a * h, -b * g):
            return "parabola"
        roots = sign(g * g, -a * f, tolerance=_AT_CENTRE)
        return {1: "parallel lines", 0: "double line", -1: "empty"}[int(roots)]
    determinant = a * c * f, -b * b * f, -c * g * g, 2 * b * g * h, -a * h * h
    at_centre = curvature * sign(*determinant, tolerance=_AT_CENTRE)
    if curvature < 0:
        return "hyperbola" if at_centre else "intersecting lines"
    return {-1: "ellipse", 0: "point", 1: "empty"}[int(at_centre * np.sign(a))]


def standard_form(alpha: FloatArray, slope: FloatArray, level: float, tolerance: float) -> tuple:
    """Return the function on its principal axes and about its centre, with rounding set to 0.

    x must be in standard deviations and the function in log odds, so that 1 is a typical size.
    """
    curvatures, axes = np.linalg.eigh(alpha)
    slope = slope @ axes
    curved = np.abs(curvatures) > tolerance
    shifts = slope[curved] ** 2 / (4 * curvatures[curved])  # from completing each square
    sloping = ~curved & (np.abs(slope) > tolerance * (1 + np.abs(slope).max()))
    rest = level - shifts.sum()
    rest = rest if abs(rest) > tolerance * (1 + np.abs(shifts).sum()) else 0
    return np.diag(curvatures * curved), slope * sloping, rest
