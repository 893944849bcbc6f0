import math

import numpy as np

merged_block_by_hand = 1 / 50
density_per_square_cm = 1.5
far_from_every_sample = "B"


def block_densities(counts, lower, upper):
    blocks = zip(counts, lower, upper, strict=True)
    return [S / sum(counts) / math.prod(high - low) for S, low, high in blocks]


def merged_cell_edges(counts, min_count):
    below = np.append(0, np.cumsum(counts))
    edges = [0]
    while True:
        edge = np.searchsorted(below, below[edges[-1]] + min_count)
        if edge > len(counts) or below[-1] - below[edge] < min_count:
            return np.array([*edges, len(counts)])
        edges.append(edge)


def best_block_cut(counts, min_count):
    M = counts.sum()
    options = []
    for axis, table in enumerate([counts.tolist(), counts.T.tolist()]):
        for edge in range(1, len(table)):
            S = sum(map(sum, table[:edge]))
            if min_count <= S <= M - min_count:
                options.append((len(table), min(S, M - S), -edge, axis))
    *_, edge, axis = max(options)
    return np.array([axis, -edge])
