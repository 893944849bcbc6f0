"""Turn a table as people keep it into features and labels, and say what was done to it."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .densities.inputs import whole_number

MAX_CATEGORIES = 20
"""A column with more different values than this is not taken for a set of categories."""

_GAPS = {"", "?", "n/a", "#n/a", "nan", "null"}
# Among words these may be real values: a minus grade, no disorder, North America.
_GAPS_AMONG_NUMBERS = {"-", "--", "–", "—", ".", "na", "n.a.", "none", "missing", "unknown"}
_GAP_CODES = [-9999, -999, -99, 999, 9999]
_ID_NAME = (
    r"[a-z]I[Dd]$|(?i:(^|[\W_])id$|^id[\W_]|^(index|row|no\.?|nr\.?|#|unnamed: 0)$"
    r"|^(sample|record|serial|row|case|patient|student)[\W_]?(number|no\.?|nr\.?)$)"
)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    r"(?i)\d{1,4}[-/]\d\d?[-/]\d{1,4}|\d{4}\.\d\d?\.\d\d?|\d\d?\. ?\d\d?\. ?\d\d|\d\d?:\d\d"
    r"|(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d$|(19|20)\d\d-(0[1-9]|1[0-2])$"
    rf"|\d\d?[ -]{_MONTH}[ -]\d\d|{_MONTH}[ -]\d\d?,? ?\d\d"
)
_WITH_UNIT = r"^([$£€]?) ?([-+]?[\d.,]*\d) ?([$£€%]|°?[^\W\d_]{1,4}|)$"


@dataclass(frozen=True, eq=False)
class Prepared:
    """Features X, all numbers and without gaps, their labels y, and notes on what was done.

    X keeps the table's index. Printing this shows the notes.
    """

    X: pd.DataFrame
    y: NDArray[np.str_]
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        classes, counts = np.unique(self.y, return_counts=True)
        sizes = ", ".join(f"{k} ({M})" for k, M in zip(classes, counts, strict=True))
        lines = [
            f"{len(self.y)} rows in {len(classes)} classes: {sizes}",
            f"Features: {', '.join(self.X.columns)}",
        ]
        return "\n".join(lines + [f"- {note}" for note in self.notes])


class _Unusable(Exception):
    """The reason why a column makes no feature."""


def prepare(
    table: pd.DataFrame,
    label: str,
    *,
    numbers: Collection[str] = (),
    categories: Collection[str] = (),
    min_rows: int = 5,
) -> Prepared:
    """Return the table's features and its column `label`, with a note on every change.

    Rows are dropped if they have no label, or their class has fewer than `min_rows` rows. Columns
    are dropped if they are constant, mostly gaps, dates, identifiers or free text. A gap among
    numbers takes the column's median, and text becomes 0/1 columns. Name a column in `numbers` or
    `categories` to say what it is; `categories` may name the label too.

    >>> table = pd.DataFrame({"id": [1, 2, 3, 4], "cm": [3, None, 5, 9], "kind": list("aabb")})
    >>> prepare(table, "kind", min_rows=2)
    4 rows in 2 classes: a (2), b (2)
    Features: cm
    - Dropped 'id': it looks like an identifier. If it is a measurement, pass numbers=['id'].
    - Filled 1 gap in 'cm' with its median, 5.
    """
    table = _with_plain_names(table)
    (label,) = _known(table, [label], "label")
    numbers = _known(table, numbers, "numbers")
    categories = _known(table, categories, "categories")
    if both := set(numbers) & set(categories):
        raise ValueError(f"Both numbers and categories name {_some(sorted(both))}. Choose one.")

    notes: list[str] = []
    y = _labels(table[label], label in categories, notes)
    y = _without_rare_classes(y, whole_number(min_rows, "min_rows", 2), notes)
    kept = y.notna().to_numpy()
    features = []
    for name in table.columns.drop(label):
        column, remarks = table[name][kept], list[str]()
        try:
            if name not in numbers + categories:
                _refuse_dates(column)
                _refuse_identifiers(table[name])
            features.append(_features(column, name in numbers, name in categories, remarks))
            notes += remarks + _giveaway(column, y[kept])
        except _Unusable as reason:
            notes.append(f"Dropped {name!r}: {reason}")
    if not features:
        raise ValueError(" ".join(["No feature is left. Add a column of measurements.", *notes]))
    if repeats := table[kept].astype(str).duplicated().sum():
        notes.append(
            f"Kept {_count(repeats, 'repeated row')}. Copies of one sample make the errors look "
            "too low: if that is what they are, use table.drop_duplicates()."
        )
    return Prepared(pd.concat(features, axis=1), y[kept].to_numpy(str), tuple(notes))


def _with_plain_names(table: pd.DataFrame) -> pd.DataFrame:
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
        raise ValueError(f"Two columns are called {_some(table.columns[twice])}. Rename one.")
    return table


def _reading_advice(table: pd.DataFrame) -> str:
    """Return the option of pd.read_csv that the header suggests is wrong, if any."""
    header = " ".join(table.columns)
    if header.lower().startswith("sep=") or table.columns[-1].startswith("Unnamed: "):
        return "If the header is not the file's first line, give pd.read_csv skiprows."
    separator = max(";\t|" + "," * (table.shape[1] == 1), key=header.count)
    if separator in header:
        return f"The separator seems to be wrong: give pd.read_csv sep={separator!r}."
    return ""


def _known(table: pd.DataFrame, names: Iterable[str], role: str) -> list[str]:
    wanted = [names] if isinstance(names, str) else [str(name).strip() for name in names]
    for name in wanted:
        if name not in table.columns:
            close = get_close_matches(name, list(table.columns), n=1)
            advice = f"Did you mean {close[0]!r}?" if close else _reading_advice(table)
            raise ValueError(
                f"The table has no column {name!r}. For {role}, choose from "
                f"{_some(table.columns, 30)}. {advice}".strip()
            )
    return wanted


def _as_text(values: Any) -> Any:
    """Return a column or table as trimmed text, in which 1.0 is "1", with NaN for its gaps."""

    def written(value: Any) -> str:
        if isinstance(value, float) and value.is_integer():
            return str(int(value))
        return " ".join(unicodedata.normalize("NFC", str(value)).split())

    return values.astype(object).map(written, na_action="ignore").astype(object)


def _text(column: pd.Series, notes: list[str], gaps: Collection[str] = _GAPS) -> pd.Series:
    """Return the column as text, without the words that stand for a gap."""
    text = _as_text(column)
    marked = _lower(text).isin(gaps)
    if words := [word for word in text[marked].unique() if word]:
        notes.append(f"Took {_some(words)} in {column.name!r} for a gap.")
    return text.mask(marked)


def _lower(text: pd.Series) -> pd.Series:
    return text.map(str.lower, na_action="ignore")


def _parsed(text: pd.Series) -> pd.Series:
    # Typesetters write a negative number as −5, and accountants as (5) or 5-.
    signed = text.replace(r"^−(.+)$|^\(([\d.]+)\)$|^([\d.]+)-$", r"-\1\2\3", regex=True)
    return pd.to_numeric(signed, errors="coerce").astype(float)


def _labels(column: pd.Series, are_classes: bool, notes: list[str]) -> pd.Series:
    y, name = _text(column, notes), column.name
    values = _parsed(y.dropna().replace(",", ".", regex=True)).dropna()
    mostly_numbers = len(values) > y.count() / 2
    if not are_classes and mostly_numbers and ((values % 1).any() or y.nunique() > MAX_CATEGORIES):
        raise ValueError(
            f"The label {name!r} looks continuous: it has {y.nunique()} different numbers, such as "
            f"{_some(y.dropna())}. Choose a column of classes, or cut this one into classes with "
            f"pd.qcut. If each number is a class, pass categories=[{name!r}]."
        )
    if (missing := y.isna()).any():
        notes.append(
            f"Dropped {_count(missing.sum(), 'row')} with no {name!r}, at index "
            f"{_some(y.index[missing])}: a label cannot be filled in."
        )
    notes += _spellings(y)
    return y


def _without_rare_classes(y: pd.Series, min_rows: int, notes: list[str]) -> pd.Series:
    sizes = y.value_counts()
    rare = sizes[sizes < min_rows]
    if len(sizes) - len(rare) < 2:
        found = ", ".join(f"{k!r} has {M}" for k, M in sizes.head(3).items()) or "it is empty"
        raise ValueError(
            f"The label {y.name!r} needs two classes of at least {min_rows} rows, but {found}. "
            "Choose another label, add rows, merge classes, or lower min_rows."
        )
    if len(rare):
        notes.append(
            f"Dropped {_count(rare.sum(), 'row')} whose class has fewer than {min_rows} rows, too "
            f"few to both learn and test: {_some(rare.index, 10)}. The errors leave them out. "
            "To keep them, merge classes or lower min_rows."
        )
    return y.mask(y.isin(rare.index))


def _refuse_dates(column: pd.Series) -> None:
    text = _text(column.dropna().head(1000), []).dropna().astype(str)
    if text.str.match(_DATE).sum() > 0.8 * len(text) or (column.dtype.kind in "Mm" and len(text)):
        raise _Unusable(
            f"it holds dates or times, such as {text.iloc[0]!r}. "
            "If they matter, add a column of numbers, such as the month."
        )


def _refuse_identifiers(column: pd.Series) -> None:
    values = (column if column.dtype.kind in "iuf" else _parsed(_as_text(column))).dropna()
    name = str(column.name)
    whole = len(values) >= 5 and values.is_unique and not (values % 1).any()
    # A short run of whole numbers can rise by chance.
    counts_rows = whole and (
        np.ptp(values) == len(values) - 1 or (len(values) >= 20 and values.is_monotonic_increasing)
    )
    if counts_rows or re.search(_ID_NAME, name):
        kind = ("a measurement", "numbers") if len(values) else ("a category", "categories")
        raise _Unusable(
            "it looks like an identifier. If it is {}, pass {}=[{!r}].".format(*kind, name)
        )


def _features(column: pd.Series, numeric: bool, categorical: bool, notes: list[str]) -> Any:
    """Return the column as one feature of numbers, or as several of 0 and 1."""
    if column.dtype.kind in "iuf" and not categorical:
        return _filled(column.astype(float), notes)
    if not categorical and (values := _numbers_from_text(column, numeric, notes)) is not None:
        return _filled(values, notes)
    text = _text(column, notes)
    _refuse_uninformative(text)
    if not categorical and text.nunique() > min(MAX_CATEGORIES, max(text.count() / 2, 2)):
        raise _Unusable(
            f"its {text.nunique()} different values, such as {_some(text.dropna())}, look like "
            f"names or free text. If they are categories, pass categories=[{column.name!r}]."
        )
    return _indicators(text, notes)


def _numbers_from_text(column: pd.Series, insist: bool, notes: list[str]) -> pd.Series | None:
    """Return the numbers that a column of text spells, or None if it is not one of numbers."""
    remarks, name = list[str](), column.name
    written = _text(column, remarks, _GAPS | _GAPS_AMONG_NUMBERS)
    text = _without_unit(written)
    _refuse_ambiguous_marks(text.dropna().astype(str))
    values = _parsed(text)
    stray = written[written.notna() & values.isna()]
    if not values.count() or (not insist and len(stray) > max(1, written.count() / 10)):
        if insist:
            raise ValueError(
                f"numbers names {name!r}, but it holds text, such as {_some(stray)}. "
                "Convert it, or take it out of numbers."
            )
        if values.count() > len(stray) and written.nunique() > MAX_CATEGORIES:
            raise _Unusable(
                f"it mixes numbers with text, such as {_some(stray)}. Mend those, or pass "
                f"numbers=[{name!r}] to take them for gaps."
            )
        return None
    least = values.argmin()  # which shows how any sign was read
    example = f"{written.iloc[least]!r} is {values.iloc[least]:g}"
    notes += [f"Read the text in {name!r} as numbers: {example}.", *remarks]
    if len(stray):
        notes.append(
            f"Could not read {_some(stray)} in {name!r}, at index {_some(stray.index)}, "
            "and left a gap."
        )
    return values


def _without_unit(text: pd.Series) -> pd.Series:
    """Return the text less its unit, if most values have one and it is the same."""
    parts = text.fillna("").astype(str).str.extract(_WITH_UNIT)
    units = (parts[0] + parts[2]).dropna()
    units = units[units != ""]
    if units.nunique() != 1 or len(units) <= text.count() / 2:
        return text
    return text.mask(parts[1].notna(), parts[1])


def _refuse_ambiguous_marks(text: pd.Series) -> None:
    """Raise a ValueError where a comma or point in numbers might be read in two ways."""
    numbers = text[text.str.fullmatch(r"[-+−]?[\d., ]*\d([eE][-+]?\d+)?")]
    if len(numbers) <= len(text) / 2:
        return
    commas, points = (numbers[numbers.str.contains(mark, regex=False)] for mark in ",.")
    grouped = r"[-+−]?[1-9]\d{0,2}(\%s\d{3})+"
    if len(commas) and commas.str.fullmatch(grouped % "," + r"(\.\d+)?").all():
        found, what = commas, "commas that may mark thousands or decimals"
        remedy = "Give pd.read_csv thousands=',' or decimal=','"
    elif len(commas):
        found, what = commas, "decimal commas"
        remedy = "Give pd.read_csv decimal=','" + " and thousands='.'" * bool(len(points))
    elif len(points) and points.str.fullmatch(grouped % ".").all():
        found, what = points, "points that may mark thousands or decimals"
        remedy = "Give pd.read_csv thousands='.' or decimal='.'"
    else:
        return
    # One word in a column makes pd.read_csv leave all of it as text, whatever its options.
    raise ValueError(
        f"Column {text.name!r} has {what}, such as {found.iloc[0]!r} at index "
        f"{found.index[0]}. {remedy}. That works only on bare numbers, written all in one way: "
        "remove any units, and list any word for a gap in na_values. "
        f"If these are not numbers, pass categories=[{text.name!r}]."
    )


def _refuse_uninformative(column: pd.Series) -> None:
    if not column.count():
        raise _Unusable("it is empty.")
    if column.count() < len(column) / 2:
        raise _Unusable(f"{column.isna().sum()} of its {len(column)} values are gaps.")
    if column.nunique() == 1:
        raise _Unusable(f"its only value is {_some(column.dropna())}.")


def _filled(values: pd.Series, notes: list[str]) -> pd.Series:
    name = values.name
    if (infinite := np.isinf(values)).any():
        notes.append(
            f"Took infinity in {name!r}, at index {_some(values.index[infinite])}, for a gap."
        )
        values = values.mask(infinite)
    _refuse_uninformative(values)
    coded = values.isin(_GAP_CODES)
    if coded.any() and values[coded].abs().min() > 2 * values[~coded].abs().max():
        notes.append(
            f"Kept {_some(values[coded])} in {name!r}, far from its other values. "
            "If that stands for a gap, add it to na_values in pd.read_csv."
        )
    if gaps := values.isna().sum():
        notes.append(
            f"Filled {_count(gaps, 'gap')} in {name!r} with its median, {values.median():g}."
        )
    return values.fillna(values.median())


def _indicators(text: pd.Series, notes: list[str]) -> pd.DataFrame:
    name, gaps, levels = text.name, text.isna().sum(), sorted(text.dropna().unique())
    # Of two categories, either column would tell the other.
    shown = levels[1:] if len(levels) == 2 and not gaps else levels
    notes.append(
        f"Turned {name!r} ({_some(levels, 5)}) into {_count(len(shown), 'column')} of 0 and 1."
        + (f" Its {_count(gaps, 'gap')} got 0 in each." if gaps else "")
    )
    notes += _spellings(text)
    return pd.concat({f"{name}={level}": text == level for level in shown}, axis=1).astype(float)


def _spellings(text: pd.Series) -> list[str]:
    distinct = text.dropna().drop_duplicates()
    alike = sorted(distinct[_lower(distinct).duplicated(keep=False)], key=str.lower)
    if not alike:
        return []
    return [
        f"Kept {_some(alike, 6)} apart in {text.name!r}. If capitals mean nothing, "
        f"use table[{text.name!r}].str.lower()."
    ]


def _giveaway(column: pd.Series, y: pd.Series) -> list[str]:
    pairs = pd.DataFrame({"x": _as_text(column).to_numpy(), "y": y.to_numpy()}).dropna()
    if len(pairs.drop_duplicates()) == pairs["x"].nunique() == y.nunique():
        return [
            f"Kept {column.name!r}, but it matches the label one to one. If it is a copy, drop it."
        ]
    return []


def _count(n: int, noun: str) -> str:
    return f"{n} {noun}{'s' * (int(n) != 1)}"


def _some(values: Iterable[Any], limit: int = 3) -> str:
    distinct = list(dict.fromkeys(values))
    shown = [
        f"{value:g}" if isinstance(value, float) else repr(value) for value in distinct[:limit]
    ]
    return ", ".join(shown + ["…"] * (len(distinct) > limit))
