"""On macOS, the system's own `sandbox-exec` starts the worker under a Seatbelt profile."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from .base import Confinement, Unavailable
from .paths import PACKAGES, Readable

_PROFILE = """\
(version 1)
(deny default)
(import "system.sb")
(deny network*)
(allow process-fork process-exec sysctl-read file-read-metadata ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow file-read* file-map-executable {readable})
(allow file-read* file-write* file-map-executable (subpath (param "BOX")))
"""


@dataclass(frozen=True)
class Seatbelt(Confinement):
    readable: Readable

    @classmethod
    def tried(cls, readable: Readable) -> Self:
        confinement = cls(readable)
        if refusal := confinement.refusal([sys.executable, "-c", "import ctypes, ssl"]):
            raise Unavailable(f"sandbox-exec could not start Python ({refusal})")
        return confinement

    def command(self, command: Sequence[str], box: Path) -> list[str]:
        """The paths are parameters, so that no name of a folder can change the profile."""
        listable = [*self.readable.listable, *(package.parent for package in PACKAGES)]
        filters = [("subpath", path) for path in self.readable.whole]
        filters += [("literal", path) for path in listable]
        readable = " ".join(f'({kind} (param "P{n}"))' for n, (kind, _) in enumerate(filters))
        parameters = [f"-DP{n}={path}" for n, (_, path) in enumerate(filters)]
        profile = _PROFILE.format(readable=readable)
        return ["sandbox-exec", "-p", profile, f"-DBOX={box}", *parameters, *command]
