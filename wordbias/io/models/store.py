"""One model's files in the library: its words as an Arrow table, and each run's vectors as raw float32."""

import os
import re
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import xxhash

from wordbias.core.arrays import Floats, lengths
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.intake import Details, Intake
from wordbias.core.keys import KeyStyle
from wordbias.core.lexicon import Lexicon
from wordbias.core.progress import Task

if TYPE_CHECKING:
    from wordbias.io.formats.source import Source


SENTENCES = "sentences.txt"


@dataclass(frozen=True)
class Part:
    """A stored model, alone or as one period of a series. `folder` is below the library's `vectors/`."""

    folder: str
    words: int
    dimensions: int
    details: Details
    affix: str = ""
    runs: int = 1
    period: str = ""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Part":
        return cls(**{**data, "details": Details(**data["details"])})


def write_part(source: "Source", root: Path, folder: str, period: str = "") -> Part:
    path = root / folder
    path.mkdir(parents=True)
    intake = Intake()
    with VectorWriter(path, run=0) as writer:
        for batch in source.batches:
            writer.write(intake.add(batch))
        Task("Indexing the words")
        lexicon = intake.finish(source.details)
        with (path / "words.arrow").open("wb") as file:
            with pa.ipc.new_file(file, lexicon.table.schema) as table:
                table.write_table(lexicon.table)
            _sync(file)
        writer.finish()
    part = Part(folder, len(lexicon.words), intake.dimensions, source.details, lexicon.style.affix, period=period)
    return _add_runs(part, root, source.further_runs)


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


class VectorWriter:
    """Writes on a second core while the next block is parsed, and sends to the disk as it goes."""

    def __init__(self, folder: Path, run: int) -> None:
        self._file = (folder / f"vectors-{run}.f32").open("wb")
        self._threads = ThreadPoolExecutor(2)
        self._writing: Future[Any] = self._threads.submit(int)
        self._syncing: Future[Any] = self._threads.submit(int)

    def __enter__(self) -> "VectorWriter":
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown()
        with suppress(OSError):  # `finish` has reported it, or another error is on its way
            self._file.close()

    def write(self, block: Floats) -> None:
        self._writing.result()
        self._writing = self._threads.submit(self._file.write, block.ravel().data)
        if self._syncing.done():
            self._syncing.result()
            self._syncing = self._threads.submit(os.fsync, self._file.fileno())

    def finish(self) -> None:
        self._writing.result()
        self._syncing.result()
        _sync(self._file)


def _add_runs(part: Part, root: Path, runs: Iterable[Floats]) -> Part:
    """Further training runs over the same words. They count toward the content hash."""
    digest = xxhash.xxh3_128(part.details.content_hash.encode())
    for vectors in runs:
        if vectors.shape != (part.words, part.dimensions) or not np.allclose(lengths(vectors), 1):
            raise InputError("A further training run does not hold one unit vector for each word.")
        with VectorWriter(root / part.folder, part.runs) as writer:
            writer.write(vectors := np.ascontiguousarray(vectors, "<f4"))
            writer.finish()
        digest.update(vectors.ravel().data)
        part = replace(part, runs=part.runs + 1, details=replace(part.details, content_hash=digest.hexdigest()))
    return part


def open_part(part: Part, root: Path, name: str) -> Embedding:
    try:
        lexicon, runs = _mapped(root / part.folder, part.words, part.dimensions, part.runs, part.affix)
    except (OSError, ValueError) as error:
        raise InputError(f"The library's copy of {name} is damaged. Remove it, then add it again.") from error
    model = Embedding.assemble(lexicon, runs, replace(part.details, name=name))
    model.sentences = partial(_sentences, root / part.folder / SENTENCES)
    return model


def _sentences(path: Path, word: str, count: int) -> list[str]:
    """Sentences of the training text that use the word, spread evenly through it."""
    if not path.is_file():
        return []
    lines = pa.array(path.read_text("utf-8").split("\n"), pa.large_string())
    edge = r"[^\pL\pM\pN_]"
    escaped = re.sub(r"[ -/:-@[-^`{-~]", r"\\\g<0>", word)
    found = lines.filter(pc.match_substring_regex(lines, f"(?i)(^|{edge}){escaped}($|{edge})"))
    short = found.filter(pc.less(pc.utf8_length(found), 400))
    found = short if len(short) >= count else found
    picked = [
        found[at].as_py()
        for at in sorted({len(found) * (2 * n + 1) // (2 * count) for n in range(count)})[: len(found)]
    ]
    return [_around(sentence, word) for sentence in picked]


def _around(sentence: str, word: str) -> str:
    if len(sentence) < 400:
        return sentence
    match = re.search(rf"\b{re.escape(word)}\b", sentence, re.I)
    start = max(0, (match.start() if match else 0) - 150)
    return f"…{sentence[start : start + 350]}…"


@lru_cache(64)
def _mapped(path: Path, words: int, dimensions: int, runs: int, affix: str) -> tuple[Lexicon, list[Floats]]:
    table = pa.ipc.open_file(pa.memory_map(str(path / "words.arrow"))).read_all()
    shape = (words, dimensions)
    matrices = [np.asarray(np.memmap(path / f"vectors-{run}.f32", "<f4", "r", shape=shape)) for run in range(runs)]
    return Lexicon(table, KeyStyle(affix)), matrices


def forget_open_files() -> None:
    """Let go of mapped files, so that removing a model frees its disk space."""
    _mapped.cache_clear()
