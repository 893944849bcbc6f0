"""Award a submission its points. This runs in the grader, out of the student's reach."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, Self

from crowleylib import __version__
from crowleylib.checks.catalogue import Sheets

from ..sheets.fingerprint import fingerprint
from .conditions import Conditions
from .examining import Examiner, judging
from .limits import Refused
from .notebooks import Notebook, find_notebooks
from .obstacles import may_be_gone
from .process import Cancelled
from .results import Obstacle, Result, SheetResult, listed
from .selection import Selection
from .session import Session
from .submissions import Submission
from .versions import best_of, is_published_solution, worth_running


@dataclass
class Marker:
    """The exercises and settings of one run. Leaving it as a context stops all its work."""

    selection: Selection
    conditions: Conditions
    partial: bool = False
    _fingerprints: dict[str, str] = field(default_factory=dict)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.conditions.cancelled.set()

    @property
    def known(self) -> Sheets:
        return self.selection.known

    @property
    def settings(self) -> dict[str, Any]:
        """The options that the grades depend on."""
        return {
            "version": __version__,
            "seed": self.conditions.seed,
            "timeout": self.conditions.timeout,
            "memory_mb": self.conditions.memory_mb,
            **self.selection.options,
            "partial": self.partial,
        }

    def counted(self, results: Sequence[Result]) -> Sheets:
        """Return the sheets that make up the total: those required, and those that anyone did."""
        handed_in = [pair for result in results for pair in result.sheets.items()]
        names = {*self.selection.required, *(name for name, sheet in handed_in if sheet.attempted)}
        names = names or {name for name, _ in handed_in}
        return {name: sheet for name, sheet in self.known.items() if name in names}

    def mark(
        self, submission: Submission, each: Callable = map, earlier: Result | None = None
    ) -> Result:
        """Return the student's result, which is `earlier` if nothing could change it."""
        found = list(find_notebooks(submission.entries))
        notebooks = [notebook for notebook in found if isinstance(notebook, Notebook)]
        chosen = worth_running(notebooks, self.selection)
        versions = chosen.to_run
        result = Result(
            submission.student, notes=["handed in late"] * submission.late + chosen.notes
        )
        result.obstacles = chosen.obstacles
        result.faults = [str(reason) for reason in found if isinstance(reason, Refused)]
        used = [notebook.name for notebook in notebooks if notebook.sheets(self.known)]
        result.other_files = [
            entry.name
            for entry in submission.entries
            if not any(f"{name}/".startswith(f"{entry.name}/") for name in used)
        ]
        code = [
            (
                n.name,
                n.all_cells,
                [(name, sha256(data).digest()) for name, data in n.companion_files()],
            )
            for n in versions
        ]
        remarks = [result.faults, result.notes, result.other_files, result.obstacles]
        result.fingerprint = sha256(ascii([code, remarks]).encode()).hexdigest()
        found_sheets = (name for names in versions.values() for name in names)
        result.sheet_fingerprints = {name: self._fingerprint(name) for name in found_sheets}
        if earlier and self._still_holds(earlier, result):
            return earlier

        candidates: dict[str, list[SheetResult]] = {}
        for marked, obstacles in each(self._mark_notebook, versions, versions.values()):
            result.obstacles += obstacles
            if isinstance(marked, Refused):
                result.faults.append(str(marked))
                continue
            for sheet, sheet_result in marked.items():
                candidates.setdefault(sheet, []).append(sheet_result)
        for sheet in filter(candidates.__contains__, self.known):
            result.sheets[sheet], notes = best_of(self.known[sheet], candidates[sheet])
            result.notes += notes
        result.obstacles = [
            obstacle
            for obstacle in dict.fromkeys(result.obstacles)
            if obstacle.sheet not in result.sheets or result.sheets[obstacle.sheet].lost_points
        ]
        if not result.sheets and not result.faults:
            files = listed([entry.name for entry in submission.entries]) or "an empty folder"
            result.faults.append(f"no sheet to grade was found in {files}")
        # Whatever stopped the grader may have hit the worker too.
        if self.conditions.cancelled.is_set():
            raise Cancelled
        return result

    def _fingerprint(self, sheet: str) -> str:
        with judging:
            if sheet not in self._fingerprints:
                provided = self.selection.provided(sheet)
                self._fingerprints[sheet] = fingerprint(
                    self.known[sheet], provided, self.conditions.seed
                )
            return self._fingerprints[sheet]

    def _still_holds(self, earlier: Result, new: Result) -> bool:
        return (
            earlier.fingerprint == new.fingerprint
            and earlier.sheet_fingerprints == new.sheet_fingerprints
            and not any(
                may_be_gone(o, self.conditions.timeout, self.conditions.memory_mb)
                for o in earlier.obstacles
            )
        )

    def _mark_notebook(
        self, notebook: Notebook, names: list[str]
    ) -> tuple[dict[str, SheetResult] | Refused, list[Obstacle]]:
        with judging:
            provided = dict(
                file for name in names for file in self.selection.provided(name).items()
            )
        session = Session(notebook, provided, self.conditions)
        try:
            with session.running():
                examiner = Examiner(session, self.selection, self.partial)
                examiner.settle([self.known[name] for name in names])
                mishaps = [
                    f"Code cell {n + 1} {what}" for n, what in sorted(session.mishaps.items())
                ]
                obstacles = [replace(o, sheet=name) for name in names for o in session.obstacles]
                marks = {name: list(map(examiner.mark, self.known[name])) for name in names}
        except Refused as reason:
            return reason, session.obstacles
        for name in names:
            if is_published_solution(notebook, self.known[name]):
                for mark in marks[name]:
                    if mark.points or mark.for_teacher:
                        mark.doubt = f"{notebook.name} seems to be the published solution"
        return {name: SheetResult(notebook.name, marks[name], mishaps) for name in names}, obstacles
