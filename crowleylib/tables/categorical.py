"""A column of categories as features of 0 and 1."""

import pandas as pd

from .cells import MAX_CATEGORIES, as_numbers, spelling_notes
from .screening import Unusable
from .wording import counted, some

_DRESSED_NUMBER = r"\W*\d[\d., ]*\D{0,6}"  # 5, 5 kg, $5, (5), <5


def refuse_too_many_values(text: pd.Series) -> None:
    """Refuse text that is too varied to be categories, and say what it seems to be."""
    name, written = text.name, text.dropna().astype(str)
    if written.nunique() <= min(MAX_CATEGORIES, max(len(written) / 2, 2)):
        return
    if written.str.fullmatch(_DRESSED_NUMBER).mean() <= 0.5:
        raise Unusable(
            f"its {written.nunique()} different values, such as {some(written)}, look like "
            f"names or free text. If they are categories, pass categories=[{name!r}]."
        )
    stray = written[as_numbers(written).isna()]
    raise Unusable(
        f"it holds {some(stray)}, at index {some(stray.index)}, and only bare numbers such as "
        "-1.5 are read. Rewrite those in the file"
        + (
            f", or pass numbers=[{name!r}] to take them for gaps."
            if len(stray) < len(written) / 2
            else "."
        )
    )


def indicators(text: pd.Series, notes: list[str]) -> pd.DataFrame:
    """Return a column for each category, which is 1 in the rows that have it."""
    name, gaps, levels = text.name, text.isna().sum(), sorted(text.dropna().unique())
    # Of two categories, either column would tell the other.
    shown = levels[1:] if len(levels) == 2 and not gaps else levels
    notes.append(
        f"Turned {name!r} ({some(levels, 5)}) into {counted(len(shown), 'column')} of 0 and 1."
        + (f" Its {counted(gaps, 'gap')} got 0 in each." if gaps else "")
    )
    notes += spelling_notes(text)
    return pd.concat({f"{name}={level}": text == level for level in shown}, axis=1).astype(float)
