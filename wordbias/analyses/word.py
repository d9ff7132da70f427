"""One word's card: its leaning on each axis, how sure that is, and its nearest neighbours."""

import numpy as np
import pandas as pd

from wordbias.analyses.shared.result import Result
from wordbias.analyses.shared.setup import DEFAULT_METRIC, Setup
from wordbias.core import limits
from wordbias.core.errors import choose
from wordbias.core.scaling import SCALINGS
from wordbias.core.view import DEFAULT_SIZE, VocabularySize
from wordbias.figures import forest
from wordbias.io.models.loading import Model
from wordbias.io.tabular.axes_files import Axes
from wordbias.io.tabular.word_lists import given_list


def word(
    model: Model,
    word: str,
    *,
    axes: Axes | None = None,
    metric: str = DEFAULT_METRIC,
    scaling: str = "percentile",
    vocabulary: VocabularySize = DEFAULT_SIZE,
    neighbours: int = 25,
    seed: int = 0,
) -> Result:
    """A row per axis: the raw score with its 95% interval, the percentile, and whether it is robust.

    `tables["scaled"]` has the score and interval under `scaling`; `tables["neighbours"]` the nearest words.
    """
    scaling = choose(scaling, SCALINGS, "scaling")
    count = limits.whole_number(neighbours, "The number of neighbours", 0, 1_000)
    setup = Setup("word", model, metric, vocabulary, seed)
    entry = given_list([word], "The word")
    setup.model.row(word)
    fitted = setup.fit(axes)
    found = setup.look_up(entry, fitted)
    rows, scaled, summary = [], [], []
    for axis in fitted:
        raw, percentile, placed = (
            float(setup.view.scores(axis, setup.metric, each, found.rows)[0]) for each in ("raw", "percentile", scaling)
        )
        ends = axis.intervals(setup.metric, found.rows, setup.seed)[0].astype(np.float64)
        robust = bool(axis.robust(setup.metric, found.rows, setup.seed)[0])
        toward = axis.axis.toward(raw) if raw else ""
        rows.append([axis.name, toward, raw, *ends, percentile, robust, bool(axis.is_seed(found.rows)[0])])
        scaled.append([axis.name, placed, *setup.view.scale(axis, setup.metric).place(ends, scaling)])
        verdict = "is robust" if robust else "depends on the choice of seed words"
        summary.append(f"{axis.name}: {abs(raw):.3f} toward {toward or 'neither pole'}. This {verdict}.")
    table = pd.DataFrame(rows, columns=["axis", "toward", "raw", "low", "high", "percentile", "robust", "is_seed"])
    tables = {
        "scaled": pd.DataFrame(scaled, columns=["axis", "score", "low", "high"]),
        "neighbours": pd.DataFrame(setup.model.neighbours(word, count) if count else [], columns=["word", "cosine"]),
    }
    settings = setup.settings | {"word": found.words[0]}
    return Result(table, settings, setup.notices, summary, tables, {"word": lambda: forest.word(table, settings)})
