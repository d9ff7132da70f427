"""Write a model as a word2vec file, which every other tool reads."""

import re
from collections.abc import Iterator
from pathlib import Path

from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.progress import Task
from wordbias.core.series import Series
from wordbias.io.formats import bundle
from wordbias.io.paths import replacing


def word2vec_blocks(model: Embedding, binary: bool) -> Iterator[bytes]:
    """The model as a word2vec file, in pieces. The vectors have unit length."""
    task = Task(f"Exporting {model.name}", len(model), "words")
    yield f"{len(model)} {model.dimensions}\n".encode()
    numbers = " ".join(["%.9g"] * model.dimensions).encode()
    for start in range(0, len(model), 2048):
        words, vectors = model.words[start : start + 2048], model.vectors[start : start + 2048]
        rows = map(bytes, vectors) if binary else (numbers % tuple(row) for row in vectors.tolist())
        yield b"".join(b"%s %s\n" % (re.sub("[\n\0]", "_", word).encode(), row) for word, row in zip(words, rows))
        task.advance(len(words))


def export_model(model: Embedding | Series, path: Path) -> None:
    """Write a bundle if the name ends in .wordbias, word2vec's binary form for .bin, else its text form."""
    if path.is_file():
        raise InputError(f"{path} exists already. Choose another name.")
    if re.search(r"\.(gz|bz2|xz|zip|kv|model|npy)$", path.name):
        raise InputError("End the name in .bin or .txt for word2vec, or in .wordbias to keep counts and runs.")
    with replacing(path) as partial, partial.open("wb") as file:
        if path.suffix == ".wordbias":
            bundle.write(model, file)
        elif isinstance(model, Series):
            raise InputError(f"{model.name} is a series. End the name in .wordbias, or export one NAME/PERIOD.")
        else:
            file.writelines(word2vec_blocks(model, path.suffix == ".bin"))
