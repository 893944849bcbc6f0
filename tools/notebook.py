"""Edit a lesson as Markdown, through Jupytext.

    python tools/notebook.py draft notebooks/05_kernel_density.ipynb draft.md
    python tools/notebook.py save notebooks/05_kernel_density.ipynb draft.md

`save` runs the lesson and stores its pictures. Without a draft, it runs the lesson as it stands.
A cell tagged `hide-input` is stored folded.
"""

import json
import re
import subprocess
import sys
from base64 import b64decode, b64encode
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import click
import jupytext
import nbformat
from nbclient import NotebookClient
from PIL import Image

from crowley.files import write_whole
from crowley.notebook_files import cell_metadata, notebook_file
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
    lesson = jupytext.read(markdown or notebook)
    for cell in lesson.cells:
        cell.metadata = cell_metadata(cell.metadata.get("tags", ()))
        if cell.cell_type == "code":
            cell.update(source=formatted(cell.source), outputs=[], execution_count=None)
    client = NotebookClient(
        lesson, kernel_name="python3", record_timing=False, coalesce_streams=True
    )
    client.execute(cwd=notebook.parent)
    for cell in lesson.cells:
        if cell.cell_type == "code":
            cell.outputs = list(without_widgets(cell.outputs, client.widget_state))
    lesson = nbformat.from_dict(json.loads(notebook_file(lesson.cells)))
    write_whole(notebook, f"{nbformat.writes(lesson)}\n".encode())


def without_widgets(outputs: list[dict], widgets: dict[str, dict]) -> Iterator[dict]:
    """Yield outputs that need no kernel. What `interact` drew comes out of its widget."""
    for output in outputs:
        data = output.get("data", {})
        view = data.pop(WIDGET, None)
        if drawn := view and list(captured_by(view["model_id"], widgets)):
            yield from without_widgets(drawn, widgets)
        else:
            keep_still(data)
            yield output


def captured_by(model: str, widgets: dict[str, dict]) -> Iterator[dict]:
    """Yield what the Output widgets within this widget hold."""
    state = widgets[model.removeprefix("IPY_MODEL_")]
    yield from state.get("outputs", ())
    for child in state.get("children", ()):
        yield from captured_by(child, widgets)


def keep_still(data: dict) -> None:
    """Reduce an explorer's outputs to a PNG and its numbers."""
    if still := re.fullmatch(
        r'<div class="crowley-still .*?>(.*)</div>', data.get("text/html", ""), re.S
    ):
        data["text/html"] = still[1]
        if "image/png" in data:
            del data["text/html"]
            picture = Image.open(BytesIO(b64decode(data["image/png"])))
            data["image/png"] = b64encode(small_png(picture)).decode()


def formatted(source: str) -> str:
    """Return a cell's code as ruff lays it out, or as it is if it has magics."""
    command = [sys.executable, "-m", "ruff", "format", "--line-length=100", "-"]
    done = subprocess.run(command, input=source, encoding="utf-8", capture_output=True)
    return source if done.returncode else done.stdout.rstrip()


if __name__ == "__main__":
    main()
