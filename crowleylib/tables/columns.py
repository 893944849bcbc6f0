"""One column as features, or the reason why it makes none. No unit is guessed at."""

import numpy as np
import pandas as pd

from . import cells
from .messages import TableError, counted, some
from .screening import Unusable

MAX_CATEGORIES = 20
"""A column with more different values than this is not taken for a set of categories."""
_CODES_FOR_MISSING = [-99, *(sign * (10**n - 1) for sign in (-1, 1) for n in range(3, 10))]


def inferred_features(
    column: pd.Series, decimal: str | None, notes: list[str]
) -> dict[str, pd.Series]:
    """Return the column as one feature of numbers, or as several of 0 and 1, by their names."""
    remarks: list[str] = []
    values, stray = _numbers(column, decimal, remarks)
    if values.count() and len(stray) <= max(1, len(column) / 10):
        # A cell with a digit, such as <0.1 or 5 kg, was measured. The median cannot stand for it.
        _refuse_among_numbers(stray[stray.str.contains(r"\d")])
        _refuse_codes_for_missing(values)
        notes += remarks
        return _filled(values, notes)
    text = cells.as_text(column, notes)
    distinct = len(set(map(cells.caseless, text.dropna().unique())))
    if distinct <= min(MAX_CATEGORIES, max(text.count() / 2, 2)):
        return _indicators(cells.in_one_case(text, notes), notes)
    if values.count() > len(stray):
        _refuse_among_numbers(stray)
    raise Unusable(
        f"its {distinct} different values, such as {some(stray)}, are free text and not bare "
        f"numbers. If they are categories, pass categories=[{column.name!r}]."
    )


def numeric_feature(
    column: pd.Series, decimal: str | None, notes: list[str]
) -> dict[str, pd.Series]:
    """Return the column as numbers. All that is not a number is a missing value."""
    values, stray = _numbers(column, decimal, notes)
    if len(stray) and not values.count():
        raise TableError(
            f"numbers names {column.name!r}, but it holds text, such as {some(stray)}. "
            "Leave only bare numbers in it, or take it out of numbers."
        )
    return _filled(values, notes)


def categorical_features(column: pd.Series, notes: list[str]) -> dict[str, pd.Series]:
    """Return features of 0 and 1 for the column's values, as they are written."""
    cells.refuse_fractions(column)
    return _indicators(cells.as_text(column, notes), notes)


def _numbers(
    column: pd.Series, decimal: str | None, notes: list[str]
) -> tuple[pd.Series, pd.Series]:
    """Return the column's numbers, and the words that are neither numbers nor missing values."""
    if column.dtype.kind in "iuf":
        return column.astype(float), pd.Series(dtype=str)
    name = column.name
    notes.append(f"Read the text in {name!r} as numbers.")
    values = cells.spelled_numbers(column, decimal)
    stray = cells.as_text(column[values.isna()], notes, cells.MISSING_AMONG_NUMBERS).dropna()
    if len(stray):
        notes.append(f"Could not read {some(stray)} in {name!r}, at index {some(stray.index)}.")
    return values, stray.astype(str)


def _refuse_among_numbers(stray: pd.Series) -> None:
    if len(stray):
        raise TableError(
            f"Among its numbers, {stray.name!r} holds {some(stray)}, at index {some(stray.index)}. "
            f"Write bare numbers there, or pass numbers=[{stray.name!r}] to take these for missing "
            "values. You may also name the column in categories or in drop."
        )


def _refuse_codes_for_missing(values: pd.Series) -> None:
    """Refuse a value such as -999 that lies far from all the others."""
    coded = np.isin(values, _CODES_FOR_MISSING)
    if coded.any() and values[coded].abs().min() > 2 * values[~coded].abs().max():
        codes = values[coded].astype(int).unique().tolist()
        raise TableError(
            f"{values.name!r} holds {some(codes)}, far from its other values. If that stands for a "
            f"missing value, read the file with na_values={codes}. If it was measured, pass "
            f"numbers=[{values.name!r}]."
        )


def _filled(values: pd.Series, notes: list[str]) -> dict[str, pd.Series]:
    """Return one feature, with its median for each missing value."""
    name = str(values.name)
    if (infinite := np.isinf(values)).any():
        where = f"in {name!r}, at index {some(values.index[infinite])}"
        notes.append(f"Took infinity {where}, for a missing value.")
        values = values.mask(infinite)
    _refuse_uninformative(values)
    if missing := values.isna().sum():
        median = values.median()
        notes.append(
            f"Filled {counted(missing, 'missing value')} in {name!r} with its median, {median:g}."
        )
        values = values.fillna(median)
    return {name: values}


def _indicators(text: pd.Series, notes: list[str]) -> dict[str, pd.Series]:
    _refuse_uninformative(text)
    missing = text.isna().sum()
    levels = sorted(text.dropna().unique())
    # Of two categories, either column would tell the other.
    shown = levels[1:] if len(levels) == 2 and not missing else levels
    notes.append(
        f"Turned {text.name!r} ({some(levels, 5)}) into {counted(len(shown), 'column')} of 0 and 1."
        + (f" Its {counted(missing, 'missing value')} got 0 in each." if missing else "")
    )
    return {f"{text.name}={level}": (text == level).astype(float) for level in shown}


def _refuse_uninformative(column: pd.Series) -> None:
    present = column.dropna()
    if present.empty:
        raise Unusable("it is empty.")
    if len(present) < len(column) / 2:
        raise Unusable(f"{len(column) - len(present)} of its {len(column)} values are missing.")
    if (present == present.iloc[0]).all():
        raise Unusable(f"its only value is {some(present.head(1))}.")
