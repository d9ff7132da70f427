"""What the usage-change analyses share: which words are ranked, which may be neighbours, and how many."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

import numpy as np
import pyarrow as pa
import xxhash
from cachetools import LRUCache, cached

from wordbias.analyses.shared.common_words import matched, notices_of, pair_settings, tokens_of
from wordbias.core import limits, usage
from wordbias.core.arrays import Floats, Rows
from wordbias.core.errors import InputError
from wordbias.core.usage import Pair, Space
from wordbias.core.view import View, VocabularySize
from wordbias.io import builtin
from wordbias.io.models.loading import Model, as_model
from wordbias.io.tabular.word_lists import Words, as_list

# Gonen et al.'s values, and the corpus size from which they are used unchanged.
PAPER_K, PAPER_COUNT, PAPER_FREQUENT, LARGE_CORPUS = 1_000, 200, 200, 30_000_000


def _bytes_in(arrays: tuple[Floats, Rows, Rows]) -> int:
    return sum(array.nbytes for array in arrays)


class CorpusPair:
    def __init__(
        self,
        analysis: str,
        a: Model,
        b: Model,
        k: int | None,
        min_count: int | None,
        neighbour_count: int | None,
        vocabulary: VocabularySize,
    ) -> None:
        self.models = as_model(a), as_model(b)
        self.views = [View(model, vocabulary).rows for model in self.models]
        self.notices = notices_of(self.models)
        sizes = [tokens_of(model) for model in self.models]
        self.min_count = self.neighbour_count = 0
        self.counted = all(model.counts is not None for model in self.models)
        if self.counted:
            suited = max(5, round(PAPER_COUNT * min(1, min(filter(None, sizes)) / LARGE_CORPUS) ** 0.5))
            self.min_count = limits.whole_number(
                suited if min_count is None else min_count, "The minimum count", 0, 10**9
            )
            half = self.min_count // 2 if neighbour_count is None else neighbour_count
            self.neighbour_count = limits.whole_number(half, "The neighbours' minimum count", 0, 10**9)
        else:
            self.notices.append(
                "A model has no word counts, so every word in both vocabularies in view is ranked, and neighbours "
                "come from each one's view."
            )
        own = self._over(self.neighbour_count)
        shared = matched(self.models, own)
        self.shared = len(shared[0])
        if self.shared < 3:
            raise InputError(
                f"{self.models[0].name} and {self.models[1].name} share only {self.shared} usable words. Lower the "
                "minimum count, or set the vocabulary to “all”."
            )
        self.pools = [np.concatenate([both, np.setdiff1d(rows, both, True)]) for both, rows in zip(shared, own)]
        smallest, largest = sorted(map(len, self.pools))
        limits.at_most(largest, limits.COMPARED_WORDS, "words in view for usage change (lower the vocabulary)")
        suited = min(PAPER_K, max(1, smallest // 3))
        self.k = limits.whole_number(
            suited if k is None else k, "The number of neighbours", 1, min(smallest - 1, 10_000)
        )
        limits.at_most(
            largest * self.k, limits.COMPARED_NEIGHBOURS, "neighbours in all, k times the words (lower either)"
        )
        self.runs = min(len(model.runs) for model in self.models)
        self.settings: dict[str, Any] = pair_settings(analysis, dict(zip("AB", self.models))) | {
            "k": self.k,
            "min_count": self.min_count,
            "neighbour_count": self.neighbour_count,
            "vocabulary": vocabulary,
            "runs": self.runs,
        }
        if self.k != PAPER_K or (self.counted and self.min_count != PAPER_COUNT):
            counts = f", ranked words used over {self.min_count} times and neighbours over {self.neighbour_count}"
            self.notices.append(
                f"k is {self.k}{counts * self.counted}. For large corpora, Gonen et al. use k = 1000 and counts over "
                "200 and 100."
            )

    def _over(self, count: int) -> list[Rows]:
        return [
            rows[model.counts[rows] > count] if self.counted and model.counts is not None else rows
            for model, rows in zip(self.models, self.views)
        ]

    def eligible(self, stop_words: Words | None) -> list[Rows]:
        """Each model's rows of the words to rank."""
        rows = matched(self.models, self._over(self.min_count))
        keep = np.ones(len(rows[0]), bool)
        frequent = min(PAPER_FREQUENT, len(keep) // 10)
        for model, own in zip(self.models, rows) if self.counted else ():
            assert model.counts is not None
            ranks = np.argsort(np.argsort(-model.counts, kind="stable"))[own]
            keep &= (ranks >= frequent) & (ranks < 0.8 * len(model))
        stops = as_list(stop_words) if stop_words is not None else builtin.stop_words() if self.counted else None
        if stops:
            keep &= ~np.isin(rows[0], self.models[0].lookup(stops.words).rows)
        if not keep.any():
            raise InputError(
                f"No word is used over {self.min_count} times in both corpora and left to rank. Lower that count."
            )
        self.settings |= {
            "most_frequent": frequent * self.counted,
            "stop_words": stops and stops.name,
            "ranked": int(keep.sum()),
        }
        return [own[keep] for own in rows]

    def refusal(self, method: str) -> str | None:
        a, b = (model.dimensions for model in self.models)
        if method in usage.ALIGNING and a != b:
            return (
                f"{method} rotates one space onto the other, which needs equal dimensions, but these have {a} and "
                f"{b}. neighbours and local work across dimensions."
            )
        return None

    def methods(self) -> list[str]:
        """Those that can run. The others say why not."""
        self.notices += filter(None, map(self.refusal, usage.METHODS))
        return [method for method in usage.METHODS if not self.refusal(method)]

    def _space(self, side: int, targets: Rows, runs: Sequence[int]) -> Space:
        model, pool = self.models[side], self.pools[side]
        place = np.full(len(model), -1)
        place[pool] = np.arange(len(pool))
        words, near = (usage.pooled([model.runs[run][rows] for run in runs]) for rows in (targets, pool))
        return Space(words, near, place[targets])

    def pair(self, targets: list[Rows], runs: Sequence[int]) -> Pair:
        return Pair(self._space(0, targets[0], runs), self._space(1, targets[1], runs), self.shared, self.k)

    def _key(self, targets: list[Rows], runs: Sequence[int]) -> str:
        hashes = (model.details.content_hash.encode() for model in self.models)
        rows = (each.tobytes() for each in (*self.pools, *targets))
        return xxhash.xxh3_128_hexdigest(b" ".join([*hashes, *rows, b"%d" % self.k, bytes(runs)]))

    @cached(LRUCache(100 * 2**20, _bytes_in), _key, lock=Lock())
    def overlap(self, targets: list[Rows], runs: Sequence[int]) -> tuple[Floats, Rows, Rows]:
        """Kept, since every method's table explains itself with it."""
        return self.pair(targets, runs).overlap()

    def change(self, method: str, targets: list[Rows], runs: Sequence[int]) -> Floats:
        """Runs are pooled: by their similarities or, for the methods that align spaces, by their results."""
        if method == "neighbours":
            return self.overlap(targets, runs)[0]
        groups = [[run] for run in runs] if method in usage.ALIGNING else [runs]
        return np.mean([usage.METHODS[method](self.pair(targets, group)) for group in groups], axis=0)

    def noise(self, method: str, targets: list[Rows]) -> Floats:
        """How much each word changes between two runs on the same corpus, in whichever corpus that is more."""

        def between(side: int, run: int) -> Floats:
            first, second = (self._space(side, targets[side], [each]) for each in (run, run + 1))
            return usage.METHODS[method](Pair(first, second, len(self.pools[side]), self.k))

        return np.max(
            [np.mean([between(side, run) for run in range(min(self.runs - 1, 3))], axis=0) for side in (0, 1)], axis=0
        )

    def words_at(self, side: int, places: Rows) -> Any:
        """An Arrow array with a list of words for each row of places, less those that are -1."""
        offsets = np.append(0, np.count_nonzero(places >= 0, axis=1).cumsum())
        words = self.models[side].words.array.take(self.pools[side][places[places >= 0]])
        return pa.ListArray.from_arrays(offsets, words.cast(pa.string()))


def ranked(change: Floats) -> Rows:
    """Most change first. A tie goes to the word that comes first in A."""
    return np.argsort(-change, kind="stable")
