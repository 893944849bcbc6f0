"""Notice when an answer uses a ready-made function that its exercise rules out."""

import builtins
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import get_ident
from types import CodeType, FrameType
from typing import Any

import numpy as np

from .loading import SHEET_MODULE
from .profiling import profiling
from .references import follow, referred_to


@contextmanager
def watching(answer: Any, names: Sequence[str]) -> Iterator[list[str]]:
    """Yield a list that collects those of `names` that get used, under whatever alias.

    Python reports each call of Python code, in any thread. It reports no call of a ufunc, so at the
    end compiled functions are looked for among the things that the student's own code refers to.
    """
    used = _among([answer], names)
    packages = {name.partition(".")[0] for name in names}
    # A name's middle is a public path, but the code may live anywhere in the package.
    wanted = {(name.partition(".")[0], name.rpartition(".")[2]): name for name in names}
    own = {"__main__", getattr(answer, "__module__", None)} if names else set()
    scopes: dict[CodeType, dict[str, Any]] = {}
    importing: dict[int, FrameType] = {}  # by thread

    def watch(frame: FrameType, event: str, callee: Any) -> None:
        # What a package runs as it loads is not the student's doing.
        if importing and get_ident() in importing:
            if frame is importing[get_ident()] and event == "return":
                del importing[get_ident()]
            return
        module = frame.f_globals.get("__name__")
        found: list[tuple[str, str]] = []
        if event == "c_call":
            if isinstance(getattr(callee, "__self__", None), np.ndarray):
                found = [("numpy", callee.__name__)]  # x.var() is numpy.var
            elif module in own:
                found = [(callee.__module__ or "builtins", callee.__name__)]
        elif event == "call":
            if frame.f_code.co_name == "<module>" and module != "__main__":
                importing[get_ident()] = frame
            elif module == SHEET_MODULE:
                used.append("the checker's own solution")
            elif (package := str(module).partition(".")[0]) in packages:
                owner = type(frame.f_locals.get("self")).__name__.removesuffix("_gen")  # SciPy's
                found = [(package, frame.f_code.co_qualname.partition(".")[0]), (package, owner)]
        elif event == "return" and module in own and frame.f_code not in scopes:
            # By now its own imports have been made.
            scopes[frame.f_code] = vars(builtins) | frame.f_globals | dict(frame.f_locals)
        if found:
            used.extend(wanted[key] for key in found if key in wanted)

    with profiling(watch):
        yield used
    for code, scope in list(scopes.items()):
        used.extend(_among(referred_to(code, scope), names))


def _among(things: list[Any], names: Sequence[str]) -> list[str]:
    """Return the names of the compiled functions that are among these things, or wrapped by one."""
    inner = [vars(t).get("pyfunc") for t in things if isinstance(t, np.vectorize)]
    ready_made = {name: follow(sys.modules, name.split(".")) for name in names}
    return [
        name
        for name, target in ready_made.items()
        if target is not None
        and not hasattr(target, "__code__")
        and any(thing is target for thing in things + inner)
    ]
