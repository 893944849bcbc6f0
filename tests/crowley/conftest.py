"""Submissions made from sheet 05, and the real command to grade them with."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Sheet:
    """The code cells of sheet 05 with its solutions, to be spoiled in one way or another."""

    def __init__(self, folder="solutions", name="05_kernel_density"):
        cells = json.loads((ROOT / folder / f"{name}.ipynb").read_bytes())["cells"]
        self.cells = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]

    def swap(self, old, new):
        assert any(old in cell for cell in self.cells)
        self.cells = [cell.replace(old, new) for cell in self.cells]
        return self

    def early(self, *sources):
        self.cells[2:2] = sources
        return self

    def last(self, *sources):
        self.cells += sources
        return self

    def text(self):
        cells = [
            {
                "cell_type": "code",
                "source": c,
                "metadata": {},
                "outputs": [],
                "execution_count": None,
            }
            for c in self.cells
        ]
        notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(notebook, indent=1, ensure_ascii=False)


@pytest.fixture(scope="session")
def sheet():
    return Sheet


@pytest.fixture(scope="session")
def lay_out():
    def write(top, files):
        for name, content in files.items():
            content = content.text() if isinstance(content, Sheet) else content
            (top / name).parent.mkdir(parents=True, exist_ok=True)
            (top / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return top

    return write


@pytest.fixture(scope="session")
def command():
    return [sys.executable, "-m", "crowley"]


@pytest.fixture(scope="session")
def crowley(command):
    def run(*arguments, succeeds=True, **options):
        if sys.platform == "win32" and arguments[0] == "grade":
            arguments += ("--unconfined",)
        done = subprocess.run(
            [*command, *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            timeout=280,
            **options,
        )
        assert (done.returncode == 0) == succeeds, done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

    return run


@pytest.fixture(scope="session")
def rows():
    def read(path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    return read
