"""Models that a release pickled work in full. `tools/pickle_models.py` made the fixtures."""

import lzma
import pickle
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

import crowleylib as cl

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*covariance is singular")

FIXTURES = sorted(Path(__file__).parent.glob("released/models-*.pickle.xz"))
RECORDS = [each for path in FIXTURES for each in pickle.loads(lzma.decompress(path.read_bytes()))]
FITTED = [record for record in RECORDS if record["y"] is not None]


def assert_equal(found, expected, model):
    if expected.dtype.kind == "f":
        assert_allclose(found, expected, rtol=1e-5, atol=1e-9, err_msg=type(model).__name__)
    else:
        assert_array_equal(found, expected, type(model).__name__)


def assert_as_released(model, record):
    for method, expected in record["answers"].items():
        found = getattr(model, method)(record["X"])
        assert_equal(found, expected, model)
    parts = [model, *getattr(model, "densities_", [])]
    for part, learned in zip(parts, record["learned"], strict=True):
        for name in learned.keys() - {"feature_names_in_"}:
            assert_equal(getattr(part, name), learned[name], part)


def test_they_answer_as_they_did_and_can_be_pickled_again():
    for record in RECORDS:
        assert_as_released(pickle.loads(pickle.dumps(pickle.loads(record["pickle"]))), record)


def test_fitting_again_learns_what_they_had():
    for record in FITTED:
        assert_as_released(pickle.loads(record["pickle"]).fit(record["X"], record["y"]), record)


def test_they_draw_samples_and_give_rules_as_new_models_do():
    rules = 0
    for record in FITTED:
        old = pickle.loads(record["pickle"])
        X = record["X"]
        new = clone(old).fit(X, record["y"])
        if "Neighbors" not in repr(old) and hasattr(old, "sample") and X.max() < 1e9:
            for found, expected in zip(old.sample(3, 0), new.sample(3, 0), strict=True):
                assert_allclose(found, expected, atol=1e-6)
        if isinstance(old, cl.Density) and X.shape[1] == 1 and not hasattr(old, "smoothing"):
            assert_allclose(*(cl.interval_probability(p, 2, 2.4) for p in (old, new)))
        if isinstance(getattr(old, "density", None), cl.NormalDensity) and hasattr(old, "priors_"):
            assert_array_equal(cl.quadratic_rule(old)(X) > 0, record["answers"]["predict"])
            rules += 1
    assert rules == 35 * len(FIXTURES)


def test_a_pickled_rule_keeps_its_shape_and_its_source():
    for record in RECORDS:
        if isinstance(rule := pickle.loads(record["pickle"]), cl.QuadraticRule):
            back = cl.QuadraticRule.from_straightened(rule.straighten().with_threshold(0))
            assert_allclose(back(record["X"]), rule.with_threshold(0)(record["X"]))
            if len(rule.beta) == 2:
                assert rule.shape == ("ellipse" if np.linalg.det(rule.alpha) > 0 else "hyperbola")
