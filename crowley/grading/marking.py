"""Award a submission its points. This runs in the grader, out of the student's reach."""

import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, Self

import numpy as np

from crowleylib import __version__
from crowleylib.checks.attempt import well_formed
from crowleylib.checks.catalogue import Sheets
from crowleylib.checks.exercise import ByHand, Exercise
from crowleylib.checks.judging import Status, Verdict, judge
from crowleylib.checks.slips.finding import with_finding, worth_searching
from crowleylib.checks.slips.targets import Targets

from ..sheets.fingerprint import fingerprint
from ..sheets.validation import cases_for
from .limits import MEMORY_MB, Refused
from .listings import listings_of
from .notebooks import Notebook, find_notebooks, names_in
from .obstacles import may_be_gone
from .process import Cancelled
from .results import Listing, Mark, Obstacle, Result, SheetResult, added, listed
from .selection import Selection
from .session import STOPPED, Session
from .submissions import Submission
from .versions import best_of, worth_running

_judging = threading.Lock()  # judging and parsing change the warning filters, which threads share
# In a text, Python reads the start of \alpha, \frac or \theta as a control character.
_AS_TYPED = {ord(c): rf"\{letter}" for c, letter in zip("\a\b\f\r\t\v", "abfrtv", strict=True)}


def new_seed() -> int:
    return secrets.randbelow(10**9)


@dataclass(frozen=True)
class _Judged:
    verdict: Verdict
    error: str = ""
    """The exception behind the verdict."""
    search: bool = False
    """Whether to search the answer for its faulty line."""
    cell: int | None = None
    """The cell that failed before it could define the answer."""


