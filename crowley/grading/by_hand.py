"""The teacher's own marks, in by-hand.csv. They lie over the stored results, and change none."""

import csv
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from difflib import get_close_matches
from hashlib import sha256
from io import StringIO
from pathlib import Path
from typing import Self

from crowleylib.checks.exercise import Exercise
from crowleylib.checks.verdict import Status

from ..files import write_whole
from ..spreadsheets import Row, Spreadsheet, folded, number_in
from .outline import Outline, Question
from .results import Mark, Result, SheetResult, added
from .tables import inert

BY_HAND = "by-hand.csv"
_HEADINGS = ["student", "exercise", "points", "comment"]

Marked = dict[str, dict[str, list[str]]]
"""For each student and exercise, a hash of its row and a hash of the answer that the row is for."""


@dataclass(frozen=True)
class Entry:
    """One row. Without points it only comments, and without either it is yet to be filled in."""

    row: Row
    points: float | None
    comment: str

    @property
    def filled(self) -> bool:
        return self.points is not None or bool(self.comment)

    @property
    def digest(self) -> str:
        return _digest(self.points, self.comment)


@dataclass
class ByHand:
    """The rows of by-hand.csv, by student and exercise."""

    table: Spreadsheet
    entries: dict[tuple[str, str], Entry]
    marked: Marked

    @classmethod
    def read(
        cls,
        path: Path,
        students: dict[str, str],
        sheets: Mapping[str, Iterable[Exercise | Question]],
        marked: Marked,
    ) -> Self:
        """Read the file, and refuse a bad row. `students` has each one's number on the platform.

        A row that an earlier run accepted stays good, even if its student or sheet is now absent.
        """
        table = Spreadsheet.read(path) if path.exists() else Spreadsheet(path, [], ",")
        by_hand = cls(table, {}, deepcopy(marked))
        if table.rows:
            maxima = {name: float("inf") for exercises in marked.values() for name in exercises}
            maxima |= {e.name: added([e.points]) for sheet in sheets.values() for e in sheet}
            header, rows = table.below(_HEADINGS[:3])
            for row in rows:
                by_hand._add(header, row, dict.fromkeys(marked, "") | students, maxima)
        return by_hand

    def _add(
        self, header: Row, row: Row, students: dict[str, str], maxima: dict[str, float]
    ) -> None:
        columns = [header.find(heading) for heading in _HEADINGS]
        who, what, typed, comment = ("" if c is None else row.cells[c] for c in columns)
        if not (typed or comment):
            found = _matches(who, students), _matches(what, maxima)
            for key in zip(*found, strict=False):
                self.entries.setdefault(key, Entry(row, None, ""))
            return
        numbered = [student for student, number in students.items() if number and number == who]
        student = self._one(row, "student", who, _matches(who, students) or numbered, students)
        exercise = self._one(row, "exercise", what, _matches(what, maxima), maxima)
        points = number_in(typed)
        if typed and (points is None or not 0 <= points <= maxima[exercise]):
            raise self.table.fault(
                row,
                f"the points for {exercise} must be a number from 0 to {maxima[exercise]:g}, "
                f"not {typed!r}.",
            )
        # A comma that is not in quotes splits 0,5 or a comment over two cells.
        advice = "Put quotes around a cell that has a comma."
        if spilt := [c for c, name in zip(row.cells, header.cells, strict=True) if c and not name]:
            raise self.table.fault(row, f"{spilt[0]!r} is under no heading. {advice}")
        if self.table.separator == "," and typed.isdecimal() and comment.isdecimal():
            raise self.table.fault(row, f"{typed},{comment} may be one number. {advice}")
        entry = Entry(row, None if points is None else added([points]), comment)
        other = self.entries.get((student, exercise), entry)
        if other.filled and other.digest != entry.digest:
            raise self.table.fault(
                row, f"row {other.row.number} also marks {exercise} for {student}."
            )
        self.entries[student, exercise] = entry

    def _one(
        self, row: Row, kind: str, typed: str, found: list[str], known: Collection[str]
    ) -> str:
        if len(found) == 1:
            return found[0]
        if found:
            raise self.table.fault(row, f"{typed!r} could be {' or '.join(found)}.")
        near = get_close_matches(typed, list(known), 1)
        advice = f"Did you mean {near[0]!r}?" if near else "Write it as exercises.csv does."
        raise self.table.fault(row, f"there is no {kind} {typed!r}. {advice}")

    def refuse_namesakes(self, students: dict[str, str]) -> None:
        """Refuse a row whose name now fits several students, since late work brought a namesake."""
        for (name, _), entry in self.entries.items():
            found = [s for s, number in students.items() if s == f"{name} ({number})"]
            if found and entry.filled and name not in students:
                raise self.table.fault(entry.row, f"{name!r} could be {' or '.join(found)}.")

    def tie_to(self, results: Sequence[Result]) -> None:
        """Take each new or edited row to be about the answer in these results."""
        by_student = {result.student: result for result in results}
        for (student, exercise), entry in self.entries.items():
            if entry.filled:
                known = self.marked.setdefault(student, {})
                row, answer = known.get(exercise, ("", ""))
                if row != entry.digest or not answer:
                    result = by_student.get(student)
                    known[exercise] = [entry.digest, _answer(result, exercise) if result else ""]

    def applied(self, stored: Result, outline: Outline) -> Result:
        """Return a copy of the result with the teacher's marks in it."""
        result = deepcopy(stored)
        for name, questions in outline.items():
            rows = {q.name: self.entries.get((result.student, q.name)) for q in questions}
            entries = {
                exercise: entry for exercise, entry in rows.items() if entry and entry.filled
            }
            if name not in result.sheets and any(e.points is not None for e in entries.values()):
                # The sheet came on paper, or in a file that could not be graded.
                unread = result.faults or result.other_files
                status = Status.AWAITING if unread else Status.NOT_ATTEMPTED
                marks = [Mark(q.name, 0, added([q.points]), status.value) for q in questions]
                result.sheets[name] = SheetResult("", marks, [])
            for exercise, entry in entries.items():
                if mark := result.mark(exercise):
                    mark.comment = entry.comment
                    if entry.points is not None:
                        mark.points, mark.by_hand = entry.points, True
                    row, answer = self.marked.get(result.student, {}).get(exercise, ("", ""))
                    changed = answer not in ("", _answer(stored, exercise))
                    mark.outdated = row == entry.digest and changed
        return result

    def unused_rows(self, students: Collection[str], outline: Outline) -> list[str]:
        """Return the numbers of the rows whose student or sheet is not in this run."""
        exercises = {question.name for questions in outline.values() for question in questions}
        return [
            str(entry.row.number)
            for (student, exercise), entry in self.entries.items()
            if entry.filled and not (student in students and exercise in exercises)
        ]

    def add_rows_for(self, results: Sequence[Result], outline: Outline) -> None:
        """Add a row to fill in for each answer that awaits marks, in the order of its page."""
        wanted = [
            {"student": str(inert(result.student)), "exercise": question.name}
            for questions in outline.values()
            for question in questions
            for result in results
            if (mark := result.mark(question.name)) and mark.awaiting
            if (result.student, question.name) not in self.entries
        ]
        path = self.table.path
        # It is read again, since the teacher may have saved it while the class was graded.
        table = Spreadsheet.read(path) if path.exists() else self.table
        if not wanted and table.rows:
            return
        rows = table.rows or [Row(1, _HEADINGS)]
        header = table.below(_HEADINGS[:3])[0] if table.rows else rows[0]
        numbered = {row.number: row.cells for row in rows}
        writer = csv.writer(text := StringIO(), delimiter=table.separator)
        writer.writerows(numbered.get(number, []) for number in range(1, rows[-1].number + 1))
        writer.writerows([new.get(folded(name), "") for name in header.cells] for new in wanted)
        write_whole(path, text.getvalue().encode("utf-8-sig"))


def _matches(typed: str, names: Collection[str]) -> list[str]:
    """Return the name itself, or else those that differ from it only in case, accents or spaces."""
    if exact := [name for name in (typed, typed.removeprefix("'")) if name in names]:
        return exact[:1]
    wanted = folded(typed)
    # A spreadsheet saves the name 007 as 7.
    return [name for name in names if wanted and wanted.lstrip("0") == folded(name).lstrip("0")]


def _answer(result: Result, exercise: str) -> str:
    """Return a hash of an answer, or "" if it was stored without its code, as by release 0.1.0."""
    mark = result.mark(exercise)
    if mark is None or mark.status == Status.NOT_ATTEMPTED:
        return _digest()
    return _digest(mark.status, mark.text or mark.code[0].text) if mark.text or mark.code else ""


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:12]
