"""Do the usage-change rankings of different training runs agree?"""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from wordbias.analyses.shared.corpus_pair import CorpusPair, ranked
from wordbias.analyses.shared.result import Result
from wordbias.core.arrays import Rows
from wordbias.core.errors import InputError, choose
from wordbias.core.view import DEFAULT_SIZE, VocabularySize
from wordbias.core.wording import listed
from wordbias.figures import usage
from wordbias.io.models.loading import Model
from wordbias.io.tabular.word_lists import Words

_TOPS = (10, 20, 50, 100, 200, 500, 1_000)


def stability(
    a: Model,
    b: Model,
    *,
    against: str = "top",
    k: int | None = None,
    min_count: int | None = None,
    neighbour_count: int | None = None,
    stop_words: Words | None = None,
    vocabulary: VocabularySize = DEFAULT_SIZE,
) -> Result:
    """intersection@k: the share of the top words that rankings from different training runs have in common.

    `against` is what varies: the length of the "top", the number of neighbours "k", or "min_count". With four
    or more runs, two disjoint pools of them are compared too.
    """
    against = choose(against, ["top", "k", "min_count"], "setting to vary")
    base = CorpusPair("stability", a, b, k, min_count, neighbour_count, vocabulary)
    if base.runs < 2:
        raise InputError("Stability compares training runs, so both models need two or more. Train with --runs 4.")
    count = len(base.eligible(stop_words)[0])
    tops = [top for top in _TOPS if top <= count // 2] or [max(1, count // 2)]
    headline = max(top for top in tops if top <= 100)
    methods = ["neighbours"] if against == "k" else base.methods()
    variants = [base, *_varied(base, against, stop_words, vocabulary, least=2 * headline)]
    half = base.runs // 2
    poolings = [[[run] for run in range(base.runs)]] + [[list(range(half)), list(range(half, 2 * half))]] * (half > 1)
    rows = []
    for corpora in sorted(variants, key=lambda each: (each.k, each.min_count)):
        targets = corpora.eligible(stop_words)
        for method in methods:
            for groups in poolings:
                orders = [ranked(corpora.change(method, targets, group)) for group in groups]
                for top in tops if against == "top" else [headline]:
                    rows.append([method, len(groups[0]), top, _intersection(orders, top), corpora.k, corpora.min_count])
    table = pd.DataFrame(rows, columns=["method", "pooled_runs", "top", "intersection", "k", "min_count"])
    usual = table[(table["top"] == headline) & (table["k"] == base.k) & (table["min_count"] == base.min_count)]
    figures = [
        f"{row.method}{f' ({row.pooled_runs} runs pooled)' * (row.pooled_runs != 1)} {row.intersection:.2f}"
        for row in usual.itertuples()
    ]
    charts = {"stability": lambda: usage.stability(table, against)}
    return Result(
        table,
        base.settings | {"against": against},
        base.notices,
        [f"intersection@{headline}: {listed(figures)}."],
        charts=charts,
    )


def _varied(
    base: CorpusPair, against: str, stop_words: Words | None, vocabulary: VocabularySize, least: int
) -> Iterator[CorpusPair]:
    """The same corpora with a quarter of one setting up to four times it, where that leaves `least` words."""
    usual = {"k": base.k, "min_count": base.min_count}
    if not usual.get(against):
        return
    for value in sorted({max(1, round(factor * usual[against])) for factor in (0.25, 0.5, 2, 4)} - {usual[against]}):
        chosen = usual | {against: value}
        try:
            corpora = CorpusPair(
                "stability", *base.models, chosen["k"], chosen["min_count"], base.neighbour_count, vocabulary
            )
            if len(corpora.eligible(stop_words)[0]) < least:
                raise InputError("Too few words are left to rank.")
        except InputError as error:
            base.notices.append(f"{against} = {value} was left out. {error}")
        else:
            yield corpora


def _intersection(orders: Sequence[Rows], top: int) -> float:
    return float(np.mean([len(np.intersect1d(one[:top], other[:top])) / top for one, other in combinations(orders, 2)]))
