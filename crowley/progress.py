"""A student's score on each saved sheet, and what to do next."""

from collections import Counter
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from textwrap import indent

from crowleylib.checks.catalogue import sheets
from crowleylib.checks.verdict import Status
from .grading.marking import Marker
from .grading.results import Mark, Result, SheetResult
from .grading.submissions import one_submission
from .grading.tables import max_total
from .workbook import Record, is_handed_out

_MEND, _IMPROVE, _DO = "to mend", "to improve", "to do"
_WAIT = "written and waiting for a teacher"


def progress_lines(folder: Path, marker: Marker, jobs: int) -> Iterator[str]:
    """Mark the sheets that are due as a teacher's run would, and describe the result."""
    through = Record.of(folder).through
    due = {name: sheet for name, sheet in sheets().items() if is_handed_out(name, through)}
    if not due:
        yield f"No sheet is due yet. Next: read the lessons through {through:02}."
        return
    if not (folder / "exercises").is_dir():
        raise ValueError(
            f"{folder} is not a workbook: it has no exercises folder. "
            "Name your workbook's folder, or make one with `crowley init`."
        )
    with (
        one_submission(folder / "exercises") as submission,
        ThreadPoolExecutor(jobs) as pool,
        replace(marker, required=list(due), only_required=True) as marker,
    ):
        result = marker.mark(submission, pool.map)
    width = max(map(len, due))
    for name, exercises in due.items():
        possible = sum(exercise.points for exercise in exercises)
        sheet = result.sheets.get(name)
        points, state = (sheet.points, _state(sheet)) if sheet else (0, "no readable sheet found")
        yield f"{name:{width}}  {points:2g} of {possible:2}  {state}"
        for mark in sheet.marks if sheet else []:
            if _task(mark) in (_MEND, _IMPROVE):
                yield f"    {mark.exercise}: {mark.message}"
            if mark.line:  # the detail begins with the code, a mark under it, and a question
                yield from (f"        {line}" for line in mark.detail.splitlines()[:3])
    yield f"{'Total':{width}}  {result.points:g} of {max_total(due)}"
    yield from (f"Note: {note}" for note in [*result.faults, *result.notes])
    yield ""
    yield _next_step(result, folder, due)


def _task(mark: Mark) -> str | None:
    """Return what is left to happen to an exercise, if anything."""
    tasks: dict[str, str | None] = {
        Status.PARTLY_RIGHT: _IMPROVE,
        Status.RIGHT: None,
        Status.NOT_ATTEMPTED: _DO,
        Status.AWAITING: _WAIT,
    }
    return tasks.get(mark.status, _MEND)


def _state(sheet: SheetResult) -> str:
    counts = Counter(map(_task, sheet.marks))
    if counts[_DO] == len(sheet.marks):
        return "not started"
    return (
        ", ".join(f"{counts[t]} {t}" for t in (_MEND, _IMPROVE, _DO, _WAIT) if counts[t]) or "done"
    )


def _next_step(result: Result, folder: Path, due: Collection[str]) -> str:
    # Work in progress comes before a sheet that was skipped.
    for name, sheet in sorted(
        result.sheets.items(), key=lambda item: _state(item[1]) == "not started"
    ):
        if _state(sheet) == "not started":
            lesson = f"notebooks/{name}.ipynb"  # a lab has none
            first = f"read {lesson}, then " if (folder / lesson).exists() else ""
            return f"Next: {first}start exercises/{sheet.file}."
        for mark in sheet.marks:
            if _task(mark) in (_MEND, _IMPROVE, _DO):
                step = f"Next: {mark.exercise} in exercises/{mark.file}. {mark.message}"
                return f"{step}\n{indent(mark.detail, '    ')}".rstrip()
    if len(result.sheets) < len(due):
        return "Next: run `crowley init` to get the sheets that are missing."
    marks = (mark for sheet in result.sheets.values() for mark in sheet.marks)
    done = "Every exercise is right. Well done!"
    if _WAIT in map(_task, marks):
        done = "Every checked exercise is right, and a teacher marks the rest. Well done!"
    if len(due) < len(sheets()):
        number = next(name[:2] for name in sheets() if name not in due)
        return f"{done} For more, run `crowley init --through {number}`."
    return done
