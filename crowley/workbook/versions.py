"""Put the new version of one file into a workbook, without losing an edit."""

import json
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from pathlib import Path

from ..files import write_whole
from .record import Record

PENDING = "new-versions"
"""The folder in which the new version of an edited file waits."""

_FIRST_TEXTS = "first_texts.json"
"""The `text_hash` of each notebook of the first release, whose records do not hold them."""
_SAME_TASKS = "same_tasks.json"
"""For the `text_hash` of a released sheet, that of a later one which only lays it out anew."""


@dataclass
class Changes:
    """What happened to a workbook, as paths within it."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)  # an edited file, and its new version
    moved: dict[str, str] = field(default_factory=dict)  # an edited new version, and its new place


def hand_out(
    folder: Path, name: str, content: bytes, original: bytes, record: Record, changes: Changes
) -> None:
    """Bring one file up to date, or else leave its new version waiting.

    `original` is `content` with all its links. A link that comes to life is no new version.
    """
    target = folder / name
    pending = folder / PENDING / name
    text = text_hash(content)
    original_text = text_hash(original)
    earlier = record.texts.get(name) or _first_texts(name)
    last_version = record.files.get(name)
    is_new = _hash(content) != last_version

    def unedited(found: bytes | None) -> bool:
        return found is not None and (
            text_hash(found) in [*earlier, text, original_text] or _hash(found) == last_version
        )

    # The first release put each new version beside its file, under the start of its hash.
    twins = [
        twin
        for twin in target.parent.glob(f"{target.stem}.new-??????.ipynb")
        if unedited(found := _read(twin)) or twin.stem.endswith(_hash(found or b"")[:6])
    ]
    present = _read(target)
    waiting = _read(pending)
    if present is None:
        write_whole(target, content)
        changes.added.append(name)
    elif unedited(present):
        # A file that is up to date keeps its outputs.
        if present != content and (is_new or text_hash(present) != text):
            write_whole(target, content)
            changes.updated.append(name)
    elif twins or (is_new and not _says_the_same(earlier, original_text)):
        if waiting is not None and not unedited(waiting):
            own = target.with_suffix(f".edited-{_hash(waiting)[:6]}{target.suffix}")
            write_whole(own, waiting)
            changes.moved[f"{PENDING}/{name}"] = own.relative_to(folder).as_posix()
        write_whole(pending, content)
        changes.beside[name] = f"{PENDING}/{name}"
    if (present is None or unedited(present)) and unedited(waiting):
        pending.unlink(missing_ok=True)
    for twin in twins:
        twin.unlink(missing_ok=True)

    record.files[name] = _hash(content)
    latest = list(dict.fromkeys([text, original_text]))
    record.texts[name] = [*(other for other in earlier if other not in latest), *latest]


def text_hash(content: bytes) -> str:
    """Return a hash of what is written in a notebook, which running and saving do not change."""
    try:
        cells = [
            [cell["cell_type"], "".join(cell["source"]).strip(), cell.get("attachments") or None]
            for cell in json.loads(content)["cells"]
        ]
    except (ValueError, KeyError, TypeError):  # of a damaged notebook or of data, each byte counts
        return _hash(content)[:16]
    # Shift+Enter in the last cell adds an empty one.
    written = [cell for cell in cells if any(cell[1:])]
    return _hash(json.dumps(written, sort_keys=True).encode())[:16]


def _says_the_same(earlier: list[str], text: str) -> bool:
    """Return whether the version that was last handed out has the tasks of this one."""
    return any(text in (last, _table(_SAME_TASKS).get(last)) for last in earlier[-1:])


def _first_texts(name: str) -> list[str]:
    first = _table(_FIRST_TEXTS)
    return [first[name]] if name in first else []


@cache
def _table(file: str) -> dict[str, str]:
    return json.loads(Path(__file__).with_name(file).read_bytes())


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()


def _read(path: Path) -> bytes | None:
    """Return the file's content, or None if it is not there, even if it was a moment ago."""
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
