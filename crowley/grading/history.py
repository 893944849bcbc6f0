"""Within the worker: which cell set each name, and what later cells replaced."""

import builtins
import symtable
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

_COMPREHENSIONS = ("listcomp", "setcomp", "dictcomp", "genexpr")


class History:
    """Only values that some function reads are kept, so that a replaced array frees its memory."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self._variables = variables
        self.origins: dict[str, int] = {}
        """The cell that last changed each name."""
        self._read: set[str] = set()
        self._replaced: dict[int, dict[str, Any]] = {}

    @contextmanager
    def of_cell(self, number: int, code: str) -> Iterator[None]:
        """Record what happens to the variables while this cell runs."""
        identities = {name: id(value) for name, value in self._variables.items()}
        before = self._values_read()
        yield
        for name, value in list(self._variables.items()):
            if isinstance(name, str) and identities.get(name) != id(value):
                self.origins[name] = number
        after = self._values_read()
        self._replaced[number] = {n: old for n, old in before.items() if after.get(n) is not old}
        self._read |= _read_by_functions(code)

    def replaced_since(self, name: str) -> dict[str, Any]:
        """Return what has been replaced since the cell that set this name, as it was then."""
        values: dict[str, Any] = {}
        for number, replaced in reversed(self._replaced.items()):
            if number > self.origins.get(name, number):
                values |= replaced
        values.pop(name, None)
        return values

    @contextmanager
    def changed_to(self, values: Mapping[str, Any]) -> Iterator[None]:
        """Give these names these values for a while."""
        present = {name: self._variables[name] for name in values if name in self._variables}
        self._variables.update(values)
        try:
            yield
        finally:
            for name in values:
                self._variables.pop(name, None)
            self._variables.update(present)

    def _values_read(self) -> dict[str, Any]:
        scope = vars(builtins) | self._variables  # `sum = 0` replaces Python's own
        return {name: scope[name] for name in self._read if name in scope}


def _read_by_functions(code: str) -> set[str]:
    """Return the global names that the functions and classes of a cell refer to."""
    try:
        top = symtable.symtable(code, "cell", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set()
    scopes = [scope for scope in top.get_children() if scope.get_name() not in _COMPREHENSIONS]
    for scope in scopes:  # grows
        scopes += scope.get_children()
    return {s.get_name() for scope in scopes for s in scope.get_symbols() if s.is_global()}
