"""A teacher's private sheets, which are graded beside a course but are no part of it."""

from collections.abc import Collection, Sequence
from pathlib import Path

from crowleylib.checks.catalogue import Sheets
from crowleylib.checks.loading import helpers_importable, load_sheet
from crowleylib.checks.sheet import Sheet

from .validation import validate, validate_names


def load_private(path: Path) -> Sheet:
    """Return the file's sheet, once it is seen to be valid."""
    if path.suffix.lower() == ".ipynb":
        raise ValueError(f"{path} is a notebook. Name the Python file that defines its exercises.")
    sheet = load_sheet(path)
    with helpers_importable(path):  # a function may import one when it is first called
        validate(sheet)
    return sheet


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
