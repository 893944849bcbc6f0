import itertools
import math

from scipy.stats import binom

colour_table_samples = 32_768
price_of_a_better_table = "(c)"


def histogram_rms_error(counts, P):
    expected = [sum(counts) * p for p in P]
    errors = [(h - e) / e for h, e in zip(counts, expected, strict=True)]
    return math.hypot(*errors) / math.sqrt(len(P))


def samples_for_every_cell(P, error):
    possible = [float(p) for p in P if p]
    return next(
        M
        for M in itertools.count(1)
        if all(math.sqrt(M * p * (1 - p)) <= error * M * p for p in possible)
    )


def unseen_cell_share(training, held_out):
    return sum(row not in training.tolist() for row in held_out.tolist()) / len(held_out)


def chance_of_empty_cell(P, M):
    return binom.pmf(1, M + 1, P).sum() / (M + 1)  # the share of M + 1 samples that are alone
