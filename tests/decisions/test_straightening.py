import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, PolynomialFeatures

from crowleylib import LinearRule, QuadraticRule, datasets, straighten

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int8, np.int64, np.float16])
@pytest.mark.parametrize("D", [1, 2, 7])
def test_agrees_with_scikit_learn(D, dtype):
    X = np.random.default_rng(D).integers(-9, 2**10, (20, D)).astype(dtype)
    expected = PolynomialFeatures(include_bias=False).fit_transform(X.astype(float))
    assert_array_equal(straighten(X), expected)


@pytest.mark.parametrize("D", [1, 2, 5])
def test_a_quadratic_rule_is_a_hyperplane_and_back(D):
    rng = np.random.default_rng(D)
    alpha = rng.normal(size=(D, D))
    beta = rng.normal(size=D)
    X = rng.normal(size=(30, D))
    plane = QuadraticRule(alpha, beta, 0.7).straighten()
    assert_allclose(plane(straighten(X)), [x @ alpha @ x + beta @ x - 0.7 for x in X])
    for rule in plane, LinearRule(plane.alpha, plane.theta):
        back = QuadraticRule.from_straightened(rule)
        assert_allclose(back.alpha, (alpha + alpha.T) / 2)
        assert_allclose([*back.beta, back.gamma], [*beta, 0.7])


def test_a_hyperplane_learned_round_a_core_is_an_ellipse():
    X, y = datasets.ring_problem().sample(300, 0)
    learner = LogisticRegression(solver="newton-cholesky")
    pipeline = make_pipeline(FunctionTransformer(straighten), learner).fit(X, y)
    rule = QuadraticRule.from_straightened(LinearRule(pipeline[-1].coef_, -pipeline[-1].intercept_))
    assert rule.shape == "ellipse"
    assert_allclose(rule(X), pipeline.decision_function(X))
