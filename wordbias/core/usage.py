"""Four measures of how differently two corpora use a word. Higher is more change."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wordbias.core.arrays import Floats, Mask, Rows, unit
from wordbias.core.intervals import ALPHA
from wordbias.core.neighbours import in_blocks, nearest

EVIDENCE = 10
_BLOCK, _EQUALLY_RARE = 64, 200
LOCAL_NEIGHBOURS, LINEAR_NEIGHBOURS, RIDGE = 25, 100, 1.0


class Space(NamedTuple):
    """One corpus. The first rows of `pool` are the words that the other corpus's pool has too, in one order."""

    targets: Floats
    pool: Floats
    own: Rows
    """Each target's place in the pool, or -1."""


def pooled(runs: list[Floats]) -> Floats:
    """Unit vectors whose products are the mean of the runs' similarities."""
    return runs[0] if len(runs) == 1 else np.hstack(runs) / np.float32(np.sqrt(len(runs)))


def first_wanted(places: Rows, wanted: Mask, count: int) -> Rows:
    """Each row's first few wanted places, padded with -1."""
    order = np.argsort(~wanted, axis=1, kind="stable")[:, :count]
    return np.where(np.take_along_axis(wanted, order, axis=1), np.take_along_axis(places, order, axis=1), -1)


@dataclass(frozen=True)
class Pair:
    a: Space
    b: Space
    shared: int
    k: int

    def neighbours(self) -> list[Rows]:
        """In each space, every target's k nearest places, nearest first."""
        spaces = {"A": self.a, "B": self.b}
        return [nearest(*space, self.k, f"Finding neighbours in {side}") for side, space in spaces.items()]

    def in_both(self, a: Rows, b: Rows) -> tuple[Mask, Mask]:
        """Which of each row's neighbours are in the other space's row too."""
        # Words of one corpus alone go to a spare column, which is never marked as in both.
        offsets = np.arange(len(a))[:, None] * (self.shared + 1)
        cells = [places.clip(max=self.shared) + offsets for places in (a, b)]
        marks = np.zeros((len(a), self.shared + 1), np.uint8)
        flat = marks.ravel()
        flat[cells[0]] = 1
        marks[:, -1] = 0
        in_a = flat[cells[1]]
        flat[cells[1]] = 2 * in_a
        return flat[cells[0]] == 2, in_a == 1

    def overlap(self) -> tuple[Floats, Rows, Rows]:
        """Each target's change by neighbours, and the places of its nearest that only A, or only B, has."""
        a, b = self.neighbours()

        def work(block: slice) -> tuple[Floats, Rows, Rows]:
            both = self.in_both(a[block], b[block])
            only_a, only_b = (first_wanted(places[block], ~flags, EVIDENCE) for places, flags in zip((a, b), both))
            return 1 - np.count_nonzero(both[0], axis=1) / self.k, only_a, only_b

        change, only_a, only_b = map(np.concatenate, zip(*in_blocks(work, len(a), _BLOCK, "Comparing neighbours")))
        return change, only_a, only_b

    def nearest_shared(self, space: Space, count: int) -> Rows:
        own = np.where(space.own < self.shared, space.own, -1)
        return nearest(space.targets, space.pool[: self.shared], own, min(count, self.shared - 1))

    @cached_property
    def rotation(self) -> Floats:
        """The orthogonal map that takes A's shared words closest to B's."""
        left, _, right = np.linalg.svd(self.a.pool[: self.shared].T.astype(np.float64) @ self.b.pool[: self.shared])
        return (left @ right).astype(np.float32)


def usual_at_most(changes: Floats, counts: Rows, wanted: Rows) -> Floats:
    """For each wanted count, what 95% of the words nearest to it in count stay under. Rare words change more."""
    order, size = np.argsort(counts, kind="stable"), min(_EQUALLY_RARE, len(counts))
    bars = np.quantile(sliding_window_view(changes[order], size), 1 - ALPHA, axis=1, method="higher")
    middles = (np.searchsorted(counts[order], wanted, "left") + np.searchsorted(counts[order], wanted, "right")) // 2
    return bars[np.clip(middles - size // 2, 0, len(bars) - 1)]


def _distance(first: Floats, second: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        cosines = np.vecdot(unit(first.astype(np.float64)), unit(second.astype(np.float64)))
    return (1 - np.nan_to_num(cosines)).clip(0, 2)


def neighbours(pair: Pair) -> Floats:
    """1 - shared / k, for the word's k nearest neighbours in each space (Gonen et al. 2020)."""
    return pair.overlap()[0]


def procrustes(pair: Pair) -> Floats:
    """Cosine distance after an orthogonal map fitted on the shared words (Hamilton et al. 2016a)."""
    return _distance(pair.a.targets @ pair.rotation, pair.b.targets)


def local(pair: Pair) -> Floats:
    """Cosine distance between the word's similarities, in each space, to the union of its 25 nearest shared
    words (Hamilton et al. 2016b)."""
    nearest_in_either = np.hstack([pair.nearest_shared(space, LOCAL_NEIGHBOURS) for space in (pair.a, pair.b)])

    def work(block: slice) -> Floats:
        union = np.sort(nearest_in_either[block])
        once = np.diff(union, prepend=-1) > 0
        return _distance(
            *(np.vecdot(space.pool[union], space.targets[block, None]) * once for space in (pair.a, pair.b))
        )

    return np.concatenate(in_blocks(work, len(pair.a.own), _BLOCK, "Comparing similarities"))


def linear(pair: Pair) -> Floats:
    """Cosine distance after the orthogonal map, plus a ridge correction fitted to the residuals of the word's
    100 nearest shared words in A (after Kulkarni et al. 2015)."""
    mapped = pair.a.pool[: pair.shared] @ pair.rotation
    residuals = pair.b.pool[: pair.shared] - mapped
    nearest_in_a = pair.nearest_shared(pair.a, LINEAR_NEIGHBOURS)

    def work(block: slice) -> Floats:
        places = nearest_in_a[block]
        near, words = mapped[places], pair.a.targets[block] @ pair.rotation
        # The dual form solves for 100 weights, rather than for a square matrix of the dimensions.
        weights = np.linalg.solve(
            near @ near.mT + np.float32(RIDGE) * np.eye(places.shape[1], dtype=np.float32), near @ words[..., None]
        )
        return _distance(words + (weights.mT @ residuals[places])[:, 0], pair.b.targets[block])

    return np.concatenate(in_blocks(work, len(pair.a.own), _BLOCK, "Fitting local maps"))


METHODS: dict[str, Callable[[Pair], Floats]] = {
    "neighbours": neighbours,
    "procrustes": procrustes,
    "local": local,
    "linear": linear,
}
ALIGNING = ("procrustes", "linear")
