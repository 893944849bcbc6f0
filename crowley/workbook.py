"""A student's own copy of the course, which an upgrade never takes an edit from."""

import json
import re
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Self

from .files import write_whole

RECORD = Path(".crowley", "workbook.json")
PENDING = "new-versions"
"""The folder in which the new version of an edited file waits."""
_FIRST_TEXTS = Path(__file__).with_name("first_texts.json")
"""The `text_hash` of each notebook of the first release, whose records do not hold them."""


@dataclass
class Record:
    """What a workbook remembers. It is stored as JSON, field for field."""

    files: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of the version of each file that was last handed out."""
    texts: dict[str, list[str]] = field(default_factory=dict)
    """The `text_hash` of every version that was handed out, the latest last."""
    through: int | None = None
    """The last lesson to hand out, if not all are."""

    @classmethod
    def of(cls, folder: Path) -> Self:
        """Return the workbook's record. Without one, more files count as edited: none is lost."""
        try:
            stored = json.loads((folder / RECORD).read_bytes())
            texts = {name: list(kept) for name, kept in dict(dict(stored).get("texts", {})).items()}
            return cls(dict(stored["files"]), texts, last_lesson(stored.get("through")))
        except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
            return cls()


@dataclass
class Changes:
    """What one run of `update_workbook` did, as paths within the workbook."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)  # an edited file, and its new version
    moved: dict[str, str] = field(default_factory=dict)  # an edited new version, and its new place


def material() -> Path:
    """Return the folder that holds the notebooks: in the package, or at the top of a checkout."""
    packaged = Path(__file__).parent / "material"
    return packaged if packaged.is_dir() else Path(__file__).parents[1]


def last_lesson(through: str | int | None) -> int | None:
    """Return the number that a value of --through names, or None for the whole course.

    >>> [last_lesson(through) for through in ("5", "05_kernel_density", "06b", "all")]
    [5, 5, 6, None]
    """
    if through is None or str(through).lower() == "all":
        return None
    if not (match := re.fullmatch(r"(\d+)[a-zA-Z]?(_.*)?", str(through).strip())):
        raise ValueError(f"--through takes a lesson's number, such as 05, or all, not {through!r}.")
    return int(match[1])


def is_handed_out(name: str, through: str | int | None) -> bool:
    """Tell whether a notebook is due. A lab goes with its lesson, and a page with no number always.

    >>> [is_handed_out(name, "06") for name in ("06b_skin_lab", "07_densities", "terms.ipynb")]
    [True, False, True]
    """
    number, last = re.match(r"\d+", name), last_lesson(through)
    return number is None or last is None or int(number[0]) <= last


def text_hash(content: bytes) -> str:
    """Return a hash of what is written in a notebook, which running and saving do not change."""
    try:
        cells = [
            [cell["cell_type"], "".join(cell["source"]).strip(), cell.get("attachments") or None]
            for cell in json.loads(content)["cells"]
        ]
    except (ValueError, KeyError, TypeError):  # a damaged notebook, of which every byte counts
        return sha256(content).hexdigest()[:16]
    # Shift+Enter in the last cell adds an empty one.
    written = [cell for cell in cells if any(cell[1:])]
    return sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:16]


def update_workbook(
    folder: Path, *, solutions: bool = False, source: Path | None = None, through: str | None = None
) -> Changes:
    """Copy the lessons and sheets into `folder`, replacing only files that nobody has edited.

    The workbook remembers `solutions` and `through`.
    """
    source = source or material()
    if folder.resolve() == source.resolve():
        raise ValueError(f"{folder} holds the course's own files. Choose another folder.")
    record, changes = Record.of(folder), Changes()
    parts = ["notebooks", "exercises"]
    if solutions or any(name.startswith("solutions/") for name in record.files):
        parts.append("solutions")
    originals = [path for part in parts for path in sorted((source / part).glob("*.ipynb"))]
    if through is not None:
        record.through = last_lesson(through)
        final = max(int(path.name[:2]) for path in originals if path.name[:2].isdigit())
        if (record.through or 0) > final:
            raise ValueError(f"There is no lesson {through}: the course ends with {final:02}.")
    first_texts = json.loads(_FIRST_TEXTS.read_bytes())
    for original in originals:
        name = original.relative_to(source).as_posix()
        if is_handed_out(original.name, record.through) or (folder / name).exists():
            if name in first_texts:
                record.texts.setdefault(name, [first_texts[name]])
            _hand_out(folder, name, original.read_bytes(), record, changes)
    write_whole(folder / RECORD, json.dumps({"format": 2, **asdict(record)}, indent=1).encode())
    return changes


def _hand_out(folder: Path, name: str, content: bytes, record: Record, changes: Changes) -> None:
    """Bring one file up to date, or else leave its new version waiting."""
    target, pending = folder / name, folder / PENDING / name
    version, text, earlier = _hash(content), text_hash(content), record.texts.get(name, [])
    last_version = record.files.get(name)

    def unedited(found: bytes | None) -> bool:
        return found is not None and (
            text_hash(found) in [*earlier, text] or _hash(found) == last_version
        )

    # The first release put each new version beside its file, under the start of its hash.
    twins = [
        twin
        for twin in target.parent.glob(f"{target.stem}.new-??????.ipynb")
        if unedited(found := _read(twin)) or twin.stem.endswith(_hash(found or b"")[:6])
    ]
    present, waiting = _read(target), _read(pending)
    if present is None:
        write_whole(target, content)
        changes.added.append(name)
    elif unedited(present):
        # A file that is up to date keeps its outputs.
        if present != content and (version != last_version or text_hash(present) != text):
            write_whole(target, content)
            changes.updated.append(name)
    elif twins or (version != last_version and [text] != earlier[-1:]):
        if waiting is not None and not unedited(waiting):
            own = target.with_suffix(f".edited-{_hash(waiting)[:6]}.ipynb")
            write_whole(own, waiting)
            changes.moved[f"{PENDING}/{name}"] = own.relative_to(folder).as_posix()
        write_whole(pending, content)
        changes.beside[name] = f"{PENDING}/{name}"
    if (present is None or unedited(present)) and unedited(waiting):
        pending.unlink(missing_ok=True)
    for twin in twins:
        twin.unlink(missing_ok=True)
    record.files[name] = version
    record.texts[name] = [*(other for other in earlier if other != text), text]


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()


def _read(path: Path) -> bytes | None:
    """Return the file's content, or None if it is not there, even if it was a moment ago."""
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
