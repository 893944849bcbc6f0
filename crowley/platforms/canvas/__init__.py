"""Canvas: read its download, and make a gradebook and feedback for it to import."""

from ...spreadsheets import Spreadsheet
from .. import Delivery, Request
from .download import labels
from .gradebook import export_to_canvas

__all__ = ["export", "labels"]

_NEXT_STEP = (
    'In Grades, give {table} to "Import". In the assignment, give {feedback} to '
    '"Re-Upload Submissions".'
)


def export(request: Request) -> Delivery:
    filled = export_to_canvas(request.grades, Spreadsheet.read(request.path), request.assignment)
    return filled.delivery(request, _NEXT_STEP)
