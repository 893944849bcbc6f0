"""Which decimal mark a table uses, and the numbers that its text spells with it."""

from collections.abc import Iterable

import pandas as pd

from .._spreadsheets.numbers import NOTATIONS, parse_number
from .messages import TableError, some


class Spellings:
    """What the cells of a column of text are worth with a decimal point and with a decimal comma.

    Attributes
    ----------
    numbers, words : list of str
        The different cells that are a number with either mark, and those that are not.
    marks : set of str
        The decimal marks that fit all the numbers.
    ambiguous : list of str
        The cells such as 1.200, if the column fits both marks.
    """

    def __init__(self, cells: pd.Series) -> None:
        self.cells = cells
        distinct = cells.dropna().unique().tolist()
        self._values = {mark: _numbers_among(distinct, mark) for mark in NOTATIONS}
        point, comma = self._values["."], self._values[","]
        self.numbers = list(point | comma)
        self.words = [cell for cell in distinct if cell not in point and cell not in comma]
        self.marks = {mark for mark in NOTATIONS if len(self._values[mark]) == len(self.numbers)}
        both_fit = len(self.marks) == 2
        self.ambiguous = [cell for cell in point if both_fit and point[cell] != comma[cell]]

    @property
    def is_numeric(self) -> bool:
        """Whether the column has no more different words than numbers."""
        return len(self.numbers) >= max(1, len(self.words))

    def values(self, decimal: str | None) -> pd.Series:
        """Return floats, with NaN for words. `decimal` settles what the column itself does not."""
        name = self.cells.name
        if not self.marks:
            examples = [next(c for c in self.numbers if c not in v) for v in self._values.values()]
            raise TableError(
                f"Column {name!r} mixes decimal commas and points, such as {self._at(examples)}. "
                f"Write its numbers in one way. If they are codes, pass categories=[{name!r}]."
            )
        if self.ambiguous and decimal not in self.marks:
            raise TableError(
                f"In column {name!r}, the mark in {self._at(self.ambiguous[:1])} may stand for "
                "decimals or for thousands. Read the file with decimal='.' or decimal=','."
            )
        mark = decimal if decimal in self.marks else min(self.marks)
        return self.cells.map(self._values[mark]).astype(float)

    def _at(self, cells: list[str]) -> str:
        first = self.cells[self.cells.isin(cells)].drop_duplicates()
        return f"{some(first)} at index {some(first.index)}"


def decimal_mark(
    columns: Iterable[Spellings], separator: str = "", has_points: bool = False
) -> str | None:
    """Return the one decimal mark that a table shows, if it shows one.

    `has_points` says that a column which is not among these has decimal points.
    """
    numeric = [column for column in columns if column.is_numeric]
    shown = {mark for column in numeric if len(column.marks) == 1 for mark in column.marks}
    undecided = [cell for column in numeric if column.ambiguous for cell in column.numbers]
    with_point = ["." in cell for cell in undecided]
    # Commas between the cells go with decimal points, and semicolons often with decimal commas.
    if has_points or (separator == "," and any(with_point)):
        shown.add(".")
    if not shown and separator != ";" and all(with_point):
        return "."
    return shown.pop() if len(shown) == 1 else None


def _numbers_among(cells: list[str], decimal: str) -> dict[str, float]:
    values = {cell: parse_number(cell.strip(), decimal) for cell in cells}
    return {cell: value for cell, value in values.items() if value is not None}
