"""A sheet's file is divided into the cells that Jupytext finds in it."""

import jupytext
import pytest

from crowleylib.checks.cells import cells_of
from crowleylib.checks.course import built_in

BY_HAND = '''import math

# %% A title [markdown] tags=["solution", "other"]
# Text with
#
#     indented code

# %% [md]
"""
A text as one string.
"""

# %% active="ipynb"
# def f():
#     # a comment
#     return 1

#%% active="ipynb,py"
x = 1
'''
TEXTS = {"by hand": BY_HAND} | {path.stem: path.read_text("utf-8") for path in built_in("sheets")}


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_the_cells_are_jupytexts(text):
    ours = [(cell.markdown, cell.source, list(cell.tags)) for cell in cells_of(text)]
    theirs = [
        (cell.cell_type == "markdown", cell.source.strip("\n"), cell.metadata.get("tags", []))
        for cell in jupytext.reads(text, "py:percent").cells
    ]
    assert ours == theirs


def test_only_code_that_is_active_in_the_file_runs():
    cells = cells_of(BY_HAND)
    assert [cell.runs for cell in cells] == [True, False, False, False, True]
    assert [cell.shown for cell in cells] == [False, True, True, True, True]
    assert BY_HAND.split("\n")[cells[-1].line] == "x = 1"
