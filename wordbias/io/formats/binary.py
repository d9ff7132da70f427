"""word2vec's binary form: a header line, then each word, a space, and its vector as 4-byte floats.

Nothing marks where a record ends. A key with a space, or floats of another size, shifts every later byte
while still parsing, so records are checked for the signs of such a shift.
"""

import re
from collections.abc import Iterator

import numpy as np

from wordbias.core import limits
from wordbias.core.arrays import Floats, Mask
from wordbias.core.errors import InputError
from wordbias.core.intake import Batch, Details
from wordbias.io.formats.source import CHUNK, KeyDecoder, Source, check_count
from wordbias.io.formats.streams import File, opened
from wordbias.io.formats.text import HEADER

_KEY = rb"\n*+([^ \n\0]{0,%d}+) " % limits.KEY_BYTES
_REST_OF_PHRASE = re.compile(rb"[^\0-\x20]{0,100} ")


def read(file: File) -> Source:
    details = Details(format="word2vec binary")
    return Source(_batches(file, details), details)


def _batches(file: File, details: Details) -> Iterator[Batch]:
    decode, found = KeyDecoder(), 0
    with opened(file, f"Reading {file.name}") as stream:
        data = stream.read(CHUNK)
        header = HEADER.match(data)
        if not header or not int(header[2]):
            raise InputError(f"{file.name} does not start with its numbers of words and dimensions.")
        promised, dimensions = int(header[1]), int(header[2])
        limits.at_most(dimensions, limits.DIMENSIONS, "dimensions")
        records = _Records(dimensions)
        data = data[header.end() :]
        while True:
            more = stream.read(CHUNK)
            # Leave enough unread for a phrase to be followed to its end.
            keys, vectors, used = records.split(data, len(data) - (limits.KEY_BYTES if more else 0))
            found += len(keys)
            rest = data[used:]
            if records.is_astray(rest):
                raise InputError(
                    f"The content of {file.name} does not fit {promised:,} x {dimensions} float32 records: they "
                    f"lose alignment near word {max(found, 1):,}. It may hold 8-byte floats, have a wrong header, "
                    "or be damaged. Export it again, or as text."
                )
            if keys:
                yield Batch(decode(keys), vectors)
            if not more:
                break
            data = rest + more
    if rest.strip():
        raise InputError(
            f"{file.name} is incomplete: it ends in record {found + 1:,} of {promised:,}. Download it again."
        )
    details.notices += check_count(promised, found, file.name) + decode.notices()


def _is_odd(vectors: Floats) -> Mask:
    """Text or shifted bytes, read as floats, are absurdly large or small."""
    sizes = np.abs(vectors[:, :32])
    with np.errstate(invalid="ignore"):
        return np.asarray(((sizes != 0) & ~((sizes > 1e-15) & (sizes < 1e8))).any(axis=1))


class _Records:
    def __init__(self, dimensions: int) -> None:
        self.dimensions, self.width = dimensions, 4 * dimensions
        self._record = re.compile(_KEY + rb".{%d}" % self.width, re.DOTALL)

    def split(self, data: bytes, end: int) -> tuple[list[bytes], Floats, int]:
        """The keys and vectors of the whole records before `end`, and where they stop."""
        keys, ends, at = [], [], 0
        while record := self._record.match(data, at, end):
            keys.append(record[1])
            ends.append(at := record.end())
        vectors = self._gather(data, ends)
        if _is_odd(vectors).any():
            keys, ends = self._split_phrases(data, end)
            vectors = self._gather(data, ends)
        return keys, vectors, ends[-1] if ends else 0

    def _split_phrases(self, data: bytes, end: int) -> tuple[list[bytes], list[int]]:
        """Record by record, letting a key run on past a space where only that gives a sane vector."""
        keys, ends, at = [], [], 0
        while record := self._record.match(data, at, end):
            start = longer = record.end(1) + 1
            while self._is_odd_at(data, longer) and (phrase := _REST_OF_PHRASE.match(data, longer)):
                if phrase.end() + self.width > len(data) or phrase.end() - start > 1000:
                    break
                longer = phrase.end()
            if not self._is_odd_at(data, longer):
                start = longer
            elif self._is_shifted(data, start):
                break
            keys.append(data[record.start(1) : start - 1].strip(b" "))
            ends.append(at := start + self.width)
        return keys, ends

    def is_astray(self, rest: bytes) -> bool:
        """Whether unread bytes cannot be the start of a record."""
        if self._record.match(rest):
            return len(rest) > 2 * limits.KEY_BYTES + self.width or self._is_shifted(rest, rest.index(b" ") + 1)
        return bool(rest.strip()) and not re.match(_KEY[:-1] + rb"(?: |\Z)", rest)

    def _vector(self, data: bytes, start: int) -> Floats:
        return np.frombuffer(data, "<f4", self.dimensions, start)

    def _is_odd_at(self, data: bytes, start: int) -> bool:
        return bool(_is_odd(self._vector(data, start)[None])[0])

    def _is_shifted(self, data: bytes, start: int) -> bool:
        """Training that diverged gives huge values throughout. Only noise mixes them with small ones."""
        sizes = np.abs(self._vector(data, start))
        sizes = sizes[np.isfinite(sizes) & (sizes > 0)].astype(np.float64)
        return bool(len(sizes) and sizes.max() > 1e8 and sizes.max() / sizes.min() > 1e12)

    def _gather(self, data: bytes, ends: list[int]) -> Floats:
        if not ends:
            return np.empty((0, self.dimensions), np.float32)
        windows = np.lib.stride_tricks.sliding_window_view(np.frombuffer(data, np.uint8), self.width)
        return windows[np.array(ends) - self.width].view("<f4")
