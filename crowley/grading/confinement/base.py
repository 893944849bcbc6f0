"""The two places where a system can confine a worker: around its command, and within it."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory


class Unavailable(Exception):
    """This system cannot confine a process. The message says why."""


class Confinement:
    """This base confines nothing. `box` is the one folder that the worker may change."""

    def command(self, command: Sequence[str], box: Path) -> list[str]:
        """Return the command that starts the worker."""
        return list(command)

    def enter(self, box: Path) -> None:
        """The worker calls this first, while it has only one thread."""

    def refusal(self, command: Sequence[str]) -> str:
        """Try a command, and return why it failed, if it did."""
        with TemporaryDirectory() as scratch:
            box = Path(scratch).resolve()
            try:
                done = subprocess.run(
                    self.command(command, box),
                    cwd=box,
                    env={"PATH": os.defpath},
                    capture_output=True,
                )
            except OSError as error:
                return str(error)
        said = done.stderr.decode(errors="replace").strip()
        return (said or f"it ended with the code {done.returncode}") if done.returncode else ""
