"""A teacher's private sheets, which are graded beside a course but are no part of it."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from crowleylib.checks.catalogue import Sheets
from crowleylib.checks.loading import helpers_importable, load_sheet
from crowleylib.checks.sheet import Sheet

from .rendering import Form, cells_to_hand_out
from .sources import files_named_in
from .validation import validate, validate_names


def load_private(path: Path) -> Sheet:
    """Return the file's sheet, once it is seen to be valid."""
    if path.suffix.lower() == ".ipynb":
        raise ValueError(f"{path} is a notebook. Name the Python file that defines its exercises.")
    sheet = load_sheet(path)
    with helpers_importable(path):  # a function may import one when it is first called
        validate(sheet)
    return sheet


def shown_data(sheet: Sheet) -> dict[str, Path]:
    """Return the data files that the students' own cells name, by their paths from the sheet.

    Only whole names count, since a module or a folder may hold answers too.
    """
    cells = cells_to_hand_out(sheet, Form(checked=False))
    code = "\n".join(cell.source for cell in cells if not cell.markdown)
    folder = sheet.path.resolve().parent
    files = {f.relative_to(folder).as_posix(): f for f in files_named_in(code, folder)}
    return {
        name: file
        for name, file in files.items()
        if file.suffix != ".py" and re.search(rf"""["'](\./)?{re.escape(name)}["']""", code)
    }


def with_private(public: Sheets, private: Sequence[Sheet], needed: Collection[str] = ()) -> Sheets:
    """Return both kinds of sheet, with each name meaning one exercise.

    A sheet from which an exercise is reused gives way, unless it is among those that are `needed`.
    """
    reused = {exercise.name for sheet in private for exercise in sheet if exercise.origin}
    sheets = {
        name: sheet
        for name, sheet in public.items()
        if name in needed or not any(exercise.name in reused for exercise in sheet)
    }
    for sheet in private:
        if sheet.name in sheets:
            raise ValueError(f"Two sheets are called {sheet.name}. Rename {sheet.path}.")
        sheets[sheet.name] = sheet
    validate_names(sheets.values())
    return sheets
