"""Stand-ins for the importers of Moodle and Canvas, which follow the rules in their source.

Moodle: mod/assign/feedback/offline/{importgradeslib,locallib}.php and file/importziplib.php.
Canvas: lib/gradebook_importer.rb, lib/content_zipper.rb and infer_comment_context_from_filename.
They share no code with the package.
"""

import csv
import re
import zipfile
from dataclasses import dataclass, field
from io import BytesIO, StringIO

import pytest

from crowley.grading.final import FinalGrade
from crowley.grading.results import Result

LANGUAGES = {
    "en": ("Participant ", ".", "Identifier|Full name|Status|Group|Grade|Maximum grade"),
    "de": ("Teilnehmer/in", ",", "ID|Vollständiger Name|Status|Gruppe|Bewertung|Bestwertung"),
    "ja": ("参加者", ".", "ID|フルネーム|ステータス|グループ|評点|最大評点"),
}


def as_csv(rows, separator=","):
    csv.writer(text := StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


@dataclass
class Moodle:
    """One assignment, with its participants as {number: (name, group)}."""

    participants: dict
    language: str = "en"
    maximum: int = 18
    grades: dict = field(default_factory=dict)
    comments: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)

    def __post_init__(self):
        self.prefix, self.point, headings = LANGUAGES[self.language]
        self.headings = [*headings.split("|"), "Changeable", "Last modified", "Comments"]

    def worksheet(self, separator=","):
        def shown(number):
            return "" if number is None else f"{number:.2f}".replace(".", self.point)

        rows = [
            [
                *(f"{self.prefix}{n}", name, "Submitted", group),
                *(shown(self.grades.get(n)), shown(self.maximum), "Yes"),
                *("Monday, 3 March 2025, 10:02", self.comments.get(n, "")),
            ]
            for n, (name, group) in self.participants.items()
        ]
        return "\ufeff" + as_csv([self.headings, *rows], separator)

    def upload_worksheet(self, content):
        header, *rows = csv.reader(StringIO(content.decode("utf-8-sig"), newline=""))
        identifier, grade, modified, comment = (
            header.index(self.headings[i]) for i in (0, 4, 7, 8)
        )
        for row in rows:
            assert len(row) == len(header)
            number = int(row[identifier].encode()[len(self.prefix.encode()) :])
            if number not in self.participants:
                continue
            if self.grades.get(number) is not None and "2025" not in row[modified]:
                continue  # the grade in Moodle is newer
            if text := row[grade].replace(" ", "").replace(self.point, "."):
                value = float(re.match(r"-?\d*\.?\d*", text)[0] or 0)  # as PHP casts
                if 0 <= value <= self.maximum:
                    self.grades[number] = value
            if row[comment] != self.comments.get(number, ""):
                self.comments[number] = row[comment]

    def upload_feedback(self, content):
        archive = zipfile.ZipFile(BytesIO(content))
        for path in archive.namelist():
            folder, name = path.split("/")
            _, number, *plugin = folder.split("_", 4)
            if name[0] not in ".~" and plugin[:2] == ["assignsubmission", "file"]:
                assert int(number) in self.participants
                self.files[int(number)] = archive.read(path).decode()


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
