"""Outside figures by word and year, laid beside a trend."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from wordbias.analyses.shared.outside_figures import figure_by_word
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.keys import KeyStyle
from wordbias.core.wording import listed
from wordbias.io.corpora.periods import years_of
from wordbias.io.tabular.tables import TableSource, as_table


def outside_by_period(
    source: TableSource, column: str | None, scores: pd.DataFrame, models: Mapping[str, Embedding], notices: list[str]
) -> tuple[pd.DataFrame, str]:
    """Per axis and period: the list's mean figure, and how scores correlate with figures across its words.

    Like the trend itself, the mean uses only words that have a figure in every period that has any.
    """
    table, fold = as_table(source), KeyStyle().fold
    word_column, time_column = table.word_column(), table.time_column()
    notices += table.notices
    column = table.value_column(column, word_column, time_column)
    keys = zip(table.cells(word_column), table.cells(time_column))
    figures = figure_by_word(
        zip((word and (fold(word), time) for word, time in keys), table.numbers(column)), table.name, notices
    )
    periods_of = {
        time: [label for label, model in models.items() if _covers(label, model, time)] for _, time in figures
    }
    rows = [[label, word, figure] for (word, time), figure in figures.items() for label in periods_of[time]]
    by_period = (
        pd.DataFrame(rows, columns=["period", "key", "figure"]).groupby(["period", "key"], as_index=False).mean()
    )
    joined = scores.assign(key=scores["word"].map(fold)).merge(by_period, on=["period", "key"])
    if joined.empty:
        raise InputError(
            f"{table.name} has no figure for a word of the list in any period. Its years are {listed(periods_of, 6)}, "
            f"and the periods are {listed(models, 6)}."
        )
    everywhere = joined.groupby("key")["period"].transform("nunique") == joined["period"].nunique()
    if left := sorted(set(scores["word"]) - set(joined["word"][everywhere])):
        notices.append(f"{table.name} lacks a figure, in some or all periods, for: {listed(left)}.")
    result = []
    for (axis, period), group in joined.groupby(["axis", "period"], sort=False):
        varied = len(group) > 2 and group[["score", "figure"]].nunique().min() > 1
        r = group["score"].corr(group["figure"]) if varied else np.nan
        result.append([period, group["figure"][everywhere].mean(), r, len(group), axis])
    return pd.DataFrame(result, columns=["period", "figure", "r", "words", "axis"]), column


def _covers(label: str, model: Embedding, time: str) -> bool:
    years, given = years_of(label, model.details.format == "HistWords"), years_of(time.removesuffix(".0"))
    return time.casefold() == label.casefold() or bool(years and given and given[0] in years and given[-1] in years)
