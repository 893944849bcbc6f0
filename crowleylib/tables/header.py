"""Where a file's header is, and whether a table's column names are sound."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import pairwise
from statistics import mode

import pandas as pd

from .messages import EMPTY, TableError, some

_NUMBER = re.compile(r"[-+]?[\d.,]+")
_WRONG_HEADER = (
    "If these are not its names, read the file with header=None if it has no header, "
    "or with skiprows= and sep=."
)


def header_row(rows: list[list[str]]) -> int:
    """Return the place of the first row that spans the table and is no title."""
    width = mode([_width(row) for row in rows if _width(row) > 1] or [0])
    spanning = [i for i, row in enumerate(rows) if sum(map(bool, row)) > max(1, width / 2)]
    for here, following in pairwise(spanning):
        # A title may span the table too, but it is short or stands apart, and names follow it.
        stands_out = _width(rows[here]) < width or following > here + 1
        names_follow = _numbers(rows[following]) < _numbers(rows[spanning[-1]]) / 2
        if not (stands_out and names_follow):
            return here
    return spanning[0] if spanning else 0


def has_row_names(header: list[str], rows: list[list[str]]) -> bool:
    """Tell whether each row begins with a name that the header leaves out, as R writes it."""
    rows = [row for row in rows if any(row)]
    one_longer = {len(row) for row in rows} == {len(header) + 1}
    return one_longer and any(row[-1] for row in rows) and len({r[0] for r in rows}) == len(rows)


def _width(row: list[str]) -> int:
    return max((place for place, cell in enumerate(row, 1) if cell), default=0)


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
