"""Have Python report the calls of every thread, and not only of this one."""

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import partial, partialmethod
from multiprocessing.pool import ThreadPool
from queue import Queue
from types import FrameType
from typing import Any

Profiler = Callable[[FrameType, str, Any], None]


@contextmanager
def profiling(profiler: Profiler) -> Iterator[None]:
    """Call the profiler as `sys.setprofile` does, in whatever thread the code runs."""
    with ExitStack() as undo:
        undo.callback(sys.setprofile, sys.getprofile())
        if sys.version_info >= (3, 12):
            undo.callback(threading.setprofile_all_threads, threading.getprofile())
            threading.setprofile_all_threads(profiler)
        else:
            _profile_as_work_arrives(profiler, undo)
            sys.setprofile(profiler)
        yield


def _profile_as_work_arrives(profiler: Profiler, undo: ExitStack) -> None:
    """Python 3.11 cannot reach a thread that already runs, so it gets the profiler with a task."""
    ended = threading.Event()

    def until_ended(frame: FrameType, event: str, argument: Any) -> None:
        if ended.is_set():
            sys.setprofile(None)
        else:
            profiler(frame, event, argument)

    def profiled(task: Callable, /, *arguments: Any, **options: Any) -> Any:
        sys.setprofile(until_ended)
        return task(*arguments, **options)

    def take(owner: Any, method: Callable) -> Any:
        return profiled(method, owner)

    def give(pool: ThreadPool, method: Callable, func: Callable, *rest: Any, **options: Any) -> Any:
        return method(pool, partial(profiled, func), *rest, **options)

    def wrap(owner: type, name: str, wrapper: Callable) -> None:
        method = getattr(owner, name)
        undo.callback(setattr, owner, name, method)
        setattr(owner, name, partialmethod(wrapper, method))

    undo.callback(ended.set)
    undo.callback(threading.setprofile, threading.getprofile())
    threading.setprofile(until_ended)
    wrap(Future, "set_running_or_notify_cancel", take)  # an executor's threads
    wrap(Queue, "_get", take)
    for name in ("apply_async", "_map_async", "imap", "imap_unordered"):  # joblib's
        wrap(ThreadPool, name, give)
