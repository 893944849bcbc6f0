"""Notice when an answer uses a ready-made function that its exercise rules out."""

import builtins
import dis
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, reduce
from types import CodeType, FrameType, ModuleType
from typing import Any

import numpy as np

from .loading import SHEET_MODULE


@contextmanager
def watching(answer: Any, names: Sequence[str]) -> Iterator[list[str]]:
    """Yield a list that collects those of `names` that get used, under whatever alias.

    Python reports each call of Python code, wherever it is made. It reports no call of a ufunc, so
    compiled functions are looked for among the things that the student's own code refers to.
    """
    used = _among([answer], names)
    packages = {name.partition(".")[0] for name in names}
    # A name's middle is a public path, but the code may live anywhere in the package.
    wanted = {(name.partition(".")[0], name.rpartition(".")[2]): name for name in names}
    own = {"__main__", getattr(answer, "__module__", None)} if names else set()
    read: set[CodeType] = set()
    importing: FrameType | None = None

    def watch(frame: FrameType, event: str, callee: Any) -> None:
        nonlocal importing
        if importing:  # what a package runs as it loads is not the student's doing
            importing = None if frame is importing and event == "return" else importing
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
                importing = frame
            elif module == SHEET_MODULE:
                used.append("the checker's own solution")
            elif (package := str(module).partition(".")[0]) in packages:
                owner = type(frame.f_locals.get("self")).__name__.removesuffix("_gen")  # SciPy's
                found = [(package, frame.f_code.co_qualname.partition(".")[0]), (package, owner)]
        elif event == "return" and module in own and frame.f_code not in read:
            read.add(frame.f_code)  # by now its own imports have been made
            used.extend(_among(_referred_to(frame), names))
        if found:
            used.extend(wanted[key] for key in found if key in wanted)

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield used
    finally:
        sys.setprofile(previous)


def _among(things: list[Any], names: Sequence[str]) -> list[str]:
    """Return the names of the compiled functions that are among these things, or wrapped by one."""
    inner = [vars(t).get("pyfunc") for t in things if isinstance(t, np.vectorize)]
    ready_made = {name: _follow(sys.modules, name.split(".")) for name in names}
    return [
        name
        for name, target in ready_made.items()
        if target is not None
        and not hasattr(target, "__code__")
        and any(thing is target for thing in things + inner)
    ]


def _referred_to(frame: FrameType) -> list[Any]:
    scope = vars(builtins) | frame.f_globals | dict(frame.f_locals)
    return [_follow(scope, path) for path in _dotted_names(frame.f_code)]


def _follow(scope: dict[str, Any], path: Sequence[str]) -> Any:
    """Return what a path through modules leads to. Nothing is imported, and no property is run."""

    def step(thing: Any, name: str) -> Any:
        return vars(thing).get(name) if isinstance(thing, ModuleType) else thing

    return reduce(step, path[1:], scope.get(path[0]))


@lru_cache(256)
def _dotted_names(code: CodeType) -> list[list[str]]:
    paths: list[list[str]] = []
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD") and paths:
            paths[-1].append(step.argval)
        elif any(f"LOAD_{place}" in step.opname for place in ("GLOBAL", "FAST", "DEREF", "NAME")):
            paths += [[name] for name in np.atleast_1d(step.argval).tolist()]
    return paths
