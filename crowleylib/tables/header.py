"""Where a file's header is, and whether a table's column names are sound."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from statistics import median_low

import pandas as pd

from .messages import EMPTY, TableError, some

_NUMBER = re.compile(r"[-+]?[\d.,]+")
_WRONG_HEADER = (
    "If these are not its names, read the file with header=None if it has no header, "
    "or with skiprows= and sep=."
)


def header_row(rows: list[list[str]]) -> int:
    """Return the place of the header: the row with the most names, just above the data."""
    filled = median_low([_filled(row) for row in rows if _filled(row) > 1] or [0])
    spanning = [i for i, row in enumerate(rows) if _filled(row) > max(1, filled / 2)]
    above = spanning[: _start_of_data([rows[i] for i in spanning])] or spanning[:1]
    # What an empty row sets apart is a title.
    block = [i for i in above if all(map(any, rows[i : above[-1]]))]
    return max(block, key=lambda i: _filled(rows[i]) - 2 * _numbers(rows[i]), default=0)


def _start_of_data(rows: list[list[str]]) -> int:
    """Return where rows begin to hold numbers, or words that recur in their column."""
    counts = Counter(cell for row in set(map(tuple, rows)) for cell in enumerate(row))

    def is_data(row: list[str]) -> bool:
        recurs = any(cell and counts[place, cell] > 1 for place, cell in enumerate(row))
        return recurs or 2 * _numbers(row) >= max(1, _numbers(rows[-1]))

    return next((i for i in range(len(rows)) if all(map(is_data, rows[i : i + 2]))), 0)


def has_row_names(header: list[str], rows: list[list[str]]) -> bool:
    """Tell whether each row begins with a name that the header leaves out, as R writes it."""
    rows = [row for row in rows if any(row)]
    one_longer = {len(row) for row in rows} == {len(header) + 1}
    return one_longer and any(row[-1] for row in rows) and len({r[0] for r in rows}) == len(rows)


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _numbers(row: list[str]) -> int:
    return sum(bool(_NUMBER.fullmatch(cell)) for cell in row)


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
    # pandas renames a second "yes" to "yes.1".
    if label.partition(".")[0] in classes and _numbers(list(table.columns)) and not numbered:
        raise TableError(
            f"The label {label!r} is called like one of its classes, so the file seems to have no "
            "header. Add one, or read it with header=None, which numbers the columns from 0."
        )
