import math
import statistics

import pandas as pd

error_over_folds = 0.12
best_of_many_models = "D"


def confusion_counts(truth, decided, K):
    pairs = list(zip(truth, decided, strict=True))
    return [[pairs.count((i, j)) for j in range(K)] for i in range(K)]


def standardise_held_out(training, held_out):
    moments = [(statistics.fmean(x), statistics.pstdev(x) or 1) for x in training.T.tolist()]
    return [[(x - m) / s for x, (m, s) in zip(row, moments, strict=True)] for row in held_out]


def nearest_mean_fold_errors(X, y, fold):
    errors = []
    for f in sorted(set(fold)):
        means = pd.DataFrame(X[fold != f]).groupby(y[fold != f]).mean().to_numpy().tolist()
        distances = [[math.dist(x, mean) for mean in means] for x in X[fold == f].tolist()]
        decided = [row.index(min(row)) for row in distances]
        errors.append(statistics.fmean(decided != y[fold == f]))
    return errors
