"""Moodle: read its download, fill in its grading worksheet, and name the feedback files.

The importer compares headings and "Participant" as text in the teacher's language. So the
teacher's own worksheet goes back, with only its grades changed.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from io import StringIO

from ..grading.final import FinalGrade
from ..spreadsheets import Row, Spreadsheet, folded, number_in
from . import Delivery, Label, Request
from .roster import Export, Person, Roster, name_and_number, words

_IDENTIFIER = re.compile(r"(\D+)(\d+)")
# Full Name_participant_assignsubmission_file, then a folder's contents or _filename.
_DOWNLOADED = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.S
)
_NEXT_STEP = (
    'In the assignment, give {table} to "Upload grading worksheet", and then {feedback} to '
    '"Upload multiple feedback files in a zip".'
)


def labels(files: Collection[str], folders: Collection[str]) -> dict[str, Label]:
    """No other name looks like one of Moodle's, so each is read by itself."""
    matches = filter(None, map(_DOWNLOADED.fullmatch, [*files, *folders]))
    return {
        match[0]: Label(match["name"] or match["id"], match["id"] or "", match["file"] or "")
        for match in matches
        if match["name"] or match["id"]
    }


def export(request: Request) -> Delivery:
    if request.assignment:
        raise ValueError("Leave --assignment out. Moodle's worksheet has only one.")
    filled = export_to_moodle(request.grades, Spreadsheet.read(request.path))
    return filled.delivery(request, _NEXT_STEP)


def export_to_moodle(grades: Sequence[FinalGrade], worksheet: Spreadsheet) -> Export:
    """Return the filled worksheet, and a feedback page for everyone with a grade in it."""
    header, identifier, rows = _participants(worksheet)
    column, maximum = _grade_column(worksheet, header, list(rows.values()))
    name = _column(header, "Full name", identifier + 1)
    # Between the name and the grade are the email address, the status and the group.
    between = range(min(name, column) + 1, max(name, column))
    people = {
        Person(
            number, row.cells[name], tuple(row.cells[i] for i in between), row.cells[column]
        ): row
        for number, row in rows.items()
    }
    roster = Roster(list(people), maximum)
    first = next(iter(rows.values()))
    matched = roster.matched(grades, _by_number(roster, grades, first.cells[identifier]))
    marks = roster.scaled(matched)

    # Moodle reads a point in every language, but a comma only in some. A comma is known to be
    # Moodle's own, and not a spreadsheet's, if the separator is still Moodle's too.
    comma = worksheet.separator == "," and re.search(r",\d+$", first.cells[column + 1])
    writer = csv.writer(table := StringIO())
    writer.writerow(header.cells)
    for person, row in people.items():
        grade = marks.get(person, "") if person in matched else person.present_grade
        grade = grade.replace(".", ",") if comma else grade.replace(",", ".")
        writer.writerow([*row.cells[:column], grade, *row.cells[column + 1 :]])
    feedback = {f"{_folder(p)}/feedback.html": matched[p].feedback.encode() for p in marks}
    return Export(table.getvalue().encode("utf-8-sig"), feedback, len(marks), roster)


def _participants(worksheet: Spreadsheet) -> tuple[Row, int, dict[str, Row]]:
    """Return the header, the column of "Participant 4711", and the rows by that number."""
    column = next((i for row in worksheet.rows if (i := row.find("Identifier")) is not None), 0)
    found = [(m, row) for row in worksheet.rows if (m := _IDENTIFIER.fullmatch(row.cells[column]))]
    prefixes = Counter(folded(match[1]) for match, _ in reversed(found))  # a title comes first
    rows: dict[str, Row] = {}
    for match, row in found:
        if folded(match[1]) != prefixes.most_common(1)[0][0]:
            continue
        if rows.setdefault(number := str(int(match[2])), row) is not row:
            raise worksheet.fault(row, f"{match[0]} is in row {rows[number].number} too.")
    start = min((row.number for row in rows.values()), default=0)
    above = [row for row in reversed(worksheet.rows) if row.number < start]
    if not above:
        raise ValueError(
            f'{worksheet.path} has no header above rows that begin as "Participant 4711". '
            'Turn on "Offline grading worksheet" in the assignment, choose "Download grading '
            'worksheet", and keep its columns in their order.'
        )
    return max(above, key=lambda row: sum(map(bool, row.cells))), column, rows


def _grade_column(worksheet: Spreadsheet, header: Row, rows: list[Row]) -> tuple[int, float]:
    """Return the column of the grades, and their maximum, which stands beside it in every row."""
    numbers = [[number_in(row.cells[i]) for row in rows] for i in range(len(header.cells))]
    constant = [i for i, values in enumerate(numbers) if i and values[0] and len(set(values)) == 1]
    top = _column(header, "Maximum grade", max(constant, default=0))
    if not top:
        raise ValueError(
            f"{worksheet.path} has no column with the same maximum grade in every row. "
            "The assignment must be graded in points, and not on a scale."
        )
    column, maximum = _column(header, "Grade", top - 1), numbers[top][0] or 0
    for row, grade, highest in zip(rows, numbers[column], numbers[top], strict=True):
        if highest != maximum or maximum <= 0:
            what = f"{row.cells[top]!r} is not the maximum grade. Download the worksheet again."
            raise worksheet.fault(row, what)
        if row.cells[column] and grade is None:
            what = f"the grade {row.cells[column]!r} is no number, and Moodle would make it 0."
            raise worksheet.fault(row, what)
    return column, maximum


def _column(header: Row, english: str, usual: int) -> int:
    """Return a column by its English heading, or else by where it is in every language."""
    found = header.find(english)
    return min(usual, len(header.cells) - 1) if found is None else found


def _by_number(
    roster: Roster, grades: Sequence[FinalGrade], identifier: str
) -> Callable[[str, str], list[Person]]:
    """Return how to find whose a submission is. A group's number may be some participant's too,
    so a number counts only once the names show that this download numbers participants.
    """
    people = {person.id: person for person in roster.people}
    labels = [name_and_number(grade) for grade in grades]
    names = {folded(name) for name, _ in labels}
    anonymous = len(names) == 1 and (
        len(labels) > 1 or folded(identifier.rstrip("0123456789")) in names
    )
    proven = anonymous or any(
        number in people and words(name) == words(people[number].name) for name, number in labels
    )

    def find(name: str, number: str) -> list[Person]:
        if not proven and (members := roster.known_as(name)):
            return members
        if not (person := people.get(number)):
            return []
        same_letters = sorted(folded(name)) == sorted(folded(person.name))
        if anonymous or same_letters or words(name) & words(person.name):
            return [person]
        if proven:
            roster.remark("Matched by number alone, so please check", f"{name} as {person}")
        return [person] if proven else []

    return find


def _folder(person: Person) -> str:
    """Moodle splits the name at each underscore, and takes the second part as the number."""
    name = " ".join(re.sub(r'[_/\\:*?"<>|.\0-\x1f]', " ", person.name).split())[:60]
    return f"{name or 'Participant'}_{person.id}_assignsubmission_file_"
