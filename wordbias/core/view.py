"""The vocabulary in view: the words that scores are scaled against and that the page draws."""

from functools import cached_property
from threading import Condition
from typing import Literal, TypeAlias

import numpy as np
from cachetools import LRUCache, cached

from wordbias.core import limits
from wordbias.core.arrays import Floats, Mask, Rows, mean_of_rows
from wordbias.core.axis import FittedAxis
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.health import split_half
from wordbias.core.scaling import Scale

VocabularySize: TypeAlias = int | Literal["all"]
DEFAULT_SIZE = 50_000


class View:
    """A model's first `size` tokens that consist of letters and have no capital, or all its tokens."""

    def __init__(self, model: Embedding, size: VocabularySize = DEFAULT_SIZE) -> None:
        self.model = model
        self.size = size
        if size != "all":
            self.size = limits.whole_number(size, "The vocabulary, unless it is “all”,", 1, limits.MODEL_WORDS)

    @cached_property
    def rows(self) -> Rows:
        if self.size == "all":
            return np.arange(len(self.model))
        if not len(self.model.lexicon.plain_rows):
            raise InputError(
                f"No token of {self.model.name} is a word in lower-case letters. Set the vocabulary to “all”.",
                option="vocabulary",
                choices=["all"],
            )
        return self.model.lexicon.plain_rows[: self.size]

    def __len__(self) -> int:
        return len(self.rows)

    def sample(self) -> Floats:
        """The vectors of up to 10,000 evenly spaced words."""
        return self.model.vectors[self.rows[:: -(-len(self) // 10_000)]]

    def identity(self) -> tuple[object, ...]:
        details = self.model.details
        return details.content_hash, details.shortest_plain, len(self), self.size == "all"

    @cached(LRUCache(32), identity, condition=Condition())
    def centre(self) -> Floats:
        return mean_of_rows(self.model.vectors, self.rows)

    def key(self, axis: FittedAxis, *settings: object) -> tuple[object, ...]:
        """All that a computation over this view and axis depends on."""
        seeds = axis.a.rows.tobytes(), axis.b.rows.tobytes()
        return *self.identity(), *seeds, *settings

    # Every tab asks for the same few axes again and again. A scale holds two arrays.
    @cached(LRUCache(400 * 2**20, lambda scale: 2 * scale.raw.nbytes + 4096), key, condition=Condition())
    def scale(self, axis: FittedAxis, metric: str) -> Scale:
        raw = axis.scores(metric, self.rows)
        raw.flags.writeable = False
        return Scale(raw)

    def scores(self, axis: FittedAxis, metric: str, scaling: str, rows: Rows | None = None) -> Floats:
        """The scores of some rows of the model, or of the whole view."""
        if rows is not None and scaling == "raw":
            return axis.scores(metric, rows)
        scale = self.scale(axis, metric)
        if rows is None:
            return scale.place(scale.raw, scaling)
        return scale.place_rows(self.rows, rows, axis.scores(metric, rows), scaling)

    @cached(LRUCache(50 * 2**20, lambda mask: mask.nbytes + 4096), key, condition=Condition())
    def _all_robust(self, axis: FittedAxis, metric: str, seed: int) -> Mask:
        return axis.robust(metric, self.rows, seed)

    def robust(self, axis: FittedAxis, metric: str, seed: int, rows: Rows | None = None) -> Mask:
        """Which of some rows of the model, or of the whole view, are robust."""
        return self._all_robust(axis, metric, seed) if rows is None else axis.robust(metric, rows, seed)

    @cached(LRUCache(1_000), key, condition=Condition())
    def reliability(self, axis: FittedAxis, metric: str, seed: int) -> float:
        return split_half(metric, *axis.seeds(), self.sample(), axis.draws(seed))
