"""Check a table's column names, and the names that a caller gives for them."""

from collections.abc import Iterable
from difflib import get_close_matches

import pandas as pd

from .._spreadsheets.numbers import is_number
from .messages import EMPTY, TableError, some

_WRONG_HEADER = (
    "If these are not its names, read the file with header=None if it has no header, "
    "or with skiprows= and sep=."
)


def with_plain_names(table: pd.DataFrame) -> pd.DataFrame:
    """Return the table with its column names as trimmed text, or refuse a misshapen one."""
    if not isinstance(table, pd.DataFrame):
        raise TableError(
            f"table must be a DataFrame, not {type(table).__name__}. "
            "Read it with tables.read or pd.read_csv."
        )
    if table.empty:
        raise TableError(EMPTY)
    table = table.copy(deep=False)
    table.columns = [str(name).strip() for name in table.columns]
    if table.shape[1] == 1:
        raise TableError(
            f"The table has a single column, {table.columns[0]!r}, but it needs a label and a "
            "feature. Read the file with tables.read, and with sep= if its separator is unusual."
        )
    if (twice := table.columns.duplicated()).any():
        raise TableError(f"Two columns are called {some(table.columns[twice])}. Rename one.")
    return table


def known_columns(table: pd.DataFrame, names: Iterable[str], role: str) -> list[str]:
    """Return the names, which the argument `role` gave, if the table has them all."""
    wanted = [str(name).strip() for name in ([names] if isinstance(names, str) else names)]
    for name in wanted:
        if name not in table.columns:
            spellings = {column.lower(): column for column in table.columns}
            close = get_close_matches(name.lower(), spellings, n=1)
            advice = f"Did you mean {spellings[close[0]]!r}?" if close else _WRONG_HEADER
            raise TableError(
                f"The table has no column {name!r}. For {role}, choose from "
                f"{some(table.columns, 30)}. {advice}"
            )
    return wanted


def refuse_missing_header(table: pd.DataFrame, label: str) -> None:
    """Refuse a table whose label is called like one of its classes, beside a number for a name."""
    classes = {str(value).strip() for value in table[label].unique()}
    numbered = list(table.columns[:-1]) == [str(i) for i in range(table.shape[1] - 1)]
    name = label.partition(".")[0]  # pandas renames a second "yes" to "yes.1"
    if name in classes and any(map(is_number, table.columns)) and not numbered:
        raise TableError(
            f"The label {label!r} is called like one of its classes, so the file seems to have no "
            "header. Add one, or read it with header=None, which numbers the columns from 0."
        )
