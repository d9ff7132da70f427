"""One word's use in two corpora. It never waits for the full ranking."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from wordbias.analyses.shared.common_words import Common
from wordbias.analyses.shared.corpus_pair import CorpusPair
from wordbias.analyses.shared.result import Result
from wordbias.analyses.shared.setup import DEFAULT_METRIC, first_run_notice
from wordbias.core.arrays import Floats, Rows
from wordbias.core.axis import Axis
from wordbias.core.errors import InputError, choose
from wordbias.core.metrics import METRICS
from wordbias.core.usage import first_wanted, pooled
from wordbias.core.view import DEFAULT_SIZE, View, VocabularySize
from wordbias.figures import usage as figures
from wordbias.io.models.loading import Model
from wordbias.io.tabular.axes_files import Axes, as_axes
from wordbias.io.tabular.word_lists import given_list

_SIDE_BY_SIDE, _ON_MAP, _SENTENCES = 15, 12, 3


def usage(
    a: Model,
    b: Model,
    word: str,
    *,
    k: int | None = None,
    min_count: int | None = None,
    neighbour_count: int | None = None,
    axes: Axes | None = None,
    metric: str = DEFAULT_METRIC,
    vocabulary: VocabularySize = DEFAULT_SIZE,
) -> Result:
    """The word's nearest neighbours side by side, and whether the other corpus has each among its k nearest.

    `tables["map"]` places them in two dimensions, `tables["bias"]` has the word's scores in both, and
    `tables["sentences"]` has real sentences, for models that were trained here.
    """
    metric = choose(metric, METRICS, "metric")
    given_list([word], "The word")
    corpora = CorpusPair("usage", a, b, k, min_count, neighbour_count, vocabulary)
    models, notices = corpora.models, corpora.notices
    targets = [np.array([model.row(word)]) for model in models]
    for model in models:
        notices += model.lookup([word]).notices(model.name)
    pair = corpora.pair(targets, range(corpora.runs))
    nearest = pair.neighbours()
    in_both = pair.in_both(*nearest)
    columns: dict[str, Any] = {}
    groups: dict[str, str] = {}
    for side, (name, space, places, both) in enumerate(zip("ab", (pair.a, pair.b), nearest, in_both)):
        first = places[:, :_SIDE_BY_SIDE]
        columns[f"neighbour_{name}"] = corpora.words_at(side, first)[0].as_py()
        columns[f"cosine_{name}"] = (space.pool[first[0]] @ space.targets[0]).tolist()
        columns[f"{name}_in_both"] = both[0, :_SIDE_BY_SIDE]
        for group, wanted, count in ((f"only {name.upper()}", ~both, _ON_MAP), ("both", both, _ON_MAP // 2)):
            groups |= dict.fromkeys(corpora.words_at(side, first_wanted(places, wanted, count))[0].as_py(), group)
    shared = int(in_both[0].sum())
    spelling = models[0].words[targets[0][0]]
    settings = corpora.settings | {"word": spelling, "metric": metric, "change": 1 - shared / corpora.k}
    groups[spelling] = "word"
    x, y = _map(corpora, list(groups)).T
    sentences = [
        [side, sentence]
        for side, model in zip("AB", models)
        if model.sentences
        for sentence in model.sentences(spelling, _SENTENCES)
    ]

    tables = {
        "map": pd.DataFrame({"word": list(groups), "group": list(groups.values()), "x": x, "y": y}),
        "bias": _bias(corpora, targets, as_axes(axes), metric, vocabulary),
        "sentences": pd.DataFrame(sentences, columns=["corpus", "sentence"]),
    }
    summary = (
        f"“{spelling}” keeps {shared:,} of its {corpora.k:,} nearest neighbours: a change of {settings['change']:.2f}."
    )
    if corpora.counted:
        uses = [int(model.counts[rows[0]]) for model, rows in zip(models, targets) if model.counts is not None]
        summary += f" It is used {uses[0]:,} times in A and {uses[1]:,} in B"
        summary += ", too rarely to be ranked." if min(uses) <= corpora.min_count else "."
    charts = {"map": lambda: figures.neighbour_map(tables["map"], settings)}
    return Result(pd.DataFrame(columns), settings, notices, [summary], tables, charts)


def _bias(
    corpora: CorpusPair, targets: list[Rows], axes: list[Axis], metric: str, size: VocabularySize
) -> pd.DataFrame:
    rows = []
    with suppress(InputError):  # the neighbours are worth having even where no axis applies
        for fitted in Common(dict(zip("AB", corpora.models))).usable(axes, corpora.notices):
            row: list[Any] = [fitted["A"].name]
            for axis, target in zip(fitted.values(), targets):
                view = View(axis.model, size)
                raw, percentile = (float(view.scores(axis, metric, how, target)[0]) for how in ("raw", "percentile"))
                row += [axis.axis.toward(raw), raw, percentile]
            rows.append([*row, fitted["A"].weak])
        corpora.notices += first_run_notice(corpora.models)
    sides = [f"{column}_{side}" for side in "ab" for column in ("toward", "raw", "percentile")]
    return pd.DataFrame(rows, columns=["axis", *sides, "weak"])


def _map(corpora: CorpusPair, words: list[str]) -> Floats:
    """Classical scaling of the words' similarities, averaged over the corpora that have both of a pair."""
    total, known = np.zeros((2, len(words), len(words)))
    for model in corpora.models:
        rows = {at: row for at, word in enumerate(words) if (row := model.lexicon.find(word)) is not None}
        have = list(rows)
        vectors = pooled([run[list(rows.values())] for run in model.runs[: corpora.runs]])
        total[np.ix_(have, have)] += vectors @ vectors.T
        known[np.ix_(have, have)] += 1
    similar = total / known.clip(1)
    similar[known == 0] = similar[known > 0].min()
    centring = np.eye(len(words)) - 1 / len(words)
    values, vectors = np.linalg.eigh(centring @ similar @ centring)
    places = vectors[:, [-1, -2]] * np.sqrt(values[[-1, -2]].clip(0))
    return places * np.where(places[0] > 0, -1, 1)  # the sign of an eigenvector is arbitrary
