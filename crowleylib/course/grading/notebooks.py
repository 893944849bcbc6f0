"""Find the notebooks in a submission, and the sheets in each, by their content."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

import nbformat

from ...checks.catalogue import Sheets
from .archives import Entry, check_zip_limits, unzipped
from .limits import NOTEBOOK_MB, Refused

_COMPANIONS = (".py", ".csv", ".txt", ".npy", ".npz")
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
    files = [entry for entry in entries if not _is_zip(entry)]
    for archive in filter(_is_zip, entries):
        try:
            members = unzipped(archive)
            check_zip_limits(files + members)
            files += [member for member in members if member.open]
        except Refused as reason:
            yield reason
    for entry in files:
        try:
            if _is_zip(entry):
                raise Refused(f"{entry.name} is a zip inside a zip, which is not opened")
            if entry.name.lower().endswith(".ipynb") or _starts_like_a_notebook(entry):
                beside = (f for f in files if f.parts[:-1] == entry.parts[:-1])
                companions = [
                    f
                    for f in beside
                    if f.name.endswith(_COMPANIONS) and f.size <= NOTEBOOK_MB * 10**6
                ]
                yield Notebook(entry.name, _code_cells(entry), tuple(companions))
        except Refused as reason:
            yield reason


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
        if "worksheets" in notebook:
            notebook = nbformat.convert(nbformat.reader.reads(text), 4)
        sources = [
            cell.get("source") or ""
            for cell in notebook["cells"]
            if cell.get("cell_type") == "code"
        ]
        return tuple(re.sub(r"\r\n?", "\n", "".join(source)) for source in sources)
    except json.JSONDecodeError as error:
        cause = f"its JSON breaks at line {error.lineno}" if text.strip() else "it is empty"
        raise Refused(f"{entry.name} is unreadable: {cause}") from error
    except Exception as error:
        raise Refused(f"{entry.name} is unreadable: it is JSON, but not a notebook") from error
