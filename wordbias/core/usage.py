"""Four measures of how differently two corpora use a word. Higher is more change."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordbias.core.arrays import Floats, Mask, Rows, unit
from wordbias.core.neighbours import in_blocks, nearest

EVIDENCE = 10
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


class Neighbourhoods(NamedTuple):
    """For one space: each target's nearest places, their similarities, and which the other space has too."""

    places: Rows
    similarities: Floats
    in_both: Mask

    def best(self, wanted: Mask, count: int) -> Rows:
        """Each row's nearest wanted places, padded with -1."""
        keys = np.where(wanted, -self.similarities, np.inf)
        first = np.argpartition(keys, min(count, keys.shape[1]) - 1, axis=1)[:, :count]
        keys, places = (np.take_along_axis(part, first, axis=1) for part in (keys, self.places))
        return np.take_along_axis(np.where(keys < np.inf, places, -1), np.lexsort([places, keys]), axis=1)


@dataclass(frozen=True)
class Pair:
    a: Space
    b: Space
    shared: int
    k: int

    def neighbourhoods(self, block: slice) -> list[Neighbourhoods]:
        found = [nearest(space.targets[block], space.pool, space.own[block], self.k) for space in (self.a, self.b)]
        sides = []
        for (places, similarities), (others, _) in zip(found, found[::-1]):
            # Words of one corpus alone are sent to a spare column, which stays false.
            member = np.zeros((len(places), self.shared + 1), bool)
            np.put_along_axis(member, others.clip(max=self.shared), True, axis=1)
            member[:, -1] = False
            sides.append(
                Neighbourhoods(places, similarities, np.take_along_axis(member, places.clip(max=self.shared), axis=1))
            )
        return sides

    @cached_property
    def overlap(self) -> tuple[Floats, Rows, Rows]:
        """Each target's change by neighbours, and the places of its nearest that only A, or only B, has."""

        def work(block: slice) -> tuple[Floats, Rows, Rows]:
            a, b = self.neighbourhoods(block)
            return (
                1 - a.in_both.sum(axis=1) / self.k,
                a.best(~a.in_both, EVIDENCE),
                b.best(~b.in_both, EVIDENCE),
            )

        width = max(len(self.a.pool), len(self.b.pool))
        change, only_a, only_b = map(
            np.concatenate, zip(*in_blocks(work, len(self.a.own), width, "Comparing neighbours"))
        )
        return change, only_a, only_b

    def nearest_shared(self, space: Space, block: slice, count: int) -> Rows:
        own = np.where(space.own[block] < self.shared, space.own[block], -1)
        return nearest(space.targets[block], space.pool[: self.shared], own, min(count, self.shared - 1))[0]

    @cached_property
    def rotation(self) -> Floats:
        """The orthogonal map that takes A's shared words closest to B's."""
        left, _, right = np.linalg.svd(self.a.pool[: self.shared].T.astype(np.float64) @ self.b.pool[: self.shared])
        return (left @ right).astype(np.float32)


def _distance(first: Floats, second: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        cosines = np.vecdot(unit(first.astype(np.float64)), unit(second.astype(np.float64)))
    return (1 - np.nan_to_num(cosines)).clip(0, 2)


def neighbours(pair: Pair) -> Floats:
    """1 - shared / k, for the word's k nearest neighbours in each space (Gonen et al. 2020)."""
    return pair.overlap[0]


def procrustes(pair: Pair) -> Floats:
    """Cosine distance after an orthogonal map fitted on the shared words (Hamilton et al. 2016a)."""
    return _distance(pair.a.targets @ pair.rotation, pair.b.targets)


def local(pair: Pair) -> Floats:
    """Cosine distance between the word's similarities, in each space, to the union of its 25 nearest shared
    words (Hamilton et al. 2016b)."""

    def work(block: slice) -> Floats:
        union = np.sort(np.hstack([pair.nearest_shared(space, block, LOCAL_NEIGHBOURS) for space in (pair.a, pair.b)]))
        once = np.diff(union, prepend=-1) > 0
        return _distance(
            *(np.vecdot(space.pool[union], space.targets[block, None]) * once for space in (pair.a, pair.b))
        )

    width = max(pair.shared, 2 * LOCAL_NEIGHBOURS * pair.a.pool.shape[1])
    return np.concatenate(in_blocks(work, len(pair.a.own), width, "Comparing similarities"))


def linear(pair: Pair) -> Floats:
    """Cosine distance after the orthogonal map, plus a ridge correction fitted to the residuals of the word's
    100 nearest shared words in A (after Kulkarni et al. 2015)."""
    mapped = pair.a.pool[: pair.shared] @ pair.rotation
    residuals = pair.b.pool[: pair.shared] - mapped

    def work(block: slice) -> Floats:
        places = pair.nearest_shared(pair.a, block, LINEAR_NEIGHBOURS)
        near, words = mapped[places], pair.a.targets[block] @ pair.rotation
        # The dual form solves for 100 weights, rather than for a square matrix of the dimensions.
        weights = np.linalg.solve(
            near @ near.mT + np.float32(RIDGE) * np.eye(places.shape[1], dtype=np.float32),
            near @ words[..., None],
        )
        return _distance(words + (weights.mT @ residuals[places])[:, 0], pair.b.targets[block])

    width = max(pair.shared, 2 * LINEAR_NEIGHBOURS * mapped.shape[1])
    return np.concatenate(in_blocks(work, len(pair.a.own), width, "Fitting local maps"))


METHODS: dict[str, Callable[[Pair], Floats]] = {
    "neighbours": neighbours,
    "procrustes": procrustes,
    "local": local,
    "linear": linear,
}
ALIGNING = ("procrustes", "linear")
