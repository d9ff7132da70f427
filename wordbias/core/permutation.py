"""Two-sided permutation tests, without replacement: exact where that is quick, otherwise sampled."""

import math
from typing import NamedTuple

import numpy as np

from wordbias.core.arrays import Floats, Rows
from wordbias.core.progress import Task

EXACT_UP_TO = 100_000
DRAWS = 10_000


class Test(NamedTuple):
    p: float
    exact: bool
    smallest_p: float
    """The least that these group sizes allow."""


def subset_sums(values: Floats, size: int) -> Floats:
    """The sum of every subset of `size` rows."""
    sums, ends = values, np.arange(1, len(values) + 1)
    for taken in range(1, size):
        # Subsets are ordered by their last row, so those that end before a row are a prefix.
        last = range(taken, len(values) - size + taken + 1)
        parts = [sums[: ends[at]] + values[row] for at, row in enumerate(last)]
        sums, ends = np.concatenate(parts), np.cumsum([len(part) for part in parts])
    return sums


def _random_sums(values: Floats, size: int, seed: int) -> Floats:
    random, count = np.random.default_rng(seed), len(values)
    if count <= 200:
        orders = random.permuted(np.tile(np.arange(count, dtype=np.uint8), (DRAWS, 1)), axis=1)
        return values[orders[:, :size]].sum(axis=1)
    # One draw without replacement, cut into lists, gives many uniformly random lists at once.
    at_once = min(count // size, DRAWS)
    task, sums = Task("Drawing random lists", DRAWS, "lists"), []
    while task.done < DRAWS:
        picks = random.choice(count, at_once * size, replace=False)
        sums.append(np.ones(size) @ values.take(picks, axis=0).reshape(at_once, size, -1))
        task.advance(at_once)
    return np.concatenate(sums)[:DRAWS]


def against_subsets(values: Floats, size: int, observed: Floats, seed: int) -> list[Test]:
    """For each column: how often the mean of `size` rows is at least `observed` away from the mean of all."""
    count = len(values)
    values = values - values.mean(axis=0)
    # A subset and its complement are equally far out, so the smaller will do.
    smaller = min(size, count - size)
    exact = smaller < 20 and math.comb(count, smaller) <= EXACT_UP_TO
    sums = subset_sums(values, smaller) if exact else _random_sums(values, smaller, seed)
    slack = 1e-12 * np.abs(values).max(axis=0) * size
    hits = (np.abs(sums) >= np.abs(observed) * size - slack).sum(axis=0).tolist()
    if not exact:
        return [Test((hit + 1) / (DRAWS + 1), False, 1 / (DRAWS + 1)) for hit in hits]
    least = 2 if 2 * size == count else 1
    return [Test(max(hit, 1) / len(sums), True, least / len(sums)) for hit in hits]


def two_groups(values: Floats, rows: Rows, first: int, seed: int) -> Test:
    """Whether the first `first` values differ in mean from the rest.

    `rows` identifies each value. Draws follow that order, so swapping the groups keeps p.
    """
    observed = np.array([values[:first].mean() - values.mean()])
    return against_subsets(values[np.argsort(rows, kind="stable"), None], first, observed, seed)[0]


def effect_size(values: Floats, first: int) -> float:
    """The first group's mean less the second's, over the sample SD of all."""
    spread = values.std(ddof=1)
    return float((values[:first].mean() - values[first:].mean()) / spread) if spread > 1e-12 else 0.0


def holm(p_values: Floats) -> Floats:
    """Holm's step-down correction (1979)."""
    order = np.argsort(p_values, kind="stable")
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return corrected
