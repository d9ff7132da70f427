"""Which words are used differently in two corpora (Gonen et al. 2020)?"""

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from wordbias.analyses.shared.corpus_pair import CorpusPair, ranked
from wordbias.analyses.shared.result import Result
from wordbias.core.arrays import Floats
from wordbias.core.errors import InputError, choose
from wordbias.core.intervals import ALPHA
from wordbias.core.series import Series
from wordbias.core.usage import METHODS, usual_at_most
from wordbias.core.view import DEFAULT_SIZE, VocabularySize
from wordbias.core.wording import counted, listed
from wordbias.figures import usage
from wordbias.io.models.loading import Model, as_series
from wordbias.io.tabular.word_lists import Words


def change(
    a: Model,
    b: Model,
    *,
    method: str = "neighbours",
    control: Model | Series | None = None,
    k: int | None = None,
    min_count: int | None = None,
    neighbour_count: int | None = None,
    stop_words: Words | None = None,
    vocabulary: VocabularySize = DEFAULT_SIZE,
) -> Result:
    """Rank every eligible word by how much its use differs, with the neighbours found only in A and only in B.

    Ranked words are used over `min_count` times in both corpora, and neighbours over `neighbour_count` times
    in their own. Those and `k` suit the corpus unless given. Several training runs are pooled, and `noise` is
    then the change between runs on one corpus. With the `control` that was trained beside A and B, the column of
    that name is the change that chance reaches once the documents are shuffled.
    """
    method = choose(method, METHODS, "method")
    corpora = CorpusPair("change", a, b, k, min_count, neighbour_count, vocabulary)
    if refusal := corpora.refusal(method):
        raise InputError(refusal, option="method")
    shuffled = None if control is None else _shuffled(corpora, as_series(control), vocabulary)
    targets, runs = corpora.eligible(stop_words), range(corpora.runs)
    scores = corpora.change(method, targets, runs)
    table = pd.DataFrame({"word": corpora.models[0].words.take(targets[0]), "change": scores})
    for side, places in enumerate(corpora.overlap(targets, runs)[1:]):
        table[f"only_{'ab'[side]}"] = pc.binary_join(corpora.words_at(side, places), ", ").to_pylist()
    for side, (model, rows) in enumerate(zip(corpora.models, targets)):
        if model.counts is not None:
            table[f"count_{'ab'[side]}"] = model.counts[rows]
    if corpora.runs > 1:
        table["noise"] = corpora.noise(method, targets)
        table["clears_noise"] = table["change"] > table["noise"]
    if shuffled:
        table["control"] = _chance(shuffled, method, stop_words, table)
        table["clears_control"] = table["change"] > table["control"]
    table = table.iloc[ranked(scores)].reset_index(drop=True)
    settings = corpora.settings | {"method": method}
    if shuffled:
        settings["control"] = shuffled.models[0].name.partition("/")[0]
        settings["control_hashes"] = [model.details.content_hash for model in shuffled.models]
    return Result(table, settings, corpora.notices, _summary(table), charts={"ranking": lambda: usage.ranking(table)})


def _shuffled(corpora: CorpusPair, control: Series, vocabulary: VocabularySize) -> CorpusPair:
    """The control's stand-ins for A and B, under the same thresholds."""
    stand_ins = {model.details.control_of: model for model in control.periods.values()}
    for model in corpora.models:
        if model.details.content_hash not in stand_ins:
            raise InputError(
                f"{control.name} is not the control of {model.name}. Train the two together (--control).",
                option="control",
            )
    a, b = (stand_ins[model.details.content_hash] for model in corpora.models)
    return CorpusPair("change", a, b, corpora.k, corpora.min_count, corpora.neighbour_count, vocabulary)


def _chance(shuffled: CorpusPair, method: str, stop_words: Words | None, table: pd.DataFrame) -> Floats:
    """For each word, what 95% of equally rare words stay under in the control or, if more, its own change there."""
    targets = shuffled.eligible(stop_words)
    scores = shuffled.change(method, targets, range(shuffled.runs))
    counts = [model.counts[rows] for model, rows in zip(shuffled.models, targets) if model.counts is not None]
    # Words of equal count go in alphabetical order, so that it does not matter which corpus is A.
    words = shuffled.models[0].words.take(targets[0])
    control = pd.DataFrame({"change": scores, "count": np.min(counts, axis=0)}, words).sort_index()
    wanted = table[["count_a", "count_b"]].min(axis=1).to_numpy()
    bars = usual_at_most(control["change"].to_numpy(), control["count"].to_numpy(), wanted)
    return np.fmax(bars, control["change"].reindex(table["word"]).to_numpy())


def _summary(table: pd.DataFrame) -> list[str]:
    top = table["word"][table["change"] > 1e-6].head(5).tolist()
    summary = [
        f"Of {counted(len(table), 'word')}, "
        + (f"these differ most in use: {listed(top)}." if top else "none differs in use.")
    ]
    if "control" in table:
        summary.append(
            f"{int(table['clears_control'].sum()):,} change more than in the control, where the documents were dealt "
            f"at random. Chance gives about {ALPHA * len(table):,.0f}, and at times twice that."
        )
    elif "noise" in table:
        summary.append(
            f"{int(table['clears_noise'].sum()):,} exceed the noise between training runs. That is no finding, since "
            "nearly all words do between two random halves of one corpus too. To test for more, train with a control."
        )
    return summary
