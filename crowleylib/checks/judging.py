"""Decide what an attempt earns, and which mistake it shows."""

from copy import deepcopy
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import numpy as np

from .attempt import Outcome, outcome, plain
from .comparing import agree, as_array, pattern, shape_fault, written
from .exercise import Case, Choice, Exercise, Function


class Status(StrEnum):
    """The results that a check tells apart. They are written into grade files."""

    RIGHT = "right"
    NOT_ATTEMPTED = "not attempted"
    ERROR = "raised an error"
    WRONG_SHAPE = "wrong shape"
    WRONG_VALUE = "wrong value"
    RULED_OUT = "ruled out"


@dataclass(frozen=True)
class Curves:
    """A student's values and the right ones, to be drawn over the same axis."""

    axis_name: str
    axis: np.ndarray
    given: np.ndarray
    expected: np.ndarray


@dataclass(frozen=True)
class Verdict:
    """What to tell the student. `known` is true if `message` names a known mistake."""

    status: Status
    message: str = ""
    detail: str = ""
    known: bool = False
    curves: Curves | None = field(default=None, compare=False)


def draw_cases(exercise: Exercise, rng: np.random.Generator) -> list[Case] | None:
    """Return fresh arguments for a function exercise, and None for any other."""
    return list(exercise.cases(rng)) if isinstance(exercise, Function) else None


def outcomes_of(answer: Any, cases: list[Case] | None) -> list[Outcome]:
    """Return the outcomes of a solution or a known mistake, as if a student had given it."""
    return [{"value": plain(answer)}] if cases is None else [outcome(answer, c) for c in cases]


def judge(exercise: Exercise, cases: list[Case] | None, outcomes: list[Outcome]) -> Verdict:
    """Return the verdict on the outcomes that `attempt` recorded for these cases."""
    if not outcomes:
        return Verdict(Status.NOT_ATTEMPTED, "Replace the ... with your answer, and run its cell.")
    if "ruled_out" in outcomes[0]:
        message = (
            f"Your answer calls {outcomes[0]['ruled_out']}, which this exercise rules out, "
            "since it does the very step that you are to write."
        )
        return Verdict(Status.RULED_OUT, message)
    if isinstance(exercise, Function) and cases is not None and len(outcomes) == len(cases):
        return _judge_function(exercise, cases, outcomes)
    if "error" in outcomes[0]:
        return Verdict(Status.ERROR, _error_text(outcomes[0]))
    return _judge_value(exercise, outcomes[0]["value"])


def _judge_value(exercise: Exercise, given: Any) -> Verdict:
    if isinstance(exercise, Choice):
        given = given[0] if isinstance(given, list) and len(given) == 1 else given
        given = given.strip(" ().").lower() if isinstance(given, str) else given
        if given not in list(exercise.options):
            letters = ", ".join(f'"{letter}"' for letter in exercise.options)
            return Verdict(Status.WRONG_SHAPE, f"Answer with one of {letters}, in its quotes.")
    expected = _expected(exercise.solution)
    if agree(given, expected, exercise):
        return Verdict(Status.RIGHT)
    fault = shape_fault(given, expected)
    status = Status.WRONG_SHAPE if fault else Status.WRONG_VALUE
    for message, wrong in exercise.mistakes.items():
        if agree(given, _expected(wrong), exercise):
            return Verdict(status, message, known=True)
    if fault:
        return Verdict(status, fault)
    if not isinstance(given, str) and _nearly(given, expected, exercise):
        return Verdict(status, f"{written(given)} is close. Keep more digits, and check each step.")
    return Verdict(status, f"{written(given)} is not it. Go through the steps again.")


def _nearly(given: Any, expected: Any, exercise: Exercise) -> bool:
    theirs, ours = as_array(given), as_array(expected)
    if theirs is None or ours is None or ours.dtype != float or (ours % 1 == 0).all():
        return False
    return bool(np.allclose(theirs, ours, rtol=6 * exercise.rtol, atol=0))


