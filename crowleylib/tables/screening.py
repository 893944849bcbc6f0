"""Columns that say when or which a sample was, and not what it is like: dates and identifiers."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import as_numbers, as_text

_LONG_RUN = 20
"""Fewer whole numbers than this may rise, or all differ, by chance."""
_ID_NAME = (
    r"[a-z]I[Dd]$"  # userId
    r"|(?i:(^|[\W_])id$|^id[\W_]|^unnamed: 0$"  # patient_id, ID card
    r"|^(sample|record|serial|row|case|patient|student)[\W_]?(number|no\.?|nr\.?)$)"
)
_COUNTER_NAME = (
    r"[Nn]o|(?i:no\.|nr\.?|n°|#"  # but NO is a gas
    r"|index|idx|level_0|counter|row[\W_]?(names?|num|index)?|s[lr]?[\W_]+no\.?)"  # Sr. No.
)
_DATE = (
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}|\d\d?:\d\d"  # 2024-03-01, 1/3/24, 01.03.2024, 9:30
    r"|(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d$"  # 20240301
    r"|(0?[1-9]|1[0-2])\.(19|20)\d\d$"  # 03.2024
)


class Unusable(Exception):
    """The reason why a column makes no feature."""


def screen(column: pd.Series) -> None:
    """Refuse dates and identifiers."""
    name = str(column.name)
    head = as_text(column.dropna().head(200), []).dropna()
    dates = sum(bool(re.match(_DATE, word)) for word in head)
    numeric = as_numbers(head).count() > 0
    if dates > 0.8 * len(head) or (column.dtype.kind in "Mm" and len(head)):
        advice = f" If these are measurements, pass numbers=[{name!r}]." if numeric else ""
        raise Unusable(
            f"it holds dates or times, such as {head.iloc[0]!r}. "
            f"If they matter, add a column of numbers, such as the month.{advice}"
        )
    if (as_numbers(head) % 1 > 0).any():
        return
    values = as_numbers(column if numeric else head).dropna()
    unique = (values if numeric else head).is_unique
    named = re.search(_ID_NAME, name) or (unique and re.fullmatch(_COUNTER_NAME, name))
    if named or ((values % 1 == 0).all() and _counts_rows(values)):
        kind, option = ("a measurement", "numbers") if numeric else ("a category", "categories")
        raise Unusable(f"it looks like an identifier. If it is {kind}, pass {option}=[{name!r}].")


def _counts_rows(values: pd.Series) -> bool:
    """Tell whether whole numbers count the rows of this table, or of one that it was drawn from."""
    index = values.index if values.index.dtype.kind in "iu" else range(len(values))
    # Each row once, and in the order that it had before any sampling or sorting.
    rows = pd.DataFrame({"i": index, "x": values.to_numpy()}).drop_duplicates().sort_values("i")
    if (M := len(rows)) < 5:
        return False
    keeps_step = (rows["x"] - rows["i"]).diff().iloc[1:].eq(0).mean() > 0.9
    rising = M >= _LONG_RUN and rows["x"].is_monotonic_increasing
    # M measurements among R values repeat at least M(M − 1)/2R times, on average.
    R = np.ptp(values) + 1
    too_dense = R == M or M * (M - 1) / (2 * R) > 7
    return bool(keeps_step or (rows["x"].is_unique and (rising or too_dense)))


def doubts(column: pd.Series, classes: NDArray) -> list[str]:
    """Point out a column that may give the class away. Only its owner can tell whether it does."""
    step = len(column) // 2000 + 1  # of a long table, evenly spaced rows are enough
    numeric = column.dtype.kind in "iuf"
    values = column.iloc[::step] if numeric else as_text(column.iloc[::step], [])
    pairs = pd.DataFrame({"x": values.to_numpy(), "y": classes[::step]}).dropna().drop_duplicates()
    if len(pairs) == pairs["x"].nunique() == pairs["y"].nunique() == len(set(classes[::step])):
        return [
            f"Kept {column.name!r}, but it matches the label one to one. If it is a copy, drop it."
        ]
    whole = numeric and len(values) >= _LONG_RUN and (values % 1 == 0).all()
    if whole and (column.is_unique or column.is_monotonic_increasing):
        return [
            f"Kept {column.name!r}, but its whole numbers never repeat or never fall. "
            "If they name a sample or its source, drop it."
        ]
    return []
