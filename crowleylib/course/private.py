"""A teacher's own exercises, defined in one Python file."""

import runpy
import traceback
from pathlib import Path

import numpy as np

from ..checks.catalogue import exercises_in, sheets
from ..checks.exercise import Exercise
from ..checks.judging import Status, draw_cases, judge, outcomes_of


def load_private(path: Path) -> list[Exercise]:
    """Return the file's exercises, once each solution is seen to pass and each mistake to fail."""
    try:
        found = exercises_in(runpy.run_path(str(path)))
    except Exception as error:
        lines = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)
        ]
        place = f"{path}, line {lines[-1]}" if lines else path
        raise ValueError(f"{place}: {type(error).__name__}: {error}") from error
    public = [exercise for exercises in sheets().values() for exercise in exercises]
    private = [exercise for exercise in found if exercise not in public]
    if not private:
        raise ValueError(
            f"{path} defines no exercise. Use @exercise, Value or Choice from crowleylib.checks, "
            "and assign each Value and Choice to a variable."
        )
    if path.stem in (*sheets(), "student", "total", "max_total", "status"):
        raise ValueError(
            f"{path} would name a column that grades.csv already has. Rename the file."
        )
    names = [exercise.name for exercise in [*public, *private]]
    for exercise in private:
        if names.count(exercise.name) > 1:
            raise ValueError(f"{path}: another exercise is called {exercise.name}. Rename yours.")
        if fault := _fault(exercise):
            raise ValueError(f"{path}: in {exercise.name}, {fault}")
    return private


def _fault(exercise: Exercise) -> str:
    try:
        cases = draw_cases(exercise, np.random.default_rng(0))
    except Exception as error:
        return f"cases raised {type(error).__name__}: {error}"
    if cases is not None and not (cases and all(isinstance(case, tuple) for case in cases)):
        return "cases must yield tuples of arguments. For one argument, yield (x,)."
    outcomes = outcomes_of(exercise.solution, cases)
    if failed := [result for result in outcomes if "error" in result]:
        return f"the solution raised {failed[0]['error']}: {failed[0]['message']}"
    if judge(exercise, cases, outcomes).status is not Status.RIGHT:
        return "the solution fails its own check. It must give numbers, text, arrays or a tuple."
    for message, wrong in exercise.mistakes.items():
        if judge(exercise, cases, outcomes_of(wrong, cases)).status is Status.RIGHT:
            return (
                f"the mistake {message!r} would pass. Add a case that tells it from the solution."
            )
    return ""
