"""Work on a block of rows at a time, on every core, so that memory stays small."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain, islice

import numpy as np
from joblib import cpu_count
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

CACHE_VALUES = 2**16
"""So many floats stay in a core's cache between one NumPy call and the next."""

cores = cache(cpu_count)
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
    if not (threads and cores() > 1 and length > 3 * size):
        return _joined(map(work, blocks), length)
    # BLAS's own threads would compete with ours. After Ctrl-C, only the queued blocks finish.
    with _native_threads().limit(limits=1, user_api="blas"), ThreadPoolExecutor(cores()) as pool:
        futures = (pool.submit(work, block) for block in blocks)
        queued = deque(islice(futures, 2 * cores()))  # few finished blocks wait in memory

        def results() -> Iterator[NDArray]:
            while queued:
                queued.extend(islice(futures, 1))
                yield queued.popleft().result()

        return _joined(results(), length)


def _joined(parts: Iterator[NDArray], length: int) -> NDArray:
    first = next(parts)
    result = np.empty((length, *first.shape[1:]), first.dtype)
    for rows, part in zip(slices(length, len(first)), chain([first], parts), strict=True):
        result[rows] = part
    return result
