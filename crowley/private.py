"""A teacher's own exercises, defined in one Python file."""

import pickle
import pkgutil
import zlib
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from crowleylib.checks.catalogue import Sheets, sheets
from crowleylib.checks.exercise import ByHand, Case, Choice, Exercise, Scored
from crowleylib.checks.judging import Status, draw_cases, judge, outcomes_of
from .exam_files import exercises_of, helpers_importable, imported_helpers
from .examples import without_examples


def cases_for(exercise: Exercise, seed: int) -> list[Case] | None:
    """Return the inputs of a run. Everyone gets the same, whoever else is in the class."""
    return draw_cases(exercise, np.random.default_rng([seed, zlib.crc32(exercise.name.encode())]))


def load_private_sheets(paths: Sequence[Path], seed: int) -> Sheets:
    """Return a sheet for each file, once its solutions are seen to work on this run's inputs."""
    private: dict[str, list[Exercise]] = {}
    for path in paths:
        if path.stem in private:
            raise ValueError(f"Two files of --checks are called {path.stem}. Rename one.")
        taken = {exercise.name for exercises in private.values() for exercise in exercises}
        private[path.stem] = load_private(path)
        for exercise in private[path.stem]:
            if exercise.name in taken:
                raise ValueError(f"{path}: another file has an exercise called {exercise.name}.")
            if fault := _solution_fault(exercise, seed):
                raise ValueError(f"{path}: in {exercise.name}, with seed {seed}, {fault}")
        private[path.stem] = [without_examples(e, cases_for(e, seed)) for e in private[path.stem]]
    return private


def load_private(path: Path) -> list[Exercise]:
    """Return the file's exercises, once each solution is seen to pass and each mistake to fail."""
    if path.suffix.lower() == ".ipynb":
        raise ValueError(f"{path} is a notebook. Name the Python file that defines its exercises.")
    with helpers_importable(path):
        private = _named_apart(path, exercises_of(path))
        for exercise in private:
            if (
                fault := _option_fault(exercise)
                or _solution_fault(exercise, 0)
                or _mistake_fault(exercise)
            ):
                raise ValueError(f"{path}: in {exercise.name}, {fault}")
    for exercise in private:
        if not _can_travel(cases_for(exercise, 0)):
            raise ValueError(
                f"{path}: in {exercise.name}, the arguments in cases must be numbers, text, "
                "arrays or lists."
            )
    return private


def _named_apart(path: Path, found: list[Exercise]) -> list[Exercise]:
    """Return those that are not the course's, if their names and the file's are free."""
    public = [exercise for exercises in sheets().values() for exercise in exercises]
    private = [exercise for exercise in found if exercise not in public]
    if not private:
        raise ValueError(
            f"{path} defines no exercise. Use @exercise, Value or Choice from crowleylib.checks."
        )
    if path.stem in (*sheets(), "student", "total", "max_total", "status", "id"):
        raise ValueError(
            f"{path} would name a column that grades.csv already has. Rename the file."
        )
    names = [exercise.name for exercise in [*public, *private]]
    for exercise in private:
        if names.count(exercise.name) > 1:
            raise ValueError(f"{path}: another exercise is called {exercise.name}. Rename yours.")
    return private


def _can_travel(cases: list[Case] | None) -> bool:
    """Return whether the cases can go to a student's process, which has none of the helpers."""

    class Receiver(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            if module in imported_helpers:
                raise pickle.UnpicklingError(module)
            return super().find_class(module, name)

    try:
        Receiver(BytesIO(pickle.dumps(cases))).load()
    except (pickle.PickleError, AttributeError, TypeError):
        return False
    return True


def _option_fault(exercise: Exercise) -> str:
    if isinstance(exercise, Choice) and str(exercise.solution).lower() not in list(
        exercise.options.lower()
    ):
        return (
            f"the solution fails its own check: {exercise.solution!r} is not one of the "
            f"options {exercise.options!r}."
        )
    rules_out = getattr(exercise, "rules_out", ())
    if isinstance(rules_out, str):
        return f"rules_out must be a list, as in [{rules_out!r}]."
    for name in rules_out:
        try:
            pkgutil.resolve_name(name)
        except (ImportError, AttributeError, ValueError, TypeError):
            return f'rules_out has {name!r}. It takes full names in quotes, such as "numpy.cov".'
    return ""


def _solution_fault(exercise: Exercise, seed: int) -> str:
    if isinstance(exercise, ByHand):
        return ""
    try:
        cases = cases_for(exercise, seed)
    except Exception as error:
        return f"cases raised {type(error).__name__}: {error}"
    if cases is not None and not (cases and all(isinstance(case, tuple) for case in cases)):
        return "cases must yield tuples of arguments. For one argument, yield (x,)."
    outcomes = outcomes_of(exercise.solution, cases)
    if failed := [result for result in outcomes if "error" in result]:
        return f"the solution raised {failed[0]['error']}: {failed[0]['message']}"
    verdict = judge(exercise, cases, outcomes)
    if verdict.status is not Status.RIGHT and isinstance(exercise, Scored):
        return f"the solution must meet every threshold. {verdict.message}"
    if verdict.status is not Status.RIGHT:
        return (
            "the solution fails its own check. It must return numbers, text, arrays or a tuple, "
            "and the same for the same arguments."
        )
    return ""


def _mistake_fault(exercise: Exercise) -> str:
    cases = cases_for(exercise, 0)
    for message, wrong in exercise.mistakes.items():
        if judge(exercise, cases, outcomes_of(wrong, cases)).status is Status.RIGHT:
            return (
                f"the mistake {message!r} would pass. Add a case that tells it from the solution."
            )
    return ""
