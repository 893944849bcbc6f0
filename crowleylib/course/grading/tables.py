"""Grades for other programs: spreadsheets, and Gradescope."""

import csv
import json
from collections.abc import Iterable
from io import StringIO

from ...checks.catalogue import Sheets
from .results import Result, listed


def max_total(sheets: Sheets) -> int:
    """Return the points that these sheets offer."""
    return sum(exercise.points for exercises in sheets.values() for exercise in exercises)


def status(result: Result, sheets: Sheets) -> str:
    """Return "graded", "partly graded" or "not graded", then what the teacher should know."""
    missing = [sheet for sheet in sheets if sheet not in result.sheets]
    word = (
        "not graded"
        if not result.sheets
        else "partly graded"
        if missing and result.faults
        else "graded"
    )
    absent = [f"not handed in: {', '.join(missing)}"] if missing and not result.faults else []
    if absent and result.other_files:
        absent.append(f"no sheet to grade was found in {listed(result.other_files)}")
    return "; ".join([word, *result.faults, *absent, *result.notes])


def grades_csv(results: Iterable[Result], sheets: Sheets) -> str:
    """Return a row for each student."""
    rows = (
        [
            r.student,
            *map(r.points_on, sheets),
            r.points if r.sheets else None,
            max_total(sheets),
            status(r, sheets),
        ]
        for r in results
    )
    return _csv([["student", *sheets, "total", "max_total", "status"], *rows])


def exercises_csv(results: Iterable[Result]) -> str:
    """Return a row for each student and exercise."""
    head = ["student", "sheet", "exercise", "points", "max_points", "result", "message", "file"]
    rows = (
        [r.student, name, m.exercise, m.points, m.max_points, m.status, m.message, m.file]
        for r in results
        for name, sheet in r.sheets.items()
        for m in sheet.marks
    )
    return _csv([head, *rows])


def _csv(rows: Iterable[list]) -> str:
    text = StringIO()
    text.write("\ufeff")  # without the mark, Excel misreads accents
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if formula else value


def gradescope_json(result: Result, sheets: Sheets) -> str:
    """Return one student's result as Gradescope's results.json, whose text is shown as text."""
    marks = {mark.exercise: mark for sheet in result.sheets.values() for mark in sheet.marks}
    tests = []
    for name, exercises in sheets.items():
        for exercise in exercises:
            mark = marks.get(exercise.name)
            output = (
                f"{mark.status}. {mark.message}\n{mark.detail}" if mark else "No sheet was graded."
            )
            points = {"score": mark.points if mark else 0, "max_score": exercise.points}
            tests.append({"name": f"{name}: {exercise.name}", **points, "output": output.strip()})
    mishaps = [f"{s.file}: {mishap}" for s in result.sheets.values() for mishap in s.mishaps]
    output = "\n".join([status(result, sheets), *mishaps])
    return json.dumps(
        {"score": result.points, "output": output, "output_format": "text", "tests": tests},
        indent=1,
    )
