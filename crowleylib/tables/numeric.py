"""A column of numbers as one feature. Only bare numbers are read: no unit or sign is guessed at."""

import numpy as np
import pandas as pd

from .cells import GAP_WORDS, as_numbers, as_text, without_gap_words
from .screening import refuse_uninformative
from .wording import counted, some

# Among words these may be real values: a minus grade, no disorder, North America.
_GAPS_AMONG_NUMBERS = GAP_WORDS | {"-", "--", "–", "—", ".", "na", "none", "missing", "unknown"}
_GAP_CODES = [-9999, -999, -99, 999, 9999]


def numbers_from_text(column: pd.Series, insist: bool, notes: list[str]) -> pd.Series | None:
    """Return the numbers that a column of text spells, or None if it is not one of numbers.

    A few words among the numbers become gaps. With `insist`, all that is not a number does.
    """
    remarks, name = list[str](), column.name
    text = without_gap_words(column, remarks, _GAPS_AMONG_NUMBERS)
    _refuse_ambiguous_marks(as_text(column).dropna().astype(str), text.dropna().astype(str))
    values = as_numbers(text)
    stray = text[text.notna() & values.isna()].astype(str)
    if insist and not values.count():
        raise ValueError(
            f"numbers names {name!r}, but it holds text, such as {some(stray)}. "
            "Leave only bare numbers in it, or take it out of numbers."
        )
    # What has a digit, as (5) or <0.1 do, was measured: the median would misrepresent it.
    only_gaps = len(stray) <= max(1, text.count() / 10) and not stray.str.contains(r"\d").any()
    if not values.count() or not (insist or only_gaps):
        return None
    notes += [f"Read the text in {name!r} as numbers.", *remarks]
    if len(stray):
        notes.append(
            f"Could not read {some(stray)} in {name!r}, at index {some(stray.index)}, "
            "and left a gap."
        )
    return values


def _refuse_ambiguous_marks(cells: pd.Series, text: pd.Series) -> None:
    """Refuse a comma or point that might be read in two ways. `text` is `cells` less the gaps."""
    number = r"[-+]?[\d., ]*\d([eE][-+]?\d+)?"
    numbers = text[text.str.fullmatch(number)]
    if len(numbers) <= len(text) / 2:
        return
    commas, points = (numbers[numbers.str.contains(mark, regex=False)] for mark in ",.")
    grouped = r"[-+]?[1-9]\d{0,2}(\%s\d{3})+"
    if len(commas) and commas.str.fullmatch(grouped % "," + r"(\.\d+)?").all():
        found, what = commas, "commas that may mark thousands or decimals"
        remedy = "thousands=',' or decimal=','"
    elif len(commas):
        found, what = commas, "decimal commas"
        remedy = "decimal=','" + " and thousands='.'" * bool(len(points))
    elif len(points) and points.str.fullmatch(grouped % ".").all():
        found, what = points, "points that may mark thousands or decimals"
        remedy = "thousands='.' or decimal='.'"
    else:
        return
    words = cells[~cells.str.fullmatch(number)]
    obstacle = (
        f"That has no effect while the column holds {some(words)}, at index {some(words.index)}: "
        "mend the file, or add any word for a gap to na_values."
        if len(words)
        else "All its numbers must be written in one way."
    )
    raise ValueError(
        f"Column {text.name!r} has {what}, such as {found.iloc[0]!r} at index {found.index[0]}. "
        f"Give pd.read_csv {remedy}. {obstacle} "
        f"If these are not numbers, pass categories=[{text.name!r}]."
    )


def filled(values: pd.Series, notes: list[str]) -> pd.Series:
    """Return the numbers, with their median in each gap."""
    name = values.name
    if (infinite := np.isinf(values)).any():
        notes.append(
            f"Took infinity in {name!r}, at index {some(values.index[infinite])}, for a gap."
        )
        values = values.mask(infinite)
    refuse_uninformative(values)
    coded = values.isin(_GAP_CODES)
    if coded.any() and values[coded].abs().min() > 2 * values[~coded].abs().max():
        notes.append(
            f"Kept {some(values[coded])} in {name!r}, far from its other values. "
            "If that stands for a gap, add it to na_values in pd.read_csv."
        )
    if gaps := values.isna().sum():
        notes.append(
            f"Filled {counted(gaps, 'gap')} in {name!r} with its median, {values.median():g}."
        )
    return values.fillna(values.median())
