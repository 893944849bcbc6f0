"""What is drawn for a rule satisfies the rule's equation, and none of it is missing."""

from itertools import combinations, product

import numpy as np
import pytest
from matplotlib.figure import Figure

from crowleylib import LinearRule, QuadraticRule, plots

CORNERS = np.array(list(product([0, 1], repeat=3)))
CURVES = {
    "linear rule": LinearRule([2, -3], 1),
    "line": QuadraticRule(np.zeros((2, 2)), [1, 2], 0.7),
    "parallel lines": QuadraticRule([[1, 1], [1, 1]], [0, 0], 3),
    "intersecting lines": QuadraticRule([[1, 0], [0, -2]], [0, 0], 0),
    "ellipse": QuadraticRule([[2, 0.5], [0.5, 3]], [4, -1], 6),
    "hyperbola": QuadraticRule([[1, 0.3], [0.3, -2]], [1, 0], 2),
    "parabola": QuadraticRule([[0.5, 0], [0, 0]], [0, 2], 3),
}


@pytest.fixture
def ax():
    return Figure().add_subplot(xlim=(-4, 5), ylim=(-3, 4))


def contour_points(ax):
    (contour,) = ax.collections
    return np.vstack([path.vertices for path in contour.get_paths()])


@pytest.mark.parametrize("rule", CURVES.values(), ids=CURVES)
def test_a_boundary_is_where_the_rule_is_zero(ax, rule):
    plots.rule_boundary(ax, rule)
    points = contour_points(ax)
    assert len(points) > 50
    np.testing.assert_allclose(rule(points), 0, atol=0.005)


def test_a_circle_is_drawn_all_the_way_round(ax):
    plots.rule_boundary(ax, QuadraticRule(np.eye(2), [0, 0], 4))
    x1, x2 = contour_points(ax).T
    assert np.histogram(np.arctan2(x2, x1), 36, (-np.pi, np.pi))[0].all()


def test_a_point_is_marked(ax):
    plots.rule_boundary(ax, QuadraticRule(np.diag([1, 2]), [-2, 8], -9))  # (x₁ − 1)² + 2(x₂ + 2)²
    (dot,) = ax.lines
    assert dot.get_marker() == "o"
    np.testing.assert_allclose(dot.get_xydata(), [[1, -2]])


def test_a_double_line_is_drawn_though_the_sign_never_changes(ax):
    plots.rule_boundary(ax, QuadraticRule([[1, 2], [2, 4]], [-2, -4], -1))  # (x₁ + 2x₂ − 1)²
    (line,) = ax.lines
    ends = (line.get_transform() - ax.transData).transform(line.get_xydata())
    assert np.linalg.norm(ends[1] - ends[0]) > 5
    np.testing.assert_allclose(ends @ [1, 2], 1)


@pytest.mark.parametrize(
    "rule",
    [
        LinearRule([1, 0], 50),
        QuadraticRule(np.eye(2), [0, 0], -1),
        QuadraticRule(np.zeros((2, 2)), [0, 0], 0),
        QuadraticRule(np.eye(2), [-100, 0], -2500),
    ],
    ids=["far line", "empty", "everywhere", "far point"],
)
def test_nothing_in_view_keeps_the_limits_and_the_legend_entry(ax, rule):
    plots.rule_boundary(ax, rule, label="boundary")
    assert not ax.collections
    assert (ax.get_xlim(), ax.get_ylim()) == ((-4, 5), (-3, 4))
    assert ax.get_legend_handles_labels()[1] == ["boundary"]


def corners_on_page(ax):
    """Draw the cube, and return where it puts the names 000 to 111."""
    plots.draw_cube(ax)
    places = {text.get_text(): text.xy for text in ax.texts}
    return np.array([places["".join(map(str, corner))] for corner in CORNERS])


@pytest.mark.parametrize("seed", range(20))
def test_a_plane_joins_the_points_of_the_edges_where_the_rule_is_zero(ax, seed):
    rng = np.random.default_rng(seed)
    alpha = rng.normal(size=3)
    rule = LinearRule(alpha, alpha @ rng.uniform(size=3))
    page = corners_on_page(ax)
    values = rule(CORNERS)
    plots.draw_plane(ax, rule)
    (polygon,) = ax.patches
    outline = polygon.get_xy()[:-1]

    # A point on the page is a whole ray in space, so each is sought along the edges that are cut.
    cut = [
        (i, j)
        for i, j in combinations(range(8), 2)
        if np.sum(CORNERS[i] != CORNERS[j]) == 1 and values[i] * values[j] < 0
    ]
    assert len(outline) == len(cut)
    for i, j in cut:
        edge = page[j] - page[i]
        along = ((outline - page[i]) @ edge / (edge @ edge))[:, None]
        on_edge = np.isclose(page[i] + along * edge, outline).all(axis=1)
        in_space = CORNERS[i] + along[on_edge] * (CORNERS[j] - CORNERS[i])
        assert np.isclose(rule(in_space), 0).any()

    sides = np.roll(outline, -1, axis=0) - outline
    turns = np.linalg.det(np.stack([sides, np.roll(sides, -1, axis=0)], axis=1))
    assert (turns > 0).all() or (turns < 0).all(), "the outline crosses itself"


def test_a_plane_through_corners_ends_at_them(ax):
    page = corners_on_page(ax)
    plots.draw_plane(ax, LinearRule([1, 1, 1], 1))
    drawn = np.unique(ax.patches[0].get_xy().round(9), axis=0)
    np.testing.assert_allclose(drawn, np.unique(page[CORNERS.sum(axis=1) == 1], axis=0))


@pytest.mark.parametrize("rule", [LinearRule([1, 1, 1], 4), LinearRule([0, 0, 0], 0)])
def test_a_rule_that_cuts_no_edge_draws_no_plane(ax, rule):
    plots.draw_plane(ax, rule)
    assert not ax.patches


def test_each_corner_gets_the_marker_of_its_decision(ax):
    page = corners_on_page(ax)
    decisions = np.array([0, 0, 2, 2, 2, 1, 0, 1])
    plots.mark_corners(ax, decisions)
    marked = {line.get_marker(): line.get_xydata() for line in ax.lines}
    for decision, marker in enumerate("o^s"):
        np.testing.assert_allclose(marked[marker], page[decisions == decision])


def test_the_bars_stand_at_the_log_ratios_and_within_view(ax):
    p1, p2 = np.random.default_rng(0).dirichlet(np.full(8, 0.3), 2)
    plots.draw_ratios(ax, p1, p2, ("sound", "faulty"))
    bars = {container.get_label(): container for container in ax.containers}
    for label, heights in {"sound, p₁": -p1, "faulty, p₂": p2}.items():
        np.testing.assert_allclose([bar.get_center()[0] for bar in bars[label]], np.log(p2 / p1))
        np.testing.assert_allclose([bar.get_height() for bar in bars[label]], heights)
    assert ax.viewLim.contains(*ax.dataLim.min)
    assert ax.viewLim.contains(*ax.dataLim.max)
