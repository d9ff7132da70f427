"""How far the usage-change methods can be trusted: across training runs, and against gold scores."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from wordbias.analyses.common_words import Common
from wordbias.analyses.corpus_pair import CorpusPair, ranked
from wordbias.analyses.result import Result
from wordbias.analyses.validate import figure_by_word, figures_of
from wordbias.analyses.wording import p_text
from wordbias.core.arrays import Rows
from wordbias.core.errors import InputError, choose, listed
from wordbias.core.view import DEFAULT_SIZE, VocabularySize
from wordbias.figures import usage
from wordbias.io.loading import Model
from wordbias.io.tables import TableSource, as_table
from wordbias.io.word_lists import Words, given_list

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
    variants = [base]
    for factor in () if against == "top" else (0.25, 0.5, 2, 4):
        chosen = {"k": base.k, "min_count": base.min_count}
        chosen[against] = max(1, round(factor * chosen[against]))
        try:
            variants.append(
                CorpusPair(
                    "stability",
                    *base.models,
                    chosen["k"],
                    chosen["min_count"],
                    base.neighbour_count,
                    vocabulary,
                )
            )
            if len(variants[-1].eligible(stop_words)[0]) < 2 * headline:
                raise InputError("Too few words are left to rank.")
        except InputError as error:
            variants = [each for each in variants if each.settings[against] != chosen[against] or each is base]
            base.notices.append(f"{against} = {chosen[against]} was left out. {error}")
    half = base.runs // 2
    poolings = [[[run] for run in range(base.runs)]] + [[list(range(half)), list(range(half, 2 * half))]] * (half > 1)
    rows = []
    for corpora in sorted(variants, key=lambda each: (each.k, each.min_count)):
        targets = corpora.eligible(stop_words)
        for method in methods:
            for groups in poolings:
                orders = [ranked(corpora.change(method, targets, group)) for group in groups]
                for top in tops if against == "top" else [headline]:
                    rows.append(
                        [
                            method,
                            len(groups[0]),
                            top,
                            _intersection(orders, top),
                            corpora.k,
                            corpora.min_count,
                        ]
                    )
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


def _intersection(orders: Sequence[Rows], top: int) -> float:
    return float(np.mean([len(np.intersect1d(one[:top], other[:top])) / top for one, other in combinations(orders, 2)]))


def evaluate(
    a: Model,
    b: Model,
    table: TableSource,
    *,
    column: str | None = None,
    word_column: str | None = None,
    k: int | None = None,
    min_count: int | None = None,
    neighbour_count: int | None = None,
    vocabulary: VocabularySize = DEFAULT_SIZE,
) -> Result:
    """Spearman's rho and DCG of each method against gold scores, in which higher must mean more change.

    DCG is the sum of gold / log2(rank + 1), ranking the gold words alone. Every gold word that both models
    have is scored, however rare.
    """
    from scipy.stats import spearmanr

    corpora = CorpusPair("evaluate", a, b, k, min_count, neighbour_count, vocabulary)
    source, notices = as_table(table), corpora.notices
    word_column = source.word_column(word_column)
    column = source.value_column(column, word_column)
    figures = figure_by_word(zip(source.cells(word_column), source.numbers(column)), source.name, notices)
    found = Common(dict(zip("AB", corpora.models))).lookup(given_list(list(figures), source.name).words)
    # In A's order, so that ties break as they do in `change`, whatever the order of the table.
    order = np.argsort(found["A"].rows)
    entries = [found["A"].entries[at] for at in order]
    gold = figures_of(found["A"], corpora.models[0], figures, source.name)[order]
    if len(set(gold)) < 2 or len(gold) < 3:
        raise InputError(
            f"Both models have {len(gold)} of the words in {source.name}. Three, with differing scores, are needed."
        )
    notices += [*source.notices, *found["A"].notices(f"{source.name}, in both models")]
    words = pd.DataFrame({"word": entries, "gold": gold})
    discounts = 1 / np.log2(np.arange(2, len(gold) + 2))
    rows = []
    for method in corpora.methods():
        words[method] = scores = corpora.change(
            method, [each.rows[order] for each in found.values()], range(corpora.runs)
        )
        rho, p = spearmanr(gold, scores) if np.ptp(scores) else (0.0, 1.0)
        rows.append([method, rho, p, gold[ranked(scores)] @ discounts, np.sort(gold)[::-1] @ discounts, len(gold)])
    result = pd.DataFrame(rows, columns=["method", "spearman", "p_value", "dcg", "best_dcg", "words"])
    settings = corpora.settings | {
        "table": source.name,
        "column": column,
        "lists": [{"name": source.name, "source": "", **found["A"].summary()}],
    }
    summary = [
        f"{row.method}: rho = {row.spearman:.2f} (p = {p_text(p)}), DCG = {row.dcg:.2f}."
        for row, p in zip(result.itertuples(), result["p_value"])
    ]
    if found["A"].missing:
        summary.append(f"Could not be scored: {listed(found['A'].missing, 50)}.")
    return Result(result, settings, notices, summary, {"words": words}, {"spearman": lambda: usage.agreement(result)})
