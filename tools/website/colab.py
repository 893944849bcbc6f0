"""The notebooks to run in Colab or any Jupyter, whose first cell fetches all that they need."""

import re
from hashlib import sha256
from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

from crowley.courses import files_of
from crowley.files import write_all, zipped
from crowleylib.checks.course import MATERIAL, PLAN, WORKBOOK_COURSE, is_built_in

from . import links
from .edition import COPIES, Edition
from .wheel import build_wheel, plan_file

_INSTALL = """\
# Run this cell first. It installs the course.
# In Colab, choose File > Save a copy in Drive, or your changes are lost.
%pip install --quiet {wheel}"""
# These are shell lines because the grader passes over them. It has the files already.
_FETCH = """
import sys
!curl --fail --silent --show-error --location --output course-files.zip {files}
!"{{sys.executable}}" -m zipfile --extract course-files.zip ."""


def write_copies(edition: Edition, site: Path) -> None:
    install = _INSTALL.format(wheel=f"{edition.address}/{build_wheel(edition.handout, site)}")
    files = dict(edition.attachments)
    for name in edition.notebooks:
        first_cell = install
        if needed := _course_files(edition, name) | edition.handout.used_by(name):
            # A copy that a student saved fetches this again, so it must stay the same.
            archive = f"files/{sha256(name.encode()).hexdigest()[:16]}.zip"
            files[archive] = zipped(needed)
            first_cell += _FETCH.format(files=f"{edition.address}/{COPIES}/{archive}")
        files[name] = nbformat.writes(copy_of(name, edition, first_cell)).encode()
    write_all(site / COPIES, files)


def copy_of(name: str, edition: Edition, first_cell: str) -> NotebookNode:
    notebook = v4.upgrade(edition.notebook(name))
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = links.for_copy(cell.source, name, edition)
        elif "hide-input" in cell.metadata.get("tags", ()):
            # Colab folds only a form, and shows its title.
            cell.metadata["cellView"] = "form"
            titled, found = re.subn(r"\A# ", "# @title ", cell.source)
            cell.source = titled if found else f"# @title Code\n{cell.source}"
    notebook.cells.insert(0, v4.new_code_cell(first_cell, id="install"))
    return notebook


def _course_files(edition: Edition, name: str) -> dict[str, bytes]:
    """Return the published sheets of a teacher's course, at the place where `check` looks."""
    course = edition.handout.course
    if course.folder == MATERIAL or name.startswith("notebooks/"):
        return {}
    due = list(filter(edition.handout.is_due, course.sheet_files))
    names = [p.stem if is_built_in(p) else p.relative_to(course.folder).as_posix() for p in due]
    files = files_of(course, due) | {PLAN: plan_file([{"sheets": names}], course.points)}
    return {(WORKBOOK_COURSE / file).as_posix(): content for file, content in files.items()}
