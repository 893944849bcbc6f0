import numpy as np
from scipy.stats import rv_histogram

parabola_area_by_hand = 0.545
posterior_across_units = 1 / (1 + (0.0012 / 0.0003) * (1 / 3))
below_the_bayes_error = "D"


def staircase_probability(edges, heights, a, b):
    cumulative = [0, *np.cumsum(heights * np.diff(edges))]
    return np.interp(b, edges, cumulative) - np.interp(a, edges, cumulative)


def posterior_from_interval(edges, heights, priors, a, b):
    densities = [rv_histogram((row, edges), density=True) for row in heights]
    joint = [P * (p.cdf(b) - p.cdf(a)) for P, p in zip(priors, densities, strict=True)]
    return [value / sum(joint) for value in joint]


def staircase_bayes_error(edges, heights, priors):
    right = 0
    for cell, column in enumerate(heights.T):
        right += max(priors * column) * (edges[cell + 1] - edges[cell])
    return 1 - right
