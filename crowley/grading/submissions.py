"""Work out whose files are whose."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from .archives import Entry, entries_of
from .downloads import one_assignment
from .layout import owners_of
from .results import listed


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
        entries, strays = one_assignment(path, entries)
        owners = owners_of(entries)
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
