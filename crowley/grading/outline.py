"""The exercises that make up the total, as far as the pages need them.

A grade folder keeps this, so its marks can be returned without the file of private exercises.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from textwrap import shorten

from bs4 import BeautifulSoup

from crowleylib.checks.catalogue import Sheets, sheets
from crowleylib.checks.exercise import ByHand, Exercise
from ..prose import as_html, as_markdown
from ..workbook import material
from .notebooks import names_in

_HEADING = re.compile(r"^#+ (?:\d+\w?\. +)?(.+?) \([\d.]+ points?\b.*\)$", re.M)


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
    outline = {}
    for name, exercises in counted.items():
        wording = _wording(name) if name in sheets() else {}
        outline[name] = [_question(e, *wording.get(e.name, ("", ""))) for e in exercises]
    return outline


def _question(exercise: Exercise, title: str, task: str) -> Question:
    task = task or as_markdown(exercise.task)
    opening = as_html(task.partition("\n\n")[0])
    title = title or shorten(
        BeautifulSoup(opening, "html.parser").get_text(), 120, placeholder=" …"
    )
    if isinstance(exercise, ByHand):
        return Question(exercise.name, exercise.points, title, True, task, exercise.solution)
    return Question(exercise.name, exercise.points, title)


def _wording(sheet: str) -> dict[str, tuple[str, str]]:
    """Return the heading and the text above the cell of each name in one of the course's sheets."""
    notebook = json.loads((material() / "exercises" / f"{sheet}.ipynb").read_bytes())
    wording: dict[str, tuple[str, str]] = {}
    title = task = ""
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            wording = dict.fromkeys(names_in(source), (title, task)) | wording
        elif heading := _HEADING.search(source):
            title, task = re.sub(r"[$`\\]", "", heading[1]), source[heading.end() :].strip()
    return wording
