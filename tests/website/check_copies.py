"""Run copies in Jupyter on Colab's versions, with no crowleylib before their first cell.

`make test-site` runs this file. COLAB_VENV names another environment with those versions.
"""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import nbformat

from crowley.handout import Handout
from crowleylib.checks.catalogue import built_in_course
from crowleylib.checks.course import Course
from tools.website.colab import write_copies
from tools.website.edition import ROOT, Edition

LESSON, SHEET = "notebooks/05_kernel_density.ipynb", "exercises/05_kernel_density.ipynb"
RUN = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], 4)
nbclient.NotebookClient(notebook).execute()
nbformat.write(notebook, sys.argv[1])
"""
OWN_COURSE = {
    "course.toml": '[[week]]\nsheets = ["09", "own.py"]\n[points]\ntwice = 5',
    "n.txt": "21",
    "own.py": """
# %% active="ipynb,py"
n = int(open("n.txt").read())
# %%
from crowleylib.checks import Value
Value("twice", 2 * n, task="What is twice n?")
""",
}


def colab_in(folder):
    """Make an environment that borrows every package but this one, and return its scripts."""
    lender = Path(os.getenv("COLAB_VENV", ROOT / ".venv-colab"))
    subprocess.run([lender / "bin/python", "-m", "venv", "--without-pip", folder], check=True)
    (packages,), (own,) = (top.glob("lib/*/site-packages") for top in (lender, folder))
    for package in packages.iterdir():
        if "crowleylib" not in package.name:
            (own / package.name).symlink_to(package)
    return folder / "bin"


def printed(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    return "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)


def test_a_lesson_and_a_sheet_run_and_the_sheet_is_graded(served, tmp_path):
    site, address = served
    write_copies(Edition(Handout(built_in_course(), through=5), address, "owner/name"), site)
    scripts = colab_in(tmp_path / "colab")
    alone = {"PATH": f"{scripts}:{os.defpath}", "HOME": str(tmp_path), "PIP_NO_INDEX": "1"}

    def python(*arguments):
        command = [scripts / "python", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=alone, capture_output=True, text=True)

    def run(notebook, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, path)
        finished = python("-c", RUN, path)
        assert not finished.returncode, finished.stderr
        return nbformat.read(path, 4)

    assert "No module named" in python("-c", "import crowleylib").stderr
    lesson = run(nbformat.read(site / "colab" / LESSON, 4), tmp_path / "lesson.ipynb")
    assert "crowley-explorer" in str(lesson.metadata.widgets)
    assert str(tmp_path) in python("-c", "import crowleylib as cl; print(cl.__file__)").stdout

    sheet = nbformat.read(site / "colab" / SHEET, 4)
    solution = nbformat.read(ROOT / SHEET.replace("exercises", "solutions"), 4)
    stubs, answers = ([c for c in n.cells if "check(" in c.source] for n in (sheet, solution))
    for stub, answer in zip(stubs, answers, strict=True):
        stub.source = answer.source
    answered = run(sheet, tmp_path / "class/Ada/Copy of 05_kernel_density.ipynb")
    assert "9 of 9" in printed(answered)

    crowley = Path(sysconfig.get_path("scripts"), "crowley")
    grade = [sys.executable, crowley, "grade", "class", "--out", "grades"]
    subprocess.run(grade, cwd=tmp_path, check=True)
    assert '"Ada",9,9,9,"graded"' in (tmp_path / "grades/grades.csv").read_text("utf-8")

    # The wheel stays installed, and must serve a later week of a teacher's own course too.
    (mine := tmp_path / "mine").mkdir()
    for name, text in OWN_COURSE.items():
        (mine / name).write_text(text)
    write_copies(Edition(Handout(Course.read(mine)), address), site)
    own = nbformat.read(site / "colab/exercises/own.ipynb", 4)
    own.cells.append(nbformat.v4.new_code_cell('twice = 2 * n\nscore("own")\nscore("09")'))
    said = printed(run(own, tmp_path / "later/own.ipynb"))
    assert "5 of 5" in said
    assert "Score: 0 of" in said.partition("5 of 5")[2]
