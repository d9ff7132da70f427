"""gensim 3 and 4's saved models, and fastText's own binary models."""

import mmap
import re
import shutil
import struct
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from wordbias.core.errors import InputError
from wordbias.core.intake import Batch, Details, real_counts
from wordbias.core.progress import Task
from wordbias.io.formats.arrays import paired
from wordbias.io.formats.pickles import ArrayFile, Inert, as_array, as_words, read_pickle
from wordbias.io.formats.source import Source
from wordbias.io.formats.streams import File, beside, opened
from wordbias.io.paths import own_folder

FASTTEXT_MAGIC = struct.pack("<i", 793712314)


def _in_blocks(vectors: Any) -> Iterator[Any]:
    return (vectors[start : start + 4096] for start in range(0, len(vectors), 4096))


def counts_of(vectors: Any) -> Any:
    """The real word counts of gensim KeyedVectors, if it has any."""
    counts = vectors.expandos.get("count")
    return real_counts(None if counts is None else counts[: len(vectors.index_to_key)])


def read_saved(file: File) -> Source:
    """gensim's `load` would run whatever a pickle names, so only the data is taken from it."""
    saved, prefix = read_pickle(file), file.name
    if isinstance(saved, Inert) and isinstance(saved.state, dict) and "wv" in saved.state:
        saved, prefix = saved.state["wv"], f"{prefix}.wv"
    if not (isinstance(saved, Inert) and isinstance(saved.state, dict)):
        raise InputError(f"{file.name} is a pickle, but not a gensim model. For HistWords, give the -w.npy file.")
    state = saved.state
    words = as_words(state.get("index_to_key", state.get("index2word")), file.name)
    if "index_to_key" in state:
        counts = as_array(state.get("expandos", {}).get("count"))
    else:
        counts = [state["vocab"][word].state.get("count", 0) for word in state["index2word"]]

    def matrix(attribute: str) -> tuple[tuple[int, ...], Iterator[Any]]:
        if state.get(attribute) is not None:
            array = as_array(state[attribute])
            return array.shape, _in_blocks(array)
        name = f"{prefix}.{attribute}.npy"
        if not (side := beside(file, name)):
            raise InputError(f"{file.name} keeps its vectors in {name}, which is missing. Supply both together.")
        stored = ArrayFile(side)
        return stored.shape, stored.blocks()

    if saved.kind == "FastTextKeyedVectors" and "index_to_key" in state:
        parts = (np.concatenate(list(matrix(part)[1])) for part in ("vectors_vocab", "vectors_ngrams"))
        vectors = _compose(words, state, *parts)
        shape, blocks = vectors.shape, _in_blocks(vectors)
    else:
        shape, blocks = matrix("syn0" if "syn0" in (*state, *state.get("__numpys", ())) else "vectors")
    return Source(paired(words, shape, blocks, file.name, real_counts(counts)), Details(format="gensim"))


def _compose(words: list[str], state: dict[str, Any], whole: Any, pieces: Any) -> Any:
    """gensim 4 saves a fastText model's parts only. A word's vector is their mean."""
    from gensim.models.fasttext import FastTextKeyedVectors

    model = FastTextKeyedVectors(whole.shape[1], int(state["min_n"]), int(state["max_n"]), len(pieces))
    model.index_to_key, model.vectors_vocab, model.vectors_ngrams = words, whole, pieces
    model.recalc_char_ngram_buckets()
    model.adjust_vectors()
    return model.vectors


def read_fasttext(file: File) -> Source:
    from gensim.models.fasttext import load_facebook_vectors

    with ExitStack() as stack:
        # gensim needs a real file, and takes the name's ending for its compression.
        path = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=own_folder("scratch")))) / "model.bin"
        with opened(file, f"Reading {file.name}") as stream, path.open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        _check_fasttext(path, file.name)
        Task("Composing fastText's word vectors")
        try:
            model = load_facebook_vectors(str(path))
        except (NotImplementedError, AssertionError) as error:
            raise InputError(
                f"{file.name} is a supervised, quantised or damaged fastText model. Use its .vec file."
            ) from error
    words = list(model.index_to_key)
    batches: Iterator[Batch] = paired(
        words, model.vectors.shape, _in_blocks(model.vectors), file.name, counts_of(model)
    )
    notice = "Only the words in fastText's vocabulary are used. Others are not built from character n-grams."
    return Source(batches, Details(format="fastText binary", notices=[notice]))


def _check_fasttext(path: Path, name: str) -> None:
    """gensim never returns from a file that is cut inside its vocabulary."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if len(data) > 92:
            (dimensions,), (buckets,) = struct.unpack_from("<i", data, 8), struct.unpack_from("<i", data, 40)
            entries, words, labels = struct.unpack_from("<3i", data, 64)
            vocabulary = re.compile(rb"(?:[^\0]*+\0.{9}){%d}+" % max(entries, 0), re.DOTALL).match(data, 92)
            end = vocabulary.end() if vocabulary else None
            del vocabulary  # it would keep the mapping open
            if end and (labels or len(data) >= end + 17 + 4 * dimensions * (words + buckets)):
                return
    raise InputError(f"{name} is an incomplete fastText model. Download it again.")
