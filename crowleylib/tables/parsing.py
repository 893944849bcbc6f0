"""From separated text to columns of numbers and of words. pandas splits the cells."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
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
    options = _DEFAULTS | {"sep": saved.separator} | options
    # pandas would take the mark for thousands out of any cell, and so make 1.25 into 125.
    decimal = options.get("decimal", _OTHER_MARK.get(options.pop("thousands", None)))
    table, untyped = _split(_without_na_of_r(saved) if infer_na else saved.text, options)

    text = [Spellings(table[name]) for name in untyped if infer_dtype(table[name]) == "string"]
    has_points = any(table[name].dtype.kind == "f" for name in untyped if table[name].count())
    decimal = decimal or decimal_mark(text, saved.separator, has_points)
    na_is_missing = infer_na and any(column.is_numeric and "NA" in column.words for column in text)
    for column in text:
        name = column.cells.name
        if _holds_only_numbers(column):
            values = column.values(decimal)
            table[name] = _whole_if_possible(values.mask(values.isin(_na_values(options, name))))
        elif na_is_missing:
            table[name] = column.cells.mask(column.cells == "NA")
    table.attrs.update(decimal=decimal, na_is_missing=na_is_missing)  # for `prepare`
    return table.copy()  # which joins the columns' arrays


def _split(text: str, options: dict[str, Any]) -> tuple[pd.DataFrame, list]:
    """Return the table with its doubtful columns as text, and the columns with no given type."""
    content = re.sub("\r(?!\n)", "\n", text).encode()  # with a bare \r, pandas skips a wrong row
    if options.get("engine", "c") == "c":
        options = options | {"low_memory": False}  # or a column's type may change halfway down

    def read_csv(**overrides: Any) -> pd.DataFrame:
        return pd.read_csv(BytesIO(content), **options | overrides)

    read_first = partial(read_csv, dtype=object, converters=None, skipfooter=0, nrows=200)
    if "usecols" in options and "names" not in options:
        read_first(usecols=None)  # with usecols, pandas does not check that the rows fit the header
    first_rows = read_first()
    na_values = {name: _na_values(options, name) for name in first_rows}
    table = read_csv(na_values=na_values)
    dtype = options.get("dtype") or {}
    if not isinstance(dtype, Mapping):
        return table, []
    given = [dtype, options.get("converters"), options.get("parse_dates")]
    typed = {name for names in given if isinstance(names, Iterable) for name in names}
    untyped = [name for place, name in enumerate(table) if not typed & {place, name}]
    if as_text := {name: str for name in untyped if _is_doubtful(table[name], first_rows[name])}:
        table = read_csv(na_values=na_values, dtype=as_text | dict(dtype))
    if "usecols" not in options and options["index_col"] is False:
        table = _without_padding(table)
    return table, [name for name in untyped if name in table]


def _without_na_of_r(saved: SeparatedText) -> str:
    """R puts quotes around the header and all other text, so a bare NA is a missing value."""
    if not saved.text.startswith('"') or "NA" not in saved.text:
        return saved.text
    inside = f"[^{re.escape(saved.separator)}\r\n]"
    quoted_or_na = rf'("[^"]*")|(?<!{inside})NA(?!{inside})'
    return re.sub(quoted_or_na, lambda found: found[1] or '""', saved.text)


def _na_values(options: dict[str, Any], name: object) -> list:
    """Return the usual words for a missing value, and those given for this column."""
    given = options.get("na_values")
    own = given.get(name) if isinstance(given, Mapping) else given
    if own is None:
        return _MISSING
    return [*_MISSING, *own] if is_list_like(own) else [*_MISSING, own]


def _is_doubtful(column: pd.Series, first_cells: pd.Series) -> bool:
    """Tell whether pandas may have made numbers of codes, or decimals of thousands."""
    cells = first_cells.dropna().tolist()
    if column.dtype.kind in "iuf" and any(map(_CODE.match, cells)):
        return True
    with_point = (cell for cell in cells if NOTATIONS["."].fullmatch(cell))
    return column.dtype.kind == "f" and all(map(NOTATIONS[","].fullmatch, with_point))


def _without_padding(table: pd.DataFrame) -> pd.DataFrame:
    """Drop empty rows, repeats of the header, and empty columns that have no name."""
    empty = table.isna()
    unnamed = table.columns.astype(str).str.startswith("Unnamed: ")
    is_header = ((table == table.columns.tolist()) | unnamed).all(axis=1)
    kept = table.loc[~(empty.all(axis=1) | is_header), ~(empty.all() & unnamed)]
    return kept.reset_index(drop=True)


def _holds_only_numbers(column: Spellings) -> bool:
    spelled = bool(column.numbers and column.marks) and set(column.words) <= {"NA", "NaN", "nan"}
    return spelled and not any(map(_CODE.match, column.numbers))


def _whole_if_possible(values: pd.Series) -> pd.Series:
    whole = (values % 1 == 0) & (values.abs() < 2**53)
    return values.astype(int) if whole.all() else values
