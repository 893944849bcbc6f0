"""`crowley grade` beside `jupyter execute`, which only runs the same notebooks in turn."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from crowleylib.course.workbook import material

from .timing import print_head, print_row

SHEET = "05_kernel_density.ipynb"


def make_class(folder: Path, size: int) -> list[Path]:
    """Write a class in which a third is right, a third makes a mistake, and a third did nothing."""
    right, blank = ((material() / part / SHEET).read_bytes() for part in ("solutions", "exercises"))
    kinds = [right, right.replace(b"(M * w**D)", b"(M * w)"), blank]
    paths = [folder / f"student {number}" / SHEET for number in range(size)]
    for number, path in enumerate(paths):
        path.parent.mkdir(parents=True)
        path.write_bytes(kinds[number % 3])
    return paths


def measure(*arguments: str | Path) -> tuple[float, float]:
    """Run a module, and return its seconds and the peak MB of it and its children together."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.05)
    if process.returncode:
        raise RuntimeError(f"{arguments} failed")
    return time.perf_counter() - start, peak / 1e6


def grading() -> None:
    """Print the time for each submission, and the peak memory, at 30 and at 300."""
    print_head("Run on sheet 05", "Total (s)", "Each (s)", "Peak memory (MB)", "Ratio")
    with TemporaryDirectory() as top:
        peer = [measure("jupyter", "execute", path) for path in make_class(Path(top, "peer"), 30)]
        peer_each = sum(seconds for seconds, _ in peer) / 30
        print_row(
            "`jupyter execute`, 30 in turn",
            f"{30 * peer_each:.1f}",
            f"{peer_each:.2f}",
            f"{max(mb for _, mb in peer):.0f}",
            "1×",
        )
        for size in (30, 300):
            folder, out = Path(top, f"in{size}"), Path(top, f"out{size}")
            make_class(folder, size)
            seconds, peak = measure("crowleylib.course", "grade", folder, "--out", out)
            totals = [
                row.split(",")[2]
                for row in (out / "grades.csv").read_text("utf-8").splitlines()[1:]
            ]
            if sorted(totals) != sorted(["9", "7", "0"] * (size // 3)):
                raise RuntimeError(f"wrong grades: {totals}")
            each = seconds / size
            print_row(
                f"`crowley grade`, {size}",
                f"{seconds:.1f}",
                f"{each:.2f}",
                f"{peak:.0f}",
                f"{peer_each / each:.1f}×",
            )
