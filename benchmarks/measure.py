"""Clocks, and the lines that the benchmarks print."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

ROOT = Path(__file__).parents[1]


def seconds(work: Callable[[], object], times: int = 1) -> float:
    """The median of some runs."""
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return median(taken)


def process(*arguments: object, **environment: str) -> tuple[float, float]:
    """A whole Python process: its seconds, and its peak megabytes that are not mapped files."""
    start, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    child = psutil.Popen([sys.executable, *map(str, arguments)], cwd=ROOT, env=os.environ | environment, **quiet)
    while child.poll() is None:
        with suppress(psutil.Error):
            memory = child.memory_info()
            peak = max(peak, memory.rss - getattr(memory, "shared", 0))
        time.sleep(0.01)
    if child.returncode:
        raise RuntimeError(f"{arguments} failed")
    return time.perf_counter() - start, peak / 1e6


def ratio(work: str, ours: float, baseline: str, theirs: float, target: float, more: str = "") -> None:
    """`target` is how many times faster than the baseline the work should be. Under 1, it may be slower."""
    verdict = "met" if theirs / ours >= target else "SHORT"
    print(
        (
            f"  {work}: {ours:.3f} s; {baseline}: {theirs:.3f} s; {theirs / ours:,.2f}x, target {target:.4g}x, "
            f"{verdict}. {more}"
        ),
        flush=True,
    )


def figure(work: str, text: str) -> None:
    print(f"  {work}: {text}", flush=True)
