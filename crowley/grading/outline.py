"""The exercises that make up the total, as far as the pages need them.

A grade folder keeps this, so its marks can be returned without the file of private exercises.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from textwrap import shorten

from bs4 import BeautifulSoup

from crowleylib.checks.catalogue import Sheets
from crowleylib.checks.exercise import ByHand, Exercise
from crowleylib.checks.sheet import Section

from ..sheets.prose import as_html
from ..sheets.rendering import task_of


@dataclass(frozen=True)
class Question:
    """One exercise. Those that the teacher marks also have their task and a good answer."""

    name: str
    points: float
    title: str = ""
    by_hand: bool = False
    task: str = ""
    """In Markdown."""
    good_answer: str = ""


Outline = Mapping[str, list[Question]]


def outline_of(counted: Sheets) -> Outline:
    """Return the questions of each sheet."""
    return {
        name: [_question(sheet.section_of(exercise), exercise) for exercise in sheet]
        for name, sheet in counted.items()
    }


def _question(section: Section, exercise: Exercise) -> Question:
    task = task_of(section, exercise)
    opening = as_html(section.heading or exercise.title or task.partition("\n\n")[0])
    title = shorten(BeautifulSoup(opening, "html.parser").get_text(), 120, placeholder=" …")
    if isinstance(exercise, ByHand):
        return Question(exercise.name, exercise.points, title, True, task, exercise.solution)
    return Question(exercise.name, exercise.points, title)
