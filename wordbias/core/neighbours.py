"""Exact nearest neighbours of many words at once, in blocks, on every core."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from wordbias.core.arrays import Floats, Rows, cores, largest
from wordbias.core.progress import Task

T = TypeVar("T")
_BLOCK_CELLS = 2**24
_MOST_THREADS = 8
# One search already fills the processor. A second at the same time would only double the memory.
_searching = Lock()


def in_blocks(work: Callable[[slice], T], count: int, width: int, label: str) -> list[T]:
    """`work` on slices of `count` words, each of which needs `width` numbers of room.

    BLAS gets one thread per block, so that choosing among the similarities uses every core too.
    """
    size = int(np.clip(_BLOCK_CELLS // width, 1, 512))
    blocks = [slice(start, min(start + size, count)) for start in range(0, count, size)]
    if len(blocks) == 1:
        return [work(blocks[0])]
    task = Task("Waiting for another comparison")
    while not _searching.acquire(timeout=0.2):
        task.advance(0)
    pool = ThreadPoolExecutor(min(cores(), _MOST_THREADS))
    try:
        with threadpool_limits(1, "blas"):
            task, results = Task(label, count, "words"), []
            for block, result in zip(blocks, pool.map(work, blocks)):
                results.append(result)
                task.update(block.stop)
            return results
    finally:
        pool.shutdown(cancel_futures=True)
        _searching.release()


def nearest(words: Floats, pool: Floats, own: Rows, k: int) -> tuple[Rows, Floats]:
    """For each word, the places in `pool` of its `k` nearest, in the pool's order, and their similarities.

    `own` is each word's own place in the pool, or -1. Of equally near words, the earlier is taken.
    """
    similarities = words @ pool.T
    inside = np.flatnonzero(own >= 0)
    similarities[inside, own[inside]] = -np.inf
    places = np.empty((len(words), k), np.int32)
    # A sample gives a bar that a few more than k words clear, so only those need ranking.
    step = max(1, k // 64)
    sample = similarities[:, ::step] if step > 1 and len(pool) > 8 * k else None
    bars: Any = np.full(len(words), -np.inf)
    if sample is not None:
        rank = int(1.3 * k / step)
        bars = np.partition(sample, -rank, axis=1)[:, -rank]
    for at, (row, bar) in enumerate(zip(similarities, bars)):
        candidates = np.flatnonzero(row >= bar) if sample is not None else places[0, :0]
        if len(candidates) < k:
            candidates = np.flatnonzero(row >= np.partition(row, -k)[-k])
        values = row[candidates]
        chosen = candidates[values >= np.partition(values, -k)[-k]]
        places[at] = chosen if len(chosen) == k else np.sort(candidates[largest(values, k)])
    return places, np.take_along_axis(similarities, places, axis=1)
