"""`check`, `hint` and `score` for students, and the forms in which exercises are defined."""

from .exercise import Choice, Exercise, Function, Value, exercise
from .student import check, hint, score

__all__ = ["Choice", "Exercise", "Function", "Value", "check", "exercise", "hint", "score"]
