"""Time two ways of doing one job, in turn, so that both meet the same machine."""

import time
import tracemalloc
from collections.abc import Callable, Sequence
from typing import Any


def best_times(jobs: Sequence[Callable[[], Any]], rounds: int = 5) -> tuple[list[float], list[Any]]:
    """Return each job's least time in seconds, and its result. Slow jobs get fewer rounds."""
    times: list[list[float]] = [[] for _ in jobs]
    results: list[Any] = [None] * len(jobs)
    for _ in range(rounds):
        for number, job in enumerate(jobs):
            if len(times[number]) < 2 or sum(times[number]) < 5:
                time.sleep(0.2)  # the last job's BLAS threads spin for a while
                start = time.perf_counter()
                results[number] = job()
                times[number].append(time.perf_counter() - start)
    return [min(seconds) for seconds in times], results


def working_megabytes(job: Callable[[], Any]) -> float:
    """Return the peak of what the job allocates, less the array that it returns."""
    tracemalloc.start()
    result = job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (peak - getattr(result, "nbytes", 0)) / 1e6


def print_row(*cells: object) -> None:
    """Print one row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_head(*titles: str) -> None:
    """Print the head of a Markdown table."""
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))
