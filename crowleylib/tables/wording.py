"""Phrases for the notes and the errors."""

from collections.abc import Iterable
from typing import Any


def counted(n: int, noun: str) -> str:
    """Return "1 row" or "2 rows"."""
    return f"{n} {noun}{'s' * (int(n) != 1)}"


def some(values: Iterable[Any], limit: int = 3) -> str:
    """Return the first few different values, as a list to read."""
    distinct = list(dict.fromkeys(values))
    shown = [
        f"{value:g}" if isinstance(value, float) else repr(value) for value in distinct[:limit]
    ]
    return ", ".join(shown + ["…"] * (len(distinct) > limit))
