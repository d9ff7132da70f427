"""A .wordbias file: a model or series whole, with its counts, training runs and settings, to send to a co-author.

It is a zip of `wordbias.json` and one .npy file per period and run. The training text is not in it.
"""

import json
import zipfile
from collections.abc import Callable
from functools import partial
from typing import IO, Any

import numpy as np

from wordbias.core import limits
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.intake import Details
from wordbias.core.series import Series, periods_of
from wordbias.io.formats.arrays import paired
from wordbias.io.formats.pickles import ArrayFile, as_words
from wordbias.io.formats.source import Source
from wordbias.io.formats.streams import opened

MANIFEST, FORMAT = "wordbias.json", 1


def write(loaded: Embedding | Series, file: IO[bytes]) -> None:
    parts = []
    with zipfile.ZipFile(file, "w") as archive:
        for number, (period, model) in enumerate(periods_of(loaded).items()):
            for run, vectors in enumerate(model.runs):
                with archive.open(f"{number}-{run}.npy", "w", force_zip64=True) as member:
                    np.save(member, vectors)
            parts.append(
                {
                    "period": period,
                    "runs": len(model.runs),
                    "format": model.details.format,
                    "training": model.details.training,
                    "notices": model.notices,
                    "shortest_plain": model.details.shortest_plain,
                    "words": list(model.words),
                    "counts": None if model.counts is None else model.counts.tolist(),
                }
            )
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "parts": parts}), zipfile.ZIP_DEFLATED)


def readers(archive: zipfile.Path) -> dict[str, Callable[[], Source]]:
    with opened(archive / MANIFEST) as stream:
        manifest = json.load(stream)
    if manifest["format"] > FORMAT:
        raise InputError("This file was exported by a newer WordBias. Upgrade to open it.")
    limits.at_most(len(manifest["parts"]), limits.PERIODS, "periods")
    return {str(part["period"]): partial(_read, archive, number, part) for number, part in enumerate(manifest["parts"])}


def _read(archive: zipfile.Path, number: int, part: dict[str, Any]) -> Source:
    runs = range(limits.whole_number(part["runs"], "The number of runs", 1, limits.RUNS))
    first, *others = (ArrayFile(archive / f"{number}-{run}.npy") for run in runs)
    counts = None if part["counts"] is None else np.array(part["counts"], np.int64)
    training = part["training"] and {**part["training"], "tokens": int(part["training"]["tokens"])}
    details = Details(
        format=str(part["format"]),
        notices=list(map(str, part["notices"])),
        training=training,
        shortest_plain=int(part["shortest_plain"]),
    )
    batches = paired(as_words(part["words"], MANIFEST, python_2=False), first.shape, first.blocks(), MANIFEST, counts)
    return Source(batches, details, (np.concatenate(list(run.blocks())) for run in others))
