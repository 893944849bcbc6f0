import math
from collections import Counter

import numpy as np
from scipy.spatial import KDTree
from scipy.special import softmax

third_neighbor_by_hand = 0.1
mass_in_kilograms = "D"


def hypersphere_volume(R, D):
    if D < 2:
        return (2 * R) ** D
    return hypersphere_volume(R, D - 2) * 2 * math.pi * R**2 / D


def neighbors_density(x, samples, S):
    radii = KDTree(samples).query(x, [S])[0][:, 0]
    D = len(x[0])
    return [S / len(samples) / hypersphere_volume(R, D) if R else math.inf for R in radii]


def one_sphere_posteriors(x, samples, labels, S):
    distances = [math.dist(x, sample) for sample in samples]
    votes = Counter(
        label
        for label, distance in zip(labels, distances, strict=True)
        if sum(other < distance for other in distances) < S
    )
    return [votes[k] / votes.total() for k in range(len(set(labels)))]


def sphere_per_class_posteriors(x, samples, labels, S, priors):
    scores = []
    for k, prior in enumerate(priors):
        distances = sorted(math.dist(x, sample) for sample in samples[labels == k])
        scores.append(np.log(prior / len(distances)) - len(x) * np.log(distances[S - 1]))
    return softmax(scores)
