"""Exact nearest neighbours of many words at once, in blocks, on every core."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from wordbias.core.arrays import Floats, Mask, Rows, cores
from wordbias.core.progress import Task

T = TypeVar("T")
# Similarities are worked out in square tiles that fit the processor's cache.
_TILE_BITS, _PLACE_BITS = 10, 22
_TILE = 2**_TILE_BITS
_ROW_SHIFT = 64 - _TILE_BITS
_SAMPLE_STEP = 24
_MOST_THREADS = 8
# One search already fills the processor. A second at the same time would only double the memory.
_searching = Lock()


def in_blocks(work: Callable[[slice], T], count: int, size: int, label: str) -> list[T]:
    """`work` on `count` words, `size` at a time.

    BLAS gets one thread per block, so that choosing among the similarities uses every core too.
    """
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


def nearest(words: Floats, pool: Floats, own: Rows, k: int, label: str = "Finding neighbours") -> Rows:
    """For each unit vector, the places in `pool` of its `k` nearest, nearest first. A tie goes to the earlier.

    `own` is each word's own place in the pool, which is left out, or -1. A sample of the pool gives each word
    a bar that a few more than k neighbours clear, so that only those need sorting.
    """
    if len(pool) < 4 * _TILE:
        return _search(words, pool, own, k, 1, label)
    # With most of the pool to search for, searching for all of it is cheaper: its similarities are symmetric.
    if 1.6 * len(words) > len(pool) and own.min() >= 0:
        return _search(pool, pool, np.arange(len(pool)), k, _SAMPLE_STEP, label)[own]
    return _search(words, pool, own, k, _SAMPLE_STEP, label)


def _bars(words: Floats, pool: Floats, k: int, step: int) -> Floats:
    """With a step of 1, at least k others surely clear the bar. With a larger one, they nearly always do."""
    sample = np.ascontiguousarray(pool[::step])
    rank = min(len(sample), k + 1 if step == 1 else int(k / step + 2.3 * (k / step) ** 0.5 + 3))
    at_once = max(1, _TILE**2 // len(sample))
    parts = (words[start : start + at_once] @ sample.T for start in range(0, len(words), at_once))
    return np.concatenate([np.partition(part, -rank)[:, -rank] for part in parts]) - np.float32(2e-6)


def _keys(tile: Floats, clears: Mask, first_place: int, by_column: bool) -> Rows:
    """One integer per candidate that sorts by word, then by falling similarity, then by place."""
    cells = np.flatnonzero(clears)
    rows, columns = cells >> _TILE_BITS, cells & (_TILE - 1)
    words, places = (columns, rows) if by_column else (rows, columns)
    keys = (tile.ravel()[cells] * np.float32(-(2**30))).astype(np.int64)
    keys <<= _PLACE_BITS
    keys += (words << _ROW_SHIFT) + places + (first_place + (1 << _ROW_SHIFT - 1))
    return keys.view(np.uint64)


def _search(words: Floats, pool: Floats, own: Rows, k: int, step: int, label: str) -> Rows:
    symmetric = words is pool
    bars = np.full(len(words) + _TILE, np.inf, np.float32)
    candidates: list[list[Rows]] = [[] for _ in range(0, len(words), _TILE)]
    places = np.empty((len(words), k), np.int32)

    def set_bars(block: slice) -> None:
        bars[block] = _bars(words[block], pool, k, step)

    def collect(block: slice) -> None:
        shape = block.stop - block.start, _TILE
        tile, clears = np.empty(shape, np.float32), np.empty(shape, bool)
        for start in range(block.start if symmetric else 0, len(pool), _TILE):
            columns = pool[start : start + _TILE]
            np.matmul(words[block], columns.T, out=tile[:, : len(columns)])
            tile[:, len(columns) :] = -np.inf
            itself = np.flatnonzero((own[block] >= start) & (own[block] < start + _TILE))
            tile[itself, own[block][itself] - start] = -np.inf
            np.greater_equal(tile, bars[block, None], out=clears)
            candidates[block.start // _TILE].append(_keys(tile, clears, start, by_column=False))
            if symmetric and start > block.start:
                np.greater_equal(tile, bars[start : start + _TILE], out=clears)
                candidates[start // _TILE].append(_keys(tile, clears, block.start, by_column=True))

    def choose(block: slice) -> Rows:
        """Returns the words whose bar was too high."""
        keys = np.concatenate(candidates[block.start // _TILE])
        candidates[block.start // _TILE].clear()
        keys.sort()
        starts = np.searchsorted(keys, np.arange(block.stop - block.start, dtype=np.uint64) << _ROW_SHIFT)
        if len(keys):
            places[block] = keys.take(starts[:, None] + np.arange(k), mode="clip") & (2**_PLACE_BITS - 1)
        return block.start + np.flatnonzero(np.diff(starts, append=len(keys)) < k)

    in_blocks(set_bars, len(words), _TILE, f"{label}: sampling")
    in_blocks(collect, len(words), _TILE, label)
    short = np.concatenate(in_blocks(choose, len(words), _TILE, f"{label}: sorting"))
    if len(short):
        places[short] = _search(words[short], pool, own[short], k, 1, label)
    return places
