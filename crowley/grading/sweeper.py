"""Leave no worker and no scratch folder behind, even if the grader is killed outright.

Run as a script, this waits for the grader's end of a pipe to close, however that comes about.
It imports nothing from the package, so that it starts at once.
"""

import atexit
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import psutil

MARKER = "CROWLEY_SCRATCH"
"""The variable that holds a worker's folder. Every process that the worker starts inherits it."""
APART: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}
"""Options of `Popen` with which Ctrl-C reaches the grader alone, which then tidies up."""
_starting = threading.Lock()


def swept_folder() -> Path:
    """Return a folder that ends with this process, as do the workers that are started in it."""
    with _starting:
        return _start()


@cache
def _start() -> Path:
    folder = Path(mkdtemp(prefix="crowley-")).resolve()
    sweeper = subprocess.Popen(
        [sys.executable, "-P", __file__, folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **APART,
    )
    atexit.register(sweeper.communicate)
    return folder


def kill_started_in(folder: str) -> None:
    """Kill the workers whose scratch is in this folder, and whatever they started."""
    for process in psutil.process_iter():
        # On macOS, psutil 7.2.2 raises SystemError for some processes that it may not read.
        with suppress(psutil.Error, OSError, SystemError):
            if Path(process.environ().get(MARKER, "")).is_relative_to(folder):
                process.kill()


if __name__ == "__main__":
    sys.stdin.read()
    kill_started_in(sys.argv[1])
    shutil.rmtree(sys.argv[1], ignore_errors=True)
