from collections import Counter

import numpy as np
from scipy.stats import norm, rv_discrete

three_nests_by_hand = 0.285
readings_to_average = 57.0
where_to_expect_a_bell = "(b)"


def distribution_of_sum(p, q):
    n = len(p) + len(q) - 1
    return np.fft.irfft(np.fft.rfft(p, n) * np.fft.rfft(q, n), n)


def normal_tail_of_sum(values, p, N, limit):
    term = rv_discrete(values=(values, p))
    return norm(term.mean(), term.std() / N**0.5).sf(limit / N)


def exact_tail_of_sum(p, lowest, N, limit):
    sums = {0: 1}
    for _ in range(N):
        longer = Counter()
        for total, P in sums.items():
            for value, Q in enumerate(p, lowest):
                longer[total + value] += P * Q
        sums = longer
    return 1 - sum(P for total, P in sums.items() if total <= limit)
