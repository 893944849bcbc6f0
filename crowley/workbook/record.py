"""What a workbook remembers from one `crowley init` to the next."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from crowleylib.checks.catalogue import course_of

from ..files import write_whole
from ..handout import Handout, last_lesson, last_week

RECORD = Path(".crowley", "workbook.json")
_FORMAT = 3


@dataclass
class Record:
    """It is stored as JSON, field for field."""

    files: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of the version of each file that was last handed out."""
    texts: dict[str, list[str]] = field(default_factory=dict)
    """The `text_hash` of every version that was handed out, the latest last."""
    through: int | None = None
    """The last lesson to hand out, if not all are."""
    week: int | None = None
    """The last week to hand out, if not all are."""
    course: str = ""
    """The folder or zip of a teacher's course, where a newer one is looked for."""

    @classmethod
    def of(cls, folder: Path) -> Self:
        """Return the workbook's record. Without one, more files count as edited: none is lost."""
        try:
            stored = dict(json.loads((folder / RECORD).read_bytes()))
            return cls(
                dict(stored["files"]),
                {name: list(kept) for name, kept in dict(stored.get("texts", {})).items()},
                last_lesson(stored.get("through")),
                last_week(stored.get("week")),
                str(stored.get("course", "")),
            )
        except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
            return cls()

    def save(self, folder: Path) -> None:
        stored = {"format": _FORMAT, **asdict(self)}
        write_whole(folder / RECORD, json.dumps(stored, indent=1).encode())


def handout_of(folder: Path) -> Handout:
    """Return what the workbook has been given so far."""
    record = Record.of(folder)
    return Handout(course_of(folder), record.week, record.through)
