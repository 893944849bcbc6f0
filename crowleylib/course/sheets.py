"""Make the sheets that students get: from a solution notebook, or from private exercises."""

import ast
from collections.abc import Collection, Sequence
from copy import deepcopy

from nbformat import NotebookNode, v4

from ..checks.exercise import Choice, Exercise, Function

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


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
            lines[node.lineno - 1 : node.end_lineno] = [f"{name} = ...  # your answer"]
    return "\n".join(lines)


def private_sheet(title: str, exercises: Sequence[Exercise]) -> NotebookNode:
    """Return a sheet of tasks and stubs, with no solution, mistake or hint in it."""
    introduction = (
        "Replace each `...` with your answer, keep the names, save, and hand this file in."
    )
    cells = [
        v4.new_markdown_cell(f"# {title}\n\n{introduction}"),
        v4.new_code_cell("import numpy as np"),
    ]
    for number, exercise in enumerate(exercises, 1):
        points = f"{exercise.points} point{'s' * (exercise.points != 1)}"
        text = f"## {number}. `{exercise.name}` ({points})\n\n{exercise.task}"
        stub = f"{exercise.name} = ...  # your answer"
        if isinstance(exercise, Choice):
            stub += ', a letter in quotes such as "a"'
        if isinstance(exercise, Function):
            stub = f"def {exercise.name}({', '.join(exercise.parameters)}):\n    ...  # your code"
            if exercise.rules_out:
                text += f"\n\nRuled out: {', '.join(f'`{name}`' for name in exercise.rules_out)}."
        cells += [v4.new_markdown_cell(text), v4.new_code_cell(stub)]
    return notebook_of(cells)
