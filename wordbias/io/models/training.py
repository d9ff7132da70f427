"""Train word2vec on a corpus, as one model or as a series, and store it in the library."""

import os
from collections.abc import Sequence
from pathlib import Path

from wordbias.core import limits
from wordbias.core.arrays import cores
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError, counted, listed
from wordbias.core.series import Series
from wordbias.io.corpora.corpus import Corpus
from wordbias.io.corpora.split import Split
from wordbias.io.corpora.tokens import Tokens
from wordbias.io.models import library
from wordbias.io.models.library import Draft, Record
from wordbias.io.models.word2vec import Recipe, suited, train_all

TRUSTWORTHY_TOKENS = 10_000_000
_FEWEST_TOKENS = 500


def train(
    corpus: str | os.PathLike[str],
    name: str,
    *,
    by: str | None = None,
    width: int | str | None = None,
    bounds: Sequence[int | str] | str | None = None,
    only: Sequence[int | str] | str = (),
    text_column: str | None = None,
    runs: int = 1,
    dimensions: int | None = None,
    window: int = 5,
    min_count: int | None = None,
    epochs: int | None = None,
    seed: int = 0,
    fast: bool = False,
    replace: bool = False,
    source: str | None = None,
    description: str = "",
) -> Embedding | Series:
    """Train on a text file, a folder or zip, or a CSV, xlsx or JSON Lines file, and store it as `name`.

    `by` names a column to split on: by category or, for dates, into periods of a `width` (years, or "6m") or
    between `bounds`. `only` names the categories or periods to keep. Settings left out are chosen to suit the
    corpus's size. The same `seed` gives the same vectors, unless `fast` lets several threads share each model.
    `source` and `description` are stored as given.
    """
    if_taken: library.IfTaken = "replace" if replace else "refuse"
    library.check_name(name, if_taken)
    split = Split(by, width, bounds, only)
    asked = {"dimensions": dimensions, "window": window, "min_count": min_count, "epochs": epochs, "runs": runs}
    most = {"dimensions": 2_000, "window": 100, "min_count": 10**6, "epochs": 1_000, "runs": limits.RUNS}
    chosen = {key: limits.whole_number(value, key, 1, most[key]) for key, value in asked.items() if value is not None}
    chosen |= {"seed": limits.random_seed(seed), "threads": cores() if fast else 1}
    path = Path(corpus).expanduser()
    with library.drafting() as draft:
        texts, notices = _tokenised(Corpus(path, text_column), draft, split)
        recipe = Recipe(**suited([tokens.total for tokens in texts.values()]) | chosen)
        texts = _large_enough(texts, recipe, notices, least=2 if by else 1)
        parts = train_all(texts, recipe, draft, split.settings())
        total = sum(tokens.total for tokens in texts.values())
        about = description or f"word2vec trained on {source or path.name} ({counted(total, 'token')})."
        record = Record(name, parts, source or f"Trained on {path.absolute()}", about, notices=notices)
        return library.publish(record, if_taken).open()


def _tokenised(corpus: Corpus, draft: Draft, split: Split) -> tuple[dict[str, Tokens], list[str]]:
    plan = split.plan(corpus)
    texts = {period: Tokens(draft.scratch() / str(number)) for number, period in enumerate(plan.documents)}
    empty = 0
    for value, text, _ in corpus.documents(split.by, "Splitting the text into words"):
        if (period := plan.period_of(value)) is not None:
            texts[period].add(text)
            empty += not text and bool(split.by)
    for tokens in texts.values():
        tokens.flush()
    return texts, corpus.notices() + plan.notices + [f"{counted(empty, 'document')} had no text."] * bool(empty)


def _large_enough(texts: dict[str, Tokens], recipe: Recipe, notices: list[str], least: int) -> dict[str, Tokens]:
    kept = {
        period: tokens
        for period, tokens in texts.items()
        if tokens.total >= _FEWEST_TOKENS and sum(count >= recipe.min_count for count in tokens.counts.values()) >= 2
    }
    sizes = [
        f"{period or 'the corpus'} has {counted(tokens.total, 'token')}"
        for period, tokens in texts.items()
        if period not in kept
    ]
    need = f"a model needs {_FEWEST_TOKENS} tokens, and words that occur {recipe.min_count} times"
    if len(kept) < least:
        raise InputError(f"There is too little text: {need}, but {listed(sizes)}.")
    if sizes:
        notices.append(f"Left out, since {need}: {listed(sizes)}.")
    smallest, *_, largest = sorted(2 * [tokens.total for tokens in kept.values()])
    if smallest < TRUSTWORTHY_TOKENS:
        size = f"its periods have {smallest:,} to {largest:,} tokens" if least > 1 else counted(smallest, "token")
        notices.append(
            f"The corpus is small: {size}. Below about {TRUSTWORTHY_TOKENS:,}, single words' scores are too noisy to "
            "trust. Use lists, intervals and several runs."
        )
    return kept
