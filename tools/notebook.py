"""Edit a lesson or a solution as Markdown, through Jupytext.

    python tools/notebook.py draft notebooks/05_kernel_density.ipynb draft.md
    python tools/notebook.py save notebooks/05_kernel_density.ipynb draft.md

`save` runs a lesson and stores its pictures, or stores a solution and generates its sheet.
Without a draft it does the same for the notebook as it stands.
A cell tagged `hide-input` is stored folded.
"""

import re
import subprocess
import sys
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path

import click
import jupytext
import nbformat
from nbclient import NotebookClient
from PIL import Image

from crowley.sheets import notebook_of, sheet_from_solution
from crowleylib.checks.catalogue import sheets
from crowleylib.explorers.outputs import WIDGET
from crowleylib.plots.style import small_png

FILE = click.Path(dir_okay=False, path_type=Path)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("notebook", type=FILE)
@click.argument("markdown", type=FILE)
def draft(notebook: Path, markdown: Path) -> None:
    """Write NOTEBOOK as a MARKDOWN draft."""
    jupytext.write(jupytext.read(notebook), markdown, fmt="md")


@main.command()
@click.argument("notebook", type=FILE)
@click.argument("markdown", type=FILE, required=False)
def save(notebook: Path, markdown: Path | None) -> None:
    """Save NOTEBOOK, from its MARKDOWN draft if one is given."""
    cells = jupytext.read(markdown or notebook).cells
    for cell in cells:
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
        if "hide-input" in cell.metadata.get("tags", ()):
            cell.metadata["jupyter"] = {"source_hidden": True}
        if cell.cell_type == "code":
            cell.update(source=formatted(cell.source), outputs=[], execution_count=None)
    saved = notebook_of(cells)
    if notebook.parent.name == "solutions":
        names = [exercise.name for exercise in sheets()[notebook.stem]]
        sheet = notebook.parents[1] / "exercises" / notebook.name
        nbformat.write(sheet_from_solution(saved, names), sheet)
    else:
        NotebookClient(
            saved, record_timing=False, store_widget_state=False, coalesce_streams=True
        ).execute()
        for cell in saved.cells:
            for output in cell.get("outputs", ()):
                keep_still(output.get("data", {}))
    nbformat.write(notebook_of(saved.cells), notebook)


def keep_still(data: dict) -> None:
    """Reduce an explorer's outputs to a line of text, a PNG and its numbers."""
    data.pop(WIDGET, None)
    if still := re.fullmatch(
        r'<div class="crowley-still .*?>(.*)</div>', data.get("text/html", ""), re.S
    ):
        data["text/html"] = still[1]
        if "image/png" in data:
            del data["text/html"]
            picture = Image.open(BytesIO(b64decode(data["image/png"])))
            data["image/png"] = b64encode(small_png(picture)).decode()


def formatted(source: str) -> str:
    """Return a cell's code as ruff lays it out."""
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "cell.py"]
    return subprocess.check_output(command, input=source, encoding="utf-8").rstrip()


if __name__ == "__main__":
    main()
