"""The marks of a finished run: written into its folder, and ready for a gradebook."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crowleylib.checks.catalogue import built_in_course

from ..spreadsheets import Spreadsheet
from .folder import GradeFolder
from .outline import Outline, Question, outline_of
from .reports import class_report, feedback_page, pages
from .results import Result
from .review import Review
from .tables import Standing, exercises_csv, grades_csv, max_total, standing, status


@dataclass(frozen=True)
class FinalGrade:
    """One student's total and feedback."""

    result: Result
    total: float | None
    """None if any part is unknown, or if the total is held. `status` then says why."""
    max_total: float
    status: str
    feedback: str
    """The page for the student, as HTML."""


@dataclass
class FinishedRun:
    """The checker's results for a class, and the teacher's review of them."""

    folder: GradeFolder
    checked: Sequence[Result]
    outline: Outline
    review: Review
    remarks: list[str]
    """What the teacher should know about the run as a whole."""

    def results(self) -> list[Result]:
        return [self.review.applied(result, self.outline) for result in self.checked]

    def write(self) -> None:
        """Write every table and page."""
        folder = self.folder
        results = self.results()
        written = []
        for name, page in pages(results, self.outline, self.review.by_hand):
            folder.write(name, page)
            written.append(name)
        folder.write("exercises.csv", exercises_csv(results, self.outline))
        folder.write("grades.csv", grades_csv(results, self.outline))
        folder.write("report.html", class_report(results, self.outline, folder.run, self.remarks))
        students = [result.student for result in results]
        folder.finish(students, self.outline, self.remarks, written)
        folder.remember(self.review)


@contextmanager
def finished_run(path: Path) -> Iterator[FinishedRun]:
    """Yield the folder's last run, with by-hand.csv as it is now. It is locked meanwhile."""
    if not (folder := GradeFolder.opened(path)):
        raise ValueError(f"{path} holds no finished run. Name the --out folder of crowley grade.")
    with folder.locked():
        stored = folder.stored()
        students, outline = _last_run(folder, stored)
        if lost := [student for student in students if student not in stored]:
            raise ValueError(f"{path} has no result for {lost[0]}. Grade with --resume.")
        numbers = {student: result.id for student, result in stored.items()}
        sheets: dict[str, Any] = {**built_in_course().sheets(), **outline}
        review = folder.review(numbers, sheets)
        review.tie_to(list(stored.values()))
        remarks = (folder.run.get("class") or {}).get("remarks", [])
        yield FinishedRun(folder, [stored[name] for name in students], outline, review, remarks)


def final_grades(path: Path) -> tuple[list[FinalGrade], Outline]:
    """Return the grades of the folder's last run, and its sheets."""
    with finished_run(path) as run:
        if run.review.marked != run.folder.run.get("marked", {}):  # by-hand.csv has been edited
            run.folder.try_writing()
            run.write()
        return [final_grade(result, run.outline) for result in run.results()], run.outline


def final_grade(result: Result, outline: Outline) -> FinalGrade:
    return FinalGrade(
        result,
        result.points if standing(result, outline) is Standing.GRADED else None,
        max_total(outline),
        status(result, outline, remedies=True),
        feedback_page(result, outline),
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
