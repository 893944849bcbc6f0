"""A teacher's own exercises, defined in one Python file."""

import ast
import pickle
import pkgutil
import runpy
import traceback
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from ..checks.catalogue import Sheets, exercises_in, sheets
from ..checks.exercise import Case, Choice, Exercise
from ..checks.judging import Status, draw_cases, judge, outcomes_of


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
    return private


def load_private(path: Path) -> list[Exercise]:
    """Return the file's exercises, once each solution is seen to pass and each mistake to fail."""
    if path.suffix.lower() == ".ipynb":
        raise ValueError(f"{path} is a notebook. Name the Python file that defines its exercises.")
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
    if lost := [name for name in _questions_written(path) if name not in names]:
        raise ValueError(f"{path}: {lost[0]} would be left out. Give it a variable of its own.")
    for exercise in private:
        if names.count(exercise.name) > 1:
            raise ValueError(f"{path}: another exercise is called {exercise.name}. Rename yours.")
        if (
            fault := _option_fault(exercise)
            or _solution_fault(exercise, 0)
            or _mistake_fault(exercise)
        ):
            raise ValueError(f"{path}: in {exercise.name}, {fault}")
    return private


def _questions_written(path: Path) -> Iterator[str]:
    for statement in ast.parse(path.read_bytes()).body:
        match getattr(statement, "value", None):
            case ast.Call(ast.Name("Value" | "Choice"), [ast.Constant(str(name)), *_]):
                yield name


def _option_fault(exercise: Exercise) -> str:
    if isinstance(exercise, Choice) and exercise.solution not in list(exercise.options):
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
    try:
        cases = cases_for(exercise, seed)
    except Exception as error:
        return f"cases raised {type(error).__name__}: {error}"
    if cases is not None and not (cases and all(isinstance(case, tuple) for case in cases)):
        return "cases must yield tuples of arguments. For one argument, yield (x,)."
    try:
        pickle.dumps(cases)  # as they travel to the student's process
    except (pickle.PicklingError, AttributeError, TypeError):
        return "the arguments in cases must be numbers, text, arrays or lists."
    outcomes = outcomes_of(exercise.solution, cases)
    if failed := [result for result in outcomes if "error" in result]:
        return f"the solution raised {failed[0]['error']}: {failed[0]['message']}"
    if judge(exercise, cases, outcomes).status is not Status.RIGHT:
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
