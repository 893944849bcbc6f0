"""A sheet: its exercises, and the text and code that stand around each."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, pairwise
from pathlib import Path
from typing import Self

from .cells import Cell
from .exercise import Exercise

SOLUTION = "solution"
"""The tag of a cell that only the solution shows."""


@dataclass(frozen=True)
class Section:
    """One exercise with its cells, or else cells that belong to no exercise."""

    before: Sequence[Cell] = ()
    """The shown cells above the answer. The exercise's heading is not in them."""
    exercise: Exercise | None = None
    number: int = 0
    heading: str = ""
    """The title of the exercise's Markdown cell, if the file has one."""
    answer: Cell | None = None
    """The cell to answer in, if the file has one. Otherwise it is made from the solution."""
    declaration: str = ""
    """The code that made the exercise."""
    after: Sequence[Cell] = ()
    left_out: bool = False

    @property
    def docstring(self) -> str:
        """The docstring that stays in the stub. Without a heading, it is the task instead."""
        solution = self.exercise and self.exercise.solution
        is_kept = self.heading and inspect.isfunction(solution)
        return inspect.getdoc(solution) or "" if is_kept else ""

    @property
    def text(self) -> str:
        """The Markdown that a student reads above the answer."""
        texts = (c.source for c in self.before if c.markdown and SOLUTION not in c.tags)
        return "\n\n".join(texts).strip()


@dataclass(frozen=True)
class Sheet:
    """What one file defines. Iterating over it gives the exercises that count, in order."""

    path: Path
    sections: Sequence[Section] = field(repr=False)
    code: str = field(repr=False)
    """The cells that ran when it was loaded."""

    @property
    def name(self) -> str:
        return self.path.stem

    def __iter__(self) -> Iterator[Exercise]:
        return (s.exercise for s in self.sections if s.exercise and not s.left_out)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def section_of(self, exercise: Exercise) -> Section:
        return next(section for section in self.sections if section.exercise is exercise)

    def changed(self, change: Callable[[Exercise], Exercise | None]) -> Self:
        """Return the sheet with each exercise changed, or left out where `change` gives None."""

        def after_change(section: Section) -> Section:
            if section.exercise is None:
                return section
            if exercise := change(section.exercise):
                return replace(section, exercise=exercise)
            return replace(section, left_out=True)

        return replace(self, sections=list(map(after_change, self.sections)))


def sections_of(cells: Sequence[Cell], places: Mapping[Exercise, Cell]) -> list[Section]:
    """Divide the cells at their headings. `places` has the cell that made each exercise."""
    starts = [i for i, cell in enumerate(cells) if i == 0 or cell.heading]
    numbers = count(1)
    sections = []
    for start, end in pairwise([*starts, len(cells)]):
        part = cells[start:end]
        own = [exercise for cell in part for exercise in places if places[exercise] is cell]
        if part[0].heading and len(own) == 1:
            sections.append(_under_heading(part, own[0], next(numbers), places[own[0]]))
            continue
        for cell in part:
            if cell.shown:
                sections.append(Section([cell]))
            sections += [
                Section((), exercise, next(numbers), declaration=cell.source)
                for exercise in own
                if places[exercise] is cell
            ]
    return sections


def _under_heading(
    cells: Sequence[Cell], exercise: Exercise, number: int, declaration: Cell
) -> Section:
    first, *rest = cells
    task = replace(first, source=first.source.partition("\n")[2].strip("\n"))
    answer = next((cell for cell in rest if cell.answers(exercise.name)), None)
    place = rest.index(answer or declaration)
    before = [cell for cell in [task, *rest[:place]] if cell.shown]
    after = [cell for cell in rest[place + 1 :] if cell.shown]
    return Section(before, exercise, number, first.heading, answer, declaration.source, after)
