"""Several downloads in one folder: join the sections of a class, and refuse its different weeks."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Self

from ..platforms import Label, names_a_student
from .archives import WORK_FILE, Entry, unzipped
from .layout import WORKBOOK_FOLDERS, class_level, owners_of, unwrapped
from .limits import ZIP_ENTRIES, Refused
from .results import listed

# What a teacher calls a download, and nobody is called: week 2, HW_03, Section B, 2026-10-05.
_DOWNLOAD_NAME = re.compile(
    r"(?i:week|sheet|lab|hw|homework|assignment|exercise|section|woche|blatt|semaine|semana)"
    r"[\W_]*(\d{1,2}|[A-Z])|\d{4}-\d\d-\d\d"
)
_SHEET_NAME = re.compile(r"(\d\d[a-z]?)(_\D.*|\.ipynb)?")
_DEPTH = 10
"""Deeper files show no download, and a zip may have paths that take minutes to sort out."""


@dataclass(frozen=True)
class Bundle:
    """A folder or zip that is either one student's work or a whole download."""

    name: str
    entries: list[Entry]
    students: set[Label]
    """Who is in it, if it is a download."""
    sheets: set[str]
    """The numbers with which its notebooks' names begin."""
    named_as_download: bool
    """By the platform, which named its contents, or by the teacher."""

    @classmethod
    def of(cls, entries: list[Entry]) -> Self:
        name = entries[0].parts[0]
        near = [entry for entry in _work(_contents(entries)) if len(entry.parts) <= _DEPTH]
        work, _ = class_level(near[:ZIP_ENTRIES])
        owners = owners_of(work).values()
        students = {owner for owner in owners if owner.id or _may_be_a_student(owner.student)}
        sheets = {match[1] for entry in work if (match := _SHEET_NAME.fullmatch(entry.parts[-1]))}
        by_moodle = any(names_a_student(entry.parts[0]) for entry in work)
        # A student's own hw_5_2026_a and hw_6_2027_b read as Canvas's too, but with one name.
        uploads = {student.upload: student.student for student in students if student.upload}
        by_canvas = len(set(uploads.values())) > 1
        by_teacher = bool(students and _DOWNLOAD_NAME.fullmatch(name.removesuffix(".zip")))
        return cls(name, entries, students, sheets, by_moodle or by_canvas or by_teacher)

    @property
    def names(self) -> set[str]:
        return {student.student for student in self.students}


def one_assignment(path: Path, entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Return a class's entries, with paths that begin at their student, and the stray files."""
    entries, strays = unwrapped(entries)
    owners = owners_of(entries)
    _refuse_mixed(path, {(owner.student, owner.id) for owner in owners.values() if owner.id})
    by_owner = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.parts):
        if (owner := owners.get(entry.parts[0])) and not owner.id:
            by_owner[owner].append(entry)
    bundles = [Bundle.of(files) for files in by_owner.values() if _work(files)]
    downloads = _downloads(bundles, others=len({o.id for o in owners.values() if o.id}))
    _refuse_repeats(path, downloads)

    sections = [bundle for bundle in downloads if bundle.named_as_download]
    if any(len(section.students) > 1 for section in sections):
        opened = {entry for section in sections for entry in section.entries}
        entries = [entry for entry in entries if entry not in opened]
        for section in sections:
            inside, outside = class_level(_contents(section.entries))
            entries += inside
            strays += outside
    entries, more_strays = class_level(entries)
    return entries, strays + more_strays


def _work(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.open and WORK_FILE.fullmatch(entry.parts[-1])]


def _contents(entries: list[Entry]) -> list[Entry]:
    """Return what is in a bundle. If its only work is a zip, return what is in that."""
    inside = [replace(entry, parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
    inside = inside or entries
    if len(work := _work(inside)) == 1 and not any(map(names_a_student, work[0].parts)):
        return _members(work[0]) or inside
    return inside


def _members(entry: Entry) -> list[Entry]:
    if entry.name.lower().endswith(".zip"):
        with suppress(Refused):  # its owner hears why
            return [replace(e, parts=e.parts[len(entry.parts) :]) for e in unzipped(entry)]
    return []


def _may_be_a_student(name: str) -> bool:
    return not (
        name in WORKBOOK_FOLDERS or _DOWNLOAD_NAME.fullmatch(name) or _SHEET_NAME.fullmatch(name)
    )


def _downloads(bundles: list[Bundle], others: int) -> list[Bundle]:
    """Return those that may be downloads, unless they are a few odd ones among many students."""
    sheets = Counter(sheet for bundle in bundles for sheet in bundle.sheets)
    by_sheet = set(sheets.values()) == {1}  # whereas classmates hand in the same sheet
    found = [
        bundle
        for bundle in bundles
        if bundle.named_as_download or (by_sheet and bundle.sheets and len(bundle.students) > 1)
    ]
    others += len(bundles) - len(found)
    return found if len(found) > 1 and sum(len(b.students) for b in found) > others else []


def _refuse_repeats(path: Path, downloads: list[Bundle]) -> None:
    """Two sections may share a name or two, if a platform's numbers tell the namesakes apart."""
    for first, second in combinations(downloads, 2):
        shared = first.names & second.names
        most = len(shared) > max(1, min(len(first.names), len(second.names)) / 2)
        unnumbered = any(not student.id for student in first.students & second.students)
        if most or unnumbered or first.names == second.names:
            names = [download.name for download in downloads]
            raise ValueError(
                f"{path} holds several downloads: {listed(names)}. More than one has work by "
                f"{listed(sorted(shared))}. Grade one download at a time, each with its own --out. "
                "If they are sections of one class, put all the students' files or folders side "
                "by side in one folder."
            )


def _refuse_mixed(path: Path, numbered: set[tuple[str, str]]) -> None:
    """Moodle gives a student another number in each assignment."""
    numbers = Counter(name for name, _ in numbered)
    repeated = sorted(name for name in numbers if numbers[name] > 1)
    if len(repeated) > max(2, len(numbers) / 2):
        raise ValueError(
            f"{path} mixes the downloads of several assignments: {listed(repeated)} are in it "
            "under more than one number. Grade one download at a time, each with its own --out."
        )
