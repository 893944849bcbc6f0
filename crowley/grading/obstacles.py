"""What can cost points here although it would work on the student's own machine."""

from collections.abc import Iterator, Sequence

from .limits import COMPANIONS, NOTEBOOK_MB, PRINTED_MB
from .results import Cause, Obstacle, listed

CAUSE_OF_ERROR = {
    "ModuleNotFoundError": Cause.IMPORT,
    "ImportError": Cause.IMPORT,
    "FileNotFoundError": Cause.MISSING_FILE,
    "URLError": Cause.MISSING_FILE,
    "TooMuchOutput": Cause.PRINTING,
}


def may_be_gone(obstacle: Obstacle, timeout: float, memory_mb: int) -> bool:
    """Return whether the same files may earn more now."""
    if obstacle.cause == Cause.TIME:
        return timeout > obstacle.limit
    if obstacle.cause in (Cause.MEMORY, Cause.CRASH):
        return memory_mb > obstacle.limit
    return obstacle.cause == Cause.IMPORT  # only a new try shows if the package is there now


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
    }[cause]
