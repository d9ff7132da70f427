"""Does a list lean further than the vocabulary in view does?"""

from typing import Any

import numpy as np
import pandas as pd

from wordbias.analyses.shared.result import Result
from wordbias.analyses.shared.setup import Setup
from wordbias.core import intervals, permutation
from wordbias.core.arrays import largest, mean_of_rows
from wordbias.core.errors import InputError
from wordbias.core.intervals import ALPHA
from wordbias.core.view import DEFAULT_SIZE, VocabularySize
from wordbias.core.wording import p_text
from wordbias.figures import forest
from wordbias.io.models.loading import Model
from wordbias.io.tabular.axes_files import Axes
from wordbias.io.tabular.word_lists import Words, as_list


def leaning(
    model: Model, words: Words, *, axes: Axes | None = None, vocabulary: VocabularySize = DEFAULT_SIZE, seed: int = 0
) -> Result:
    """Test a list on every axis, always with the `cosine` metric.

    Chance enters twice, so `p_value` is the larger of two permutation tests: one shuffles the seeds between
    the poles, the other draws random lists from the vocabulary. If they disagree in sign it is 1. `toward`
    names a pole only where `p_holm`, corrected across the axes, is under 0.05.
    """
    setup = Setup("leaning", model, "cosine", vocabulary, seed)
    fitted, entries = setup.fit(axes), as_list(words)
    found = setup.look_up(entries, fitted, least=2)
    if len(found.rows) >= len(setup.view):
        raise InputError(
            f"{entries.name} has {len(found.rows):,} words and the vocabulary in view only {len(setup.view):,}, so "
            "there are no random lists to compare it with. Use a larger vocabulary."
        )
    vectors, rows = setup.model.vectors, np.sort(found.rows)
    scores = np.column_stack([axis.scores("cosine", rows) for axis in fitted]).astype(np.float64)
    known = np.column_stack([setup.view.scale(axis, "cosine").raw for axis in fitted]).astype(np.float64)
    excess = scores.mean(axis=0) - known.mean(axis=0)
    by_words = permutation.against_subsets(known, len(rows), excess, setup.seed)
    apart = mean_of_rows(vectors, rows) - setup.view.centre()
    pulls = [np.vstack(axis.seeds()[::-1]) @ apart for axis in fitted]
    by_seeds = [
        permutation.two_groups(pull, np.concatenate([axis.b.rows, axis.a.rows]), len(axis.b.rows), setup.seed)
        for axis, pull in zip(fitted, pulls)
    ]
    effects = np.array([permutation.effect_size(pull, len(axis.b.rows)) for axis, pull in zip(fitted, pulls)])
    p_values = np.where(effects * excess > 0, [max(a.p, b.p) for a, b in zip(by_seeds, by_words)], 1.0)
    corrected = permutation.holm(p_values)
    scorers = [axis.resampled("cosine", setup.seed) for axis in fitted]
    ends = intervals.central(intervals.mean_draws(scorers, vectors, rows, np.random.default_rng(setup.seed)))
    names = [axis.name for axis in fitted]
    table = pd.DataFrame(
        {
            "axis": names,
            "toward": [axis.axis.toward(by) if p < ALPHA else "" for axis, by, p in zip(fitted, excess, corrected)],
            "mean": scores.mean(axis=0),
            "low": ends[:, 0],
            "high": ends[:, 1],
            "baseline": known.mean(axis=0),
            "effect_size": effects,
            "p_value": p_values,
            "p_holm": corrected,
        }
    )
    tests = pd.DataFrame(
        [[name, a.p, b.p, max(a.smallest_p, b.smallest_p)] for name, a, b in zip(names, by_seeds, by_words)],
        columns=["axis", "p_seeds", "p_words", "smallest_p"],
    )
    drivers = pd.DataFrame(
        [
            [axis.name, setup.model.words[rows[at]], column[at], axis.axis.toward(column[at])]
            for axis, column, by in zip(fitted, scores.T, excess)
            for at in largest(column * np.sign(by), 6)
        ],
        columns=["axis", "word", "score", "toward"],
    )
    summary = [
        _sentence(entries.name, row, least, len(fitted)) for row, least in zip(table.itertuples(), tests["smallest_p"])
    ]
    charts = {"forest": lambda: forest.leaning(table, setup.settings)}
    return Result(table, setup.settings, setup.notices, summary, {"drivers": drivers, "tests": tests}, charts)


def _sentence(name: str, row: Any, smallest_p: float, axes: int) -> str:
    if row.toward:
        return (
            f"{row.axis}: {name} leans further toward {row.toward} than the vocabulary does "
            f"(effect size {abs(row.effect_size):.2f}, corrected p = {p_text(row.p_holm)})."
        )
    sentence = (
        f"{row.axis}: no evidence that {name} leans further than the vocabulary (corrected p = {p_text(row.p_holm)})."
    )
    if smallest_p * axes >= ALPHA:
        sentence += f" With so few words, the smallest possible p is {p_text(smallest_p)} before correction."
    return sentence
