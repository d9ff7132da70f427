"""Array types, and the few operations on rows of vectors that everything shares."""

import os
from collections.abc import Callable
from threading import RLock
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Rows: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]

_BLOCK = 8_192
# BLAS spreads one product over every core. Called from several threads at once, it slows down tenfold.
_one_at_a_time = RLock()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def lengths(vectors: Floats) -> Floats:
    """Each row's length, also where squaring in single precision would overflow or vanish."""
    with np.errstate(over="ignore", under="ignore", invalid="ignore"):
        result = np.sqrt(np.vecdot(vectors, vectors))
        extreme = ~((result > 1e-15) & (result < 1e15))
        if extreme.any():
            result = result.astype(np.float64)
            result[extreme] = np.linalg.norm(vectors[extreme].astype(np.float64), axis=1)
    return result


def unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def map_rows(function: Callable[[Floats], Any], vectors: Floats, rows: Rows, block: int = _BLOCK) -> Any:
    """`function(vectors[rows])` in blocks, so that a memory-mapped model is never copied whole."""
    parts = []
    for start in range(0, max(len(rows), 1), block):
        wanted = rows[start : start + block]
        adjacent = len(wanted) and (np.diff(wanted) == 1).all()
        words = vectors[wanted[0] : wanted[-1] + 1] if adjacent else vectors[wanted]
        with _one_at_a_time:
            parts.append(function(words))
    return np.concatenate(parts)


def mean_of_rows(vectors: Floats, rows: Rows) -> Floats:
    sums = map_rows(lambda block: block.sum(axis=0, dtype=np.float64, keepdims=True), vectors, rows)
    return sums.sum(axis=0) / len(rows)


def largest(values: Floats, count: int) -> Rows:
    """Positions of the largest values, largest first. A tie goes to the earlier position."""
    if count < len(values):
        places = np.flatnonzero(values >= np.partition(values, -count)[-count])
    else:
        places = np.arange(len(values))
    return places[np.argsort(-values[places], kind="stable")[:count]]
