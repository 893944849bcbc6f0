"""Grades as spreadsheets, and the status that stands beside each total."""

import csv
from collections.abc import Iterable, Iterator
from enum import StrEnum
from io import StringIO

from crowleylib.checks.catalogue import Sheets

from .obstacles import explained
from .outline import Outline
from .results import Mark, Result, SheetResult, added, listed


class Standing(StrEnum):
    """How far a student's grading has come. Only a graded total goes to a gradebook."""

    NOT_GRADED = "not graded"
    PARTLY_GRADED = "partly graded"
    AWAITING = "awaiting marks"
    GRADED = "graded"


def max_total(sheets: Sheets | Outline) -> float:
    """Return the points that these sheets offer."""
    return added(exercise.points for exercises in sheets.values() for exercise in exercises)


def standing(result: Result, sheets: Sheets | Outline) -> Standing:
    """Return whether the student's total is known."""
    if not result.sheets:
        return Standing.NOT_GRADED
    if result.faults and any(sheet not in result.sheets for sheet in sheets):
        return Standing.PARTLY_GRADED
    return Standing.AWAITING if result.awaiting else Standing.GRADED


def doubts(result: Result, sheets: Sheets | Outline, *, remedies: bool = False) -> Iterator[str]:
    """Yield why the total may be unfair. With `remedies`, add what the teacher can do."""
    yield from result.faults
    lost = {s for s in sheets if s not in result.sheets or result.sheets[s].lost_points}
    obstacles = [o for o in result.obstacles if o.sheet in lost or not o.sheet]
    reasons = [*explained(obstacles)]
    if result.other_files and _not_handed_in(result, sheets):
        what = f"no sheet to grade was found in {listed(result.other_files)}"
        reasons.append((what, "if the missing sheet is there, mark it in by-hand.csv"))
    if outdated := [mark.exercise for mark in result.marks() if mark.outdated]:
        what = f"marked by hand before the answer or its result changed: {listed(outdated)}"
        reasons.append((what, "look again, and edit the points or the comment in by-hand.csv"))
    for what, remedy in reasons:
        yield f"{what} ({remedy})" if remedies else what


def status(result: Result, sheets: Sheets | Outline, *, remedies: bool = False) -> str:
    """Return the student's standing, and then what the teacher should know."""
    remarks = [*doubts(result, sheets, remedies=remedies)]
    if waiting := [mark.exercise for mark in result.marks() if mark.awaiting]:
        remarks.append(f"{result.points} so far, without {listed(waiting)}")
    if missing := _not_handed_in(result, sheets):
        remarks.append(f"not handed in: {', '.join(missing)}")
    return "; ".join([standing(result, sheets), *remarks, *result.notes])


def _not_handed_in(result: Result, sheets: Sheets | Outline) -> list[str]:
    """After a fault there is no telling, since a sheet may be in the file that was refused."""
    return [] if result.faults else [sheet for sheet in sheets if sheet not in result.sheets]


def shown_points(part: Result | SheetResult | Mark) -> float | str:
    """Return the points, or the words that stand for them until the teacher has marked it all."""
    return Standing.AWAITING.value if part.awaiting else part.points


def grades_csv(results: Iterable[Result], sheets: Outline) -> str:
    """Return a row for each student."""
    rows: list[list] = [["student", *sheets, "total", "max_total", "status", "id"]]
    for result in results:
        absent = None if result.faults else 0  # it may be in a file that could not be graded
        points = [shown_points(result.sheets[s]) if s in result.sheets else absent for s in sheets]
        total = shown_points(result) if result.sheets else None
        told = status(result, sheets, remedies=True)
        rows.append([result.student, *points, total, max_total(sheets), told, result.id])
    return _csv(rows)


def exercises_csv(results: Iterable[Result], sheets: Outline) -> str:
    """Return a row for each student and exercise."""
    head = ["student", "sheet", "exercise", "points", "max_points", "result", "message", "file"]
    rows: list[list] = [[*head, "line", "slip", "by_hand", "comment"]]
    for result in results:
        for name in filter(result.sheets.__contains__, sheets):
            for m in result.sheets[name].marks:
                points = None if m.awaiting else m.points
                outcome = [points, m.max_points, m.result, m.message if m.explained else "", m.file]
                teacher = ["yes" if m.by_hand else "", m.comment]
                rows.append([result.student, name, m.exercise, *outcome, m.line, m.slip, *teacher])
    return _csv(rows)


def _csv(rows: Iterable[list]) -> str:
    text = StringIO()
    text.write("\ufeff")  # without the mark, Excel misreads accents
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(inert, row) for row in rows)
    return text.getvalue()


def inert(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if formula else value
