"""The rules that every source of vectors passes through, in batches: unit length, no duplicates, no
absent words. Files, gensim objects and plain arrays therefore give the same model."""

from dataclasses import dataclass, field
from itertools import compress, pairwise
from typing import Any, NamedTuple

import numpy as np
import xxhash

from wordbias.core import limits
from wordbias.core.arrays import Floats, Rows, lengths
from wordbias.core.errors import InputError, Tally
from wordbias.core.keys import KeyStyle, detect_style
from wordbias.core.lexicon import Lexicon

BLANKS = " \t\n\r\v\f"


class Batch(NamedTuple):
    words: list[str]
    vectors: Floats
    counts: Rows | None = None


@dataclass
class Details:
    """What is known of a model besides its words and vectors."""

    name: str = "in-memory"
    description: str = ""
    format: str = "arrays"
    source: str = ""
    content_hash: str = ""
    by_frequency: bool = True
    """Whether earlier words are the more frequent ones."""
    notices: list[str] = field(default_factory=list)
    training: dict[str, Any] | None = None
    shortest_plain: int = 1
    """Shorter tokens are left out of the default vocabulary."""

    @property
    def control_of(self) -> str | None:
        """The content hash of the period that this stands in for, if it was trained on shuffled documents."""
        return (self.training or {}).get("control_of")


class Intake:
    def __init__(self) -> None:
        self.words: list[str] = []
        self.dimensions = 0
        self._seen: set[str] = set()
        self._counts: list[Rows] = []
        self._hash = xxhash.xxh3_128()
        self._blank, self._zero, self._broken, self._repeated = Tally(), Tally(), Tally(), Tally()
        self._rows = 0

    def add(self, batch: Batch) -> Floats:
        """The unit vectors of the batch's usable words."""
        words = batch.words
        self.dimensions = batch.vectors.shape[1]
        limits.at_most(self.dimensions, limits.DIMENSIONS, "dimensions")
        limits.at_most(self._rows + len(words), limits.MODEL_WORDS, "words in one model")
        with np.errstate(over="ignore"):
            vectors = np.ascontiguousarray(batch.vectors, "<f4")
        length = lengths(vectors)
        keep = np.isfinite(length) & (length > 0)
        for at in np.flatnonzero(~keep).tolist():
            (self._zero if length[at] == 0 else self._broken).add(words[at])
        for at, word in compress(enumerate(words), keep.tolist()):
            if word in self._seen:
                self._repeated.add(word)
                keep[at] = False
            elif word.strip(BLANKS):
                self._seen.add(word)
            else:
                self._blank.add(f"row {self._rows + at + 1}")
                keep[at] = False
        self._rows += len(words)
        if not keep.all():
            words, vectors, length = list(compress(words, keep)), vectors[keep], length[keep]
        self.words += words
        if batch.counts is not None:
            self._counts.append(np.asarray(batch.counts, np.int64)[keep])
        # The numbers as given are hashed: scaled ones may differ in the last bit between processors.
        self._hash.update(vectors.ravel().data)
        length[np.abs(length - 1) < 1e-6] = 1  # so that a vector of unit length keeps every bit
        return (vectors / length[:, None]).astype("<f4", copy=False)

    def finish(self, details: Details) -> Lexicon:
        """The lexicon of all that was added. `details` gains the content hash and the notices."""
        if not self.words:
            cause = "every vector is zero or not finite" if self._rows else "it holds no vectors"
            raise InputError(f"This model has no usable word: {cause}.")
        self._seen.clear()
        style, style_notices = detect_style(self.words)
        counts = np.concatenate(self._counts) if self._counts else None
        lexicon = Lexicon.build(self.words, style, counts, details.shortest_plain)
        for buffer in lexicon.words.array.buffers()[1:]:
            self._hash.update(buffer)
        self._hash.update(b"" if counts is None else counts.astype("<i8").tobytes())
        details.content_hash = self._hash.hexdigest()
        notices = [
            *self._blank.notice("row", "with a blank word skipped"),
            *self._repeated.notice("duplicate word", "left out (the first is kept)"),
            *self._zero.notice("zero vector", "treated as absent"),
            *self._broken.notice("non-finite vector", "left out"),
            *style_notices,
        ]
        disorder = _disorder(self.words, style, counts)
        details.by_frequency = not disorder
        if disorder:
            notices.append(f"The words {disorder}, so a vocabulary of the first N is not the most frequent N.")
        details.notices[:] = dict.fromkeys(details.notices + notices)
        return lexicon


def _disorder(words: list[str], style: KeyStyle, counts: Rows | None) -> str | None:
    """The sign, if there is one, that the words are not listed most frequent first."""
    if counts is not None:
        return None if (np.diff(counts) <= 0).all() else "are not in the order of their counts"
    sample = words[:: max(1, len(words) // 1000)]
    if len(sample) > 100 and np.mean([a.lower() < b.lower() for a, b in pairwise(sample)]) > 0.9:
        return "are in alphabetical order"
    # In every language, the commonest words are much shorter than the rest.
    first, usual = (np.mean([len(style.bare(word)) for word in some]) for some in (words[:200], sample))
    return "do not seem to be in order of frequency" if len(words) > 10_000 and first > 0.88 * usual else None


def real_counts(counts: Any) -> Rows | None:
    """gensim's counts, unless it invented them from rank, as it does for a plain vector file."""
    if counts is None or len(counts) == 0:
        return None
    counts = np.asarray(counts)
    invented = (np.diff(counts) == -1).all() or (counts == counts[0]).all() or (counts <= 0).any()
    return None if invented else counts.astype(np.int64)
