"""Bring a workbook up to date with its course."""

from pathlib import Path

from crowleylib.checks.course import MATERIAL, PLAN, WORKBOOK_COURSE, Course

from ..courses import files_of, opened_course
from ..files import write_all
from ..handout import Handout, last_lesson, last_week
from ..links import without_dead_links
from .record import Record
from .versions import Changes, hand_out


def update_workbook(
    folder: Path,
    *,
    solutions: bool = False,
    course: Path | None = None,
    week: str | None = None,
    through: str | None = None,
) -> Changes:
    """Copy the lessons and sheets into `folder`, replacing only files that nobody has edited.

    The workbook remembers each option. Nothing is written unless the whole course is valid.
    """
    if folder.resolve() == MATERIAL.resolve() or (folder / PLAN).exists():
        raise ValueError(f"{folder} holds a course's own files. Choose another folder.")
    record = Record.of(folder)
    if course:
        record.course = str(course.resolve())
    if week is not None or through is not None:
        record.week = last_week(week)
        record.through = last_lesson(through)
    solutions = solutions or any(name.startswith("solutions/") for name in record.files)

    source = course or _remembered_course(folder, record)
    with opened_course(source) as opened:
        handout = Handout(opened, record.week, record.through, solutions)
        names = [
            name for name in handout.sources if name in handout.due or (folder / name).exists()
        ]
        files = handout.files(names)
        if source:
            _keep_copy(opened, folder / WORKBOOK_COURSE)

    changes = Changes()
    for name, original in files.items():
        content = without_dead_links(original, name, names, handout) if name in names else original
        hand_out(folder, name, content, original, record, changes)
    record.save(folder)
    return changes


def _remembered_course(folder: Path, record: Record) -> Path | None:
    """Return the teacher's folder or zip while it exists, and then the workbook's copy of it."""
    if record.course and Path(record.course).exists():
        return Path(record.course)
    copy = folder / WORKBOOK_COURSE
    return copy if (copy / PLAN).exists() else None


def _keep_copy(course: Course, copy: Path) -> None:
    """`check` and `progress` read this copy, so the student may delete the download."""
    files = files_of(course, [*course.lessons, *course.sheet_files])
    write_all(copy, files)
    for file in copy.rglob("*"):
        is_being_written = file.suffix == ".partial"
        if file.is_file() and not (file.relative_to(copy).as_posix() in files or is_being_written):
            file.unlink(missing_ok=True)
