import math
from statistics import NormalDist

import numpy as np

two_rooms_ratio = 5.58
what_a_likelihood_says = "(b)"
likeliest_bus_interval = 7.4


def readings_log_likelihood(readings, mus, sigma):
    return [math.fsum(math.log(NormalDist(mu, sigma).pdf(x)) for x in readings) for mu in mus]


def likeliest_thermometer_spread(readings, mu):
    return math.hypot(np.std(readings), np.mean(readings) - mu)


def likeliest_fused_temperature(readings, sigmas):
    return np.polyfit(range(len(readings)), readings, 0, w=1 / sigmas)