def _judge_function(exercise: Function, cases: list[Case], outcomes: list[Outcome]) -> Verdict:
    expected = [_expected(_solve(exercise, case)) for case in cases]
    failed = [
        i
        for i, result in enumerate(outcomes)
        if "error" in result or not agree(result["value"], expected[i], exercise)
    ]
    if not failed:
        return Verdict(Status.RIGHT)

    mistake, explained = _known_mistake(exercise, cases, outcomes, failed)
    relations = {i: pattern(outcomes[i].get("value"), expected[i]) for i in failed if not mistake}
    shown = min(  # the smallest input, among those that say the most
        explained or failed,
        key=lambda i: ("error" not in outcomes[i], not relations.get(i), len(written(cases[i]))),
    )
    result, right = outcomes[shown], expected[shown]
    lines = [
        f"{name} = {written(a)}" for name, a in zip(exercise.parameters, cases[shown], strict=False)
    ]
    if "error" in result:
        status, message = Status.ERROR, _error_text(result)
    elif result["value"] is None:
        status, message = Status.WRONG_SHAPE, "Your function returned None. End it with return."
    else:
        fault = shape_fault(result["value"], right)
        status = Status.WRONG_SHAPE if fault else Status.WRONG_VALUE
        tally = f"Your function is right on {len(cases) - len(failed)} of {len(cases)} inputs."
        message = fault or f"{tally} {relations.get(shown, '')}".strip()
        lines += [f"yours:    {written(result['value'])}", f"expected: {written(right)}"]

    if mistake:
        lines += [message] * (status is Status.ERROR)
        lines += ["Some other inputs fail for another reason."] * (explained != failed)
        return Verdict(status, mistake, "\n".join(lines), known=True)
    drawable = (_curves(exercise, cases[i], outcomes[i], expected[i]) for i in failed)
    return Verdict(status, message, "\n".join(lines), curves=next(filter(None, drawable), None))


def _solve(exercise: Function, case: Case) -> Any:
    with np.errstate(all="ignore"):
        return exercise.solution(*deepcopy(case))


def _expected(value: Any) -> Any:
    """Return plain data, in which a tuple still marks several results."""
    return tuple(map(plain, value)) if isinstance(value, tuple) else plain(value)


def _known_mistake(
    exercise: Function, cases: list[Case], outcomes: list[Outcome], failed: list[int]
) -> tuple[str, list[int]]:
    """Return the mistake that most outcomes and most failures fit, and the failures it explains.

    It need not explain all: a wrong formula often comes with a forgotten edge case.
    """

    def same(theirs: Outcome, wrong: Outcome) -> bool:
        if "error" in theirs or "error" in wrong:
            return theirs.get("error") == wrong.get("error")
        value = wrong["value"]
        ragged = isinstance(value, list) and as_array(value) is None
        return agree(theirs["value"], tuple(value) if ragged else value, exercise)

    best: tuple[int, int] = (0, 0)
    found: tuple[str, list[int]] = ("", [])
    for message, mistaken in exercise.mistakes.items():
        alike = [same(o, outcome(mistaken, case)) for o, case in zip(outcomes, cases, strict=True)]
        explained = [i for i in failed if alike[i]]
        # Many slips raise the same error, so errors alone name a mistake only if all else fits.
        telling = all(alike) or any("value" in outcomes[i] for i in explained)
        enough = explained == failed or len(explained) > max(2, len(failed) / 2)
        fit = len(explained), sum(alike)
        if telling and enough and 2 * sum(alike) > len(cases) and fit > best:
            best, found = fit, (message, explained)
    return found


def _error_text(result: Outcome) -> str:
    if result["error"] == "KeyboardInterrupt":
        what = "It was interrupted. If it never ends, check the condition of each loop."
    else:
        what = f"{result['error']}: {result['message']}".removesuffix(": ")
    if result["error"] == "NameError":
        what += ". If another cell defines it, run that cell first"
    return f"{what} ({result['line']})" if result["line"] else what


def _curves(exercise: Function, case: Case, result: Outcome, expected: Any) -> Curves | None:
    """Return both results as curves, if they are values along an argument that rises."""
    ours, theirs = as_array(expected), as_array(result.get("value"))
    if ours is None or theirs is None or ours.ndim != 1 or len(ours) < 20:
        return None
    if not (ours.shape == theirs.shape and ours.dtype == theirs.dtype == float):
        return None
    for name, argument in zip(exercise.parameters, case, strict=False):
        axis = as_array(argument)
        if (
            axis is not None
            and axis.dtype == float
            and axis.size == len(ours)
            and (np.diff(axis.ravel()) > 0).all()
        ):
            return Curves(name, axis.ravel(), theirs, ours)
    return None
