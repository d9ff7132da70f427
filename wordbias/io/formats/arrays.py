"""A matrix in a .npy file with its vocabulary beside it, as HistWords publishes them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from wordbias.core.arrays import Rows
from wordbias.core.errors import InputError
from wordbias.core.intake import Batch, Details
from wordbias.io.formats.pickles import ArrayFile, as_words, read_pickle
from wordbias.io.formats.source import Source
from wordbias.io.formats.streams import File, beside, opened


def vocabulary_names(name: str) -> list[str]:
    """What the vocabulary of this matrix may be called: 1900-vocab.pkl for 1900-w.npy."""
    stem = re.sub(r"(-w)?\.npy.*$", "", name)
    return [f"{stem}-vocab.{suffix}" for suffix in ("pkl", "npy", "txt")] + [f"{stem}.vocab"]


def read(file: File) -> Source:
    names = vocabulary_names(file.name)
    vocabulary = next(filter(None, (beside(file, name) for name in names)), None)
    if vocabulary is None:
        raise InputError(f"{file.name} holds vectors but no words: {names[0]} is missing. Supply both together.")
    matrix = ArrayFile(file)
    words = _read_vocabulary(vocabulary)
    batches = paired(words, matrix.shape, matrix.blocks(), f"{vocabulary.name} and {file.name}")
    return Source(batches, Details(format="HistWords" if "-w.npy" in file.name else "NumPy"))


def _read_vocabulary(file: File) -> list[str]:
    if file.name.endswith(".pkl"):
        return as_words(read_pickle(file), file.name)
    if file.name.endswith(".npy"):
        return [word for block in ArrayFile(file).blocks() for word in as_words(block, file.name)]
    with opened(file) as stream:
        return [line.rstrip(b"\r\n").decode("utf-8-sig", "replace") for line in stream]


def paired(
    words: list[str], shape: tuple[int, ...], blocks: Iterable[Any], name: str, counts: Rows | None = None
) -> Iterator[Batch]:
    """Blocks of rows, each with its words."""
    if not shape or shape[0] != len(words):
        rows = shape[0] if shape else 0
        raise InputError(f"Words and vectors do not match in {name}: {len(words):,} words, {rows:,} rows.")
    start = 0
    for block in blocks:
        vectors = np.asarray(block)
        if vectors.ndim != 2 or vectors.dtype.kind in "USc":
            raise InputError(f"The vectors in {name} are not a table of numbers.")
        span = slice(start, start := start + len(vectors))
        yield Batch(words[span], vectors, None if counts is None else counts[span])
