import math

from scipy.optimize import linprog
from scipy.stats import ecdf

crack_threshold = -1.02
moving_to_screening = "B"
minimax_by_hand = 0.308


def roc_from_scores(scores1, scores2, thresholds):
    return [ecdf(scores).sf.evaluate(thresholds) for scores in (scores1, scores2)]


def referral_thresholds(miss, alarm, referral, prior2):
    if referral / miss + referral / alarm < 1:
        odds = [referral / (miss - referral), (alarm - referral) / referral]
    else:
        odds = [alarm / miss] * 2
    return [math.log(value * (1 - prior2) / prior2) for value in odds]


def fewest_misses(p1, p2, max_error):
    return 1 + linprog(-p2, A_ub=[p1], b_ub=[max_error], bounds=(0, 1)).fun
