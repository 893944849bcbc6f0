"""Shift+Tab helps on every public name, and the reference lists every name that a lesson calls.

The docstrings' examples run as doctests.
"""

import inspect
import re
from pathlib import Path

import nbformat
import pytest

import crowleylib as cl

ROOT = Path(__file__).parents[1]
PAGES = "\n".join(
    (ROOT / "docs" / page).read_text("utf-8") for page in ("reference.md", "tables.md")
)
LISTED = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGES))))

PUBLIC = {name: getattr(cl, name) for name in cl.__all__}
DATA = {name: getattr(cl.datasets, name) for name in cl.datasets.__all__}
del DATA["MEASUREMENTS"], DATA["shuffled_by_class"]
METHODS = {
    method.__qualname__: method
    for kind in filter(inspect.isclass, PUBLIC.values())
    for name, method in inspect.getmembers(kind, inspect.isroutine)
    if (name == "__call__" or not name.startswith(("_", "set_")))
    and getattr(method, "__module__", "").startswith("crowleylib")
}


@pytest.mark.parametrize("name", PUBLIC | METHODS | DATA)
def test_the_docstring_has_every_parameter_the_result_and_an_example(name):
    thing = (PUBLIC | METHODS | DATA)[name]
    _, *parts = re.split(r"^(\w+)\n-{3,}\n", inspect.getdoc(thing), flags=re.M)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    described = re.findall(r"^(\S.*?) : ", sections.get("Parameters", ""), re.M)
    signature = inspect.signature(thing)
    assert re.findall(r"\w+", " ".join(described)) == [
        p for p in signature.parameters if p != "self"
    ]
    assert ">>> " in sections["Examples"]
    if not inspect.isclass(thing) and signature.return_annotation is not None:
        assert "Returns" in sections


def test_the_reference_lists_every_public_name_and_method():
    methods = {name.rpartition(".")[2] for name in METHODS} - {"__call__"}
    assert {*PUBLIC, *methods} - LISTED == set()


def test_the_reference_lists_every_name_that_a_notebook_takes_from_the_package():
    used = set()
    for path in [*ROOT.glob("notebooks/**/*.ipynb"), *ROOT.glob("solutions/*.ipynb")]:
        cells = nbformat.read(path, 4).cells
        code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
        used.update(re.findall(r"(?<![\w.])(?:cl|datasets|plots|comparison|tables)\.(\w+)", code))
        for names in re.findall(r"^from crowleylib\S* import (\([^)]*\)|.*)", code, re.M):
            used.update(re.findall(r"\w+", names))
    assert len(used) > 80
    assert used - LISTED == set()
