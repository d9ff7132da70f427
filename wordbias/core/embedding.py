"""A word embedding: words, and their vectors at unit length."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wordbias.core.arrays import Floats, Rows, largest
from wordbias.core.errors import InputError
from wordbias.core.intake import Batch, Details, Intake
from wordbias.core.lexicon import Lexicon, Lookup, Strings


class Embedding:
    """Words and their vectors from any encoder, most frequent word first.

    The vectors are copied and scaled to unit length. A word whose vector is zero or not finite is absent.
    `notices` reports whatever was left out.
    """

    lexicon: Lexicon
    details: Details
    runs: Sequence[Floats]
    """One matrix per training run, all over the same words. Most models have one."""
    sentences: Callable[[str, int], list[str]] | None = None
    """Gives a few sentences of the training text that use a word, where that text was kept."""

    def __init__(
        self, words: Iterable[str], vectors: ArrayLike, *, name: str = "in-memory", counts: ArrayLike | None = None
    ) -> None:
        words = list(words)
        if not all(isinstance(word, str) for word in words):
            raise InputError("Every word of an embedding must be a string.")
        try:
            matrix = np.asarray(vectors, np.float32)
            tallies = None if counts is None else np.asarray(counts, np.int64)
        except (TypeError, ValueError) as error:
            raise InputError("The vectors must be a table of numbers, with one row per word.") from error
        if matrix.ndim != 2 or len(matrix) != len(words):
            raise InputError(f"There are {len(words):,} words, but the vectors have the shape {matrix.shape}.")
        if tallies is not None and tallies.shape != (len(words),):
            raise InputError(f"There are {len(words):,} words, but {tallies.size:,} counts.")
        intake = Intake()
        scaled = intake.add(Batch(words, matrix, tallies))
        scaled.flags.writeable = False
        self.runs = [scaled]
        self.details = Details(name=name)
        self.lexicon = intake.finish(self.details)

    @classmethod
    def assemble(cls, lexicon: Lexicon, runs: Sequence[Floats], details: Details) -> "Embedding":
        """A model from parts that have been through an `Intake` already."""
        model = cls.__new__(cls)
        model.lexicon, model.runs, model.details = lexicon, runs, details
        return model

    @property
    def name(self) -> str:
        return self.details.name

    @property
    def notices(self) -> list[str]:
        return self.details.notices

    @property
    def words(self) -> Strings:
        return self.lexicon.words

    @property
    def vectors(self) -> Floats:
        return self.runs[0]

    @property
    def dimensions(self) -> int:
        return self.vectors.shape[1]

    @property
    def counts(self) -> Rows | None:
        """How often each word occurs in the training text, where that is really known."""
        return self.lexicon.counts

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return self.lexicon.find(word) is not None

    def __repr__(self) -> str:
        return f"<Embedding {self.name}: {len(self):,} words, {self.dimensions} dimensions>"

    def lookup(self, entries: Iterable[str]) -> Lookup:
        return self.lexicon.lookup(entries)

    def row(self, word: str) -> int:
        row = self.lexicon.find(word)
        if row is None:
            close = self.lexicon.close_spellings(word)
            advice = f" Close spellings: {', '.join(close)}." if close else ""
            raise InputError(f"“{word[:80]}” is not in {self.name}.{advice}", option="word", choices=close)
        return row

    def vector(self, word: str) -> Floats:
        return np.array(self.vectors[self.row(word)])

    def neighbours(self, word: str, count: int = 25) -> list[tuple[str, float]]:
        """The nearest words in the whole model, with their cosines."""
        row = self.row(word)
        cosines = self.vectors @ self.vectors[row]
        cosines[row] = -np.inf
        nearest = largest(cosines, count)[: len(self) - 1]
        return list(zip(self.words.take(nearest), cosines[nearest].tolist()))

    def identity(self) -> dict[str, Any]:
        """What a result records of the model that produced it."""
        return {"name": self.name, "content_hash": self.details.content_hash}
