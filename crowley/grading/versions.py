"""Where a student handed in a sheet more than once: which files to run, and which one counts."""

from crowleylib.checks.judging import Status

from .limits import VERSIONS
from .notebooks import Notebook
from .results import SheetResult
from .selection import Selection


def worth_running(
    notebooks: list[Notebook], selection: Selection
) -> tuple[dict[Notebook, list[str]], list[str]]:
    """Return the notebooks to run, each with the sheets to try it on, and notes on the choice."""
    by_sheet: dict[str, dict[tuple[str, ...], Notebook]] = {}
    notes = []
    for notebook in sorted(notebooks, key=_is_published_solution):
        found = [sheet for sheet in notebook.sheets(selection.known) if sheet in selection.wanted]
        private = any(sheet in selection.private for sheet in found)
        for sheet in found:
            if private and sheet not in selection.required:
                notes.append(f"the course's functions in {notebook.name} earn no points")
            else:
                by_sheet.setdefault(sheet, {}).setdefault(notebook.cells, notebook)
    versions: dict[Notebook, list[str]] = {}
    for sheet, distinct in by_sheet.items():
        own = [n for n in distinct.values() if not _is_published_solution(n)]
        if not own:
            notes.append(f"{sheet} was found only in a folder called solutions")
        elif len(own) < len(distinct):
            notes.append("the folder called solutions was ignored")
        if len(own) > VERSIONS:
            notes.append(f"only the first {VERSIONS} of {len(own)} versions of {sheet} were run")
        for notebook in (own or list(distinct.values()))[:VERSIONS]:
            versions.setdefault(notebook, []).append(sheet)
    return versions, list(dict.fromkeys(notes))


def best_of(sheet: str, candidates: list[SheetResult]) -> tuple[SheetResult, list[str]]:
    """Return the result with the most points, and notes on it. Others fill in what it left out."""
    best, *others = sorted(candidates, key=_merit, reverse=True)
    if not others:
        return best, []
    rest = ", ".join(f"{other.file} ({other.points})" for other in others)
    notes = [f"for {sheet}, took {best.file} ({best.points} points) over {rest}"]
    for place, mark in enumerate(best.marks):
        answers = [o.marks[place] for o in others if o.marks[place].status != Status.NOT_ATTEMPTED]
        if mark.status == Status.NOT_ATTEMPTED and answers:
            best.marks[place] = answers[0]
            notes.append(f"took {mark.exercise} from {answers[0].file}")
    return best, notes


def _is_published_solution(notebook: Notebook) -> bool:
    """A whole workbook may be handed in, with the copies that `init --solutions` made."""
    return notebook.name.split("/")[-2:-1] == ["solutions"]


def _merit(sheet: SheetResult) -> tuple[float, int]:
    return sheet.points, sheet.attempted
