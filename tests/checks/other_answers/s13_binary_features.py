import math

from scipy.stats import bernoulli

pixel_weight_by_hand = 1.79
beyond_any_plane = "C"


def hyperplane_from_samples(X, y, smoothing):
    D = X.shape[1]

    def log_joint(x, k):
        rows = X[y == k]
        matches = (rows == x).sum(axis=0) + smoothing
        return math.log(len(rows) * math.prod(matches / (len(rows) + 2 * smoothing)))

    def log_odds(on):
        x = [int(i == on) for i in range(D)]
        return log_joint(x, 2) - log_joint(x, 1)

    return [log_odds(i) - log_odds(None) for i in range(D)], -log_odds(None)


def error_of_plane(alpha, theta, q1, q2, prior2):
    def low_side(q, room, i=0):
        if i == len(q):
            return room >= 0
        return q[i] * low_side(q, room - alpha[i], i + 1) + (1 - q[i]) * low_side(q, room, i + 1)

    return (1 - prior2) * (1 - low_side(q1, theta)) + prior2 * low_side(q2, theta)


def smudged_log_ratio(X, seen, q1, q2):
    return [
        sum(bernoulli.logpmf(x[known], q2[known]) - bernoulli.logpmf(x[known], q1[known]))
        for x, known in zip(X, seen, strict=True)
    ]
