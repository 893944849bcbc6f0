"""Numbers as people write them: 1,234.5 with a decimal point, and 1.234,5 with a decimal comma."""

import re
from collections.abc import Collection, Iterable

_SPACERS = " \u00a0\u2009\u202f'’"
_THOUSANDS = {".": "," + _SPACERS, ",": "." + _SPACERS}
_FROM_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－＋", "0123456789.,-+")


def _notation(decimal: str) -> re.Pattern[str]:
    mark = f"[{_THOUSANDS[decimal]}]"
    grouped = rf"[1-9]\d{{0,2}}(?:{mark}\d{{2,3}})*{mark}\d{{3}}"  # 1,234,567 and 12,34,567
    digits = rf"(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[-+−]?(?:{digits})(?:[eE][-+]?\d+)?")


_NOTATIONS = {decimal: _notation(decimal) for decimal in ".,"}
"""For each decimal mark, the pattern of a number. Some cells, such as 1.200, match both."""

_TO_PYTHON = {
    decimal: str.maketrans(decimal + "−", ".-", marks) for decimal, marks in _THOUSANDS.items()
}


def parse_number(cell: str, decimal: str) -> float | None:
    """Return the number that the cell spells with this decimal mark, if it spells one.

    >>> parse_number("1.200", "."), parse_number("1.200", ","), parse_number("1.25", ",")
    (1.2, 1200.0, None)
    """
    number = _NOTATIONS[decimal].fullmatch(_plain(cell))
    return float(number[0].translate(_TO_PYTHON[decimal])) if number else None


def is_number(cell: str) -> bool:
    """Tell whether the cell spells a number with either decimal mark."""
    cell = _plain(cell)
    return bool(_NOTATIONS["."].fullmatch(cell) or _NOTATIONS[","].fullmatch(cell))


def mostly_numbers(cells: Collection[str]) -> bool:
    """Tell whether at least half of the cells spell numbers."""
    return 2 * sum(map(is_number, cells)) >= len(cells)


def marks_that_fit(numbers: Collection[str]) -> set[str]:
    """Return the decimal marks with which all these cells are numbers."""
    return {mark for mark in ".," if all(map(_NOTATIONS[mark].fullmatch, map(_plain, numbers)))}


def ambiguous(numbers: Collection[str]) -> list[str]:
    """Return the cells such as 1.200, unless another cell of their column shows its mark."""
    if len(marks_that_fit(numbers)) < 2:
        return []
    return [cell for cell in numbers if parse_number(cell, ".") != parse_number(cell, ",")]


def decimal_mark(columns: Iterable[Collection[str]], separator: str = "") -> str | None:
    """Return the one decimal mark that a table's columns of numbers show, if they show one.

    >>> decimal_mark([["1.200", "950"], ["2,5"]]), decimal_mark([["1.200", "950"]])
    (',', None)
    """
    shown: set[str] = set()
    with_point: list[bool] = []
    for cells in filter(mostly_numbers, columns):
        numbers = list(filter(is_number, cells))
        if ambiguous(numbers):
            with_point += ["." in cell for cell in numbers]
        elif len(marks := marks_that_fit(numbers)) == 1:
            shown |= marks
    # Commas between the cells go with decimal points, and semicolons often with decimal commas.
    if separator == "," and any(with_point):
        shown.add(".")
    if not shown and separator != ";" and all(with_point):
        return "."
    return shown.pop() if len(shown) == 1 else None


def _plain(cell: str) -> str:
    """Trim the cell, and write full-width digits and marks as ordinary ones."""
    return cell.translate(_FROM_FULL_WIDTH).strip()
