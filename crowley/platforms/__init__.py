"""The learning platforms. Each is a module with the two functions of `Platform`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from ..grading.final import FinalGrade
    from ..grading.outline import Outline

NAMES = ("moodle", "canvas", "gradescope")
"""Where two of them could have written a file's name, the first is believed."""


@dataclass(frozen=True)
class Label:
    """What the name of a file or folder says about it."""

    student: str
    id: str = ""
    file: str = ""
    """Its name when it was handed in."""
    late: bool = False
    upload: str = ""
    """The platform's number for the file."""


@dataclass(frozen=True)
class Request:
    """Grades that are to go back to a platform."""

    grades: Sequence["FinalGrade"]
    outline: "Outline"
    path: Path
    """The platform's own file: the gradebook to fill in, or the results that it will read."""
    folder: Path
    """Where any other files go."""
    private: Collection[str] = ()
    """The sheets whose solutions are not public."""
    assignment: str | None = None
    visibility: str | None = None


@dataclass(frozen=True)
class Delivery:
    """The files to write, and what to tell the teacher."""

    files: Mapping[Path, bytes]
    report: Sequence[str]


class Platform(Protocol):
    def labels(self, files: Collection[str], folders: Collection[str]) -> dict[str, Label]:
        """Return what the names at the top of a download say, as far as they are its own."""

    def export(self, request: Request) -> Delivery:
        """Return the grades and the feedback in the form that it takes."""


def platform(name: str) -> Platform:
    return import_module(f"{__name__}.{name}")


def labels(files: Collection[str], folders: Collection[str]) -> dict[str, Label]:
    """Return what any platform's names say."""
    found: dict[str, Label] = {}
    for name in NAMES:
        found |= platform(name).labels(set(files) - found.keys(), set(folders) - found.keys())
    return found


def names_a_student(name: str) -> bool:
    """Return whether a name is a platform's, whatever stands beside it."""
    return bool(labels(files=(), folders=[name]))
