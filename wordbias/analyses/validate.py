"""Do the scores agree with figures from outside the model?"""

from collections.abc import Iterable, Sequence
from functools import partial
from math import isnan
from typing import Any

import numpy as np
import pandas as pd

from wordbias.analyses.result import Result
from wordbias.analyses.setup import DEFAULT_METRIC, Setup, named_axes
from wordbias.analyses.wording import p_text
from wordbias.core.arrays import Floats
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError, listed
from wordbias.core.intervals import ALPHA
from wordbias.core.lexicon import Lookup
from wordbias.core.permutation import holm
from wordbias.figures import evidence
from wordbias.io.axes_files import Axes
from wordbias.io.export import records
from wordbias.io.loading import Model
from wordbias.io.tables import TableSource, as_table
from wordbias.io.word_lists import given_list


def validate(
    model: Model,
    table: TableSource,
    *,
    axis: str | Sequence[str] | None = None,
    column: str | None = None,
    word_column: str | None = None,
    axes: Axes | None = None,
    metric: str = DEFAULT_METRIC,
) -> Result:
    """Least squares of each word's score on its outside figure, on the named axes or on all.

    `tables["words"]` has every word's figure, score and residual, the largest residual first.
    """
    from scipy.stats import linregress

    setup = Setup("validate", model, metric)
    del setup.settings["vocabulary"]
    fitted = setup.fit(named_axes(axes, axis))
    outside = as_table(table)
    word_column = outside.word_column(word_column)
    column = outside.value_column(column, word_column)
    figures = figure_by_word(zip(outside.cells(word_column), outside.numbers(column)), outside.name, setup.notices)
    found = setup.look_up(given_list(list(figures), outside.name, outside.notices), fitted, least=3)
    x = figures_of(found, setup.model, figures, outside.name)
    if np.ptp(x) == 0:
        raise InputError(f"Every word has the same {column}, so there is nothing to fit.")
    settings = setup.settings | {"table": outside.name, "column": column}
    rows, parts = [], []
    for each in fitted:
        y = each.scores(setup.metric, found.rows).astype(np.float64)
        if np.ptp(y) == 0:
            raise InputError(f"Every word has the same score on {each.name}, so there is nothing to fit.")
        line = linregress(x, y)
        row = {
            "axis": each.name,
            "words": len(x),
            "r": line.rvalue,
            "r_squared": line.rvalue**2,
            "slope": line.slope,
        }
        rows.append(row | {"p_value": line.pvalue, "intercept": line.intercept})
        residual = y - (line.intercept + line.slope * x)
        points = pd.DataFrame({"axis": each.name, "word": found.words, "figure": x, "score": y, "residual": residual})
        parts.append(points.sort_values("residual", key=np.abs, ascending=False, kind="stable"))
    fits = pd.DataFrame(rows)
    fits["p_holm"] = holm(fits["p_value"].to_numpy())
    summary = []
    fit: Any
    for each, fit, points in zip(fitted, fits.itertuples(), parts):
        numbers = (
            f"(r² = {fit.r_squared:.3f}, {'corrected ' * (len(fits) > 1)}p = {p_text(fit.p_holm)}, {len(x)} words)"
        )
        summary.append(
            f"{each.name}: a higher {column} goes with leaning toward {each.axis.toward(fit.slope)} {numbers}. "
            f"Furthest from the fit: {listed(points['word'].head(4).tolist())}."
            if fit.p_holm < ALPHA
            else f"{each.name}: no evidence of a link with {column} {numbers}."
        )
    charts: dict[str, Any] = {
        about["name"]: partial(evidence.fit, points, row, about, column)
        for points, row, about in zip(parts, records(fits), setup.settings["axes"])
    }
    tables = {"words": pd.concat(parts, ignore_index=True)}
    return Result(fits, settings, setup.notices, summary, tables, charts)


def figures_of(found: Lookup, model: Embedding, figures: dict[str, float], table: str) -> Floats:
    """The figure of each word found. Two spellings of one word must not disagree."""
    figure_by_word(
        ((model.words[model.row(entry)], figures[entry]) for entry in found.entries + found.merged), table, []
    )
    return np.array([figures[entry] for entry in found.entries])


def figure_by_word(pairs: Iterable[tuple[Any, float]], table: str, notices: list[str]) -> dict[Any, float]:
    """Rows without a figure are reported. Two different figures for one word are refused."""
    figures: dict[Any, float] = {}
    empty = []
    for word, figure in pairs:
        if isnan(figure) or not word:
            empty.append(word or "(no word)")
        elif figures.setdefault(word, figure) != figure:
            raise InputError(f"{table} gives “{word}” two figures, {figures[word]:g} and {figure:g}. Keep one row.")
    if empty:
        notices.append(f"{table}: left out for an empty cell: {listed(empty)}.")
    return figures
