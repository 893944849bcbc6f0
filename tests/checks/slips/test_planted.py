"""Slips that are planted in the solutions, and in their twins, are found in the right line."""

import ast
import random
import re
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest

from crowleylib.checks import Function, Scored
from crowleylib.checks.catalogue import built_in_course
from crowleylib.checks.verdict import Status

ROOT = Path(__file__).parents[3]
SHEETS = built_in_course().sheets()
SLIPS = [
    ("axis=1", "axis=0"),
    ("axis=0", "axis=1"),
    (", keepdims=True", ""),
    (" <= ", " >= "),
    (" > ", " < "),
    (" == ", " != "),
    (" / ", " * "),
    (" - ", " + "),
    (" += ", " = "),
    ("argmax", "argmin"),
    (".mean(", ".sum("),
    ("np.log(", "np.log10("),
]


def solution_code(sheet):
    cells = nbformat.read(ROOT / "solutions" / f"{sheet}.ipynb", 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "code")


def twin_code(sheet):
    return (ROOT / "tests/checks/other_answers" / f"s{sheet}.py").read_text("utf-8")


def plantings(code, name):
    """Yield the code's imports and functions with one slip in this function, and its line."""
    wanted = ast.Import | ast.ImportFrom | ast.FunctionDef
    kept = [node for node in ast.parse(code).body if isinstance(node, wanted)]
    lines = "\n".join(ast.get_source_segment(code, node) for node in kept).split("\n")
    for node in ast.parse("\n".join(lines)).body:
        if getattr(node, "name", "") == name:
            first = node.body[bool(ast.get_docstring(node))].lineno
            for number in range(first, node.end_lineno + 1):
                line = lines[number - 1].partition("#")[0]
                for right, wrong in SLIPS:
                    if right in line:
                        spoiled = line.replace(right, wrong, 1)
                        yield "\n".join([*lines[: number - 1], spoiled, *lines[number:]]), number


@pytest.mark.parametrize("code_of", [solution_code, twin_code])
@pytest.mark.parametrize("sheet", SHEETS)
def test_a_planted_slip_is_found_with_no_list_of_mistakes(verdict_on, in_process, sheet, code_of):
    planted = [
        (replace(exercise, mistakes={}), *planting)
        for exercise in SHEETS[sheet]
        if isinstance(exercise, Function) and not isinstance(exercise, Scored)
        for planting in plantings(code_of(sheet), exercise.name)
    ]
    random.Random(0).shuffle(planted)
    verdicts = ((verdict_on(exercise, cell), cell, line) for exercise, cell, line in planted)
    verdict, cell, line = next(v for v in verdicts if v[0].status is not Status.RIGHT)
    assert str(line) in re.findall(r"line (\d+)", verdict.message), (cell, line, verdict)