@dataclass
class Marker:
    """The exercises and settings of one run. Leaving it as a context stops all its work."""

    selection: Selection
    seed: int
    timeout: float
    memory_mb: int = MEMORY_MB
    partial: bool = False
    _cancelled: threading.Event = field(default_factory=threading.Event)
    _fingerprints: dict[str, str] = field(default_factory=dict)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._cancelled.set()

    @property
    def known(self) -> Sheets:
        return self.selection.known

    @property
    def settings(self) -> dict[str, Any]:
        """The options that the grades depend on."""
        return {
            "version": __version__,
            "seed": self.seed,
            "timeout": self.timeout,
            "memory_mb": self.memory_mb,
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
        versions, notes = worth_running(notebooks, self.selection)
        result = Result(submission.student, notes=["handed in late"] * submission.late + notes)
        result.faults = [str(reason) for reason in found if isinstance(reason, Refused)]
        used = [notebook.name for notebook in notebooks if notebook.sheets(self.known)]
        result.other_files = [
            entry.name
            for entry in submission.entries
            if not any(f"{name}/".startswith(f"{entry.name}/") for name in used)
        ]
        code = [
            (n.name, n.cells, [(name, sha256(data).digest()) for name, data in n.companion_files()])
            for n in versions
        ]
        remarks = [result.faults, result.notes, result.other_files]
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
            result.sheets[sheet], notes = best_of(sheet, candidates[sheet])
            result.notes += notes
        result.obstacles = [
            obstacle
            for obstacle in dict.fromkeys(result.obstacles)
            if not obstacle.sheet or result.sheets[obstacle.sheet].lost_points
        ]
        if not result.sheets and not result.faults:
            files = listed([entry.name for entry in submission.entries]) or "an empty folder"
            result.faults.append(f"no sheet to grade was found in {files}")
        if self._cancelled.is_set():  # whatever stopped the grader may have hit the worker too
            raise Cancelled
        return result

    def _fingerprint(self, sheet: str) -> str:
        with _judging:
            if sheet not in self._fingerprints:
                provided = self.selection.provided(sheet)
                self._fingerprints[sheet] = fingerprint(self.known[sheet], provided, self.seed)
            return self._fingerprints[sheet]

    def _still_holds(self, earlier: Result, new: Result) -> bool:
        return (
            earlier.fingerprint == new.fingerprint
            and earlier.sheet_fingerprints == new.sheet_fingerprints
            and not any(may_be_gone(o, self.timeout, self.memory_mb) for o in earlier.obstacles)
        )

    @property
    def _names(self) -> list[str]:
        return [exercise.name for sheet in self.known.values() for exercise in sheet]

    def _mark_notebook(
        self, notebook: Notebook, names: list[str]
    ) -> tuple[dict[str, SheetResult] | Refused, list[Obstacle]]:
        with _judging:
            provided = dict(
                pair for name in names for pair in self.selection.provided(name).items()
            )
        session = Session(
            notebook, provided, self.timeout, self.memory_mb, self.seed, self._cancelled
        )
        exercises = [exercise for name in names for exercise in self.known[name]]
        try:
            with session.running():
                origins = session.origins()
                judged = {exercise: self._judge(session, exercise) for exercise in exercises}
                mishaps = [
                    f"Code cell {number + 1} {what}"
                    for number, what in sorted(session.mishaps.items())
                ]
                obstacles = [replace(o, sheet=name) for name in names for o in session.obstacles]
                # The points are settled now, so the student's process may see expected results.
                marks = {e: self._mark(session, e, judged[e], origins) for e in exercises}
        except Refused as reason:
            return reason, session.obstacles
        return {
            name: SheetResult(notebook.name, [marks[e] for e in self.known[name]], mishaps)
            for name in names
        }, obstacles

    def _judge(self, session: Session, exercise: Exercise) -> _Judged:
        cases = cases_for(exercise, self.seed)
        outcomes = session.attempt(exercise, cases, self._names)
        if not well_formed(outcomes, cases):
            return _Judged(Verdict(Status.ERROR, "The notebook interfered with the check."))
        with _judging:
            verdict = judge(exercise, cases, outcomes)
        if verdict.status is Status.NOT_ATTEMPTED:
            for number, what in reversed(session.mishaps.items()):
                if exercise.name in names_in(session.notebook.cells[number]):
                    verdict = Verdict(Status.ERROR, f"Its cell (code cell {number + 1}) {what}")
                    error = session.errors.get(number)
                    return _Judged(verdict, session.error_text(error) if error else "", cell=number)
        errors = [outcome for outcome in outcomes if "error" in outcome]
        return _Judged(
            verdict,
            session.error_text(errors[0]) if errors and verdict.status is Status.ERROR else "",
            worth_searching(exercise, verdict) and outcomes[0].get("error") != STOPPED,
        )

    def _mark(
        self, session: Session, exercise: Any, judged: _Judged, origins: dict[str, int]
    ) -> Mark:
        verdict, cells = judged.verdict, session.notebook.cells
        if judged.search:
            with _judging:
                cases = cases_for(exercise, self.seed) or []
                targets = Targets.of(exercise, cases, np.random.default_rng(self.seed))
            verdict = with_finding(exercise, verdict, session.search(exercise.name, targets))
        code: list[Listing] = []
        if attempted := verdict.status is not Status.NOT_ATTEMPTED:
            if judged.cell is not None:
                origins = {**origins, exercise.name: judged.cell}
            with _judging:
                # Other answers have their own place on the page, but a slip may lie in one.
                code = listings_of(
                    exercise.name, cells, origins, () if verdict.slip else self._names
                )
        return Mark(
            exercise.name,
            added([verdict.points(exercise, partial=self.partial)]),
            added([exercise.points]),
            verdict.status.value,
            session.cleaned(verdict.message),
            session.cleaned(verdict.detail),
            verdict.known,
            session.notebook.name,
            session.cleaned(verdict.line),
            verdict.slip,
            judged.error,
            code,
            session.cleaned(verdict.text.translate(_AS_TYPED)),
            verdict.picture if verdict.picture.isascii() else "",
            attempted and isinstance(exercise, ByHand),
        )
