from .classes import class_densities, decision_regions, posteriors, rug, scatter_classes
from .cube import draw_cube, draw_plane, draw_ratios, mark_corners
from .densities import covariance_ellipse, density_curve
from .rules import rule_boundary
from .style import CLASS_COLOURS, ESTIMATE, FAINT, OWN, TRUTH, class_colours, figure, show

__all__ = [
    "CLASS_COLOURS",
    "ESTIMATE",
    "FAINT",
    "OWN",
    "TRUTH",
    "class_colours",
    "class_densities",
    "covariance_ellipse",
    "decision_regions",
    "density_curve",
    "draw_cube",
    "draw_plane",
    "draw_ratios",
    "figure",
    "mark_corners",
    "posteriors",
    "rug",
    "rule_boundary",
    "scatter_classes",
    "show",
]
