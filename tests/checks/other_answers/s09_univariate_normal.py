import math
import statistics

two_variances_by_hand = (6.5, 8.67)
root_of_unbiased_variance = "A"


def univariate_log_density(x, mu, variance):
    sigma = math.sqrt(variance)
    return [-math.log(sigma * math.sqrt(math.tau)) - ((v - mu) / sigma) ** 2 / 2 for v in x]


def featurewise_distances(entries, samples):
    fits = [statistics.NormalDist.from_samples(column.tolist()) for column in samples.T]
    return [[abs(fit.zscore(v)) for fit, v in zip(fits, row, strict=True)] for row in entries]


def unbiased_pooled_variance(groups):
    useful = [group.tolist() for group in groups if len(group) > 1]
    return statistics.fmean(map(statistics.variance, useful), [len(group) - 1 for group in useful])
