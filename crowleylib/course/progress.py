"""A student's score on each saved sheet, and what to do next."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..checks.catalogue import sheets
from ..checks.judging import Status
from .grading.marking import Marker
from .grading.results import Result, SheetResult
from .grading.submissions import one_submission
from .grading.tables import max_total


def progress_lines(folder: Path, marker: Marker, jobs: int) -> Iterator[str]:
    """Mark the workbook's sheets as a teacher's run would, and describe the result."""
    if not (folder / "exercises").is_dir():
        raise ValueError(
            f"{folder} is not a workbook: it has no exercises folder. "
            "Name your workbook's folder, or make one with `crowley init`."
        )
    with (
        one_submission(folder / "exercises") as submission,
        ThreadPoolExecutor(jobs) as pool,
        marker,
    ):
        result = marker.mark(submission, pool.map)
    width = max(map(len, sheets()))
    for name, exercises in sheets().items():
        possible = sum(exercise.points for exercise in exercises)
        sheet = result.sheets.get(name)
        points, state = (sheet.points, _state(sheet)) if sheet else (0, "no readable sheet found")
        yield f"{name:{width}}  {points:2} of {possible:2}  {state}"
    yield f"{'Total':{width}}  {result.points} of {max_total(sheets())}"
    yield from (f"Note: {note}" for note in [*result.faults, *result.notes])
    yield ""
    yield _next_step(result)


def _state(sheet: SheetResult) -> str:
    statuses = [mark.status for mark in sheet.marks]
    waiting = statuses.count(Status.NOT_ATTEMPTED)
    wrong = len(statuses) - waiting - statuses.count(Status.RIGHT)
    if waiting == len(statuses):
        return "not started"
    parts = [f"{wrong} to mend"] * bool(wrong) + [f"{waiting} to do"] * bool(waiting)
    return ", ".join(parts) or "done"


def _next_step(result: Result) -> str:
    # Work in progress comes before a sheet that was skipped.
    for name, sheet in sorted(
        result.sheets.items(), key=lambda item: _state(item[1]) == "not started"
    ):
        if _state(sheet) == "not started":
            return f"Next: read notebooks/{name}.ipynb, then start exercises/{sheet.file}."
        for mark in sheet.marks:
            if mark.status != Status.RIGHT:
                return f"Next: {mark.exercise} in exercises/{mark.file}. {mark.message}"
    if len(result.sheets) < len(sheets()):
        return "Next: run `crowley init` to get the sheets that are missing."
    return "Every exercise is right. Well done!"
