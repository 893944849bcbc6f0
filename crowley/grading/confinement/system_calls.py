"""The system calls that reach outside a worker, and that Landlock does not cover."""

import errno
import os

import pyseccomp as seccomp
from pyseccomp import Arg

_REFUSE = seccomp.ERRNO(errno.EPERM)
_PRETEND = seccomp.ERRNO(0)

# Landlock stops only TCP. An event loop needs just `socketpair`, which is another call.
_NETWORK = "socket connect io_uring_setup"
# shutil.copy makes these calls on a student's own files, so they must seem to work.
_METADATA = """
    chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes futimesat utimensat
    setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr removexattrat
"""
_SECRETS = "keyctl add_key request_key"
_TRUNCATION_SINCE = 3
_SIGNALS_SINCE = 6


def restrict_system_calls(landlock_version: int) -> None:
    """Apply the filter to this thread, and to all that it starts."""
    rules = seccomp.SyscallFilter(seccomp.ALLOW)

    def add(action: int, names: str, *conditions: Arg) -> None:
        for name in names.split():
            if (
                seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1
            ):  # unknown to an old library
                rules.add_rule(action, name, *conditions)

    add(_REFUSE, _NETWORK)
    add(_REFUSE, _SECRETS)
    add(_PRETEND, _METADATA)
    add(_REFUSE, "prlimit64", Arg(0, seccomp.NE, 0))  # a limit of 0 seconds would end the grader
    if landlock_version < _TRUNCATION_SINCE:
        add(_REFUSE, "truncate openat2")
        for name, place in [("open", 1), ("openat", 2)]:
            add(_REFUSE, name, Arg(place, seccomp.MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, os.O_TRUNC))
    if landlock_version < _SIGNALS_SINCE:
        senders = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"
        add(_REFUSE, senders, Arg(0, seccomp.NE, os.getpid()))
        add(_REFUSE, "pidfd_send_signal")
    rules.load()
