"""Find the things that a piece of code names, such as `np.tanh`, without running any of it."""

import ast
from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from types import CodeType, ModuleType
from typing import Any

from .places import syntax_tree


def referred_to(code: CodeType, scope: Mapping[str, Any]) -> list[Any]:
    """Return what the names in this code stand for."""
    if paths := _dotted_names(code):
        return [follow(scope, path) for path in paths]
    return _unambiguous(code, scope)


def follow(scope: Mapping[str, Any], path: Sequence[str]) -> Any:
    """Return what a path through modules leads to. Nothing is imported, and no property is run."""

    def step(thing: Any, name: str) -> Any:
        return vars(thing).get(name) if isinstance(thing, ModuleType) else thing

    return reduce(step, path[1:], scope.get(path[0]))


@lru_cache(256)
def _dotted_names(code: CodeType) -> list[list[str]]:
    """Read them from the code's lines, which it may share with a lambda that has other names."""
    lines = {line for _, _, line in code.co_lines()}
    names = {*code.co_names, *_variables(code)}
    nodes = ast.walk(syntax_tree(code.co_filename))
    paths = (_path(node) for node in nodes if isinstance(node, ast.expr) and node.lineno in lines)
    return [path for path in paths if path and names.issuperset(path)]


def _path(node: ast.expr) -> list[str]:
    """Return ["np", "add", "reduce"] for np.add.reduce, and nothing for other expressions."""
    match node:
        case ast.Name(name, ast.Load()):
            return [name]
        case ast.Attribute(owner, name) if path := _path(owner):
            return [*path, name]
    return []


def _unambiguous(code: CodeType, scope: Mapping[str, Any]) -> list[Any]:
    """Without the source, a name counts if it can mean only one thing, here or in a module used."""
    things = [scope.get(name) for name in _variables(code)]
    for name in code.co_names:
        places = [scope, *(vars(thing) for thing in things if isinstance(thing, ModuleType))]
        meanings = {id(place[name]): place[name] for place in places if name in place}
        if len(meanings) == 1:
            things += meanings.values()
    return things


def _variables(code: CodeType) -> tuple[str, ...]:
    return code.co_varnames + code.co_cellvars + code.co_freevars
