"""Numbers as people write them: 1,234.5 with a decimal point, and 1.234,5 with a decimal comma."""

import re

_SPACERS = " \u00a0\u2009\u202f'’"
_THOUSANDS = {".": "," + _SPACERS, ",": "." + _SPACERS}


def _notation(decimal: str) -> re.Pattern[str]:
    mark = f"[{_THOUSANDS[decimal]}]"
    grouped = rf"[1-9]\d{{0,2}}(?:{mark}\d{{2,3}})*{mark}\d{{3}}"  # 1,234,567 and 12,34,567
    digits = rf"(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[-+−]?(?:{digits})(?:[eE][-+]?\d+)?")


NOTATIONS = {decimal: _notation(decimal) for decimal in ".,"}
"""For each decimal mark, the pattern of a number. Some cells, such as 1.200, match both."""

_TO_PYTHON = {
    decimal: str.maketrans(decimal + "−", ".-", marks) for decimal, marks in _THOUSANDS.items()
}


def parse_number(cell: str, decimal: str) -> float | None:
    """Return the number that the cell spells with this decimal mark, if it spells one.

    >>> parse_number("1.200", "."), parse_number("1.200", ","), parse_number("1.25", ",")
    (1.2, 1200.0, None)
    """
    if not NOTATIONS[decimal].fullmatch(cell):
        return None
    return float(cell.translate(_TO_PYTHON[decimal]))
