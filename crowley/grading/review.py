"""Lay the teacher's marks over a copy of the stored results, and notice when they no longer fit."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from crowleylib.checks.verdict import Status

from .by_hand import ADJUSTMENT, ByHand, Entry, digest, markable
from .outline import Outline, Question
from .results import Mark, Result, SheetResult, added
from .tables import doubts

Marked = dict[str, dict[str, list[str]]]
"""For each student and exercise, a hash of its row, and the `answer_digests` that it is for."""


@dataclass
class Review:
    """by-hand.csv as it is now, and what the grade folder remembers of the teacher's decisions."""

    by_hand: ByHand
    marked: Marked = field(default_factory=dict)
    released: dict[str, str] = field(default_factory=dict)
    """For each student, a hash of the doubts that the teacher has set aside."""

    def tie_to(self, results: Sequence[Result]) -> None:
        """Take each new or edited row to be about the answer in these results."""
        by_student = {result.student: result for result in results}
        for (student, exercise), entry in self.by_hand.entries.items():
            if entry.filled:
                known = self.marked.setdefault(student, {})
                row, *answer = known.get(exercise, [""])
                if row != entry.digest or not any(answer):
                    result = by_student.get(student)
                    answer = answer_digests(result.mark(exercise)) if result else []
                    known[exercise] = [entry.digest, *answer]

    def applied(self, stored: Result, outline: Outline) -> Result:
        """Return a copy of the result with the teacher's marks in it."""
        result = deepcopy(stored)
        entries = self.by_hand.filled_for(result.student)
        for name, questions in outline.items():
            given = (entries[q.name].points for q in questions if q.name in entries)
            if name not in result.sheets and any(points is not None for points in given):
                result.sheets[name] = _on_paper(result, questions)
        for mark in result.marks():
            if entry := entries.get(mark.exercise):
                mark.outdated = self._is_outdated(entry, stored, mark.exercise)
                mark.comment = entry.comment
                if entry.points is not None:
                    mark.points = entry.points
                    mark.by_hand = True
        if entry := entries.get(ADJUSTMENT):
            result.adjustment = entry.points or 0
            result.adjustment_comment = entry.comment
        seen_before = markable(outline).intersection(self.marked.get(result.student, {}))
        result.vanished = sorted(seen_before - entries.keys())
        result.released = self.released.get(result.student) == _doubts_digest(result, outline)
        return result

    def release(self, stored: Result, outline: Outline) -> None:
        """Let this total go out. A new doubt, or new work, holds it again."""
        for exercise in self.applied(stored, outline).vanished:
            del self.marked[stored.student][exercise]
        self.released[stored.student] = _doubts_digest(self.applied(stored, outline), outline)

    def _is_outdated(self, entry: Entry, stored: Result, exercise: str) -> bool:
        row, *then = self.marked.get(stored.student, {}).get(exercise, [""])
        now = answer_digests(stored.mark(exercise))
        changed = any(old and old != new for old, new in zip(then, now, strict=False))
        return changed and row == entry.digest


def answer_digests(mark: Mark | None) -> list[str]:
    """Return a hash of an answer, and one of all that goes with it, such as its maximum.

    An older folder has only the first. They are "" for an answer that was stored without its
    code, as by release 0.1.0.
    """
    if mark is None:
        return [digest(), ""]
    if mark.status == Status.NOT_ATTEMPTED:
        return [digest(), digest(mark.max_points)]
    if not (mark.text or mark.code):
        return ["", ""]
    versions = [mark, *mark.other_versions]
    shown = [v.text or v.picture or [listing.text for listing in v.code] for v in versions]
    return [digest(mark.status, mark.text or mark.code[0].text), digest(mark.max_points, *shown)]


def _on_paper(result: Result, questions: list[Question]) -> SheetResult:
    """Return the marks of a sheet that came on paper, or in a file that could not be graded."""
    status = Status.AWAITING if result.faults or result.other_files else Status.NOT_ATTEMPTED
    return SheetResult(
        "", [Mark(q.name, 0, added([q.points]), status.value) for q in questions], []
    )


def _doubts_digest(result: Result, outline: Outline) -> str:
    reasons = list(doubts(result, outline))
    return digest(result.fingerprint, reasons)
