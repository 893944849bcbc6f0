"""Gradescope's results, and the zip that produces them."""

import json
import os
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from click.testing import CliRunner

from crowley.command import main
from crowleylib.checks.catalogue import find_exercise

MISTAKE = next(m for m, wrong in find_exercise("very_wide_kernel").mistakes.items() if wrong == "a")


def test_gradescope_results(tmp_path, sheet, lay_out, crowley):
    submission = lay_out(tmp_path / "submission", {"x.ipynb": sheet().swap('= "c"', '= "a"')})
    crowley("grade", submission, "--gradescope", tmp_path / "results" / "results.json")
    results = json.loads((tmp_path / "results" / "results.json").read_bytes())
    assert results["score"] == 8
    assert [(t["score"], t["max_score"]) for t in results["tests"]] == [
        (1, 1),
        (2, 2),
        (2, 2),
        (3, 3),
        (0, 1),
    ]
    assert MISTAKE in results["tests"][-1]["output"]
    assert {test["visibility"] for test in results["tests"]} == {"visible"}


def test_trying_each_letter_earns_nothing_and_reveals_nothing(tmp_path, sheet, lay_out, crowley):
    def results(letters):
        files = {f"{letters}/{c}.ipynb": sheet().swap('= "c"', f'= "{c}"') for c in letters}
        lay_out(tmp_path, files)
        options = ["--gradescope", "results.json", "--visibility", "after_published"]
        crowley("grade", letters, *options, cwd=tmp_path)
        return json.loads((tmp_path / "results.json").read_bytes())

    with_the_right_one, without = results("ac"), results("ab")
    assert with_the_right_one["score"] == without["score"] == 8
    assert with_the_right_one["output"] == without["output"]
    assert "one file for each sheet" in without["output"]


EXAM = """
from pathlib import Path
from crowleylib.checks import Choice, Value, Written
from helper import LETTER
pick = Choice("pick", LETTER, points=0.1)
size = Value("size", int(Path(__file__).with_name("n.txt").read_text()), points=0.2)
hog = Value("hog", 1)
why = Written("why", points=4)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="runs the autograder's script")
def test_the_zip_grades_an_exam_and_withholds_its_verdicts(tmp_path, lay_out, sheet):
    exam = lay_out(
        tmp_path / "mine", {"it's $x.py": EXAM, "helper.py": "LETTER = 'b'", "n.txt": "7"}
    )
    root, out = tmp_path / "autograder", tmp_path / "a.zip"
    build = ["gradescope", "--checks", str(exam / "it's $x.py"), "--out", str(out)]
    assert "--include" in CliRunner().invoke(main, build).output
    said = CliRunner().invoke(main, [*build, "--partial", "--include", str(exam / "n.txt")]).output
    assert "points to 1.3." in said
    assert "for the 4 points" in said
    with zipfile.ZipFile(out) as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    assert f"numpy=={np.__version__}\n" in (root / "source/requirements.txt").read_text()
    assert "--partial" in (root / "source/run_autograder").read_text()
    subprocess.run(["bash", "-n", root / "source/setup.sh"], check=True)

    # setup.sh needs the network, so this Python stands in for the one that it installs.
    lay_out(root, {"venv/bin/python": f'#!/bin/sh\nexec "{sys.executable}" "$@"'})
    (root / "venv/bin/python").chmod(0o755)
    answers = sheet().last("pick = 'b'\nsize = 7\nwhy = 'So.'", "import helper")
    answers.last(f"open({str(root / 'source/private/n.txt')!r})")
    lay_out(root, {"submission/a.ipynb": answers.last("bytearray(700 * 2**20)\nhog = 1")})
    variables = {"PATH": os.defpath, "AUTOGRADER": str(root), "HOME": os.path.expanduser("~")}
    subprocess.run(["bash", root / "source/run_autograder"], env=variables, check=True)

    results = json.loads((root / "results/results.json").read_bytes())
    assert results["score"] == 0.3
    assert [test.get("score") for test in results["tests"]] == [0.1, 0.2, 0, None, None]
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    assert results["output"] == "it's $x: received.\nYour results will be shown later."
    assert "ran out of memory" in results["tests"][-1]["output"]
    assert "PermissionError" in results["tests"][-1]["output"]
    assert not (root / "source/private").stat().st_mode & 0o077
    assert "No module named 'helper'" in results["tests"][-1]["output"]
