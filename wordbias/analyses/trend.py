"""Bias over time (Garg et al. 2018). Each period is scored in its own space, so none needs aligning."""

from collections.abc import Mapping, Sequence
from functools import partial
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

from wordbias.analyses.common_words import Common, costs, fit_everywhere, tokens_of
from wordbias.analyses.outside import outside_by_period
from wordbias.analyses.result import Result
from wordbias.analyses.setup import DEFAULT_METRIC, first_settings, named_axes
from wordbias.core import intervals, limits
from wordbias.core.arrays import Floats, Rows, largest
from wordbias.core.axis import FittedAxis
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError, choose, counted, listed
from wordbias.core.metrics import METRICS
from wordbias.core.progress import Task
from wordbias.core.series import Series
from wordbias.core.view import DEFAULT_SIZE, VocabularySize
from wordbias.figures import trends
from wordbias.io.axes_files import Axes
from wordbias.io.loading import Model, as_series
from wordbias.io.periods import is_timeline
from wordbias.io.tables import TableSource
from wordbias.io.word_lists import Words, as_list

PAPER_MIN_COUNT = 50
_LEADERS = 10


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
    metric, seed, among = (
        choose(metric, METRICS, "metric"),
        limits.random_seed(seed),
        choose(among, ["list", "vocabulary"], "source"),
    )
    loaded, entries = as_series(series), as_list(words)
    entries_dropped = [drop] if isinstance(drop, str) else drop
    named = [part for entry in entries_dropped for part in ([entry] if entry in loaded.periods else entry.split(","))]
    dropped = [choose(period, loaded.periods, f"period of {loaded.name}") for period in named]
    models = {label: model for label, model in loaded.periods.items() if label not in dropped}
    if len(models) < 2:
        raise InputError("A trend needs at least two periods.", option="drop")
    notices = [*loaded.notices, *entries.notices]
    notices += [f"{label}: {note}" for label, model in models.items() for note in model.notices if note not in notices]
    common = Common(models, _min_count(models, min_count, notices))
    wanted = named_axes(axes, axis)
    seeds = list(dict.fromkeys(word for each in wanted for pole in (each.a, each.b) for word in pole.words))
    present = common.present(entries.words)
    coverage = _coverage(models, present, common.present(seeds))
    advice = _costliest(coverage)
    found = common.lookup(entries.words, present)
    first = next(iter(found.values()))
    if len(first.words) < min(2, len(entries.words)):
        message = f"Too few words of {entries.name} ({len(first.words)}) are in every period. {advice}"
        raise InputError(message, option="drop", choices=coverage.sort_values("list_words")["period"].head(5))
    notices += first.notices(f"{entries.name}, in every period")
    if 2 * len(first.words) < coverage["list_words"].max():
        notices.append(f"Under half of the list's words that some period has are in all of them. {advice}")
    fitted = fit_everywhere(common, wanted, notices, advice)

    shown = common.present(list(dict.fromkeys([*highlight, *entries.words]))) if highlight else present
    if absent := [word for word in highlight if not any(word in rows for rows in shown.values())]:
        notices.append(f"In no period often enough to draw: {listed(absent)}.")
    pool = {label: each.rows for label, each in found.items()} if among == "list" else common.vocabulary(vocabulary)
    task = Task("Scoring the periods", len(fitted), "axes")
    parts: dict[str, list[pd.DataFrame]] = {}
    for by_period in fitted:
        any_period = next(iter(by_period.values()))
        notices += any_period.seed_notices(first.rows)
        frames = {
            "means": _means(by_period, {label: each.rows for label, each in found.items()}, metric, seed),
            "words": _word_scores(by_period, shown, metric),
            **_patterns(by_period, pool, metric),
        }
        for name, frame in frames.items():
            parts.setdefault(name, []).append(frame.assign(axis=any_period.name))
        task.advance()
    tables = {name: pd.concat(frames, ignore_index=True) for name, frames in parts.items()} | {"coverage": coverage}
    means = tables.pop("means")
    settings: dict[str, Any] = first_settings("trend") | {
        "series": loaded.name,
        "period_hashes": {label: model.details.content_hash for label, model in models.items()},
        "metric": metric,
        "vocabulary": vocabulary,
        "seed": seed,
        "min_count": common.min_count,
        "among": among,
        "periods": list(loaded.periods),
        "dropped": dropped,
        "runs": min(len(model.runs) for model in models.values()),
        "axes": [next(iter(by_period.values())).summary() for by_period in fitted],
        "lists": [entries.summary(first)],
    }
    if table is not None:
        scores = tables["words"][tables["words"]["word"].isin(first.entries)]
        tables["outside"], settings["column"] = outside_by_period(table, column, scores, models, notices)
    charts: dict[str, Any] = {}
    for about in settings["axes"]:
        own_rows = {
            name: frame[frame["axis"] == about["name"]]
            for name, frame in {"means": means, **tables}.items()
            if "axis" in frame
        }
        charts[about["name"]] = partial(trends.means, own_rows, about, settings, highlight)
        charts[f"correlations: {about['name']}"] = partial(
            trends.correlations, own_rows["correlations"], list(models), about["name"]
        )
    summary = [_sentence(entries.name, about, means[means["axis"] == about["name"]]) for about in settings["axes"]]
    return Result(means, settings, notices, summary, tables, charts)


