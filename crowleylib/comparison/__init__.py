"""The course's models side by side, judged by cross-validation on the same folds."""

from .curves import learning_curve
from .folds import deal_folds, first_samples
from .models import course_models
from .ranking import Comparison, compare

__all__ = [
    "Comparison",
    "compare",
    "course_models",
    "deal_folds",
    "first_samples",
    "learning_curve",
]
