import math

from scipy.stats import multivariate_normal, norm

window_by_hand = 0.15
very_wide_kernel = "C"


def parzen_density(points, data, side):
    volume = side ** len(data[0])
    return [sum(max(abs(p - s)) <= side / 2 for s in data) / len(data) / volume for p in points]


def gaussian_density(x, samples, sigma):
    return [multivariate_normal(point, sigma**2).pdf(samples).mean() for point in x]


def leave_one_out_score(samples, sigma):
    M = len(samples)
    sums = [norm(x, sigma).pdf(samples).sum() - norm(0, sigma).pdf(0) for x in samples]
    return sum(math.log(total / (M - 1)) for total in sums) / M
