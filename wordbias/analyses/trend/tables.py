"""One axis's tables: the list's mean, each word's score, and the patterns among them."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from wordbias.core import intervals
from wordbias.core.arrays import Floats, Rows, largest
from wordbias.core.axis import FittedAxis

_LEADERS = 10


def _scores(axis: FittedAxis, metric: str, rows: Rows) -> Floats:
    return np.mean([axis.scores(metric, rows, run) for run in range(len(axis.model.runs))], axis=0, dtype=np.float64)


def means(by_period: Mapping[str, FittedAxis], rows: Mapping[str, Rows], metric: str, seed: int) -> pd.DataFrame:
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
            [label, _scores(axis, metric, rows[label]).mean(), *intervals.central(np.ravel(draws)), len(rows[label])]
        )
    return pd.DataFrame(table, columns=["period", "mean", "low", "high", "words"])


def word_scores(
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


def patterns(by_period: Mapping[str, FittedAxis], pool: Mapping[str, Rows], metric: str) -> dict[str, pd.DataFrame]:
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
