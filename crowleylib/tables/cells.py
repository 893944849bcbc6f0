"""The cells of one column as words or as numbers, with NaN for each missing value."""

import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from .decimals import Spellings, decimal_mark
from .messages import TableError, some

# A spreadsheet's errors are missing values, in any language: #DIV/0!, #NAME?, #NV, ####, Err:502.
MISSING = r"(?i)|\?|n/a|nan|null|#\S.*[!?]|#n[/.]?[advb]|###+|err:\d+"
# Among words these may be real values: a minus grade, no disorder, North America.
MISSING_AMONG_NUMBERS = MISSING + r"|--?|–|—|\.|na|none|missing|unknown|-?inf"


def as_text(column: pd.Series, notes: list[str], missing: str = MISSING) -> pd.Series:
    """Return trimmed text, in which 1.0 is "1". `missing` is the pattern of a missing value."""

    def written(value: Any) -> str:
        if isinstance(value, float) and value.is_integer():
            return str(int(value))
        return " ".join(unicodedata.normalize("NFC", str(value)).split())

    text = column.astype(object).map(written, na_action="ignore").astype(object)
    absent = [word for word in text.dropna().unique() if re.fullmatch(missing, word)]
    if words := [word for word in absent if word]:
        notes.append(f"Took {some(words)} in {column.name!r} for a missing value.")
    return text.mask(text.isin(absent))


def as_numbers(column: pd.Series) -> pd.Series:
    """Return the column as floats, with NaN for whatever is not a bare number."""
    return pd.to_numeric(column, errors="coerce").astype(float)


def spelled_numbers(column: pd.Series, decimal: str | None) -> pd.Series:
    """Return the numbers of a column that holds text, in any notation."""
    cells = column.astype(object)
    is_text = np.array([isinstance(cell, str) for cell in cells])
    is_logical = np.array([isinstance(cell, bool | np.bool_) for cell in cells])
    values = as_numbers(cells.mask(is_text | is_logical))
    text = Spellings(cells[is_text])
    if text.is_numeric or values.count():
        decimal = decimal or decimal_mark([text], has_points=(values % 1 > 0).any())
        values[is_text] = text.values(decimal).to_numpy()
    return values


def caseless(word: str) -> str:
    """Return the same text for North and NORTH, also if they are typed in full-width letters."""
    return unicodedata.normalize("NFKC", word).casefold()


def in_one_case(text: pd.Series, notes: list[str]) -> pd.Series:
    """Give the words that differ only in their capitals their commonest spelling."""
    name = text.name
    usual: dict[str, str] = {}
    words = text.value_counts(sort=False).sort_values(ascending=False, kind="stable").index
    spelling = {word: usual.setdefault(caseless(word), word) for word in words}
    changed = [word for word in words if spelling[word] != word]
    if not changed:
        return text
    if max(map(len, words)) <= 2:  # such as the genotypes AA, Aa and aa
        raise TableError(
            f"In {name!r}, {changed[0]!r} and {spelling[changed[0]]!r} may be one code or two. If "
            f"capitals matter, pass categories=[{name!r}]. If not, use .str.lower() on the column."
        )
    notes.append(
        f"Read {some(changed)} in {name!r} as {some(map(spelling.get, changed))}. "
        f"If capitals matter, pass categories=[{name!r}]."
    )
    return text.map(spelling)


def refuse_fractions(column: pd.Series) -> None:
    """Refuse classes, groups or categories that are fractions, since 4.1 and 4.10 are then one."""
    if column.dtype.kind == "f" and len(fractions := column[column % 1 > 0]):
        name = column.name
        raise TableError(
            f"{name!r} looks continuous: it holds fractions, such as {some(fractions)}. If they "
            f"are codes, read the file with dtype={{{name!r}: str}}, which keeps 4.1 and 4.10 "
            "apart. If they are measurements, cut them into classes with pd.qcut."
        )
