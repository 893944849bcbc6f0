"""On Linux, Landlock guards the files and seccomp refuses what Landlock cannot."""

import ctypes
import errno
import multiprocessing
import os
import pwd
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import py_landlock
from py_landlock import AccessFs

from .base import Confinement, Unavailable
from .paths import PACKAGES, Readable

_SHARED_MEMORY = "/dev/shm"
_MOUNT = f'mkdir "$0" && mount --bind "$0" {_SHARED_MEMORY} && exec "$@"'
_READ_FILE = AccessFs.READ_FILE | AccessFs.EXECUTE
_DEVICES = AccessFs.MAKE_BLOCK | AccessFs.MAKE_CHAR
_LINUX_CAPABILITY_VERSION_3 = 0x20080522


@dataclass(frozen=True)
class Landlock(Confinement):
    readable: Readable
    own_shared_memory: bool
    """Whether the worker gets a /dev/shm of its own. Without one, joblib runs its jobs in turn."""

    @classmethod
    def tried(cls, readable: Readable) -> Self:
        try:
            py_landlock.get_abi_version()
        except py_landlock.LandlockError as error:
            raise Unavailable("this kernel has no Landlock, which came with Linux 5.13") from error
        try:
            from . import system_calls  # noqa: F401
        except (RuntimeError, OSError) as error:
            raise Unavailable("the library libseccomp is not installed") from error
        # The temporary folder may itself lie in /dev/shm, where the new one would hide it.
        refusal = cls(readable, own_shared_memory=True).refusal(["sh", "-c", 'test -d "$(pwd -P)"'])
        return cls(readable, own_shared_memory=not refusal)

    def command(self, command: Sequence[str], box: Path) -> list[str]:
        if not self.own_shared_memory:
            return list(command)
        namespace = ["unshare", "--user", "--map-root-user", "--mount"]
        return [*namespace, "sh", "-c", _MOUNT, str(box / ".shared-memory"), *command]

    def enter(self, box: Path) -> None:
        from .system_calls import restrict_system_calls

        _link_packages(box / ".packages")
        rules = py_landlock.Landlock(strict=False)
        for path in filter(Path.exists, self.readable.whole):
            rules.add_path_rule(path, access=_READ_FILE | AccessFs.READ_DIR * path.is_dir())
        rules.add_path_rule(*self.readable.listable, access=AccessFs.READ_DIR)
        rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
        writable = [box, _SHARED_MEMORY] if self.own_shared_memory else [box]
        rules.add_path_rule(*writable, access=~_DEVICES)
        rules.apply()
        _fork_by_default()
        restrict_system_calls(rules.abi_version)
        _drop_capabilities()


@dataclass(frozen=True)
class OtherUser(Confinement):
    """For root in a container with no Landlock. The files' own permissions must do the rest."""

    name: str

    def enter(self, box: Path) -> None:
        user = pwd.getpwnam(self.name)
        box.parent.chmod(0o711)
        for path in [box, *box.rglob("*")]:
            os.chown(path, user.pw_uid, user.pw_gid)
        os.setgroups([])
        os.setgid(user.pw_gid)
        os.setuid(user.pw_uid)
        with suppress(RuntimeError, OSError):  # such a container may have no seccomp either
            from .system_calls import restrict_system_calls

            restrict_system_calls(landlock_version=0)


def _link_packages(folder: Path) -> None:
    """A process that the notebook starts cannot look into a clone to find the package there."""
    folder.mkdir()
    for package in PACKAGES:
        (folder / package.name).symlink_to(package)
    sys.path.append(str(folder))
    os.environ["PYTHONPATH"] += f"{os.pathsep}{folder}"


def _fork_by_default() -> None:
    """From Python 3.14, a pool would start a server, which needs a socket.

    `set_start_method` works only once, and that once must be left to the student.
    """
    default: Any = multiprocessing.context._default_context  # type: ignore[attr-defined]
    default._default_context = multiprocessing.get_context("fork")


def _drop_capabilities() -> None:
    """Root could otherwise load a kernel module, or look into other processes."""
    header = (ctypes.c_uint32 * 2)(_LINUX_CAPABILITY_VERSION_3, 0)
    none = (ctypes.c_uint32 * 6)()
    if ctypes.CDLL(None).capset(header, none):
        raise OSError(errno.EPERM, "The worker could not give up its capabilities")
