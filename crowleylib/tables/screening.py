"""Columns that make no feature, and those that may flatter a model."""

import re

import numpy as np
import pandas as pd

from .cells import as_numbers, as_text, without_gap_words
from .wording import some

_ID_NAME = (
    r"[a-z]I[Dd]$"  # userId
    r"|(?i:(^|[\W_])id$|^id[\W_]"  # patient_id, ID card
    r"|^(index|row|no\.?|nr\.?|n°|#|unnamed: 0)$"
    r"|^(sample|record|serial|row|case|patient|student)[\W_]?(number|no\.?|nr\.?)$)"
)
_DATE = (
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}"  # 2024-03-01, 1/3/24, 01.03.2024
    r"|(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d$"  # 20240301
    r"|\d\d?:\d\d"  # 9:30
)
_LONG_RUN = 20
"""Fewer whole numbers than this may rise, or all differ, by chance."""


class Unusable(Exception):
    """The reason why a column makes no feature."""


def refuse_uninformative(column: pd.Series) -> None:
    if not column.count():
        raise Unusable("it is empty.")
    if column.count() < len(column) / 2:
        raise Unusable(f"{column.isna().sum()} of its {len(column)} values are gaps.")
    if column.nunique() == 1:
        raise Unusable(f"its only value is {some(column.dropna())}.")


def refuse_dates(column: pd.Series) -> None:
    text = without_gap_words(column.dropna().head(1000), []).dropna().astype(str)
    if text.str.match(_DATE).sum() > 0.8 * len(text) or (column.dtype.kind in "Mm" and len(text)):
        raise Unusable(
            f"it holds dates or times, such as {text.iloc[0]!r}. "
            "If they matter, add a column of numbers, such as the month."
        )


def refuse_identifiers(column: pd.Series) -> None:
    name, values = str(column.name), _whole_numbers(column)
    consecutive = len(values) >= 5 and np.ptp(values) == len(values) - 1
    rising = len(values) >= _LONG_RUN and values.is_monotonic_increasing
    if re.search(_ID_NAME, name) or (values.is_unique and (consecutive or rising)):
        numeric = as_numbers(as_text(column)).count()
        kind, option = ("a measurement", "numbers") if numeric else ("a category", "categories")
        raise Unusable(f"it looks like an identifier. If it is {kind}, pass {option}=[{name!r}].")


def identifier_notes(column: pd.Series) -> list[str]:
    """Point out whole numbers that could as well be identifiers as measurements."""
    values = _whole_numbers(column)
    if len(values) < _LONG_RUN or not (values.is_unique or values.is_monotonic_increasing):
        return []
    sign = "never repeat" if values.is_unique else "only rise down the table"
    return [
        f"Kept {column.name!r}, but its whole numbers {sign}. "
        "If they name a sample or its source, drop the column."
    ]


def _whole_numbers(column: pd.Series) -> pd.Series:
    """Return the column's numbers if they are all whole, and otherwise none."""
    values = as_numbers(as_text(column)).dropna()
    return values if (values % 1 == 0).all() else values.iloc[:0]


def giveaway_notes(column: pd.Series, y: pd.Series) -> list[str]:
    """Point out a column that is the label under another name."""
    pairs = pd.DataFrame({"x": as_text(column).to_numpy(), "y": y.to_numpy()}).dropna()
    if len(pairs.drop_duplicates()) == pairs["x"].nunique() == y.nunique():
        return [
            f"Kept {column.name!r}, but it matches the label one to one. If it is a copy, drop it."
        ]
    return []
