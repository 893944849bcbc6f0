"""Work out whose files are whose."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..platforms import Label, labels, names_a_student
from .archives import WORK_FILE, Entry, entries_of
from .results import listed

_WORKBOOK_FOLDERS = {"workbook", "exercises", "notebooks", "solutions"}


@dataclass
class Submission:
    """One student's files, with paths from the top of what they handed in."""

    student: str
    entries: list[Entry] = field(default_factory=list)
    late: bool = False
    id: str = ""
    uploads: dict[str, str] = field(default_factory=dict)


@contextmanager
def class_submissions(path: Path) -> Iterator[tuple[list[Submission], list[str]]]:
    """Yield a class's submissions, sorted by student, and what to tell the teacher about them."""
    with entries_of(path) as entries:
        found: dict[tuple[str, str], Submission] = {}
        entries, strays = _unwrapped(list(_out_of_wrappers(entries)))
        owners = _owners(entries)
        for entry in sorted(entries, key=lambda entry: entry.parts):
            if not (label := owners.get(entry.parts[0])):
                strays.append(entry.name)
                continue
            submission = found.setdefault(
                (label.student, label.id), Submission(label.student, id=label.id)
            )
            submission.late |= label.late
            if entry.open:
                parts = entry.parts[1:] or (label.file or entry.name,)
                submission.entries.append(replace(entry, parts=parts))
                if label.upload and not entry.parts[1:]:
                    submission.uploads[label.file] = label.upload
        if not any(submission.entries for submission in found.values()):
            raise ValueError(
                f"{path} holds no submission. It should have a folder for each student, "
                "or be the bulk download of a learning platform."
            )
        namesakes = Counter(name for name, _ in found)
        for (name, number), submission in found.items():
            if namesakes[name] > 1 and number:
                submission.student = f"{name} ({number})"
        submissions = sorted(found.values(), key=lambda s: (s.student.casefold(), s.student))
        remarks = [f"Passed over, as no student's: {listed(sorted(strays))}."] if strays else []
        if len(submissions) == 1:
            remarks.append(
                f"Everything was taken as the work of one student, {submissions[0].student}. "
                "If that is a whole class, unzip it and grade the folder that holds the students."
            )
        yield submissions, remarks


@contextmanager
def one_submission(path: Path) -> Iterator[Submission]:
    """Yield everything in a folder, zip or file as one student's."""
    with entries_of(path) as entries:
        files = [entry for entry in entries if entry.open]
        yield Submission(path.resolve().stem, sorted(files, key=lambda entry: entry.parts))


def _owners(entries: list[Entry]) -> dict[str, Label]:
    """Return whose each file and folder at the top is. A stray file is left out."""
    files = {entry.name for entry in entries if entry.open and len(entry.parts) == 1}
    folders = {entry.parts[0] for entry in entries} - files
    plain = {name: Label(name) for name in folders}
    plain |= {name: Label(loose[1]) for name in files if (loose := WORK_FILE.fullmatch(name))}
    return plain | labels(files, folders)


def _out_of_wrappers(entries: list[Entry]) -> Iterator[Entry]:
    """Where a name says whose a file is, the folders above it only wrap a download."""
    wrappers: set[tuple[str, ...]] = {()}
    for entry in entries:
        depth = next((d for d, part in enumerate(entry.parts) if names_a_student(part)), 0)
        wrappers.update(entry.parts[:d] for d in range(depth + 1))
    for entry in entries:
        depth = max(d for d in range(len(entry.parts) + 1) if entry.parts[:d] in wrappers)
        if entry.parts[depth:]:
            yield replace(entry, parts=entry.parts[depth:])


def _unwrapped(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Drop folders that only wrap the class. Return its entries, and the files that lay outside."""
    inside, strays = entries, list[str]()
    while True:
        owners = _owners(inside)
        below = [
            replace(entry, parts=entry.parts[1:])
            for entry in inside
            if entry.parts[0] in owners and entry.parts[1:]
        ]
        if len(owners) != 1 or not below or any(map(names_a_student, owners)):
            return entries, []
        strays += [entry.name for entry in inside if entry.parts[0] not in owners]
        inside = below
        if _is_class(inside):
            return inside, strays


def _is_class(entries: list[Entry]) -> bool:
    """Tell the inside of a wrapper from the folder of a class's only student."""
    work = {e.parts[0] for e in entries if e.open and WORK_FILE.fullmatch(e.parts[-1])}
    notebooks = {name for name in work if ".ipynb" in name.lower()}
    students = work - notebooks - _WORKBOOK_FOLDERS
    numbered = any(label.id for label in _owners(entries).values())
    return numbered or len(students) > max(1, len(notebooks))
