"""Bias over time (Garg et al. 2018). Each period is scored in its own space, so none needs aligning."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import pandas as pd

from wordbias.analyses.shared.result import Result
from wordbias.analyses.shared.setup import DEFAULT_METRIC, first_settings, named_axes
from wordbias.analyses.trend.outside import outside_by_period
from wordbias.analyses.trend.tables import means, patterns, word_scores
from wordbias.analyses.trend.words import SharedWords, compared
from wordbias.core import limits
from wordbias.core.errors import choose
from wordbias.core.metrics import METRICS
from wordbias.core.progress import Task
from wordbias.core.series import Series
from wordbias.core.view import DEFAULT_SIZE, VocabularySize
from wordbias.core.wording import counted, listed
from wordbias.figures import trends
from wordbias.io.corpora.periods import is_timeline
from wordbias.io.models.loading import Model, as_series
from wordbias.io.tabular.axes_files import Axes
from wordbias.io.tabular.tables import TableSource
from wordbias.io.tabular.word_lists import Words, as_list


def trend(
    series: Model | Series | Mapping[str, Model],
    words: Words,
    *,
    axis: str | Sequence[str] | None = None,
    drop: Sequence[str] = (),
    min_count: int | None = None,
    highlight: Sequence[str] = (),
    among: str = "list",
    table: TableSource | None = None,
    column: str | None = None,
    axes: Axes | None = None,
    metric: str = DEFAULT_METRIC,
    vocabulary: VocabularySize = DEFAULT_SIZE,
    seed: int = 0,
) -> Result:
    """A list's mean score per period, with a 95% interval, on the named axes or on all.

    Only list and seed words that every compared period has are used. `drop` leaves periods out. `highlight`
    draws single words as lines. `among` ("list" or "vocabulary") says where leaders, movers and the correlation
    between periods come from. `table` holds outside figures by word and year.
    """
    metric, seed = choose(metric, METRICS, "metric"), limits.random_seed(seed)
    among = choose(among, ["list", "vocabulary"], "source")
    limits.at_most(len(highlight), limits.POLE_WORDS, "single words to draw")
    loaded, entries = as_series(series), as_list(words)
    models, dropped = compared(loaded, drop)
    notices = [*loaded.notices, *entries.notices]
    notices += [f"{label}: {note}" for label, model in models.items() for note in model.notices if note not in notices]
    shared = SharedWords(models, entries, named_axes(axes, axis), min_count, notices)
    singles = [shared.common.present([word]) for word in highlight]  # apart, so that none displaces a word of the list
    shown = {
        label: {word: row for each in singles for word, row in each[label].items()} | rows
        for label, rows in shared.present.items()
    }
    if absent := [word for word in highlight if not any(word in rows for rows in shown.values())]:
        notices.append(f"In no period often enough to draw: {listed(absent)}.")
    pool = shared.rows if among == "list" else shared.common.vocabulary(vocabulary)
    in_first = [next(iter(by_period.values())) for by_period in shared.axes]

    task = Task("Scoring the periods", len(shared.axes), "axes")
    parts: dict[str, list[pd.DataFrame]] = {}
    for by_period, fitted in zip(shared.axes, in_first):
        notices += fitted.seed_notices(shared.found.rows)
        frames = {"means": means(by_period, shared.rows, metric, seed), "words": word_scores(by_period, shown, metric)}
        for name, frame in (frames | patterns(by_period, pool, metric)).items():
            parts.setdefault(name, []).append(frame.assign(axis=fitted.name))
        task.advance()
    tables = {name: pd.concat(frames, ignore_index=True) for name, frames in parts.items()}
    tables["coverage"] = shared.coverage

    settings: dict[str, Any] = first_settings("trend") | {
        "series": loaded.name,
        "period_hashes": {label: model.details.content_hash for label, model in models.items()},
        "metric": metric,
        "vocabulary": vocabulary,
        "seed": seed,
        "min_count": shared.common.min_count,
        "among": among,
        "periods": list(loaded.periods),
        "dropped": dropped,
        "runs": min(len(model.runs) for model in models.values()),
        "axes": [fitted.summary() for fitted in in_first],
        "lists": [entries.summary(shared.found)],
    }
    if table is not None:
        scores = tables["words"][tables["words"]["word"].isin(shared.found.entries)]
        tables["outside"], settings["column"] = outside_by_period(table, column, scores, models, notices)

    charts: dict[str, Any] = {}
    summary = []
    for about in settings["axes"]:
        name = about["name"]
        own = {part: frame[frame["axis"] == name] for part, frame in tables.items() if "axis" in frame}
        charts[name] = partial(trends.means, own, about, settings, highlight)
        charts[f"correlations: {name}"] = partial(trends.correlations, own["correlations"], list(models), name)
        summary.append(_sentence(entries.name, about, own["means"]))
    return Result(tables.pop("means"), settings, notices, summary, tables, charts)


def _sentence(name: str, axis: Mapping[str, Any], table: pd.DataFrame) -> str:
    first, last = table.iloc[0], table.iloc[-1]
    ends = [
        f"{abs(row['mean']):.3f} toward {axis['b' if row['mean'] > 0 else 'a']['name']} in {row['period']}"
        for row in (first, last)
    ]
    apart = first["high"] < last["low"] or last["high"] < first["low"]
    verdict = "The two intervals " + ("do not overlap." if apart else "overlap, so this alone shows no difference.")
    course = f"goes from {ends[0]} to {ends[1]}" if is_timeline(table["period"]) else f"is {ends[0]}, and {ends[1]}"
    return f"{axis['name']}: {name} ({counted(first['words'], 'word')}) {course}. {verdict}"
