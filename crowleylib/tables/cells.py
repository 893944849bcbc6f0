"""What is written in a column's cells: text, numbers, or a word for a gap."""

import unicodedata
from collections.abc import Collection
from typing import Any

import pandas as pd

from .wording import some

MAX_CATEGORIES = 20
"""A column with more different values than this is not taken for a set of categories."""

GAP_WORDS = {"", "?", "n/a", "#n/a", "nan", "null"}


def as_text(column: pd.Series) -> pd.Series:
    """Return the column as trimmed text, in which 1.0 is "1", with NaN for its gaps."""

    def written(value: Any) -> str:
        if isinstance(value, float) and value.is_integer():
            return str(int(value))
        return " ".join(unicodedata.normalize("NFC", str(value)).split())

    return column.astype(object).map(written, na_action="ignore").astype(object)


def as_numbers(column: pd.Series) -> pd.Series:
    """Return the column as floats, with NaN for whatever is not a bare number."""
    return pd.to_numeric(column, errors="coerce").astype(float)


def without_gap_words(
    column: pd.Series, notes: list[str], gaps: Collection[str] = GAP_WORDS
) -> pd.Series:
    """Return the column as text, without the words that stand for a gap."""
    text = as_text(column)
    marked = text.map(str.lower, na_action="ignore").isin(gaps)
    if words := [word for word in text[marked].unique() if word]:
        notes.append(f"Took {some(words)} in {column.name!r} for a gap.")
    return text.mask(marked)


def spelling_notes(text: pd.Series) -> list[str]:
    """Point out values that differ only in their capitals."""
    distinct = text.dropna().drop_duplicates().astype(str)
    alike = sorted(distinct[distinct.str.lower().duplicated(keep=False)], key=str.lower)
    if not alike:
        return []
    return [
        f"Kept {some(alike, 6)} apart in {text.name!r}. If capitals mean nothing, "
        f"set table[{text.name!r}] = table[{text.name!r}].str.lower()."
    ]
