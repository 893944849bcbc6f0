"""A student's own copy of the course, which an upgrade never takes an edit from."""

import json
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from .files import write_whole

RECORD = Path(".crowley", "workbook.json")
"""{"format": 1, "files": {path: SHA-256 of the version last handed out}}"""


@dataclass
class Changes:
    """What one run of `update_workbook` did, as paths within the workbook."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)  # a changed file, and its new version


def material() -> Path:
    """Return the folder that holds the notebooks: in the package, or at the top of a checkout."""
    packaged = Path(__file__).parent / "material"
    return packaged if packaged.is_dir() else Path(__file__).parents[2]


def update_workbook(
    folder: Path, *, solutions: bool = False, source: Path | None = None
) -> Changes:
    """Copy the lessons and sheets into `folder`, replacing only files that nobody has changed."""
    source = source or material()
    if folder.resolve() == source.resolve():
        raise ValueError(f"{folder} holds the course's own files. Choose another folder.")
    handed_out, changes = _read_record(folder), Changes()
    parts = ["notebooks", "exercises"]
    if solutions or any(name.startswith("solutions/") for name in handed_out):
        parts.append("solutions")
    for original in (path for part in parts for path in sorted((source / part).glob("*.ipynb"))):
        name, content = original.relative_to(source).as_posix(), original.read_bytes()
        target, new = folder / name, sha256(content).hexdigest()
        present = sha256(target.read_bytes()).hexdigest() if target.exists() else None
        if present is None:
            write_whole(target, content)
            changes.added.append(name)
        elif new not in (present, handed_out.get(name)):
            if present == handed_out.get(name):
                write_whole(target, content)
                changes.updated.append(name)
            elif not (twin := target.with_suffix(f".new-{new[:6]}.ipynb")).exists():
                write_whole(twin, content)
                changes.beside[name] = twin.name
        handed_out[name] = new
    write_whole(folder / RECORD, json.dumps({"format": 1, "files": handed_out}, indent=1).encode())
    return changes


def _read_record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}  # then every file that differs counts as changed, which loses nothing
