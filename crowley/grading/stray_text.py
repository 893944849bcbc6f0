"""Find a written answer that a student typed outside its variable: in Markdown, or as a comment."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from crowleylib.checks.sheet import Sheet

from ..sheets.rendering import Form, cells_to_hand_out
from .notebooks import Cell, Notebook, names_in

_FEWEST_WORDS = 3


def stray_text(name: str, notebook: Notebook, sheet: Sheet) -> str:
    """Return the lines near this exercise that the sheet did not have when it was handed out."""
    forms = Form(), Form(checked=False)
    handed_out = "\n".join(cell.source for form in forms for cell in cells_to_hand_out(sheet, form))
    words = f" {_words(handed_out)} "
    lines = [_words(line) for line in handed_out.split("\n")]

    def is_own(line: str) -> bool:
        """The sheet's text may have been wrapped again, or worded a little otherwise."""
        typed = _words(line)
        return f" {typed} " not in words and not get_close_matches(typed[:500], lines, 1, 0.85)

    others = {exercise.name for exercise in sheet} - {name}
    own = [
        line for cell in _around(name, notebook, others) for line in _prose(cell) if is_own(line)
    ]
    text = "\n".join(own).strip()
    return text if len(text.split()) >= _FEWEST_WORDS or len(text) >= 20 else ""


def _around(name: str, notebook: Notebook, others: set[str]) -> list[Cell]:
    """Return the cells from the exercise's heading to the next one, or all if it has none."""
    cells = list(notebook.all_cells)
    home = next((i for i, cell in enumerate(cells) if name in names_in(cell.source)), None)
    if home is None:
        return cells

    def is_heading(cell: Cell) -> bool:
        return not cell.is_code and re.match(r"## (\d+\.|Your score)", cell.source) is not None

    def is_other_answer(cell: Cell) -> bool:
        return bool(others & names_in(cell.source))

    start = end = home
    while start > 0 and not is_heading(cells[start]) and not is_other_answer(cells[start - 1]):
        start -= 1
    while end + 1 < len(cells) and not (
        is_heading(cells[end + 1]) or is_other_answer(cells[end + 1])
    ):
        end += 1
    return cells[start : end + 1]


def _prose(cell: Cell) -> Iterator[str]:
    for line in cell.source.split("\n"):
        if not cell.is_code:
            yield line
        elif comment := re.match(r"\s*#+(.*)", line):
            yield comment[1].strip()


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
