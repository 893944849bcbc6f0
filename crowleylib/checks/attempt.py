"""Run a student's answer, and record what it gave as plain data.

Judging is kept apart, in `judging`, so that a grader can do it outside the student's process.
"""

import dis
import inspect
import linecache
import math
import sys
import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from decimal import Decimal
from numbers import Real
from types import FrameType
from typing import Any

import numpy as np

from .exercise import Case

Outcome = dict[str, Any]
"""One of {"value": ...}, {"error": type, "message": ..., "line": ...} and {"ruled_out": name}."""

MAX_VALUES = 100_000
_CHECKER = "crowleylib.checks.sheets"


def attempt(
    namespace: Mapping[str, Any], name: str, cases: Sequence[Case] | None, rules_out: Sequence[str]
) -> list[Outcome]:
    """Return the answer's outcome in each case, or just its value if `cases` is None.

    The list is empty if there is no answer yet.
    """
    answer = namespace.get(name)
    if answer is None or answer is ... or _is_stub(answer):
        return []
    if cases is None:
        return [outcome(lambda: answer, ())]
    if not callable(answer):
        message = (
            f"{name} should be a function, but it is now a {type(answer).__name__}. If another "
            "cell reuses the name, rename that variable, and run the cell with the def again."
        )
        return [{"error": "TypeError", "message": message, "line": ""}]
    outcomes: list[Outcome] = []
    for case in cases:
        # Watching is slow, and the first call may import a large package. The others tell as much.
        with _watching([*rules_out, _CHECKER] if outcomes or len(cases) == 1 else []) as used:
            result = outcome(answer, case)
        if used:
            return [{"ruled_out": used[0]}]
        if result.get("error") == "KeyboardInterrupt":
            return [result]
        outcomes.append(result)
    unfinished = all(
        o.get("error") == "NotImplementedError" or o.get("value") == {"type": "ellipsis"}
        for o in outcomes
    )
    return [] if unfinished else outcomes


def outcome(function: Any, case: Case) -> Outcome:
    """Return what one call gives. The function gets its own copy of the arguments."""
    try:
        with warnings.catch_warnings(), np.errstate(all="ignore"):
            warnings.simplefilter("ignore")
            return {"value": plain(function(*deepcopy(case)))}
    except BaseException as error:
        line = _students_line(error, function)
        return {"error": type(error).__name__, "message": str(error)[:500], "line": line}


def plain(value: Any) -> Any:
    """Return numbers, text, None and nested lists of them; anything else is {"type": its name}."""
    room = MAX_VALUES

    def spend(count: int) -> None:
        nonlocal room
        if (room := room - count) < 0:
            raise ValueError(f"The result holds more than {MAX_VALUES:,} values. Check its shape.")

    def convert(value: Any) -> Any:
        if hasattr(value, "toarray"):
            value = value.toarray()
        if hasattr(value, "__array__") and not isinstance(value, type):
            array = np.asarray(value)
            spend(math.prod(n or 1 for n in array.shape))  # an empty row takes room too
            value = array.tolist()
            if np.can_cast(array.dtype, float):  # plain already
                return value
        spend(1)
        if value is None or isinstance(value, bool | int):
            return value
        if isinstance(value, str):
            return value[:1000]
        if isinstance(value, Real | Decimal):
            return float(value)
        if isinstance(value, complex) and abs(value.imag) <= 1e-12 * abs(value.real):
            return value.real  # as from an FFT or from np.roots
        if isinstance(value, list | tuple | range | Iterator):
            return [convert(item) for item in value]
        return {"type": type(value).__name__}

    return convert(value)


def _is_stub(answer: Any) -> bool:
    if not inspect.isfunction(answer):
        return False
    idle = ("RESUME", "NOP", "RETURN_VALUE")
    return all(
        step.opname in idle or (step.opname.endswith("_CONST") and step.argval is None)
        for step in dis.get_instructions(answer)
    )


def _students_line(error: BaseException, function: Any) -> str:
    """Return the innermost line of the traceback that is in the answer's own notebook."""
    home = getattr(function, "__module__", None)
    lines = [
        f"line {number} of its cell: {linecache.getline(frame.f_code.co_filename, number).strip()}"
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") in (home, "__main__") and home != __name__
    ]
    return lines[-1].removesuffix(": ")[:300] if lines else ""


@contextmanager
def _watching(names: Sequence[str]) -> Iterator[list[str]]:
    """Yield a list that collects those of `names` that get called, under whatever alias."""
    used: list[str] = []
    packages = {name.partition(".")[0] for name in names}
    # A name's middle is a public path, but the code may live anywhere in the package.
    wanted = {(name.partition(".")[0], name.rpartition(".")[2]): name for name in names}

    importing: FrameType | None = None

    def watch(frame: FrameType, event: str, callee: Any) -> None:
        nonlocal importing
        if importing:  # what a package runs as it loads is not the student's doing
            importing = None if frame is importing and event == "return" else importing
            return
        found: list[tuple[str, str]] = []
        if event == "c_call" and isinstance(getattr(callee, "__self__", None), np.ndarray):
            found = [("numpy", callee.__name__)]  # x.var() is numpy.var
        elif event == "call":
            module = str(frame.f_globals.get("__name__"))
            if frame.f_code.co_name == "<module>" and module != "__main__":
                importing = frame
            elif module.startswith(_CHECKER):
                used.append("the checker's own solution")
            elif (package := module.partition(".")[0]) in packages:
                owner = type(frame.f_locals.get("self")).__name__.removesuffix("_gen")  # SciPy's
                found = [(package, frame.f_code.co_qualname.partition(".")[0]), (package, owner)]
        used.extend(wanted[key] for key in found if key in wanted)

    previous = sys.getprofile()
    sys.setprofile(watch if names else previous)
    try:
        yield used
    finally:
        sys.setprofile(previous)
