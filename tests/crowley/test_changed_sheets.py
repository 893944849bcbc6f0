"""A stored mark belongs to its sheet: `--resume` grades again whatever a change touches."""

import json

import pytest

from crowley.grading.conditions import Conditions
from crowley.grading.confinement import UNCONFINED
from crowley.grading.folder import GradeFolder
from crowley.grading.marking import Marker
from crowley.grading.run import grade_class
from crowley.grading.selection import Selection
from crowley.sheets import fingerprint
from crowleylib.checks.catalogue import built_in_course

EXAM = """
from pathlib import Path
from crowleylib.checks import Scored, Value, Written
labels = Path(__file__).with_name("labels.txt").read_text().split()
Value("half", 0.5, points=3)
Scored("model", lambda X, y, new: [labels[0]] * len(new), thresholds={0: 2},
       data=lambda: [([[0], [1]], ["a", "b"]), ([[0], [1]], labels)])
Written("why", points=4)
"""
ANSWERS = 'half = 0.5\nwhy = "So."\ndef model(X, y, new): return ["a"] * len(new)'
WORK = json.dumps({"cells": [{"cell_type": "code", "source": ANSWERS}]})


def grade(top, resume):
    folder = GradeFolder.checked(top / "out", top / "in", resume=resume, overwrite=False)
    selection = Selection.of(built_in_course(), 1, checks=[top / "exam.py"])
    return grade_class(top / "in", folder, Marker(selection, Conditions(UNCONFINED, 1, 60)), 2)


@pytest.fixture
def graded(tmp_path, lay_out):
    """Ada has 3 + 2 points from the checker, and 1 by hand."""
    lay_out(tmp_path, {"exam.py": EXAM, "labels.txt": "a a", "in/Ada/a.ipynb": WORK})
    grade(tmp_path, resume=False)
    fill_in = tmp_path / "out/by-hand.csv"
    header, row = fill_in.read_text("utf-8-sig").splitlines()
    cells = row.split(",")
    cells[header.replace('"', "").split(",").index("points")] = "1"
    fill_in.write_text(f"{header}\n{','.join(cells)}\n", "utf-8-sig")
    return tmp_path


@pytest.mark.parametrize(
    ("change", "total"),
    [
        ({"exam.py": EXAM.replace("points=3", "points=6")}, "9"),
        ({"exam.py": EXAM.replace("0.5", "0.25")}, "3"),
        ({"labels.txt": "b b"}, "4"),
    ],
    ids=["points", "answer", "data"],
)
def test_a_changed_sheet_is_graded_again(graded, lay_out, rows, change, total):
    lay_out(graded, change)
    assert "graded again for 1 student" in grade(graded, resume=True)
    assert rows(graded / "out/grades.csv")["Ada"]["total"] == total


def test_results_are_kept_until_the_checker_changes(graded, rows, monkeypatch):
    assert "1 of the results were kept" in grade(graded, resume=True)
    monkeypatch.setattr(fingerprint, "_checker", lambda: b"an upgrade")
    assert "graded again for 1 student" in grade(graded, resume=True)
    assert rows(graded / "out/grades.csv")["Ada"]["total"] == "6"
