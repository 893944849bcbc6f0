"""The marks of a finished run, as they go back to a gradebook."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crowleylib.checks.catalogue import built_in_course

from ..spreadsheets import Spreadsheet
from .by_hand import BY_HAND, ByHand
from .folder import GradeFolder
from .outline import Outline, Question, outline_of
from .reports import feedback_page
from .results import Result
from .tables import Standing, doubts, max_total, standing, status


@dataclass(frozen=True)
class FinalGrade:
    """One student's total and feedback."""

    result: Result
    total: float | None
    """None if any part is still unknown. `status` then says why."""
    max_total: float
    status: str
    feedback: str
    """The page for the student, as HTML."""
    doubts: tuple[str, ...] = ()
    """Why the teacher should look at the total before it goes out."""


def final_grades(path: Path) -> tuple[list[FinalGrade], Outline]:
    """Return the grades of the folder's last run, with by-hand.csv as it is now, and its sheets."""
    if not (folder := GradeFolder.opened(path)):
        raise ValueError(f"{path} holds no finished run. Name the --out folder of crowley grade.")
    stored = folder.stored()
    students, outline = _last_run(folder, stored)
    if lost := [student for student in students if student not in stored]:
        raise ValueError(f"{path} has no result for {lost[0]}. Grade with --resume.")
    numbers = {student: result.id for student, result in stored.items()}
    sheets: dict[str, Any] = {**built_in_course().sheets(), **outline}
    by_hand = ByHand.read(path / BY_HAND, numbers, sheets, folder.marked)
    results = (by_hand.applied(stored[student], outline) for student in students)
    return [final_grade(result, outline) for result in results], outline


def final_grade(result: Result, outline: Outline) -> FinalGrade:
    return FinalGrade(
        result,
        result.points if standing(result, outline) is Standing.GRADED else None,
        max_total(outline),
        status(result, outline, remedies=True),
        feedback_page(result, outline),
        tuple(doubts(result, outline, remedies=True)),
    )


def _last_run(folder: GradeFolder, stored: dict[str, Result]) -> tuple[list[str], Outline]:
    if "class" not in folder.run and (folder.path / "grades.csv").is_file():
        return _run_of_first_release(folder, stored)
    if not (last := folder.run.get("class")):
        raise ValueError(f"{folder.path} holds no finished run. Finish it with --resume.")
    outline = {name: [Question(**q) for q in sheet] for name, sheet in last["sheets"].items()}
    return last["students"], outline


def _run_of_first_release(
    folder: GradeFolder, stored: dict[str, Result]
) -> tuple[list[str], Outline]:
    """Release 0.1.0 listed a run's students and sheets only in grades.csv."""
    header, rows = Spreadsheet.read(folder.path / "grades.csv").below(["student", "total"])
    names = [row.cells[0] for row in rows]
    sheets = built_in_course().sheets()
    outline = {}
    for name in header.cells[1 : header.find("total")]:
        marks = next((r.sheets[name].marks for r in stored.values() if name in r.sheets), [])
        if name in sheets:
            outline[name] = outline_of({name: sheets[name]})[name]
        elif marks:
            outline[name] = [Question(mark.exercise, mark.max_points) for mark in marks]
        else:
            raise ValueError(f"{folder.path} does not say what {name} is worth. Use --resume once.")
    return [name if name in stored else name.removeprefix("'") for name in names], outline
