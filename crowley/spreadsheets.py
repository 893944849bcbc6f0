"""Read a teacher's CSV file as a platform wrote it, or as a spreadsheet saved it again."""

import csv
import locale
import math
import re
import unicodedata
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from typing import Self

from bs4 import UnicodeDammit

_LARGEST_MB = 50


@dataclass(frozen=True)
class Row:
    """The cells of one row, without the spaces around them."""

    number: int
    """As a spreadsheet shows it: the first row is 1, and empty rows count."""
    cells: list[str]

    def find(self, heading: str) -> int | None:
        """Return the first column with this text, whatever its case, spacing and accents."""
        wanted = folded(heading)
        return next((i for i, cell in enumerate(self.cells) if folded(cell) == wanted), None)


@dataclass(frozen=True)
class Spreadsheet:
    """The rows of a file that are not empty, padded to one length."""

    path: Path
    rows: list[Row]
    separator: str

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read a file whose cells are separated by commas, semicolons or tabs."""
        if path.stat().st_size > _LARGEST_MB * 10**6:
            raise ValueError(f"{path} is larger than the limit of {_LARGEST_MB} MB.")
        content = path.read_bytes()
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise ValueError(f"{path} is a workbook or a zip. Save the table as CSV UTF-8.")
        if not content.removeprefix(BOM_UTF8):
            return cls(path, [], ",")
        # Excel's plain "CSV" is in the code page of the teacher's own machine.
        encodings = ["utf-8", locale.getencoding(), "cp1252"]
        text = UnicodeDammit(content, user_encodings=encodings).unicode_markup or ""
        csv.field_size_limit(_LARGEST_MB * 10**6)  # Moodle puts a whole online text in one cell
        readings = {
            separator: list(
                csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
            )
            for separator in ",;\t"
        }
        separator = max(readings, key=lambda separator: _regularity(readings[separator]))
        records = [[cell.strip() for cell in record] for record in readings[separator]]
        width = max((i for cells in records for i, cell in enumerate(cells, 1) if cell), default=0)
        rows = [
            Row(number, (cells + [""] * width)[:width])
            for number, cells in enumerate(records, 1)
            if any(cells)
        ]
        return cls(path, rows, separator)

    def below(self, headings: Sequence[str]) -> tuple[Row, list[Row]]:
        """Return the first row that has all these headings, and the rows below it."""
        for place, row in enumerate(self.rows):
            if all(row.find(heading) is not None for heading in headings):
                return row, self.rows[place + 1 :]
        raise ValueError(f"{self.path} has no row with the headings {', '.join(headings)}.")

    def fault(self, row: Row, what: str) -> ValueError:
        """Return the error that refuses a row by its number."""
        return ValueError(f"{self.path}, row {row.number}: {what}")


def number_in(cell: str) -> float | None:
    """Return the cell's finite number, if it is one. Its last point or comma is the decimal mark.

    >>> number_in("0,5"), number_in("1,000.50"), number_in("1.2.3"), number_in("n/a")
    (0.5, 1000.5, None, None)
    """
    text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    if grouped := re.fullmatch(r"-?\d{1,3}([., '])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+", text):
        text = text.replace(grouped[1], "")
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", text):
        return None
    value = float(text.replace(",", "."))
    return value if math.isfinite(value) else None


def folded(text: str) -> str:
    """Return the letters and digits of a name, to compare it with another spelling of itself.

    >>> folded("Zoë O'Neil") == folded("zoe oneil")
    True
    """
    letters = unicodedata.normalize("NFKD", text).casefold()
    # The vowel marks of Indic scripts tell names apart. Accents begin at U+0300.
    return "".join(
        c for c in letters if unicodedata.category(c)[0] in "LMN" and not "\u0300" <= c <= "\u036f"
    )


def _regularity(records: list[list[str]]) -> tuple[int, int, int]:
    """Rank a reading: the right separator splits most rows, and into equally many cells."""
    widths = Counter(len(record) for record in records if len(record) > 1)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    return widths.total(), count, width
