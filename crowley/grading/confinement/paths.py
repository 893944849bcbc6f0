"""What a student's code may read: Python, its packages, and the system's libraries."""

import mimetypes
import os
import sys
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import crowleylib
from crowleylib.checks.course import MATERIAL

PACKAGES = [Path(crowleylib.__file__).resolve().parent, Path(__file__).resolve().parents[2]]

# A virtual environment may be the teacher's own folder, so only these parts of one count.
_IN_A_PREFIX = ("bin", "lib", "lib64", "libexec", "share", "pyvenv.cfg", "Python", "Resources")
_SYSTEM = """
    /nix/store /proc /sys/devices/system /sys/fs/cgroup /dev/random /dev/urandom /dev/zero
    /etc/fonts /etc/group /etc/ld.so.cache /etc/localtime /etc/matplotlibrc /etc/nsswitch.conf
    /etc/os-release /etc/passwd
    /System/Library /Library/Fonts /opt/homebrew/Cellar /usr/local/Cellar /var/db/timezone
"""


@dataclass(frozen=True)
class Readable:
    whole: list[Path]
    """Files, and folders with all that is in them."""
    listable: list[Path]
    """Folders that also hold something hidden. Importing needs the names in them."""

    @classmethod
    def without(cls, hidden: Collection[Path]) -> Self:
        """Return all but these paths, the working folder and the course's own sheets.

        Python's folders stay readable where they lie inside a hidden one.
        """
        unreadable = {path.resolve() for path in [*hidden, Path.cwd(), MATERIAL]}
        readable = cls([], [])
        readable._add({path.resolve() for path in _roots() if path.exists()}, unreadable)
        return readable

    def _add(self, paths: Iterable[Path], hidden: Collection[Path]) -> None:
        for path in sorted(set(paths).difference(hidden)):
            if any(path in other.parents for other in hidden):
                self.listable.append(path)
                self._add((inner for inner in path.iterdir() if not inner.is_symlink()), hidden)
            else:
                self.whole.append(path)


def _roots() -> Iterator[Path]:
    prefixes = [sys.prefix, sys.base_prefix, "/", "/usr", "/usr/local"]
    yield from (Path(prefix, part) for prefix in prefixes for part in _IN_A_PREFIX)
    libraries = os.getenv("LD_LIBRARY_PATH", "").split(os.pathsep)
    others = [*sys.path, *libraries, *_SYSTEM.split(), *mimetypes.knownfiles]
    yield from map(Path, filter(None, others))
    yield from PACKAGES
