"""Are the axes sound?"""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from wordbias.analyses.shared.result import Result
from wordbias.analyses.shared.setup import DEFAULT_METRIC, Setup
from wordbias.core import health
from wordbias.core.arrays import Floats, largest, unit
from wordbias.core.axis import FittedAxis
from wordbias.core.view import DEFAULT_SIZE, VocabularySize
from wordbias.core.wording import listed
from wordbias.figures import evidence
from wordbias.io.models.loading import Model
from wordbias.io.tabular.axes_files import Axes

_CANDIDATES = 100_000


def axes(
    model: Model,
    axes: Axes | None = None,
    *,
    metric: str = DEFAULT_METRIC,
    vocabulary: VocabularySize = DEFAULT_SIZE,
    seed: int = 0,
) -> Result:
    """One row of health figures per axis.

    `reliability` is the correlation of vocabulary scores between random halves of the seeds. `frequency_r` is
    the correlation of score with log frequency rank. `tables["seeds"]` gives each seed's leave-one-out
    influence and flags; `tables["suggestions"]` offers further seeds; `tables["correlations"]` pairs the axes.
    """
    setup = Setup("axes", model, metric, vocabulary, seed)
    fitted, view = setup.fit(axes), setup.view
    names = [axis.name for axis in fitted]
    sample = view.sample()
    scores = np.column_stack([view.scale(axis, setup.metric).raw for axis in fitted])
    between = pd.DataFrame(scores, columns=names).corr()
    ranks = view.rows + 1
    by_rank = health.correlations(scores, np.log(ranks)[:, None])
    if not setup.model.details.by_frequency:
        by_rank[:] = np.nan
        setup.notices.append("The model's words are not ordered by frequency, so frequency cannot be checked.")
    seeds = [_seeds(axis, setup.metric, sample) for axis in fitted]
    rows = []
    for axis, own, frequency in zip(fitted, seeds, by_rank):
        others = between[axis.name].drop(axis.name).dropna()
        closest = others.abs().idxmax() if len(others) else ""
        rows.append(
            {
                "axis": axis.name,
                "pole_a": axis.axis.a.name,
                "pole_b": axis.axis.b.name,
                "words_a": len(axis.a.words),
                "words_b": len(axis.b.words),
                "missing": len(axis.a.missing) + len(axis.b.missing),
                "weak": axis.weak,
                "reliability": view.reliability(axis, setup.metric, setup.seed),
                "top_seed": own["word"].iloc[int(own["influence"].argmax())],
                "top_influence": own["influence"].max(),
                "strays": int(own["stray"].sum()),
                "frequency_r": frequency,
                "closest_axis": closest,
                "closest_r": others.get(closest, np.nan),
            }
        )
    table = pd.DataFrame(rows)
    tables = {
        "seeds": pd.concat(seeds, ignore_index=True),
        "suggestions": pd.DataFrame(
            [row for axis in fitted for row in _suggestions(axis)], columns=["axis", "pole", "word", "cosine"]
        ),
        "correlations": between.reset_index(names="axis"),
    }
    charts: dict[str, Any] = {"reliability": partial(evidence.reliability, table)}
    for summary, column in zip(setup.settings["axes"], scores.T) if setup.model.details.by_frequency else ():
        charts[f"frequency: {summary['name']}"] = partial(evidence.frequency, summary, ranks, column)
    sentences = [_sentence(row, own) for row, own in zip(table.itertuples(), seeds)]
    return Result(table, setup.settings, setup.notices, sentences, tables, charts)


def _seeds(axis: FittedAxis, metric: str, sample: Floats) -> pd.DataFrame:
    a, b = axis.seeds()
    table = pd.DataFrame(
        {
            "axis": axis.name,
            "pole": [pole.name for pole, seeds in axis.poles for _ in seeds.words],
            "word": axis.a.words + axis.b.words,
            "influence": health.influence(metric, a, b, sample),
            "margin": np.concatenate([health.margins(a, b), health.margins(b, a)]),
        }
    )
    typical = table["influence"].median()
    dominant = (table["influence"] > max(0.05, 4 * typical)) | (table["influence"] > 0.3)
    return table.assign(stray=table["margin"] < 0, dominant=dominant)


def _suggestions(axis: FittedAxis) -> list[list[Any]]:
    """Frequent words that are near one pole and clearly nearer to it than to the other."""
    centres = unit(np.array([seeds.mean(axis=0) for seeds in axis.seeds()], np.float32))
    cosines = centres @ axis.model.vectors[:_CANDIDATES].T
    fold = axis.model.lexicon.style.fold
    taken = set(map(fold, axis.a.words + axis.b.words))
    rows = []
    for (pole, seeds), own, other in zip(axis.poles, cosines, cosines[::-1]):
        offered: list[list[Any]] = []
        for row in largest(2 * own - other, len(seeds.words) + 40):
            word = axis.model.words[row]
            if own[row] > other[row] and fold(word) not in taken:
                taken.add(fold(word))
                offered.append([axis.name, pole.name, word, float(own[row])])
        rows += offered[:8]
    return rows


def _sentence(row: Any, seeds: pd.DataFrame) -> str:
    if np.isnan(row.reliability):
        parts = ["a pole has a single word, so its reliability cannot be measured"]
    else:
        grade = "moderately" if row.reliability >= health.POOR_RELIABILITY else "poorly"
        grade = "well" if row.reliability >= health.GOOD_RELIABILITY else grade
        parts = [f"two halves of its seeds agree {grade} (r = {row.reliability:.2f})"]
    if row.weak:
        parts.append("a pole is weak")
    for flag, problem in (("stray", "nearer the other pole"), ("dominant", "dominating the axis")):
        if seeds[flag].any():
            parts.append(f"{problem}: {listed(seeds['word'][seeds[flag]].tolist(), 6)}")
    if abs(row.frequency_r) >= 0.2:
        parts.append(
            f"rarer words lean toward {row.pole_b if row.frequency_r > 0 else row.pole_a} (r = {row.frequency_r:.2f})"
        )
    if abs(row.closest_r) >= 0.4:
        parts.append(f"it overlaps with {row.closest_axis} (r = {row.closest_r:.2f})")
    return f"{row.axis}: {'; '.join(parts)}."
