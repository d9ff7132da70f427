"""Figures from outside the model, such as census shares or gold scores, by word."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import isnan
from typing import Any

import numpy as np

from wordbias.core.arrays import Floats
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.lexicon import Lookup
from wordbias.core.wording import listed
from wordbias.io.builtin import WordList
from wordbias.io.tabular.tables import TableSource, as_table
from wordbias.io.tabular.word_lists import given_list


@dataclass(frozen=True)
class OutsideFigures:
    words: WordList
    """Named after the table, and carrying its notices."""
    column: str
    figures: dict[str, float]

    @classmethod
    def read(cls, source: TableSource, column: str | None, word_column: str | None) -> "OutsideFigures":
        table = as_table(source)
        word_column, notices = table.word_column(word_column), list(table.notices)
        column = table.value_column(column, word_column)
        figures = figure_by_word(zip(table.cells(word_column), table.numbers(column)), table.name, notices)
        return cls(given_list(list(figures), table.name, notices), column, figures)

    def of(self, found: Lookup, model: Embedding) -> Floats:
        """The figure of each word found. Two spellings of one word must not disagree."""
        spelled = ((model.words[model.row(entry)], self.figures[entry]) for entry in found.entries + found.merged)
        figure_by_word(spelled, self.words.name, [])
        return np.array([self.figures[entry] for entry in found.entries])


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
