from fractions import Fraction

import numpy as np
from scipy.special import softmax

cracked_given_alarm = 0.269
break_even_prior = float(Fraction(2, 9))
guessing_in_proportion = "C"


def posterior_of_each_row(table, priors):
    rows = []
    for row in table:
        evidence = np.dot(row, priors)
        rows.append([p * q / evidence for p, q in zip(row, priors, strict=True)])
    return rows


def rule_error_rate(decisions, likelihoods, priors):
    return sum(prior * likelihoods[decisions != k, k].sum() for k, prior in enumerate(priors))


def with_new_priors(posteriors, old, new):
    with np.errstate(divide="ignore"):
        return softmax(np.log(posteriors) + np.log(new) - np.log(old), axis=1)
