"""The names of the columns, and what they tell of a file that was read wrongly."""

from collections.abc import Iterable
from difflib import get_close_matches

import pandas as pd

from .wording import some


def with_plain_names(table: pd.DataFrame) -> pd.DataFrame:
    """Return the table with its column names as trimmed text, or refuse a misshapen one."""
    if not isinstance(table, pd.DataFrame):
        raise ValueError(
            f"table must be a DataFrame, not {type(table).__name__}. Read it with pd.read_csv."
        )
    if table.empty:
        raise ValueError("The table is empty. It needs a header, and then a row for each sample.")
    table = table.set_axis([str(name).strip() for name in table.columns], axis=1)
    if table.shape[1] == 1:
        advice = _reading_advice(table) or (
            "Give pd.read_csv the separator that the file uses as sep, and skip any title with "
            "skiprows. A label and at least one feature are needed."
        )
        raise ValueError(f"The table has a single column, {table.columns[0]!r}. {advice}")
    if (twice := table.columns.duplicated()).any():
        raise ValueError(f"Two columns are called {some(table.columns[twice])}. Rename one.")
    return table


def known_columns(table: pd.DataFrame, names: Iterable[str], role: str) -> list[str]:
    """Return the names, which the argument `role` gave, if the table has them all."""
    wanted = [names] if isinstance(names, str) else [str(name).strip() for name in names]
    for name in wanted:
        if name not in table.columns:
            close = get_close_matches(name, list(table.columns), n=1)
            advice = f"Did you mean {close[0]!r}?" if close else _reading_advice(table)
            raise ValueError(
                f"The table has no column {name!r}. For {role}, choose from "
                f"{some(table.columns, 30)}. {advice}".strip()
            )
    return wanted


def _reading_advice(table: pd.DataFrame) -> str:
    """Return the option of pd.read_csv that the header suggests is wrong, if any."""
    header = " ".join(table.columns)
    if header.lower().startswith("sep=") or table.columns[-1].startswith("Unnamed: "):
        return "If the header is not the file's first line, give pd.read_csv skiprows."
    separator = max(";\t|" + "," * (table.shape[1] == 1), key=header.count)
    if separator in header:
        return f"The separator seems to be wrong: give pd.read_csv sep={separator!r}."
    return ""
