"""The error for a fault in a table, and the phrases that errors and notes share."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

EMPTY = "The table is empty. It needs a header, and then a row for each sample."


class TableError(ValueError):
    """A fault in a table or in its file. Jupyter shows the message without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"TableError: {self}"]


def some(values: Iterable[Any], limit: int = 3) -> str:
    """Return the first few different values, as a list to read."""
    distinct = list(dict.fromkeys(values))
    shown = [
        f"{value:g}" if isinstance(value, float) else repr(value) for value in distinct[:limit]
    ]
    return ", ".join([*shown, "…"] if len(distinct) > limit else shown)


def located(cells: pd.Series) -> str:
    """Return the first few different cells, and where they are."""
    first = cells.drop_duplicates()
    return f"{some(first)} at index {some(first.index)}"


def counted(n: int, noun: str) -> str:
    """Return "1 row" or "2 rows"."""
    return f"{n} {noun}" if n == 1 else f"{n} {noun}s"
