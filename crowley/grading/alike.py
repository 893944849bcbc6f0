"""Answers that are the same but for names and comments. They are a pointer, and change no mark."""

import ast
from collections.abc import Collection, Iterator, Sequence

from crowleylib.checks.verdict import Status

from .listings import own_names, parsed
from .results import Mark, Result

NODES = 50
"""A shorter function is often written the same by people who never met. This is about 4 lines."""
WORDS = 20


def alike_answers(
    results: Sequence[Result], exercise: str, exercises: Collection[str]
) -> Iterator[list[str]]:
    """Yield each small group of students who gave the same long answer."""
    groups: dict[tuple[str, ...], list[str]] = {}
    answered = 0
    for result in results:
        if (mark := result.mark(exercise)) and mark.status != Status.NOT_ATTEMPTED:
            answered += 1
            if form := _form(mark, exercises):
                groups.setdefault(form, []).append(result.student)
    # What many share was shown in class, or is the natural way.
    most = min(max(3, answered // 4), 8)
    yield from (students for students in groups.values() if 2 <= len(students) <= most)


def _form(mark: Mark, exercises: Collection[str]) -> tuple[str, ...]:
    """Return what is left of a long answer without names, comments and layout, or else nothing."""
    if mark.text:
        words = tuple(mark.text.casefold().split())
        return words if len(words) >= WORDS else ()
    own = [c.text for c in mark.code if c.name == mark.exercise or c.name not in exercises]
    statements = [statement for tree in map(parsed, own) if tree for statement in tree.body]
    tree = ast.Module([s for s in statements if isinstance(s, ast.FunctionDef)], [])
    names, numbers = own_names(tree), dict[str, int]()
    form = []
    waiting: list[ast.AST] = [tree]
    while waiting:
        node, parts = waiting.pop(), []
        for field, value in ast.iter_fields(node):
            if field in ("annotation", "returns", "ctx"):
                continue
            items = value if isinstance(value, list) else [value]
            for item in filter(_matters, items):
                if isinstance(item, ast.AST):
                    waiting.append(item)
                    parts.append(field)
                elif isinstance(node, ast.Name | ast.arg | ast.FunctionDef) and item in names:
                    parts.append(f"#{numbers.setdefault(item, len(numbers))}")
                else:
                    parts.append(hex(item) if type(item) is int else repr(item))
        form.append(f"{type(node).__name__}({', '.join(parts)})")
    return tuple(form) if len(form) >= NODES else ()


def _matters(item: object) -> bool:
    """A docstring does not, and neither does the stub's `...`."""
    return not (isinstance(item, ast.Expr) and isinstance(item.value, ast.Constant))
