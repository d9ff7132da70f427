"""Which words are used differently in two corpora (Gonen et al. 2020)?"""

import pandas as pd

from wordbias.analyses.shared.corpus_pair import CorpusPair, ranked
from wordbias.analyses.shared.result import Result
from wordbias.core.errors import InputError, choose, counted, listed
from wordbias.core.usage import METHODS
from wordbias.core.view import DEFAULT_SIZE, VocabularySize
from wordbias.figures import usage
from wordbias.io.models.loading import Model
from wordbias.io.tabular.word_lists import Words


def change(
    a: Model,
    b: Model,
    *,
    method: str = "neighbours",
    k: int | None = None,
    min_count: int | None = None,
    neighbour_count: int | None = None,
    stop_words: Words | None = None,
    vocabulary: VocabularySize = DEFAULT_SIZE,
) -> Result:
    """Rank every eligible word by how much its use differs, with the neighbours found only in A and only in B.

    Ranked words are used over `min_count` times in both corpora, and neighbours over `neighbour_count` times
    in their own. Those and `k` suit the corpus unless given. Several training runs are pooled, and `noise` is
    then the change between runs on one corpus.
    """
    method = choose(method, METHODS, "method")
    corpora = CorpusPair("change", a, b, k, min_count, neighbour_count, vocabulary)
    if refusal := corpora.refusal(method):
        raise InputError(refusal, option="method")
    targets, runs = corpora.eligible(stop_words), range(corpora.runs)
    scores = corpora.change(method, targets, runs)
    table = pd.DataFrame({"word": corpora.models[0].words.take(targets[0]), "change": scores})
    for side, places in enumerate(corpora.overlap(targets, runs)[1:]):
        table[f"only_{'ab'[side]}"] = [", ".join(words) for words in corpora.words_at(side, places)]
    for side, (model, rows) in enumerate(zip(corpora.models, targets)):
        if model.counts is not None:
            table[f"count_{'ab'[side]}"] = model.counts[rows]
    if corpora.runs > 1:
        table["noise"] = corpora.noise(method, targets)
        table["clears_noise"] = table["change"] > table["noise"]
    table = table.iloc[ranked(scores)].reset_index(drop=True)
    settings = corpora.settings | {"method": method}
    top = table["word"][table["change"] > 1e-6].head(5).tolist()
    summary = [
        f"Of {counted(len(table), 'word')}, "
        + (f"these differ most in use: {listed(top)}." if top else "none differs in use.")
    ]
    if corpora.runs > 1:
        summary.append(
            f"{int(table['clears_noise'].sum()):,} change more than they do between training runs on one corpus."
        )
    return Result(table, settings, corpora.notices, summary, charts={"ranking": lambda: usage.ranking(table)})
