"""Make the sheets that students get: from a solution notebook, or from private exercises."""

import ast
import re
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy

from nbformat import NotebookNode, v4

from crowleylib.checks.exercise import Choice, Exercise, Function, Plot, Scored, Written
from crowleylib.checks.wording import points_text
from .prose import as_markdown

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_TEXT_STUB = 'r"""..."""  # your answer, between the quotes'  # raw, so that \nu stays as typed


def notebook_of(cells: list[NotebookNode]) -> NotebookNode:
    """Return a notebook with nothing in it that would differ from one run to the next."""
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return v4.new_notebook(
        cells=cells, metadata={"kernelspec": KERNEL, "language_info": {"name": "python"}}
    )


def sheet_from_solution(solution: NotebookNode, names: Collection[str]) -> NotebookNode:
    """Return the notebook with the named answers blanked, and no cell tagged "solution"."""
    cells = [deepcopy(c) for c in solution.cells if "solution" not in c.metadata.get("tags", ())]
    for cell in cells:
        if cell.cell_type == "code":
            cell.update(source=_blanked(cell.source, names), outputs=[], execution_count=None)
    return notebook_of(cells)


def _blanked(source: str, names: Collection[str]) -> str:
    lines = source.split("\n")
    for node in reversed(ast.parse(source).body):
        if isinstance(node, ast.FunctionDef) and node.name in names:
            if not ast.get_docstring(node):
                raise ValueError(f"{node.name} needs a docstring, which becomes its stub.")
            lines[node.body[0].end_lineno : node.end_lineno] = ["    ...  # your code"]
        elif isinstance(node, ast.Assign) and (name := ast.unparse(node.targets[0])) in names:
            text = re.match(r'[rf]?"""', ast.get_source_segment(source, node.value) or "")
            blank = _TEXT_STUB if text else "...  # your answer"
            lines[node.lineno - 1 : node.end_lineno] = [f"{name} = {blank}"]
    return "\n".join(lines)


def private_sheet(
    title: str, exercises: Sequence[Exercise], self_checks: Mapping[str, str] | None = None
) -> NotebookNode:
    """Return a sheet of tasks and stubs, with no solution, mistake or hint in it.

    `self_checks` has the code of a cell to put below some of the stubs.
    """
    introduction = (
        "Replace each `...` with your answer, keep the names, save, and hand this file in."
    )
    imports = ["import numpy as np"]
    if any(isinstance(exercise, Plot) for exercise in exercises):
        imports.insert(0, "import matplotlib.pyplot as plt")
    cells = [
        v4.new_markdown_cell(f"# {as_markdown(title)}\n\n{introduction}"),
        v4.new_code_cell("\n".join(imports)),
    ]
    if self_checks:
        cells[0].source += " A `self_check` cell tries your function on a few examples."
        cells.append(v4.new_code_cell("from crowleylib.checks.selfcheck import self_check"))
    for number, exercise in enumerate(exercises, 1):
        heading = f"## {number}. `{exercise.name}` ({points_text(exercise.points)})"
        text = "\n\n".join([heading, as_markdown(exercise.task), *_terms(exercise)])
        cells += [v4.new_markdown_cell(text), v4.new_code_cell(_stub(exercise))]
        if self_checks and exercise.name in self_checks:
            cells.append(v4.new_code_cell(self_checks[exercise.name]))
    return notebook_of(cells)


def _terms(exercise: Exercise) -> list[str]:
    """Return what a student must know beside the task."""
    terms = []
    if isinstance(exercise, Scored):
        X, y, new = (f"`{name}`" for name in [*exercise.parameters, "X", "y", "X_new"][:3])
        steps = "\n".join(
            f"- {points_text(points)} for an error of at most {100 * error:g}%"
            for error, points in sorted(exercise.thresholds.items(), reverse=True)
        )
        terms += [
            f"Learn from {X} and {y}, and return a label for each row of {new}. These add up:",
            steps,
        ]
    if isinstance(exercise, Function) and exercise.rules_out:
        terms.append(f"Ruled out: {', '.join(f'`{name}`' for name in exercise.rules_out)}.")
    return terms


def _stub(exercise: Exercise) -> str:
    match exercise:
        case Function():
            return f"def {exercise.name}({', '.join(exercise.parameters)}):\n    ...  # your code"
        case Plot():
            return f"def {exercise.name}():\n    ...  # your code, which returns the figure"
        case Written():
            return f"{exercise.name} = {_TEXT_STUB}"
        case Choice():
            return f'{exercise.name} = ...  # your answer, a letter in quotes such as "a"'
    return f"{exercise.name} = ...  # your answer"
