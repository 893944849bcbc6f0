"""Open a teacher's course from its folder or zip, and find the files that it is made of."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from crowleylib.checks.catalogue import built_in_course
from crowleylib.checks.course import PLAN, Course, is_built_in, suggestion

from .files import write_all
from .grading.archives import check_zip_limits, entries_of
from .grading.limits import Refused
from .sheets.rendering import Form, render
from .sheets.sources import files_named_in, modules_in, source_files, source_text
from .sheets.validation import validate, validate_names


@contextmanager
def opened_course(path: Path | None) -> Iterator[Course]:
    """Yield the valid course at `path`, or the built-in one for None.

    It is a copy of the files that the course names, so it works as it will for a student.
    """
    if path is None:
        yield built_in_course()
        return
    with _as_folder(path) as folder, TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve()
        with _calling(folder, path):
            plan = Course.read(folder)
            write_all(copy, files_of(plan, [*plan.lessons, *plan.sheet_files]))
        with _calling(copy, path):
            course = Course.read(copy)
            _validate(course)
            yield course


def files_of(course: Course, wanted: Iterable[Path]) -> dict[str, bytes]:
    """Return the plan, and the teacher's own among these lessons and sheets with all they need."""
    files = [course.folder / PLAN]
    for path in wanted:
        if is_built_in(path):
            continue
        if path.suffix == ".ipynb":
            files += [path, *companions(cell_sources(path.read_bytes(), path), path.parent)]
        else:
            files += [path, *companions([source_text(path)], path.parent)]
    return {file.relative_to(course.folder).as_posix(): file.read_bytes() for file in files}


def companions(texts: Iterable[str], folder: Path) -> list[Path]:
    """Return the modules, data and pictures in the folder that these cells or files use."""
    texts = list(texts)
    modules = [f for text in texts for m in modules_in(text, folder) for f in source_files(m)]
    texts += map(source_text, modules)
    named = [f for text in texts for f in files_named_in(text, folder) if f.suffix != ".ipynb"]
    return list(dict.fromkeys([*modules, *named]))


def cell_sources(notebook: bytes, path: Path) -> list[str]:
    try:
        return ["".join(cell["source"]) for cell in json.loads(notebook)["cells"]]
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{path} is not a notebook. Open it in Jupyter, and save it.") from error


@contextmanager
def _as_folder(path: Path) -> Iterator[Path]:
    """Yield the folder of the plan. In a zip, other folders may wrap it."""
    if not path.exists():
        raise ValueError(f"There is no folder or zip called {path}.")
    if path.is_dir() or path.name == PLAN:
        yield (path if path.is_dir() else path.parent).resolve()
        return
    with entries_of(path) as entries, TemporaryDirectory() as scratch:
        plans = [entry.parts[:-1] for entry in entries if entry.parts[-1] == PLAN]
        if not plans:
            raise ValueError(f"{path} is no course: it is not a folder or a zip with a {PLAN}.")
        try:
            check_zip_limits(entries)
            files = {e.name: e.read(e.size) for e in entries if e.open and ":" not in e.name}
        except Refused as reason:
            raise ValueError(f"{path} cannot be opened: {reason}.") from reason
        write_all(Path(scratch), files)
        yield Path(scratch, *min(plans, key=len)).resolve()


@contextmanager
def _calling(folder: Path, given: Path) -> Iterator[None]:
    """Let errors name the course as the teacher gave it, and not the folder that stands for it."""
    try:
        yield
    except ValueError as error:
        name = given.parent if given.name == PLAN else given
        raise ValueError(str(error).replace(str(folder), str(name))) from error


def _validate(course: Course) -> None:
    plan = course.folder / PLAN
    sheets = sorted(course.sheets().values(), key=lambda sheet: not is_built_in(sheet.path))
    names = [s.exercise.name for sheet in sheets for s in sheet.sections if s.exercise]
    for name in course.points:
        if name not in names:
            raise ValueError(
                f'{plan}: in [points], no sheet of this course has an exercise called "{name}".'
                f"{suggestion(name, names)}"
            )
    for sheet in sheets:
        if not sheet and any(section.left_out for section in sheet.sections):
            raise ValueError(
                f"{plan}: [points] leaves out every exercise of {sheet.name}. "
                "Take that sheet out of its week instead."
            )
        if not is_built_in(sheet.path):
            validate(sheet)
            render(sheet, Form())  # or a missing task would show only in its week
    validate_names(sheets)
