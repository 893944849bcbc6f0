from collections import Counter

import numpy as np

table_entry_by_hand = 0.375
twice_the_sky = "B"


def counts_by_class(cells, labels, N, K):
    return np.eye(N)[cells].T @ np.eye(K)[labels]


def histogram_ratio_at(x, samples, in_class, w, origin):
    edges = origin + w * np.arange(-100, 100)
    answers = []
    for end in np.searchsorted(edges, x, side="right"):
        members = in_class[(edges[end - 1] <= samples) & (samples < edges[end])]
        answers.append(np.mean(members if len(members) else in_class))
    return answers


def colour_cell_numbers(pixels, w):
    return np.ravel_multi_index(tuple(pixels.T // w), (256 // w,) * 3)


def errors_without_self(counts):
    samples = [place for place, count in np.ndenumerate(counts) for _ in range(count)]
    errors = 0
    for m, (cell, label) in enumerate(samples):
        others = samples[:m] + samples[m + 1 :]
        votes = Counter([k for i, k in others if i == cell] or [k for _, k in others])
        errors += min(votes, key=lambda k: (-votes[k], k)) != label
    return errors
