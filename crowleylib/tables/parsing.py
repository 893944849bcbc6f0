"""From separated text to columns of numbers and of words. pandas splits the cells."""

import re
from collections.abc import Mapping
from io import BytesIO
from typing import Any

import pandas as pd
from pandas.api.types import infer_dtype, is_list_like

from .._spreadsheets.files import SeparatedText
from .._spreadsheets.numbers import NOTATIONS
from .decimals import Spellings, decimal_mark

_MISSING = ["", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"]
_OTHER_MARK = {".": ",", ",": "."}
_CODE = re.compile(r"0\d|\d{16,}$")  # as a number, it would lose its first or last digits
_DEFAULTS = {"index_col": False, "skipinitialspace": True, "keep_default_na": False}


def parse(saved: SeparatedText, options: dict[str, Any]) -> pd.DataFrame:
    """Return the table. A column holds numbers if each of its cells spells one."""
    infer_na = options.get("keep_default_na", True)
    text = _without_na_of_r(saved) if infer_na else saved.text
    content = re.sub("\r(?!\n)", "\n", text).encode()  # with a bare \r, pandas skips a wrong row
    options = _DEFAULTS | {"sep": saved.separator, "low_memory": False} | options
    # pandas would take the mark out of any cell, and so make 1.25 into 125.
    decimal = options.get("decimal", _OTHER_MARK.get(options.pop("thousands", None)))

    def read_csv(**overrides: Any) -> pd.DataFrame:
        return pd.read_csv(BytesIO(content), **options | overrides)

    first_rows = read_csv(dtype=object, converters=None, nrows=200)
    missing = {name: _MISSING + _own_na_values(options, name) for name in first_rows}
    dtype = options.get("dtype") or {}
    if not isinstance(dtype, Mapping):
        return read_csv(na_values=missing)
    untyped = first_rows.columns.difference([*dtype, *options.get("converters", ())], sort=False)
    as_text = {name: str for name in untyped if not _is_plain(first_rows[name])}
    table = read_csv(dtype=as_text | dict(dtype), na_values=missing)
    if "usecols" not in options:
        table = _without_padding(table)

    untyped = untyped.intersection(table.columns, sort=False)
    text = {
        name: Spellings(table[name]) for name in untyped if infer_dtype(table[name]) == "string"
    }
    has_points = any(table[name].dtype.kind == "f" for name in untyped)
    decimal = decimal or decimal_mark(text.values(), saved.separator, has_points)
    na_is_missing = infer_na and any(c.is_numeric and "NA" in c.words for c in text.values())
    for name, column in text.items():
        if _holds_only_numbers(column):
            values = column.values(decimal)
            table[name] = _whole_if_possible(values.mask(values.isin(missing[name])))
        elif na_is_missing:
            table[name] = column.cells.mask(column.cells == "NA")
    table = table.copy()  # joins the columns' arrays again
    table.attrs.update(decimal=decimal, na_is_missing=na_is_missing)
    return table


def _without_na_of_r(saved: SeparatedText) -> str:
    """R puts quotes around the header and all other text, so a bare NA is a missing value."""
    if not saved.text.startswith('"') or "NA" not in saved.text:
        return saved.text
    inside = f"[^{re.escape(saved.separator)}\r\n]"
    quoted_or_na = rf'("[^"]*")|(?<!{inside})NA(?!{inside})'
    return re.sub(quoted_or_na, lambda found: found[1] or '""', saved.text)


def _own_na_values(options: dict[str, Any], name: object) -> list:
    given = options.get("na_values")
    words = given.get(name) if isinstance(given, Mapping) else given
    if words is None:
        return []
    return list(words) if is_list_like(words) else [words]


def _is_plain(first_cells: pd.Series) -> bool:
    """Tell whether a column begins with words or with sure decimal points, which pandas reads."""
    cells = first_cells.dropna().astype(str).tolist()
    if any(map(_CODE.match, cells)):
        return False
    point, comma = NOTATIONS["."].fullmatch, NOTATIONS[","].fullmatch
    return all(map(str.isalpha, cells)) or any(point(cell) and not comma(cell) for cell in cells)


def _without_padding(table: pd.DataFrame) -> pd.DataFrame:
    """Drop empty rows, repeats of the header, and empty columns that have no name."""
    empty = table.isna()
    unnamed = table.columns.astype(str).str.startswith("Unnamed: ")
    is_header = ((table == table.columns.tolist()) | unnamed).all(axis=1)
    kept = table.loc[~(empty.all(axis=1) | is_header), ~(empty.all() & unnamed)]
    return kept.reset_index(drop=True) if isinstance(table.index, pd.RangeIndex) else kept.copy()


def _holds_only_numbers(column: Spellings) -> bool:
    spelled = bool(column.numbers and column.marks) and set(column.words) <= {"NA"}
    return spelled and not any(map(_CODE.match, column.numbers))


def _whole_if_possible(values: pd.Series) -> pd.Series:
    whole = (values % 1 == 0) & (values.abs() < 2**53)
    return values.astype(int) if whole.all() else values