def _min_count(models: Mapping[str, Embedding], asked: int | None, notices: list[str]) -> int:
    sizes = [size for model in models.values() if (size := tokens_of(model))]
    if asked is not None:
        limits.whole_number(asked, "The minimum count", 0, 10**9)
    if not sizes:
        notices += ["These models carry no word counts, so no minimum count is applied."] * bool(asked)
        return 0
    chosen = int(np.clip(median(sizes) // 1_000_000, 5, PAPER_MIN_COUNT)) if asked is None else asked
    if chosen < PAPER_MIN_COUNT:
        notices.append(
            f"A word needs {counted(chosen, 'use')} in a period. Garg et al., with far more text, ask for 50."
        )
    return chosen


def _coverage(
    models: Mapping[str, Embedding],
    words: Mapping[str, Mapping[str, int]],
    seeds: Mapping[str, Mapping[str, int]],
) -> pd.DataFrame:
    word_costs, seed_costs = costs(words), costs(seeds)
    table = pd.DataFrame(
        [
            [
                label,
                tokens_of(model),
                len(model),
                len(words[label]),
                len(seeds[label]),
                word_costs[label] + seed_costs[label],
            ]
            for label, model in models.items()
        ],
        columns=["period", "tokens", "vocabulary", "list_words", "seed_words", "cost"],
    )
    return table.astype({"tokens": "Int64"})


def _costliest(coverage: pd.DataFrame) -> str:
    worst = coverage.sort_values(["cost", "list_words", "seed_words"], ascending=[False, True, True]).head(3)
    named = [f"{row.period} (list words: {row.list_words}, seeds: {row.seed_words})" for row in worst.itertuples()]
    return f"The periods that cost the most words are {listed(named)}. Leave some out (--drop)."


def _scores(axis: FittedAxis, metric: str, rows: Rows) -> Floats:
    return np.mean([axis.scores(metric, rows, run) for run in range(len(axis.model.runs))], axis=0, dtype=np.float64)


def _means(by_period: Mapping[str, FittedAxis], rows: Mapping[str, Rows], metric: str, seed: int) -> pd.DataFrame:
    """The draws of all training runs are pooled, so the interval includes the spread between them."""
    table = []
    for label, axis in by_period.items():
        draws = [
            intervals.mean_draws(
                [axis.resampled(metric, seed, run)], vectors, rows[label], np.random.default_rng([seed, run])
            )
            for run, vectors in enumerate(axis.model.runs)
        ]
        table.append(
            [
                label,
                _scores(axis, metric, rows[label]).mean(),
                *intervals.central(np.ravel(draws)),
                len(rows[label]),
            ]
        )
    return pd.DataFrame(table, columns=["period", "mean", "low", "high", "words"])


def _word_scores(
    by_period: Mapping[str, FittedAxis], present: Mapping[str, Mapping[str, int]], metric: str
) -> pd.DataFrame:
    """A word that a period lacks has no row there."""
    frames = [
        pd.DataFrame(
            {
                "period": label,
                "word": list(rows),
                "score": _scores(by_period[label], metric, np.array([*rows.values()])),
            }
        )
        for label, rows in present.items()
    ]
    return pd.concat(frames, ignore_index=True)


def _patterns(by_period: Mapping[str, FittedAxis], pool: Mapping[str, Rows], metric: str) -> dict[str, pd.DataFrame]:
    """Leaders, movers and the correlation between periods, over words that are not seeds."""
    labels = list(by_period)
    first = by_period[labels[0]]
    free = ~first.is_seed(pool[labels[0]])
    rows = pool[labels[0]][free]
    scores = np.array([_scores(axis, metric, pool[label][free]) for label, axis in by_period.items()])
    leaders = [
        [label, first.axis.toward(sign), rank, first.model.words[rows[at]], own[at]]
        for label, own in zip(labels, scores)
        for sign in (-1, 1)
        for rank, at in enumerate(largest(sign * own, _LEADERS), 1)
        if sign * own[at] > 0
    ]
    shift = scores[-1] - scores[0]
    movers = [
        [first.model.words[rows[at]], first.axis.toward(shift[at]), scores[0, at], scores[-1, at], shift[at]]
        for at in largest(np.abs(shift), 2 * _LEADERS)
    ]
    with np.errstate(invalid="ignore", divide="ignore"):
        between = np.corrcoef(scores) if len(rows) > 2 else np.full((len(labels),) * 2, np.nan)
    pairs = [
        [one, other, between[i, j], len(rows)]
        for i, one in enumerate(labels)
        for j, other in enumerate(labels)
        if i < j
    ]
    return {
        "leaders": pd.DataFrame(leaders, columns=["period", "pole", "rank", "word", "score"]),
        "movers": pd.DataFrame(movers, columns=["word", "moved_toward", "first", "last", "shift"]),
        "correlations": pd.DataFrame(pairs, columns=["period_1", "period_2", "r", "words"]),
    }


def _sentence(name: str, axis: Mapping[str, Any], means: pd.DataFrame) -> str:
    first, last = means.iloc[0], means.iloc[-1]
    ends = [
        f"{abs(row['mean']):.3f} toward {axis['b' if row['mean'] > 0 else 'a']['name']} in {row['period']}"
        for row in (first, last)
    ]
    apart = first["high"] < last["low"] or last["high"] < first["low"]
    verdict = "The two intervals " + ("do not overlap." if apart else "overlap, so this alone shows no difference.")
    course = f"goes from {ends[0]} to {ends[1]}" if is_timeline(means["period"]) else f"is {ends[0]}, and {ends[1]}"
    return f"{axis['name']}: {name} ({counted(first['words'], 'word')}) {course}. {verdict}"
