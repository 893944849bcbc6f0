"""Tell an answer that was left as the sheet gave it from one that was attempted."""

import ast
import inspect
from types import CodeType, FunctionType
from typing import Any

from .places import definition_of


def is_blank(answer: Any) -> bool:
    """Return whether this is a placeholder, or a function that does nothing."""
    if isinstance(answer, str):
        return not answer.strip(" .…\n\t")
    if not inspect.isfunction(answer):
        return answer is None or answer is ...
    definition = definition_of(answer.__code__)
    if isinstance(definition, ast.FunctionDef):  # a lambda may share its line with another
        return all(map(_does_nothing, definition.body))
    return _compiles_to_nothing(answer)


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
            return True
    return False


def _compiles_to_nothing(function: FunctionType) -> bool:
    """Without its source, as under `%%time`, compare it with what this Python makes of a blank."""
    code = function.__code__
    blanks = map(_compiled, ("...", "'doc'", "'doc'\n ..."))
    no_values = all(constant in (None, ..., function.__doc__) for constant in code.co_consts)
    return no_values and any(code.co_code == blank.co_code for blank in blanks)


def _compiled(body: str) -> CodeType:
    module = compile(f"def blank():\n {body}", "<blank>", "exec")
    return next(filter(inspect.iscode, module.co_consts))
