"""Which periods a trend compares, and which words they all have."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median

import numpy as np
import pandas as pd

from wordbias.analyses.shared.common_words import Common, tokens_of
from wordbias.core import limits
from wordbias.core.axis import Axis
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError, choose_several
from wordbias.core.series import Series
from wordbias.core.wording import counted, listed
from wordbias.io.builtin import WordList

PAPER_MIN_COUNT = 50


class SharedWords:
    """A list and some axes, cut down to what every compared period has. What was lost is added to `notices`."""

    def __init__(
        self,
        models: Mapping[str, Embedding],
        words: WordList,
        axes: list[Axis],
        min_count: int | None,
        notices: list[str],
    ) -> None:
        self.common = Common(models, _min_count(models, min_count, notices))
        seeds = list(dict.fromkeys(word for axis in axes for pole in (axis.a, axis.b) for word in pole.words))
        self.present = self.common.present(words.words)
        self.coverage = _coverage(models, self.present, self.common.present(seeds))
        advice = _costliest(self.coverage)
        found = self.common.lookup(words.words, self.present)
        self.rows = {label: each.rows for label, each in found.items()}
        self.found = next(iter(found.values()))
        """As the first period sees the list."""
        if len(self.found.words) < min(2, len(words.words)):
            raise InputError(
                f"Too few words of {words.name} ({len(self.found.words)}) are in every period. {advice}".strip(),
                option="drop",
                choices=self.coverage.sort_values("list_words")["period"].head(5) if advice else (),
            )
        notices += self.found.notices(f"{words.name}, in every period")
        if 2 * len(self.found.words) < self.coverage["list_words"].max():
            notices.append(f"Under half of the list's words that some period has are in all of them. {advice}".strip())
        self.axes = self.common.usable(axes, notices, advice)


def compared(series: Series, drop: str | Sequence[str]) -> tuple[dict[str, Embedding], list[str]]:
    """The periods that are kept, and the labels of the others."""
    dropped = choose_several(drop, series.periods, f"period of {series.name}")
    models = {label: model for label, model in series.periods.items() if label not in dropped}
    if len(models) < 2:
        raise InputError("A trend needs at least two periods.", option="drop")
    return models, dropped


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
    models: Mapping[str, Embedding], words: Mapping[str, Mapping[str, int]], seeds: Mapping[str, Mapping[str, int]]
) -> pd.DataFrame:
    word_costs, seed_costs = _costs(words), _costs(seeds)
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
    if len(coverage) < 3:
        return ""
    worst = coverage.sort_values(["cost", "list_words", "seed_words"], ascending=[False, True, True]).head(3)
    named = [f"{row.period} (list words: {row.list_words}, seeds: {row.seed_words})" for row in worst.itertuples()]
    return f"The periods that cost the most words are {listed(named)}. Leave some out (--drop)."


def _costs(present: Mapping[str, Mapping[str, int]]) -> dict[str, int]:
    """How many more words would be shared without each model."""
    periods = Counter(word for rows in present.values() for word in rows)
    nearly = {word for word, count in periods.items() if count == len(present) - 1}
    return {label: len(nearly.difference(rows)) for label, rows in present.items()}
