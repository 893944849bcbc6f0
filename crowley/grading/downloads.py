"""The names that Moodle and Canvas give to the files in a bulk download."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

# Full Name_participant_assignsubmission_file, then a folder's contents or _filename.
_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.S
)
# What follows the name in lastfirst_LATE_user_attachment_filename.
_CANVAS_NUMBERS = re.compile(
    r"(?:^|_)(?P<late>(?i:LATE)_)?(?P<id>anon_[^\W_]+|[1-9]\d{0,19})_"
    r"(?:(?P<upload>[1-9]\d{0,19})_|(?=(?:text|link)\.html$))(?P<file>.+)",
    re.S,
)
_CANVAS_NAME = re.compile(r"[-\w\x80-\U0010ffff]*")  # \w alone lacks the combining marks


@dataclass(frozen=True)
class Label:
    """What the name of a file or folder says about it."""

    student: str
    id: str = ""
    file: str = ""
    """Its name when it was handed in."""
    late: bool = False
    upload: str = ""
    """Canvas's number for the file."""


def moodle_label(name: str) -> Label | None:
    """Return what the name says, if it is Moodle's. No other name looks like one."""
    match = _MOODLE.fullmatch(name)
    if not match or not (match["name"] or match["id"]):
        return None
    return Label(match["name"] or match["id"], match["id"] or "", match["file"] or "")


def canvas_labels(names: Collection[str]) -> dict[str, Label]:
    """Return what each of Canvas's names says. They are read together, since hw_5_2026_Ada could
    be one too, until hw_5_2026_Bo gives the same number to another file.
    """
    readings = {name: found for name in names if (found := _canvas_readings(name))}
    uses = Counter(found[1].upload for found in readings.values() if found[1:])
    labels = {
        name: found[1] if found[1:] and _is_numbered_group(found[0], found[1], uses) else found[0]
        for name, found in readings.items()
    }
    students, files = defaultdict(set), defaultdict(set)
    for label in labels.values():
        students[label.id].add(label.student)
        if label.upload:  # a teacher may have unpacked, converted or copied the file
            files[label.upload].add(re.sub(r"( \(\d+\))?(\.\w+)*$", "", label.file))
    impossible = {
        label.id
        for label in labels.values()
        if len(students[label.id]) > 1 or len(files[label.upload]) > 1
    }
    return {name: label for name, label in labels.items() if label.id not in impossible}


def _canvas_readings(name: str) -> list[Label]:
    """Return each way to read the name, that with the shortest student first."""
    readings: dict[int, Label] = {}
    for end in range(len(name)):
        match, student = _CANVAS_NUMBERS.fullmatch(name, end), name[:end]
        if not match or not _CANVAS_NAME.fullmatch(student):
            continue
        # Only an anonymous download has no name, and 2026_10_12_ada is a date.
        unnamed = not (student or name.startswith("_") or "anon" in match["id"])
        dated = student.isdecimal() and len(match["upload"] or "...") < 3
        if not (unnamed or dated):
            user, file, late, upload = match.group("id", "file", "late", "upload")
            label = Label(student or user, user, file, bool(late), upload or "")
            readings.setdefault(match.start("id"), label)
    return list(readings.values())


def _is_numbered_group(first: Label, second: Label, uses: Counter[str]) -> bool:
    """Tell team_1_101_9001_sheet from liada_101_9001_5_sheet, whose file begins with a number."""
    if not first.id.isdecimal() or int(first.id) >= 100:
        return False
    return not second.upload or (uses[second.upload] == 1 and int(second.upload) >= 100)
