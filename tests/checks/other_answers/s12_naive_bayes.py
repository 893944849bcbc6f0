import numpy as np
import pandas as pd

smoothed_island_by_hand = 0.609
multinomial_spam_by_hand = 9 / 13
clue_counted_twice = 0.9
what_naive_bayes_assumes = "C"


def bernoulli_naive_table(X, y, alpha):
    return pd.DataFrame(X).groupby(y).agg(lambda v: (sum(v) + alpha) / (len(v) + 2 * alpha))


def bernoulli_naive_posterior(X, q, priors):
    rows = []
    for x in X:
        belief = priors
        for value, column in zip(x, q.T, strict=True):
            belief = belief * (column if value else 1 - column)
            belief = belief / np.sum(belief)
        rows.append(belief)
    return rows
