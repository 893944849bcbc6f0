"""What can cost points here although it would work on the student's own machine."""

import errno
from collections.abc import Iterator, Sequence

from .limits import COMPANIONS, NOTEBOOK_MB, PRINTED_MB, VERSIONS
from .results import Cause, Obstacle, listed

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_CAUSE_OF_ERROR = {
    "ModuleNotFoundError": Cause.IMPORT,
    "ImportError": Cause.IMPORT,
    "FileNotFoundError": Cause.MISSING_FILE,
    "URLError": Cause.CONFINEMENT,
    "gaierror": Cause.CONFINEMENT,
    "ConnectionError": Cause.CONFINEMENT,
    "PermissionError": Cause.CONFINEMENT,
    "TooMuchOutput": Cause.PRINTING,
}


def cause_of(error: str, message: str) -> Cause | None:
    """Return the kind of obstacle that an exception shows, if it shows one."""
    if (error, message) == (
        "EOFError",
        "",
    ):  # the server of a multiprocessing.Manager got no socket
        return Cause.CONFINEMENT
    if error != "OSError":
        return _CAUSE_OF_ERROR.get(error)
    # NumPy reports a short write in its own words.
    no_room = [*(f"[Errno {number}]" for number in NO_ROOM), "requested and", "free space"]
    return Cause.DISK if any(sign in message for sign in no_room) else None


def may_be_gone(obstacle: Obstacle, timeout: float, memory_mb: int) -> bool:
    """Return whether the same files may earn more now."""
    if obstacle.cause == Cause.TIME:
        return timeout > obstacle.limit
    if obstacle.cause in (Cause.MEMORY, Cause.CRASH):
        return memory_mb > obstacle.limit
    # Only a new try shows if the package, the room or the permission is there now.
    return obstacle.cause in (Cause.IMPORT, Cause.DISK, Cause.CONFINEMENT)


def explained(obstacles: Sequence[Obstacle]) -> Iterator[tuple[str, str]]:
    """Yield, for each cause, what happened and what the teacher can do."""
    for cause in Cause:
        if alike := [obstacle for obstacle in obstacles if obstacle.cause == cause]:
            places = listed(list(dict.fromkeys(obstacle.place for obstacle in alike)))
            what, remedy = _wording(cause, alike[0].limit)
            yield f"points may be lost to {what}: {places}", remedy


def _wording(cause: Cause, limit: float) -> tuple[str, str]:
    more_memory = f"grade again with --resume --memory {2 * limit:.0f}"
    return {
        Cause.TIME: (
            f"the time limit of {limit:g} s",
            f"grade again with --resume --timeout {max(120, 4 * limit):g}",
        ),
        Cause.MEMORY: (f"the memory limit of {limit:.0f} MB", more_memory),
        Cause.CRASH: ("a crash of Python, perhaps for lack of memory", more_memory),
        Cause.PRINTING: (f"the limit of {PRINTED_MB} MB on printing", "mark it in by-hand.csv"),
        Cause.IMPORT: (
            "an import that fails here",
            "install the package, or add the module to the submission, and use --resume",
        ),
        Cause.MISSING_FILE: (
            "a file that is not here",
            "add it to the submission and use --resume, or mark it in by-hand.csv",
        ),
        Cause.LEFT_OUT: (
            f"files that were left out by the limit of {COMPANIONS} files and {NOTEBOOK_MB} MB",
            "remove what the code does not need and use --resume, or mark it in by-hand.csv",
        ),
        Cause.NOT_RUN: (
            f"versions that were not run, past the limit of {VERSIONS}",
            "remove the older ones and use --resume",
        ),
        Cause.DISK: ("a full disk", "make room in the temporary folder, and use --resume"),
        Cause.CONFINEMENT: (
            "a socket, or a file outside the submission, which students' code may not open",
            "add what it needs to the submission and use --resume, or mark it in by-hand.csv",
        ),
    }[cause]
