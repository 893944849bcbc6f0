"""Work out whose files are whose."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from .archives import Entry, entries_of

# Moodle: Full Name_participant_assignsubmission_file, then a folder's contents or _filename.
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.S
)
# Canvas: lastfirst_LATE_user_attachment_filename. An anonymous download has no name.
_CANVAS = re.compile(
    r"(?:(?P<name>\w+?)_)??(?P<late>LATE_)?(?P<id>anon_[^\W_]+|\d{1,20})_(?:\d+_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_WORKBOOK_FOLDERS = {"workbook", "exercises", "notebooks", "solutions"}


@dataclass
class Submission:
    """One student's files, with paths from the top of what they handed in."""

    student: str
    entries: list[Entry] = field(default_factory=list)
    late: bool = False


@contextmanager
def class_submissions(path: Path) -> Iterator[list[Submission]]:
    """Yield the submissions in a class's folder or zip, sorted by student."""
    with entries_of(path) as entries:
        found: dict[tuple[str, str], Submission] = {}
        for entry in sorted(_unwrapped(entries), key=lambda entry: entry.parts):
            if owner := _owner(entry):
                name, number, late, parts = owner
                submission = found.setdefault((name, number), Submission(name))
                submission.late |= late
                if entry.open:
                    submission.entries.append(replace(entry, parts=parts))
        if not any(submission.entries for submission in found.values()):
            raise ValueError(
                f"{path} holds no submission. It should have a folder for each student, "
                "or be the bulk download of Moodle or Canvas."
            )
        namesakes = Counter(name for name, _ in found)
        for (name, number), submission in found.items():
            if namesakes[name] > 1 and number:
                submission.student = f"{name} ({number})"
        yield sorted(found.values(), key=lambda s: (s.student.casefold(), s.student))


@contextmanager
def one_submission(path: Path) -> Iterator[Submission]:
    """Yield everything in a folder, zip or file as one student's."""
    with entries_of(path) as entries:
        files = [entry for entry in entries if entry.open]
        yield Submission(path.resolve().stem, sorted(files, key=lambda entry: entry.parts))


def _platform_name(entry: Entry, depth: int = 0) -> re.Match | None:
    name, is_file = entry.parts[depth], entry.open and len(entry.parts) == depth + 1
    canvas = _CANVAS.fullmatch(name) if is_file else None
    # Without a name, only "anon" tells Canvas's pattern from a file called 2026_10_homework.
    return _MOODLE.fullmatch(name) or (
        canvas if canvas and (canvas["name"] or "anon" in canvas["id"]) else None
    )


def _owner(entry: Entry) -> tuple[str, str, bool, tuple[str, ...]] | None:
    """Return the student's name and number, whether they were late, and the path below them."""
    first, rest = entry.parts[0], entry.parts[1:]
    if match := _platform_name(entry):
        late = bool(match.groupdict().get("late"))
        return (
            match["name"] or match["id"],
            match["id"] or "",
            late,
            rest or (match["file"] or first,),
        )
    if rest or not entry.open:
        return first, "", False, rest
    loose = PurePosixPath(first)
    return (
        (loose.stem, "", False, entry.parts) if loose.suffix.lower() in (".ipynb", ".zip") else None
    )


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Drop a folder that only wraps the class, as zipping or unzipping often adds."""
    inner = [entry for entry in entries if len(entry.parts) > 1]
    if len({entry.parts[0] for entry in entries}) != 1 or not inner or _platform_name(inner[0]):
        return entries
    folders = {entry.parts[1] for entry in inner if len(entry.parts) > 2}
    has_own_sheet = any(len(e.parts) == 2 and e.name.lower().endswith(".ipynb") for e in inner)
    zipped_class = inner[0].zipped and folders - _WORKBOOK_FOLDERS and not has_own_sheet
    if zipped_class or any(_platform_name(entry, 1) for entry in inner):
        return [replace(entry, parts=entry.parts[1:]) for entry in inner]
    return entries
