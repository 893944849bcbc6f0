"""From the bytes of a CSV file or a workbook to separated text, and from that to its rows."""

import csv
import locale
import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import BytesIO, StringIO
from typing import Self

from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from .numbers import is_number

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SAMPLE_LENGTH = 20_000
_BADLY_SPLIT = re.compile(r'[\t|"]|[,;]\S|^-?[\d.]+ | -?[\d.]+$')
"""A separator or a quote within a cell, or a number with a space beside it."""


class SheetChoiceError(ValueError):
    """It is not clear which sheet of a workbook is meant."""


@dataclass(frozen=True)
class SeparatedText:
    """The text of a table, and the character between its cells."""

    text: str
    separator: str

    def rows(self) -> Iterator[list[str]]:
        """Yield the cells of each row, without the spaces around them."""
        csv.field_size_limit(2**31 - 1)  # Moodle puts a whole online text in one cell
        lines = StringIO(self.text, newline="")
        for cells in csv.reader(lines, delimiter=self.separator, skipinitialspace=True):
            yield [cell.strip() for cell in cells]

    def with_blank_lines(self) -> Self:
        """Return the table with a blank line for each row of empty cells."""
        empty_row = rf'\n(?:[ {re.escape(self.separator)}]|"")++(?=\r?\n|\Z)'
        return replace(self, text=re.sub(empty_row, "\n", self.text))


def read(
    content: bytes, separators: str, encoding: str = "utf-8", sheet_name: str | None = None
) -> SeparatedText:
    """Return a workbook's sheet, or a file's text with the separator that splits it best."""
    if content.startswith(_WORKBOOK_SIGNATURES):
        return _as_csv(_sheet(content, sheet_name).to_python(skip_empty_area=False))
    if not content.removeprefix(BOM_UTF8):
        return SeparatedText("", separators[0])
    # Excel's plain "CSV" is in the code page of the machine that saved it.
    decoded = UnicodeDammit(content, user_encodings=[encoding, locale.getencoding(), "cp1252"])
    text = re.sub("\r(?!\n)", "\n", decoded.unicode_markup or "")  # an old Mac's line ends
    if "\0" in text:
        raise ValueError("The file is not plain text, since it has NUL bytes. Save it as CSV.")
    samples = [SeparatedText(text[:_SAMPLE_LENGTH], separator) for separator in separators]
    return SeparatedText(text, max(samples, key=_fit).separator)


def _fit(sample: SeparatedText) -> float:
    """The right separator gives rows of equal length, and leaves no other separator in a cell.

    `csv.Sniffer` is misled by a title above the header, and by decimal commas.
    """
    rows = [row for row in sample.rows() if len(row) > 1]
    cells = [cell for row in rows for cell in row]
    if not cells:
        return 0
    equally_long = max(Counter(map(len, rows)).values())
    clean = sum(is_number(cell) or not _BADLY_SPLIT.search(cell) for cell in cells) / len(cells)
    # Spaces also stand between words, so they must fit twice as well as another separator.
    return equally_long * (0.1 + clean) / (2 if sample.separator == " " else 1)


def _sheet(content: bytes, name: str | None) -> CalamineSheet:
    """Return the sheet with this name, or else the only one that holds a table with numbers."""
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(content))
        sheets = [workbook.get_sheet_by_name(title) for title in workbook.sheet_names]
    except CalamineError as error:
        raise ValueError(
            f"The file is no workbook that can be read ({error}). Save the table as CSV."
        ) from None
    if name is None:
        found = [sheet for sheet in sheets if _has_numbers(sheet)] or sheets[:1]
    else:
        found = [sheet for sheet in sheets if sheet.name == name]
    if len(found) != 1:
        titles = ", ".join(repr(sheet.name) for sheet in found or sheets)
        raise SheetChoiceError(f"The workbook has the sheets {titles}. Save one of them as CSV.")
    return found[0]


def _has_numbers(sheet: CalamineSheet) -> bool:
    cells = (str(cell) for row in sheet.to_python(nrows=100) for cell in row)
    return sheet.width > 1 and any(map(is_number, cells))


def _as_csv(rows: list[list]) -> SeparatedText:
    text = StringIO()
    csv.writer(text).writerows(map(_as_typed, row) for row in rows)
    return SeparatedText(text.getvalue(), ",")


def _as_typed(value: object) -> str:
    """Write the number 7.0 as 7, and 1.125 as 1.1250, which cannot be taken for thousands."""
    if not isinstance(value, float):
        return str(value)
    return re.sub(r"\.\d{3}$", r"\g<0>0", str(value).removesuffix(".0"))
