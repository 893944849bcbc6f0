"""Run a teacher's Python file, with the helpers beside it, and collect what it defines."""

import ast
import inspect
import runpy
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any
from unittest.mock import patch

from crowleylib.checks.exercise import Exercise

imported_helpers: set[str] = set()
"""The modules that the last file took from its own folder."""


def source_files(path: Path) -> list[Path]:
    """Return the file, then the modules beside it that it imports, directly or not."""
    files = [path]
    for file in files:  # grows
        for name in sorted(_imported_names(file) - {"crowleylib"}):
            found = [path.parent / f"{name}.py", *sorted((path.parent / name).rglob("*.py"))]
            files += [helper for helper in found if helper.is_file() and helper not in files]
    return files


def fingerprint(path: Path) -> str:
    """Return a hash that changes with the file and with its helpers."""
    return sha256(b"\0".join(file.read_bytes() for file in source_files(path))).hexdigest()


@contextmanager
def helpers_importable(path: Path) -> Iterator[None]:
    """Put the file's folder on the path for a while only, since students' processes inherit it."""
    for name in imported_helpers:  # another file's helper may have the same name
        sys.modules.pop(name, None)
    imported_helpers.clear()
    folder, before = str(path.resolve().parent), set(sys.modules)
    helpers = {file.relative_to(path.parent).parts[0] for file in source_files(path)}
    try:
        with patch.multiple(sys, path=[folder, *sys.path], dont_write_bytecode=True):
            yield
    finally:
        for name in sys.modules.keys() - before:
            if helpers & {top := name.partition(".")[0], f"{top}.py"}:
                imported_helpers.add(name)


def exercises_of(path: Path) -> list[Exercise]:
    """Return, in the file's order, the exercises that it makes or keeps in its variables."""
    made: list[Exercise] = []
    validate = Exercise.__post_init__

    def record(exercise: Exercise) -> None:
        validate(exercise)
        if _module_running() == str(path):  # and not a bank of questions that it picks from
            made.append(exercise)

    try:
        with patch.object(Exercise, "__post_init__", record):
            kept = list(_within(runpy.run_path(str(path)), set()))
    except Exception as error:
        sources = {file.resolve(): file for file in source_files(path)}
        places = [
            f"{sources[file]}, line {frame.lineno}"
            for frame in traceback.extract_tb(error.__traceback__)
            if (file := Path(frame.filename).resolve()) in sources
        ]
        place = places[-1] if places else path
        raise ValueError(f"{place}: {type(error).__name__}: {error}") from error
    # `q = replace(q, points=2)` makes a second version of one question.
    final = {(exercise.name, exercise.task) for exercise in kept}
    made = [e for e in made if e in kept or (e.name, e.task) not in final]
    own = iter(made)
    ordered = [next(own) if e in made else e for e in dict.fromkeys(kept)]
    return [*ordered, *own]


def _imported_names(file: Path) -> set[str]:
    names = set()
    with suppress(SyntaxError, ValueError):  # running the file will say where
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return {name.partition(".")[0] for name in names}


def _module_running() -> str:
    """Return the file whose top-level code is the innermost to run."""
    frames = traceback.walk_stack(inspect.currentframe())
    return next((f.f_code.co_filename for f, _ in frames if f.f_code.co_name == "<module>"), "")


def _within(value: Any, seen: set[int]) -> Iterator[Exercise]:
    if isinstance(value, Exercise):
        yield value
    elif isinstance(value, Mapping | list | tuple) and id(value) not in seen:
        seen.add(id(value))
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _within(item, seen)
