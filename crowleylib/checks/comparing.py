"""Compare a student's result with the expected one, and describe how they differ."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .exercise import Exercise


def as_array(value: Any) -> NDArray | None:
    """Return plain data as an array of floats or of text, or None if it is neither."""
    try:
        array = np.array(value)
        if array.dtype.kind == "U":
            return np.char.lower(np.char.strip(array))
        if array.dtype == object and not all(isinstance(item, int | float) for item in array.flat):
            return None
        return array.astype(float)
    except (ValueError, OverflowError):
        return None


def shape_fault(given: Any, expected: Any) -> str:
    """Return what is wrong with the form of a result, or "" if it can be compared."""
    if isinstance(expected, tuple):
        if not isinstance(given, list) or len(given) != len(expected):
            return f"It should be {len(expected)} results, as a tuple, but it is {_form(given)}."
        faults = (shape_fault(*pair) for pair in zip(given, expected, strict=True))
        return next((f"Result {i}: {fault}" for i, fault in enumerate(faults, 1) if fault), "")
    ours, theirs = as_array(expected), as_array(given)
    if ours is not None and theirs is not None and ours.dtype.kind == theirs.dtype.kind:
        if ours.shape == theirs.shape or (ours.size == theirs.size == 1 and not ours.ndim):
            return ""
        if ours.size == theirs.size == 0:
            return ""
    return f"It should be {_form(expected)}, but it is {_form(given)}."


def agree(given: Any, expected: Any, exercise: Exercise) -> bool:
    """Return whether plain data has the expected form and, within tolerance, its values."""
    if shape_fault(given, expected):
        return False
    if isinstance(expected, tuple):
        return all(agree(*pair, exercise) for pair in zip(given, expected, strict=True))
    ours, theirs = np.ravel(as_array(expected)), np.ravel(as_array(given))  # type: ignore[arg-type]
    if ours.dtype.kind == "U":
        return bool((ours == theirs).all())
    # Beside large values, a small one may be only the rounding of a difference.
    atol = exercise.atol + 1e-10 * np.abs(ours[np.isfinite(ours)]).max(initial=0)
    return bool(np.isclose(theirs, ours, exercise.rtol, atol, equal_nan=True).all())


def pattern(given: Any, expected: Any) -> str:
    """Return a sentence on a simple relation between wrong values and right ones, if any."""
    ours, theirs = as_array(expected), as_array(given)
    if ours is None or theirs is None or ours.shape != theirs.shape:
        return ""
    if not ours.dtype == theirs.dtype == float:
        return ""
    if np.isnan(theirs).any():
        return "Your result holds NaN. Look for 0/0, or the root or logarithm of a negative number."
    if len(np.unique(ours)) < 3 or not np.isfinite([ours, theirs]).all():
        return ""
    factor = np.sum(theirs * ours) / np.sum(ours**2)
    if np.allclose(theirs, -ours):
        return "The sizes are right, but every sign is reversed."
    if factor and np.allclose(theirs, factor * ours, atol=0):
        return f"Here each of your values is {factor:.4g} times the right one: check the factor."
    if np.allclose(theirs - ours, shift := np.mean(theirs - ours), atol=0):
        return f"Here each of your values is off by {shift:.4g}: check the constant term."
    if np.allclose(np.sort(theirs, axis=None), np.sort(ours, axis=None)):
        return "The values are right, but in another order."
    return ""


def written(value: Any) -> str:
    """Return a value as one might type it, on one line and with six significant digits."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = [written(item) for item in value[:16]] + ["..."] * (len(value) > 16)
        return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(items))
    if isinstance(value, dict) and "type" in value:
        return f"a {value['type']}"
    return f"{value + 0.0:.6g}" if isinstance(value, float) else repr(value)


def _form(value: Any) -> str:
    array = as_array(value)
    if value is None or isinstance(value, dict):
        return written(value)
    if array is None:
        return "a list whose items differ in length or kind"
    if array.dtype.kind == "U":
        return f"text of shape {array.shape}" if array.ndim else "text"
    return f"an array of shape {array.shape}" if array.ndim else "one number"
