"""The files of a folder or a zip, in one form. Nothing is extracted by its own path."""

import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO, FileIO
from pathlib import Path
from typing import IO

from ..platforms import names_a_student
from .limits import ZIP_ENTRIES, ZIP_MB, Refused

UNOPENED_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".tar.gz", ".tar.xz", ".tar.bz2")
WORK_FILE = re.compile(
    rf"(.+?)(?:\.ipynb(?:\.\w+)?|\.zip|{'|'.join(map(re.escape, UNOPENED_ARCHIVES))})", re.I | re.S
)
"""A file that is a student's work by itself. Browsers add .txt or .json to a notebook's name."""
_CLUTTER = ("__MACOSX", "__pycache__", "site-packages", "node_modules")
# The shadows that macOS, iCloud and editors make of a file, under its name.
_SHADOW = re.compile(r"^\._(?!\d+_assignsubmission)|^\.~|\.(icloud|swp)$")


@dataclass(frozen=True)
class Entry:
    """A file, or a folder if it has no `open`."""

    parts: tuple[str, ...]
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    zipped: bool = False

    @property
    def name(self) -> str:
        """The path, with forward slashes."""
        return "/".join(self.parts)

    def read(self, limit: int) -> bytes:
        """Return at most `limit` bytes, whatever size a zip claims for the file."""
        try:
            with (self.open or BytesIO)() as file:
                return file.read(limit)
        except Exception as error:  # each compression method has an error of its own
            reason = error.strerror if isinstance(error, OSError) and error.strerror else error
            if "is encrypted" in str(reason):
                reason = "its zip needs a password"
            raise Refused(f"{self.name} cannot be read: {reason}") from error


@contextmanager
def entries_of(path: Path) -> Iterator[list[Entry]]:
    """Yield what a folder or a zip holds, or else the file itself."""
    if path.is_dir():
        yield list(_walk(path))
    elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        try:
            archive = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, UnicodeError) as error:
            raise ValueError(f"{path} is not a whole zip file. Download it again.") from error
        with archive:
            yield list(_members(archive))
    else:
        yield [Entry((_text(path.name),), path.stat().st_size, partial(FileIO, path))]


def unzipped(entry: Entry) -> list[Entry]:
    """Return the members of a student's own zip, as if it were a folder."""
    if entry.size > ZIP_MB * 10**6:
        raise Refused(f"{entry.name} is larger than the limit of {ZIP_MB} MB")
    content = entry.read(entry.size)
    if content.count(b"PK\x01\x02") > 20 * ZIP_ENTRIES:  # even listing it would be slow
        raise Refused(f"{entry.name} has more entries than the limit of {ZIP_ENTRIES:,}")
    try:
        members = list(_members(zipfile.ZipFile(BytesIO(content))))
    except Exception as error:
        raise Refused(f"{entry.name} is not a whole zip file") from error
    return [replace(member, parts=entry.parts + member.parts) for member in members]


def check_zip_limits(entries: list[Entry]) -> None:
    """Refuse a submission whose zipped files are too many or too large."""
    zipped = [entry for entry in entries if entry.zipped]
    if len(zipped) > ZIP_ENTRIES:
        raise Refused(f"the zip has {len(zipped):,} entries, above the limit of {ZIP_ENTRIES:,}")
    if (size := sum(entry.size for entry in zipped) / 10**6) > ZIP_MB:
        raise Refused(f"the zip expands to {size:,.0f} MB, above the limit of {ZIP_MB} MB")


def _is_clutter(name: str) -> bool:
    """Hidden files are, but a student's own name in a download may begin with a dot."""
    if name.startswith("."):
        return not names_a_student(name) or bool(_SHADOW.search(name))
    return name in _CLUTTER


def _text(name: str) -> str:
    """Return a name in the one spelling that macOS and other systems share."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _walk(top: Path) -> Iterator[Entry]:
    for folder, subfolders, files in os.walk(top, followlinks=True):
        # A link at the top is the teacher's. One further down could lead anywhere, or in a circle.
        subfolders[:] = [
            name
            for name in subfolders
            if not _is_clutter(name)
            and (Path(folder) == top or not Path(folder, name).is_symlink())
        ]
        for path in (Path(folder, name) for name in [*subfolders, *files] if not _is_clutter(name)):
            parts = tuple(map(_text, path.relative_to(top).parts))
            if path.is_file():
                yield Entry(parts, path.stat().st_size, partial(FileIO, path))
            elif path.is_dir():
                yield Entry(parts)


def _members(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        if not member.flag_bits & 0x800:  # macOS and Info-ZIP write UTF-8 without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        parts = tuple(_text(part) for part in name.split("/") if part not in ("", "."))
        # ".." begins with a dot, so a path that climbs out is dropped with the hidden files.
        if parts and not name.startswith("/") and not any(map(_is_clutter, parts)):
            opener = None if name.endswith("/") else partial(archive.open, member)
            yield Entry(parts, member.file_size, opener, zipped=True)
