"""Stand-ins for the importers of Moodle and Canvas, which follow the rules in their source.

Moodle: mod/assign/gradingtable.php, and below mod/assign/feedback/,
offline/{importgradeslib,locallib}.php and file/importziplib.php.
Canvas: lib/gradebook_importer.rb, lib/content_zipper.rb and infer_comment_context_from_filename.
They share no code with the package.
"""

import csv
import re
import zipfile
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from io import BytesIO, StringIO

import pytest

from crowley.grading.final import FinalGrade
from crowley.grading.results import Result

LANGUAGES = {
    "en": ("Participant ", ".", "Monday, 3 March 2025, 10:02 AM"),
    "de": ("Teilnehmer/in", ",", "Montag, 3. März 2025, 10:02"),
    "ja": ("参加者", ".", "2025年 03月 3日(月曜日) 10:02"),
}
HEADINGS = {
    "id": ("Identifier", "ID", "ID"),
    "name": ("Full name", "Vollständiger Name", "フルネーム"),
    "status": ("Status", "Status", "ステータス"),
    "group": ("Group", "Gruppe", "グループ"),
    "grade": ("Grade", "Bewertung", "評点"),
    "maximum": ("Maximum grade", "Bestwertung", "最大評点"),
    "changeable": ("Grade can be changed", "Änderbar", "変更可能"),
    "submitted": ("Last modified (submission)", "Geändert (Abgabe)", "更新 (提出)"),
    "modified": ("Last modified (grade)", "Geändert (Bewertung)", "更新 (評定)"),
    "comment": ("Feedback comments", "Kommentar", "コメント"),
}
LONG_AGO = datetime(2025, 3, 3, 10, 2, 30).timestamp()


def strtotime(text):
    """PHP reads a date in English or in digits. It takes anything else for 0."""
    with suppress(ValueError):
        return datetime.strptime(text, "%A, %d %B %Y, %I:%M %p").timestamp()
    with suppress(ValueError):
        return datetime.fromisoformat(text).timestamp()
    return 0


def as_csv(rows, separator=","):
    csv.writer(text := StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


@dataclass
class Moodle:
    """One assignment, with its participants as {number: name}.

    It is group work if it has groups, as {number: (name, the members' numbers)}.
    """

    participants: dict
    language: str = "en"
    groups: dict = field(default_factory=dict)
    anonymous: bool = False
    maximum: int = 18
    grades: dict = field(default_factory=dict)
    comments: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)

    def __post_init__(self):
        self.prefix, self.point, self.date = LANGUAGES[self.language]
        place = list(LANGUAGES).index(self.language)
        self.headings = {column: names[place] for column, names in HEADINGS.items()}
        if self.anonymous:
            del self.headings["name"]
        if not self.groups:
            del self.headings["group"]
        self.modified = dict.fromkeys(self.grades | self.comments, LONG_AGO)

    def worksheet(self, separator=","):
        rows = [[self.row(n)[column] for column in self.headings] for n in self.participants]
        return "\ufeff" + as_csv([self.headings.values(), *rows], separator)

    def row(self, number):
        def shown(points):
            return "" if points is None else f"{points:.2f}".replace(".", self.point)

        groups = (name for name, members in self.groups.values() if number in members)
        return {
            "id": f"{self.prefix}{number}",
            "name": self.participants[number],
            "status": "Submitted",
            "group": next(groups, "Default group"),
            "grade": shown(self.grades.get(number)),
            "maximum": shown(self.maximum),
            "changeable": "Yes",
            "submitted": self.date,
            "modified": self.date if number in self.modified else "-",
            "comment": self.comments.get(number, ""),
        }

    def upload_worksheet(self, content):
        header, *rows = csv.reader(StringIO(content.decode("utf-8-sig"), newline=""))
        for cells in rows:
            by_heading = dict(zip(header, cells, strict=True))
            row = {column: by_heading[heading] for column, heading in self.headings.items()}
            number = int(row["id"].encode()[len(self.prefix.encode()) :])
            if number not in self.participants:
                continue
            if self.modified.get(number, 0) > strtotime(row["modified"]) + 60:
                continue
            if text := row["grade"].replace(" ", "").replace(self.point, "."):
                value = float(re.match(r"-?\d*\.?\d*", text)[0] or 0)  # as PHP casts
                if 0 < value <= self.maximum:
                    self.grades[number] = round(value, 5)  # as the database keeps it
            if row["comment"] != self.comments.get(number, ""):
                self.comments[number] = row["comment"]

    def upload_feedback(self, content):
        groups = {number: members for number, (_, members) in self.groups.items()}
        recipients = groups or {number: [number] for number in self.participants}
        archive = zipfile.ZipFile(BytesIO(content))
        for path in archive.namelist():
            folder, name = path.split("/")
            _, number, *plugin = folder.split("_", 4)
            if name[0] not in ".~" and plugin[:2] == ["assignsubmission", "file"]:
                for participant in recipients[int(number)]:
                    self.files[participant] = archive.read(path).decode()


@dataclass
class Canvas:
    """A course, with its students as {user: name} and its files as {number: (user, name)}."""

    students: dict
    uploads: dict = field(default_factory=dict)
    points: dict = field(default_factory=lambda: {55: 10.0, 56: 1800.0})
    grades: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)

    def gradebook(self):
        return as_csv(
            [
                [
                    *("Student", "ID", "SIS User ID", "SIS Login ID", "Section"),
                    *("Sheet 4 (55)", "Sheet 5, kernels (56)", "Current Score"),
                ],
                ["", "", "", "", "", "", "Manual Posting", ""],
                ["    Points Possible", *[""] * 4, "10.00", "1,800.00", "(read only)"],
                *(
                    [
                        *(name, user, f"00{user}", f"u{user}", "A"),
                        *(self.grades.get((user, a), "") for a in self.points),
                        "50",
                    ]
                    for user, name in self.students.items()
                ),
            ]
        )

    def import_gradebook(self, content):
        header, *rows = csv.reader(StringIO(content.decode(), newline=""))
        assert header[:3] == ["Student", "ID", "Section"]  # a byte-order mark would spoil the first
        for row in rows:
            for heading, cell in zip(header[3:], row[3:], strict=True):
                assignment = int(re.fullmatch(r".*\((\d+)\)", heading)[1])
                assert assignment in self.points  # or Canvas would make a new one
                *whole, decimals = re.split("[.,]", cell)
                value = float(f"{''.join(whole)}.{decimals}" if whole else cell) if cell else None
                if "Points Possible" in row[0]:
                    self.points[assignment] = value
                else:
                    assert int(row[1]) in self.students
                    self.grades[int(row[1]), assignment] = value

    def reupload(self, content):
        archive = zipfile.ZipFile(BytesIO(content))
        for path in archive.namelist():
            user, upload, *_ = (int(part) for part in path.split("_") if part.isdecimal())
            owner, shown_as = self.uploads[upload]
            assert owner == user
            self.files[user] = shown_as, archive.read(path)


@pytest.fixture(scope="session")
def moodle():
    return Moodle


@pytest.fixture(scope="session")
def canvas():
    return Canvas


@pytest.fixture(scope="session")
def final():
    def grade(student, number="", total=3, **uploads):
        result = Result(student, id=str(number), uploads=uploads)
        status = "awaiting marks" if total is None else "graded"
        return FinalGrade(result, total, 9, status, f"<p>For {student}</p>")

    return grade
