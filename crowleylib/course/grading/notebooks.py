"""Find the notebooks in a submission, and the sheets in each, by their content."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

from ...checks.catalogue import Sheets
from .archives import UNOPENED_ARCHIVES, Entry, check_zip_limits, unzipped
from .limits import COMPANIONS, NOTEBOOK_MB, ZIP_DEPTH, Refused

_NOTEBOOK_START = re.compile(r'\s*\{\s*"(cells|metadata|nbformat|nbformat_minor|worksheets)"')
# A name that is defined, assigned (alone or with others) or checked.
_ANSWERED = re.compile(
    r"\bdef[ \t]+(\w+)"
    r"|^[ \t]*(\w[\w \t,]{0,200})(?::[^=\n]{0,80})?=(?!=)"
    r"""|\bcheck\(\s*["'](\w+)""",
    re.M,
)


@dataclass(frozen=True)
class Notebook:
    """The code of one file, and the files beside it that the code may read or import."""

    name: str
    cells: tuple[str, ...]
    companions: tuple[Entry, ...]
    """With paths from the notebook's folder."""

    def companion_files(self) -> Iterator[tuple[str, bytes]]:
        """Yield the path and content of each companion that can be read."""
        for companion in self.companions:
            with suppress(Refused):
                yield companion.name, companion.read(companion.size)

    def sheets(self, known: Sheets) -> list[str]:
        """Return the sheets that it answers. One function borrowed from a sheet does not count."""
        names = names_in("\n".join(self.cells))
        counts = {
            sheet: len(names & {e.name for e in exercises}) for sheet, exercises in known.items()
        }
        most = max(1, *counts.values())
        return [sheet for sheet, n in counts.items() if n >= min(most, 2, len(known[sheet]))]


def names_in(code: str) -> set[str]:
    """Return the names that the code gives answers to. It need not be valid Python."""
    return {
        name for match in _ANSWERED.findall(code) for name in re.findall(r"\w+", " ".join(match))
    }


def find_notebooks(entries: list[Entry]) -> Iterator[Notebook | Refused]:
    """Yield each notebook among the files and their zips, or the reason that one is unreadable."""
    try:
        check_zip_limits(entries)
    except Refused as reason:
        yield reason
        return
    files, own_zips = list(entries), set(filter(_is_zip, entries))
    for entry in files:  # grows by the members of each zip
        if _is_zip(entry):
            try:
                if sum(part.lower().endswith(".zip") for part in entry.parts) > ZIP_DEPTH:
                    raise Refused(f"{entry.name} is zipped more than {ZIP_DEPTH} times over")
                members = unzipped(entry)
                check_zip_limits([f for f in files if f not in own_zips] + members)
                files += [member for member in members if member.open]
            except Refused as reason:
                yield reason
    files = [entry for entry in files if not _is_zip(entry)]
    for entry in files:
        try:
            if entry.name.lower().endswith(UNOPENED_ARCHIVES):
                raise Refused(f"{entry.name} is an archive, but not a zip, and was not opened")
            if entry.name.lower().endswith(".ipynb") or _starts_like_a_notebook(entry):
                yield Notebook(entry.name, _code_cells(entry), _companions(entry, files))
        except Refused as reason:
            yield reason


def _companions(notebook: Entry, files: list[Entry]) -> tuple[Entry, ...]:
    """Return the files in and below the notebook's folder that fit the limits, smallest first."""
    folder = notebook.parts[:-1]
    near = [f for f in files if f.parts[: len(folder)] == folder and f is not notebook]
    near = sorted(near, key=lambda file: file.size)[:COMPANIONS]
    return tuple(
        replace(file, parts=file.parts[len(folder) :])
        for file, total in zip(near, accumulate(file.size for file in near), strict=True)
        if total <= NOTEBOOK_MB * 10**6
        and len(file.parts) > len(folder)
        and not re.search(r"[:\\\0]", "".join(file.parts[len(folder) :]))  # no drive or separator
    )


def _is_zip(entry: Entry) -> bool:
    return entry.name.lower().endswith(".zip")


def _starts_like_a_notebook(entry: Entry) -> bool:
    start = _decoded(entry.read(400))
    return (
        bool(_NOTEBOOK_START.match(start))
        and re.search("cell|nbformat|kernel|worksheets", start) is not None
    )


def _decoded(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), errors="replace")


def _code_cells(entry: Entry) -> tuple[str, ...]:
    if entry.size > NOTEBOOK_MB * 10**6:
        raise Refused(
            f"{entry.name} is {entry.size / 10**6:,.0f} MB, above the limit of {NOTEBOOK_MB} MB "
            "(clear its outputs)"
        )
    text = _decoded(entry.read(entry.size))
    try:
        # Not validated: a lost id or metadata field is no reason to refuse a student's code.
        notebook = json.loads(text, strict=False)
        # Before format 4, the cells were in worksheets.
        parts = notebook.get("worksheets") or [notebook]
        cells = [cell for part in parts for cell in part["cells"] if isinstance(cell, dict)]
        return tuple(_source(cell) for cell in cells if cell.get("cell_type") == "code")
    except json.JSONDecodeError as error:
        cause = f"its JSON breaks at line {error.lineno}"
        if not text.lstrip().startswith("{"):
            cause = "it is another kind of file, renamed" if text.strip() else "it is empty"
        raise Refused(f"{entry.name} is unreadable: {cause}") from error
    except Exception as error:
        raise Refused(f"{entry.name} is unreadable: it is JSON, but not a notebook") from error


def _source(cell: dict[str, Any]) -> str:
    source = cell.get("source", cell.get("input"))
    lines = [s for s in (source if isinstance(source, list) else [source]) if isinstance(s, str)]
    # Format 2 left the line ends out.
    bare = "input" in cell and not any(line.endswith("\n") for line in lines)
    code = ("\n" if bare else "").join(lines)
    return re.sub(r"\r\n?", "\n", code).encode(errors="replace").decode()
