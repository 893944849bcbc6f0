"""Work on a block of rows at a time, on every core, so that memory stays small."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

import numpy as np
from joblib import cpu_count
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

CACHE_VALUES = 2**16
"""So many floats stay in a core's cache between one NumPy call and the next."""

_cores = cache(cpu_count)
_native_threads = cache(ThreadpoolController)


def slices(length: int, size: int) -> Iterator[slice]:
    """Cut range(length) into slices of at most `size`."""
    size = max(1, size)
    return (slice(start, min(start + size, length)) for start in range(0, length, size))


def in_blocks(
    work: Callable[[slice], NDArray], length: int, size: int, *, threads: bool = True
) -> NDArray:
    """Return `work(rows)` for successive slices of range(length), joined along the first axis."""
    if length <= max(1, size):
        return work(slice(0, length))
    blocks = slices(length, size)
    first_rows = next(blocks)
    first = work(first_rows)  # alone, so that what it caches is built once
    result = np.empty((length, *first.shape[1:]), first.dtype)
    result[first_rows] = first

    def fill(rows: slice) -> None:
        result[rows] = work(rows)

    if threads and _cores() > 1 and length > 3 * size:
        _on_threads(fill, blocks)
    else:
        for rows in blocks:
            fill(rows)
    return result


def _on_threads(task: Callable[[slice], None], blocks: Iterator[slice]) -> None:
    # BLAS's own threads would compete with ours. Few blocks are queued, so Ctrl-C acts at once.
    with _native_threads().limit(limits=1, user_api="blas"), ThreadPoolExecutor(_cores()) as pool:
        queued: deque[Future[None]] = deque()
        for rows in blocks:
            queued.append(pool.submit(task, rows))
            if len(queued) > 2 * _cores():
                queued.popleft().result()
        for future in queued:
            future.result()
