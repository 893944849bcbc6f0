"""Write a notebook as Jupyter saves it. nbformat would add a second to each command's start."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
METADATA = {"kernelspec": KERNEL, "language_info": {"name": "python"}}

CellData = dict[str, Any]


def markdown_cell(source: str, tags: Sequence[str] = ()) -> CellData:
    return {"cell_type": "markdown", "source": source, "metadata": cell_metadata(tags)}


def code_cell(source: str, tags: Sequence[str] = ()) -> CellData:
    return {
        "cell_type": "code",
        "source": source,
        "metadata": cell_metadata(tags),
        "outputs": [],
        "execution_count": None,
    }


def cell_metadata(tags: Sequence[str]) -> dict[str, Any]:
    """A cell tagged hide-input is stored folded."""
    metadata: dict[str, Any] = {"tags": list(tags)} if tags else {}
    if "hide-input" in tags:
        metadata["jupyter"] = {"source_hidden": True}
    return metadata


def notebook_file(cells: Sequence[CellData]) -> bytes:
    """Return a notebook with nothing in it that would differ from one run to the next."""
    numbered = [
        {**cell, "id": f"cell-{number}", "source": cell["source"].splitlines(keepends=True)}
        for number, cell in enumerate(cells)
    ]
    return saved({"cells": numbered, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5})


def saved(notebook: Mapping[str, Any]) -> bytes:
    return f"{json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)}\n".encode()
