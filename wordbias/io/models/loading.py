"""Turn whatever names a model into one: a library name, a path, a catalogue entry or a gensim object."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.series import Series
from wordbias.core.wording import listed
from wordbias.io.models import catalogue, library
from wordbias.io.paths import existing


class KeyedVectors(Protocol):
    index_to_key: list[Any]
    vectors: Any


Model: TypeAlias = str | os.PathLike[str] | Embedding | KeyedVectors

_FILE_ENDING = re.compile(r"\.(bin|txt|tsv|vec|kv|model|npy|gz|bz2|xz|zip|safetensors|wordbias)$", re.I)


def load(model: Model | Series, *, member: str | None = None) -> Embedding | Series:
    """Open a model, or a series if that is what `model` names.

    `model` is a library name, NAME/PERIOD, a path, a catalogue or Hugging Face name, or gensim's
    KeyedVectors. A path is imported into the library once and memory-mapped afterwards. `member` chooses
    among several models in a zip or folder.
    """
    if isinstance(model, Embedding | Series):
        return model
    if isinstance(model, str | os.PathLike):
        return _named(model, member)
    vectors = getattr(model, "wv", model)
    if not hasattr(vectors, "index_to_key"):
        raise InputError(f"Name a model (--model): a library name, a path or gensim KeyedVectors. {_on_offer()}")
    from wordbias.io.formats.gensim_files import counts_of

    words = [str(word) for word in vectors.index_to_key]
    return Embedding(words, vectors.vectors[: len(words)], name="gensim", counts=counts_of(vectors))


def _named(model: str | os.PathLike[str], member: str | None) -> Embedding | Series:
    text = os.fspath(model)
    path = existing(text)
    owner = text.partition("/")[0]
    is_name = isinstance(model, str) and not text.endswith("/")
    if is_name and library.has(owner):
        record = library.find(owner)
        if path is None:
            if text == owner or record.is_series:
                return library.open_stored(text)
        elif text == owner and Path(record.source) != path.resolve():
            raise InputError(
                f"“{text}” is both a model in the library and a path here. Write ./{text} for the path, or run "
                "from another folder for the library's model."
            )
    if path:
        from wordbias.io.models.importing import add_path

        return add_path(path, member=member).open()
    if is_name and owner in catalogue.NAMES:
        return library.open_stored(catalogue.get(owner).name + text[len(owner) :])
    if is_name and catalogue.HUB_NAME.fullmatch(text) and not existing(owner) and not _FILE_ENDING.search(text):
        return catalogue.get(text).open()
    raise library.UnknownModel(f"There is no file or model called “{text[:200]}”. {_on_offer()}")


def _on_offer() -> str:
    return f"{library.holdings()} These are fetched or trained on first use: {', '.join(catalogue.NAMES)}."


def as_model(model: Model | Series) -> Embedding:
    loaded = load(model)
    if isinstance(loaded, Series):
        names = [f"{loaded.name}/{period}" for period in loaded.periods]
        raise InputError(f"{loaded.name} is a series. Choose one period: {listed(names)}.", choices=names)
    return loaded


def as_series(series: "Model | Series | Mapping[str, Model]") -> Series:
    """A series by name or path, or a mapping from each period's label to its model."""
    if isinstance(series, Mapping):
        return Series({str(label): as_model(model) for label, model in series.items()})
    loaded = load(series)
    if not isinstance(loaded, Series):
        raise InputError(
            f"{loaded.name} is one model, not a series. Train a series with --by, or make one with `models series`."
        )
    return loaded
