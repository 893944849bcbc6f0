import numpy as np
from scipy.linalg import eigh

correlation_by_hand = -0.5
ridge_of_the_ellipse = 4240
form_that_needs_units = "D"


def shrunk_towards_diagonal(matrix, lam):
    return [
        [entry if i == j else entry - lam * entry for j, entry in enumerate(row)]
        for i, row in enumerate(matrix)
    ]


def covariance_within_classes(X, y):
    total = 0
    for sample, label in zip(X, y, strict=True):
        deviation = sample - X[y == label].mean(axis=0)
        total = total + np.outer(deviation, deviation)
    return total / len(X)


def multivariate_log_density(X, mean, covariance):
    variances, axes = eigh(covariance)
    return [
        -sum(((x - mean) @ axes) ** 2 / variances + np.log(2 * np.pi * variances)) / 2 for x in X
    ]
