"""Do the usage-change methods agree with gold scores?"""

import numpy as np
import pandas as pd

from wordbias.analyses.shared.common_words import Common
from wordbias.analyses.shared.corpus_pair import CorpusPair, ranked
from wordbias.analyses.shared.outside_figures import OutsideFigures
from wordbias.analyses.shared.result import Result
from wordbias.core.errors import InputError
from wordbias.core.view import DEFAULT_SIZE, VocabularySize
from wordbias.core.wording import listed, p_text
from wordbias.figures import usage
from wordbias.io.models.loading import Model
from wordbias.io.tabular.tables import TableSource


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
    outside, notices = OutsideFigures.read(table, column, word_column), corpora.notices
    source = outside.words
    found = Common(dict(zip("AB", corpora.models))).lookup(source.words)
    # In A's order, so that ties break as they do in `change`, whatever the order of the table.
    order = np.argsort(found["A"].rows)
    entries = [found["A"].entries[at] for at in order]
    gold = outside.of(found["A"], corpora.models[0])[order]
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
        "column": outside.column,
        "lists": [source.summary(found["A"])],
    }
    summary = [
        f"{row.method}: rho = {row.spearman:.2f} (p = {p_text(p)}), DCG = {row.dcg:.2f}."
        for row, p in zip(result.itertuples(), result["p_value"])
    ]
    if found["A"].missing:
        summary.append(f"Could not be scored: {listed(found['A'].missing, 50)}.")
    return Result(result, settings, notices, summary, {"words": words}, {"spearman": lambda: usage.agreement(result)})
