"""Take the files that markers saved from the answers pages into by-hand.csv."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .by_hand import BY_HAND, ByHand, Entry, Key
from .final import FinishedRun
from .review import answer_digests


@dataclass(frozen=True)
class _Proposal:
    file: str
    entry: Entry
    answer: str
    """The hash of the answer that the marker saw, if the file says."""
    replaces: str
    """The hash of the row of by-hand.csv that the marker saw, if there was one."""

    def __str__(self) -> str:
        return f"{self.file} has {self.entry}"


def merge(run: FinishedRun, paths: Sequence[Path]) -> tuple[int, list[str]]:
    """Write each mark that nothing contradicts. Return how many are new, and the conflicts."""
    results = {result.student: result for result in run.checked}
    numbers = {student: result.id for student, result in results.items()}
    proposals: dict[Key, list[_Proposal]] = {}
    for path in paths:
        file = ByHand.read(path, numbers, run.outline)
        for key, entry in file.entries.items():
            if entry.filled:
                seen = (file.cell(entry, name).removeprefix("#") for name in ("answer", "replaces"))
                proposals.setdefault(key, []).append(_Proposal(path.name, entry, *seen))

    accepted = {}
    conflicts = []
    for (student, exercise), offered in proposals.items():
        present = run.review.by_hand.filled_for(student).get(exercise)
        answer = answer_digests(results[student].mark(exercise))[-1]
        if conflict := _conflict(offered, present, answer):
            conflicts.append(f"{student}, {exercise}: {conflict}.")
        elif present is None or present.digest != offered[0].entry.digest:
            accepted[student, exercise] = offered[0].entry
    run.review.by_hand.save(accepted)
    run.review.by_hand.entries |= accepted
    run.review.tie_to(run.checked)
    return len(accepted), conflicts


def _conflict(offered: list[_Proposal], present: Entry | None, answer: str) -> str:
    first = offered[0]
    if any(other.entry.digest != first.entry.digest for other in offered):
        return ", but ".join(map(str, offered))
    if present and present.digest == first.entry.digest:
        return ""
    if all(proposal.answer not in ("", answer) for proposal in offered):
        return f"{first}, but for an answer that has changed since"
    if present and all(proposal.replaces != present.digest for proposal in offered):
        return f"{first}, but {BY_HAND} has {present}"
    return ""
