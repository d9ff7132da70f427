"""What the Explore view needs besides analyses: the vocabulary and its scores in bulk, and look-ups."""

from dataclasses import asdict
from typing import Annotated, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from flask import Blueprint, Response, request
from pydantic import Field

from wordbias.analyses.shared.setup import DEFAULT_METRIC, Setup
from wordbias.core import limits
from wordbias.core.axis import Axis, FittedAxis
from wordbias.core.errors import InputError, choose
from wordbias.core.language import looks_english
from wordbias.core.scaling import SCALINGS
from wordbias.core.view import DEFAULT_SIZE, View, VocabularySize
from wordbias.io.models.loading import Model, as_model
from wordbias.io.tabular import axes_files, sheets, word_lists
from wordbias.io.tabular.tables import table_in
from wordbias.io.tabular.word_lists import Words
from wordbias.web.calls import route

blueprint = Blueprint("explore", __name__, url_prefix="/api/explore")


def fit(model: Model, axes: list[Axis] | None = None, vocabulary: VocabularySize = DEFAULT_SIZE) -> dict[str, Any]:
    """How the model sees each axis, those that it cannot score included."""
    view = View(as_model(model), vocabulary)
    fitted = [FittedAxis.fit(axis, view.model) for axis in axes or []]
    return {
        "hash": view.model.details.content_hash,
        "words": len(view.model),
        "in_view": len(view),
        "english": looks_english(view.model),
        "axes": [axis.summary() | {"problem": axis.problem} for axis in fitted],
    }


def vocabulary(model: Model, vocabulary: VocabularySize = DEFAULT_SIZE) -> Response:
    """The words in view as UTF-8, each ended by a zero byte."""
    view = View(as_model(model), vocabulary)
    words = pc.replace_substring(view.model.words.array.take(view.rows), "\0", "\ufffd")
    nothing, zero = (pa.scalar(text, pa.large_string()) for text in ("", "\0"))
    content = pc.binary_join_element_wise(words, nothing, zero).buffers()[2].to_pybytes()
    # Past a few megabytes, compressing takes longer than sending.
    return Response(content, mimetype="text/plain" if len(content) < 2**22 else "application/octet-stream")


def columns(
    model: Model,
    axes: list[Axis],
    words: Words | None = None,
    metric: str = DEFAULT_METRIC,
    scaling: str = "raw",
    vocabulary: VocabularySize = DEFAULT_SIZE,
    robust: bool = False,
    seed: int = 0,
) -> Response:
    """A little-endian float32 per word, axis after axis. With `robust`, a byte of 0 or 1 instead."""
    setup = Setup("scores", model, metric, vocabulary, seed)
    scaling = choose(scaling, SCALINGS, "scaling")
    rows = None if words is None else setup.model.lookup(word_lists.as_list(words).words).rows
    parts = []
    for axis in (FittedAxis.fit(axis, setup.model) for axis in axes):
        if problem := axis.problem:
            raise InputError(problem)
        if robust:
            parts.append(setup.view.robust(axis, setup.metric, setup.seed, rows).tobytes())
        else:
            parts.append(np.asarray(setup.view.scores(axis, setup.metric, scaling, rows), "<f4").tobytes())
    return Response(parts, mimetype="application/octet-stream", headers={"Content-Length": str(sum(map(len, parts)))})


def unreliable(
    model: Model,
    axes: list[Axis],
    metric: str = DEFAULT_METRIC,
    vocabulary: VocabularySize = DEFAULT_SIZE,
    seed: int = 0,
) -> dict[str, Any]:
    setup = Setup("axes", model, metric, vocabulary, seed)
    return {"axes": list(setup.unreliable(setup.fit(axes)).items())}


def lookup(model: Model, words: Words | None = None, text: str = "") -> dict[str, Any]:
    """`text` is what the user typed: words only, never the name of a built-in list."""
    entries = word_lists.typed_list(text) if words is None else word_lists.as_list(words)
    found = as_model(model).lookup(entries.words)
    return found.summary() | {"entries": entries.words, "notices": entries.notices}


def complete(model: Model, prefix: Annotated[str, Field(max_length=limits.WORD_CHARACTERS)]) -> dict[str, Any]:
    lexicon = as_model(model).lexicon
    words = lexicon.complete(prefix)
    return {"words": words or lexicon.close_spellings(prefix), "close": not words}


for function in (fit, vocabulary, columns, unreliable, lookup, complete):
    blueprint.post(f"/{function.__name__}")(route(function))


@blueprint.post("/read/<any(words, axes, table):kind>")
def read(kind: str) -> dict[str, Any]:
    """The body is a file's content, and `?name=` its name. Nothing is stored."""
    request.max_content_length = limits.SHEET_BYTES
    sheet = sheets.parse_bytes(request.get_data(), request.args.get("name", "the file")[:200])
    if kind == "words":
        return word_lists.list_in(sheet)._asdict()
    if kind == "axes":
        return {"axes": [asdict(axis) for axis in axes_files.axes_in(sheet)], "notices": sheet.notices}
    table = table_in(sheet)
    return {
        "name": table.name,
        "columns": table.columns,
        "rows": table.rows,
        "delimiter": table.delimiter,
        "notices": table.notices,
    }
