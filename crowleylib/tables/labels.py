"""The column of classes, and which rows have a class that can be learned."""

import pandas as pd

from .cells import MAX_CATEGORIES, as_numbers, spelling_notes, without_gap_words
from .wording import counted, some


def read_labels(column: pd.Series, are_classes: bool, notes: list[str]) -> pd.Series:
    """Return the labels as text, with NaN for none. Refuse what looks like a measurement."""
    y, name = without_gap_words(column, notes), column.name
    values = as_numbers(y.dropna().replace(",", ".", regex=True)).dropna()
    mostly_numbers = len(values) > y.count() / 2
    if not are_classes and mostly_numbers and ((values % 1).any() or y.nunique() > MAX_CATEGORIES):
        raise ValueError(
            f"The label {name!r} looks continuous: it has {y.nunique()} different numbers, such as "
            f"{some(y.dropna())}. Choose a column of classes, or cut this one into classes with "
            f"pd.qcut. If each number is a class, pass categories=[{name!r}]."
        )
    if (missing := y.isna()).any():
        notes.append(
            f"Dropped {counted(missing.sum(), 'row')} with no {name!r}, at index "
            f"{some(y.index[missing])}: a label cannot be filled in."
        )
    notes += spelling_notes(y)
    return y


def without_rare_classes(y: pd.Series, min_rows: int, notes: list[str]) -> pd.Series:
    """Return the labels, with NaN for those of a class that is too small."""
    sizes = y.value_counts()
    rare = sizes[sizes < min_rows]
    if len(sizes) - len(rare) < 2:
        found = ", ".join(f"{k!r} has {M}" for k, M in sizes.head(3).items()) or "it is empty"
        raise ValueError(
            f"The label {y.name!r} needs two classes of at least {min_rows} rows, but {found}. "
            "Choose another label, add rows, merge classes, or lower min_rows."
        )
    if len(rare):
        notes.append(
            f"Dropped {counted(rare.sum(), 'row')} whose class has fewer than {min_rows} rows, too "
            f"few to both learn and test: {some(rare.index, 10)}. The errors leave them out. "
            "To keep them, merge classes or lower min_rows."
        )
    return y.mask(y.isin(rare.index))
