"""Keep a student's code from the teacher's files, the network, the grader and other students."""

import sys
from collections.abc import Collection
from pathlib import Path

from .base import Confinement, Unavailable
from .paths import Readable

__all__ = ["UNCONFINED", "Confinement", "confinement_hiding"]

UNCONFINED = Confinement()


def confinement_hiding(hidden: Collection[Path], fallback_user: str | None = None) -> Confinement:
    """Return this system's confinement, or raise a ValueError that names the way on.

    Little is readable anyway. `hidden` stays out of reach even if it lies among Python's folders.
    """
    try:
        return _of_this_system(Readable.without(hidden))
    except Unavailable as reason:
        if fallback_user:
            from .linux import OtherUser

            return OtherUser(fallback_user)
        raise ValueError(
            f"Students' code cannot be confined here: {reason}. It could read and change your "
            "files. Grade on another machine, or in a spare account with --unconfined."
        ) from reason


def _of_this_system(readable: Readable) -> Confinement:
    if sys.platform == "linux":
        from .linux import Landlock

        return Landlock.tried(readable)
    if sys.platform == "darwin":
        from .macos import Seatbelt

        return Seatbelt.tried(readable)
    raise Unavailable("only Linux and macOS can do that")
