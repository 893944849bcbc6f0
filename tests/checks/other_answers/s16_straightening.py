import math
from itertools import combinations_with_replacement

from numpy.polynomial import Polynomial
from scipy.integrate import quad

straightened_size = math.comb(15, 2) - 1
interval_as_hyperplane = (-8.0, 1.0, -7.0)
beyond_one_cut = "C"


def lift_features(rows):
    return [[*row, *(a * b for a, b in combinations_with_replacement(row, 2))] for row in rows]


def lifted_weights(matrix, vector):
    totals = {}
    for i, row in enumerate(matrix):
        for j, entry in enumerate(row):
            pair = min(i, j), max(i, j)
            totals[pair] = totals.get(pair, 0) + entry
    return [*vector, *(totals[pair] for pair in sorted(totals))]


def learned_ellipse_area(w, b):
    """Add up vertical chords, whose length is the gap between the roots in x₂."""
    x = Polynomial([0, 1])
    discriminant = (w[1] + w[3] * x) ** 2 - 4 * w[4] * (w[2] * x * x + w[0] * x + b)
    return quad(lambda t: math.sqrt(discriminant(t)) / abs(w[4]), *discriminant.roots())[0]
