"""Every exercise accepts right answers, names each known mistake, and is asked on its sheet."""

import ast
import pkgutil
import runpy
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import pytest

from crowley.sheets import sheet_from_solution
from crowleylib.checks import Function, Scored
from crowleylib.checks.catalogue import sheets
from crowleylib.checks.exercise import ByHand
from crowleylib.checks.judging import Status, draw_cases, judge, outcomes_of
from crowleylib.checks.student import assess

ROOT = Path(__file__).parents[2]
SEEDS = range(12)
each_sheet = pytest.mark.parametrize("sheet", sheets())
each_exercise = pytest.mark.parametrize(
    ("sheet", "exercise"),
    [
        pytest.param(s, e, id=f"{s}-{e.name}")
        for s, exercises in sheets().items()
        for e in exercises
    ],
)


def assert_accepted(exercise, answers, seeds):
    by_hand = isinstance(exercise, ByHand)
    for seed in seeds[:1] if by_hand or isinstance(exercise, Scored) else seeds:
        verdict = assess(exercise, answers, seed)
        assert verdict.status is (Status.AWAITING if by_hand else Status.RIGHT), (seed, verdict)


@cache
def other_answers(sheet):
    return runpy.run_path(str(Path(__file__).parent / "other_answers" / f"s{sheet}.py"))


def read(folder, sheet):
    return nbformat.read(ROOT / folder / f"{sheet}.ipynb", as_version=4)


@cache
def variables(folder, sheet):
    """Run a notebook's code, less the calls that only show something."""
    namespace = {"__name__": "student"}
    for cell in read(folder, sheet).cells:
        if cell.cell_type == "code":
            tree = ast.parse(cell.source)
            tree.body = [node for node in tree.body if not isinstance(node, ast.Expr)]
            exec(compile(tree, sheet, "exec"), namespace)
    return namespace


@each_exercise
def test_the_solution_is_right(sheet, exercise):
    assert_accepted(exercise, variables("solutions", sheet), SEEDS)


@each_exercise
def test_an_answer_written_another_way_is_right(sheet, exercise):
    assert_accepted(exercise, other_answers(sheet), SEEDS[:3])


@each_exercise
def test_the_stub_is_not_attempted(sheet, exercise):
    assert exercise.name in variables("exercises", sheet)
    assert assess(exercise, variables("exercises", sheet)).status is Status.NOT_ATTEMPTED


@each_exercise
def test_each_known_mistake_gets_its_own_message(sheet, exercise):
    assert len(exercise.mistakes) >= 2 or isinstance(exercise, ByHand | Scored)
    for seed in SEEDS:
        cases = draw_cases(exercise, np.random.default_rng(seed))
        for message, wrong in exercise.mistakes.items():
            assert judge(exercise, cases, outcomes_of(wrong, cases)).message == message, seed


@each_exercise
def test_the_task_states_points_and_what_is_ruled_out(sheet, exercise):
    cells = read("exercises", sheet).cells
    (place,) = [
        i
        for i, cell in enumerate(cells)
        if f'check("{exercise.name}")' in cell.source and cell.cell_type == "code"
    ]
    start = max(i for i in range(place) if cells[i].source.startswith("## "))
    task = "\n".join(cell.source for cell in cells[start:place])
    assert f"({exercise.points} point" in task
    assert 1 <= len(exercise.hints) <= 3
    rules_out = exercise.rules_out if isinstance(exercise, Function) else ()
    assert ("Ruled out" in task) == bool(rules_out)
    for name in rules_out:
        assert callable(pkgutil.resolve_name(name))
        assert name.rpartition(".")[2] in task.partition("Ruled out")[2]


@each_sheet
def test_the_sheet_is_generated_from_its_solution(sheet):
    names = [exercise.name for exercise in sheets()[sheet]]
    number = sheet.partition("_")[0]
    assert len(names) >= 4
    code = "".join(cell.source for cell in read("exercises", sheet).cells)
    assert names == sorted(names, key=lambda name: code.index(f'check("{name}")'))
    assert read("exercises", sheet) == sheet_from_solution(read("solutions", sheet), names)
    assert read("exercises", sheet).cells[-1].source == f'score("{number}")'
    explanations = [
        c for c in read("solutions", sheet).cells if "solution" in c.metadata.get("tags", ())
    ]
    assert len(explanations) >= len(names)


def test_names_are_unique_in_the_course():
    names = [exercise.name for exercises in sheets().values() for exercise in exercises]
    assert sorted(names) == sorted(set(names))
