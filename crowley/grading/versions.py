"""Where a student handed in a sheet more than once: which files to run, and which one counts."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from crowleylib.checks.exercise import Choice, Exercise, Value
from crowleylib.checks.judging import Status
from crowleylib.checks.sheet import SOLUTION, Sheet

from .limits import VERSIONS
from .notebooks import Cell, Notebook
from .results import Cause, Mark, Obstacle, SheetResult, listed
from .selection import Selection


@dataclass
class Versions:
    """The notebooks to run, each with the sheets to try it on, and what to say of that choice."""

    to_run: dict[Notebook, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    obstacles: list[Obstacle] = field(default_factory=list)


def worth_running(notebooks: list[Notebook], selection: Selection) -> Versions:
    versions = Versions()
    by_sheet: dict[str, dict[tuple[Cell, ...], Notebook]] = {}
    for notebook in sorted(notebooks, key=_lies_among_solutions):
        found = [sheet for sheet in notebook.sheets(selection.known) if sheet in selection.wanted]
        private = any(sheet in selection.private for sheet in found)
        for sheet in found:
            if private and sheet not in selection.required:
                versions.notes.append(f"the course's functions in {notebook.name} earn no points")
            else:
                by_sheet.setdefault(sheet, {}).setdefault(notebook.all_cells, notebook)
    for sheet, distinct in by_sheet.items():
        own = [n for n in distinct.values() if not _lies_among_solutions(n)]
        if 0 < len(own) < len(distinct):
            versions.notes.append("the folder called solutions was ignored")
        candidates = own or list(distinct.values())
        for notebook in candidates[:VERSIONS]:
            versions.to_run.setdefault(notebook, []).append(sheet)
        for notebook in candidates[VERSIONS:]:
            versions.notes.append(
                f"only the first {VERSIONS} of {len(candidates)} versions of {sheet} were run"
            )
            versions.obstacles.append(Obstacle(Cause.NOT_RUN, notebook.name, sheet=sheet))
    versions.notes = list(dict.fromkeys(versions.notes))
    return versions


def is_published_solution(notebook: Notebook, sheet: Sheet) -> bool:
    """Tell by its folder, or by its having most of the explanations that only a solution has."""
    cells = (cell for section in sheet.sections for cell in [*section.before, *section.after])
    explanations = {tuple(c.source.split()) for c in cells if c.markdown and SOLUTION in c.tags}
    present = explanations & {tuple(cell.source.split()) for cell in notebook.all_cells}
    return _lies_among_solutions(notebook) or 2 * len(present) > len(explanations)


def best_of(sheet: Sheet, candidates: list[SheetResult]) -> tuple[SheetResult, list[str]]:
    """Return the result with the most points, and notes on it. Others fill in what it left out."""
    best, *others = sorted(candidates, key=_merit, reverse=True)
    if not others:
        return best, []
    best.versions = len(candidates)
    rest = ", ".join(f"{other.file} ({other.points})" for other in others)
    notes = [f"for {sheet.name}, took {best.file} ({best.points} points) over {rest}"]
    for place, exercise in enumerate(sheet):
        marks = [version.marks[place] for version in [best, *others]]
        if answers := [mark for mark in marks if mark.status != Status.NOT_ATTEMPTED]:
            taken = best.marks[place] = answers[0]
            taken.other_versions = list(_different_for_the_teacher(answers))[1:]
            taken.doubt = taken.doubt or _guessing(exercise, answers)
            if taken is not marks[0]:
                notes.append(f"took {taken.exercise} from {taken.file}")
    return best, notes


def _different_for_the_teacher(answers: list[Mark]) -> Iterator[Mark]:
    """No points tell a draft of a text from its final version, so the teacher sees both."""
    seen = set()
    for mark in answers:
        shown = mark.text or mark.picture or tuple(mark.code)
        if mark.for_teacher and shown not in seen:
            seen.add(shown)
            yield mark


def _guessing(exercise: Exercise, answers: list[Mark]) -> str:
    """Files with different letters or numbers are guesses, of which the best would count."""
    wrong = [mark.file for mark in answers if mark.status == Status.WRONG_VALUE]
    if isinstance(exercise, Choice | Value) and answers[0].points and wrong:
        return f"there are other, wrong answers in {listed(wrong)}"
    return ""


def _lies_among_solutions(notebook: Notebook) -> bool:
    """A whole workbook may be handed in, with the copies that `init --solutions` made."""
    return notebook.name.split("/")[-2:-1] == ["solutions"]


def _merit(sheet: SheetResult) -> tuple[float, int]:
    return sheet.points, sheet.attempted
