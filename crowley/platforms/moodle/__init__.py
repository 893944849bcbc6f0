"""Moodle: read its download, fill in its grading worksheet, and name the feedback files."""

from ...spreadsheets import Spreadsheet
from .. import Delivery, Request
from .download import labels
from .filling import export_to_moodle

__all__ = ["export", "export_to_moodle", "labels"]

_NEXT_STEP = (
    'In the assignment, give {table} to "Upload grading worksheet", and then {feedback} to '
    '"Upload multiple feedback files in a zip".'
)


def export(request: Request) -> Delivery:
    if request.assignment:
        raise ValueError("Leave --assignment out. Moodle's worksheet has only one.")
    filled = export_to_moodle(request.grades, Spreadsheet.read(request.path))
    return filled.delivery(request, _NEXT_STEP)
