"""Name the curve on which a quadratic function of two variables is zero."""

import numpy as np

from ..densities.rounding import FloatArray, settled_sum


def conic_shape(alpha: FloatArray, slope: FloatArray, level: float, tolerance: float) -> str:
    """Return the name of the set where xᵀαx + slope·x + level = 0.

    Each test asks whether terms of one unit cancel, so no unit or scale affects the answer.
    """

    def sign(*terms: float) -> float:
        return float(np.sign(settled_sum(*terms, tolerance=tolerance)))

    if not alpha.any():
        return "line" if slope.any() else "empty" if level else "everywhere"
    order = [0, 1] if alpha[0, 0] else [1, 0]
    # Dividing by the largest coefficient keeps the products below from overflowing.
    size = np.abs(alpha).max()
    (a, b), (_, c) = alpha[np.ix_(order, order)] / size
    (g, h), f = slope[order] / (2 * size), level / size

    curvature = sign(a * c, -b * b)
    if curvature == 0:  # constant curvature across one direction, and none along it
        if sign(a * h, -b * g):
            return "parabola"
        return {1: "parallel lines", 0: "double line", -1: "empty"}[int(sign(g * g, -a * f))]
    at_centre = curvature * sign(a * c * f, -b * b * f, -c * g * g, 2 * b * g * h, -a * h * h)
    if curvature < 0:
        return "hyperbola" if at_centre else "intersecting lines"
    return {-1: "ellipse", 0: "point", 1: "empty"}[int(at_centre * np.sign(a))]
