"""Which sheets a run knows, and which of them it grades."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

from crowleylib.checks.catalogue import Sheets
from crowleylib.checks.course import MATERIAL, Course, is_built_in, named

from ..courses import cell_sources
from ..handout import Handout, require_week
from ..sheets.examples import without_examples
from ..sheets.private import load_private, shown_data, with_private
from ..sheets.rendering import Form, cells_to_hand_out
from ..sheets.validation import cases_for, validate_seed


@dataclass(frozen=True)
class Selection:
    course: Course
    known: Sheets
    required: Sequence[str]
    """Sheets that count even if nobody hands them in."""
    only_required: bool
    private: Sequence[str] = ()
    """Sheets that are no part of the course."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """What it was selected by, as a grade folder records it."""

    @classmethod
    def of(
        cls,
        course: Course,
        seed: int,
        chosen: Sequence[str] = (),
        checks: Sequence[Path] = (),
        week: int | None = None,
    ) -> Self:
        """Return what the command's options select. A teacher's sheets are tried on this seed."""
        own = [load_private(path) for path in checks]
        for sheet in [*own, *(s for s in course.sheets().values() if not is_built_in(s.path))]:
            validate_seed(sheet, seed)
        own = [sheet.changed(lambda e: without_examples(e, cases_for(e, seed))) for sheet in own]
        private = [sheet.name for sheet in own]
        required = {_sheet_called(name, [*course.sheet_files, *checks]) for name in chosen}
        required |= set(private)
        options = {
            "sheets": sorted(required),
            "own_course": course.folder != MATERIAL,
            "week": week,
        }
        if week is not None:
            require_week(course, week)
            required |= {path.stem for path in course.weeks[week - 1].sheets}
            if not required:
                raise ValueError(f"Week {week} of this course has no sheet to grade.")
        known = with_private(course.sheets(), own, required)
        only_required = bool(chosen) or week is not None
        return cls(course, known, sorted(required), only_required, private, options)

    @property
    def wanted(self) -> Sequence[str]:
        """The sheets to grade wherever they are found."""
        return self.required if self.only_required else list(self.known)

    @cached_property
    def provided(self) -> Callable[[str], dict[str, bytes]]:
        """For a sheet, the files that were handed out beside it, and need not be handed in."""
        return cache(self._provided)

    @cached_property
    def handed_out(self) -> Callable[[str], str]:
        """For a sheet, its blank text, with any that the teacher added to a private notebook."""
        return cache(self._handed_out)

    def _provided(self, sheet: str) -> dict[str, bytes]:
        if sheet in self.private:
            return {name: file.read_bytes() for name, file in shown_data(self.known[sheet]).items()}
        return Handout(self.course).used_by(f"exercises/{sheet}.ipynb")

    def _handed_out(self, name: str) -> str:
        sheet = self.known[name]
        forms = Form(), Form(checked=False)
        texts = [cell.source for form in forms for cell in cells_to_hand_out(sheet, form)]
        notebook = sheet.path.with_suffix(".ipynb")
        if name in self.private:
            with suppress(OSError, ValueError):
                texts += cell_sources(notebook.read_bytes(), notebook)
        return "\n".join(texts)


def _sheet_called(name: str, paths: Sequence[Path]) -> str:
    if not (path := named(name.removesuffix(".py"), paths)):
        raise ValueError(f"--sheet takes one of: {', '.join(path.stem for path in paths)}.")
    return path.stem
