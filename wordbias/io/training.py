"""Train word2vec on a corpus, as one model or as a series, and store it in the library."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np

from wordbias.core import limits
from wordbias.core.arrays import cores, unit
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError, counted, listed
from wordbias.core.intake import Batch, Details
from wordbias.core.progress import Task
from wordbias.core.series import Series
from wordbias.io import library, periods, store
from wordbias.io.corpus import Corpus
from wordbias.io.formats.source import Source
from wordbias.io.library import Draft, Record
from wordbias.io.store import Part
from wordbias.io.tokens import Tokens

TRUSTWORTHY_TOKENS = 10_000_000
_FEWEST_TOKENS = 500
_RATES = 0.025, 0.0001


@dataclass(frozen=True)
class Recipe:
    """Skip-gram with negative sampling, as in HistWords."""

    dimensions: int
    window: int
    min_count: int
    epochs: int
    seed: int
    runs: int
    threads: int
    negative: int = 5
    sample: float = 1e-3


def train(
    corpus: str | os.PathLike[str],
    name: str,
    *,
    by: str | None = None,
    width: int | str | None = None,
    bounds: Sequence[int | str] | str | None = None,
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
    between `bounds`. Settings left out are chosen to suit the corpus's size. The same `seed` gives the same
    vectors, unless `fast` lets several threads share each model. `source` and `description` are stored as given.
    """
    if_taken: library.IfTaken = "replace" if replace else "refuse"
    library.check_name(name, if_taken)
    if not by and (width is not None or bounds is not None):
        raise InputError("A width or bounds need a column of years or dates to split by (--by).", option="by")
    asked = {
        "dimensions": dimensions,
        "window": window,
        "min_count": min_count,
        "epochs": epochs,
        "runs": runs,
    }
    most = {"dimensions": 2_000, "window": 100, "min_count": 10**6, "epochs": 1_000, "runs": limits.RUNS}
    chosen = {key: limits.whole_number(value, key, 1, most[key]) for key, value in asked.items() if value is not None}
    chosen |= {
        "seed": limits.random_seed(seed),
        "threads": cores() if fast else 1,
    }
    path = Path(corpus).expanduser()
    with library.drafting() as draft:
        texts, notices = _tokenised(Corpus(path, text_column), draft, by, width, bounds)
        recipe = Recipe(**_suited([tokens.total for tokens in texts.values()]) | chosen)
        texts = _large_enough(texts, recipe, notices, least=2 if by else 1)
        split = {
            "by": by,
            "width": width,
            "bounds": bounds if isinstance(bounds, str | None) else list(map(str, bounds)),
        }
        parts = _train_all(texts, recipe, draft, split)
        total = sum(tokens.total for tokens in texts.values())
        about = description or f"word2vec trained on {source or path.name} ({counted(total, 'token')})."
        record = Record(name, parts, source or f"Trained on {path.absolute()}", about, notices=notices)
        return library.publish(record, if_taken).open()


def _suited(sizes: list[int]) -> dict[str, int]:
    """A small corpus needs fewer dimensions, and more passes. Of several periods, the large ones decide."""
    ordered = np.sort(sizes)
    tokens = int(ordered[np.searchsorted(ordered.cumsum(), ordered.sum() / 2)])
    return {
        "dimensions": 50 if tokens < 200_000 else 100 if tokens < 20_000_000 else 300,
        "min_count": 3 if tokens < 50_000 else 5 if tokens < 20_000_000 else 20,
        "epochs": int(np.clip(round(5_000_000 / max(tokens, 1)), 5, 40)),
    }


def _tokenised(
    corpus: Corpus,
    draft: Draft,
    by: str | None,
    width: int | str | None,
    bounds: Sequence[int | str] | str | None,
) -> tuple[dict[str, Tokens], list[str]]:
    period_of, order, notices = {"": ""}, [""], list[str]()
    if by:
        values = Counter(periods.without_time(value) for value, _ in corpus.documents(by, f"Reading {by}"))
        period_of, order, notices = periods.assign(values, by, width, bounds)
        if len(order) < 2:
            raise InputError(
                " ".join([f"Splitting on {by} gives {counted(len(order), 'period')}, not two or more.", *notices])
            )
    texts = {period: Tokens(draft.scratch() / str(number)) for number, period in enumerate(order)}
    empty = 0
    for value, text in corpus.documents(by, "Splitting the text into words"):
        if (period := period_of.get(periods.without_time(value))) is not None:
            texts[period].add(text)
            empty += not text and bool(by)
    for tokens in texts.values():
        tokens.flush()
    return texts, corpus.notices() + notices + [f"{counted(empty, 'document')} had no text."] * bool(empty)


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


def _train_all(texts: dict[str, Tokens], recipe: Recipe, draft: Draft, split: dict[str, Any]) -> list[Part]:
    """Each model has one thread, which keeps it repeatable. The cores work on different periods and runs."""
    import gensim

    stop, done = Event(), Counter[tuple[str, int]]()
    task = Task("Training", recipe.epochs * recipe.runs * sum(tokens.total for tokens in texts.values()))
    jobs = sorted(
        ((period, run) for period in texts for run in range(recipe.runs)),
        key=lambda job: -texts[job[0]].total,
    )
    done.update(dict.fromkeys(jobs, 0))

    def work(period: str, run: int) -> list[str]:
        for count, vectors in _train_one(texts[period], recipe, run):  # noqa: B007
            done[period, run] += count
            if stop.is_set():
                return []
        np.save(texts[period].folder / f"run-{run}.npy", vectors.vectors)
        return vectors.index_to_key if run == 0 else []

    with ThreadPoolExecutor(max(1, cores() // recipe.threads)) as pool:
        futures = {job: pool.submit(work, *job) for job in jobs}
        try:
            while wait(futures.values(), timeout=0.2).not_done:
                task.update(done.total())
                for future in futures.values():
                    if future.done():
                        future.result()
        except BaseException:
            stop.set()
            pool.shutdown(cancel_futures=True)
            raise

    parts = []
    for period, tokens in texts.items():
        words = [futures[period, run].result() for run in range(recipe.runs)][0]  # noqa: RUF015
        first, *others = (np.load(tokens.folder / f"run-{run}.npy", "r") for run in range(recipe.runs))
        if not all(np.isfinite(vectors).all() for vectors in (first, *others)):
            raise InputError("Training diverged. Try fewer epochs or a smaller window.")
        settings = (
            asdict(recipe) | split | {"tokens": tokens.total, "algorithm": "skip-gram", "gensim": gensim.__version__}
        )
        batch = Batch(words, unit(first), np.array([tokens.counts[word] for word in words]))
        part = draft.write(
            Source([batch], Details(format="trained word2vec", training=settings), map(unit, others)), period
        )
        tokens.keep_sentences(draft.root / part.folder / store.SENTENCES)
        parts.append(part)
    return parts


def _train_one(tokens: Tokens, recipe: Recipe, run: int) -> Iterator[tuple[int, Any]]:
    """Yields after every shard, with the number of tokens in it and the vectors so far."""
    from gensim.models import Word2Vec

    random = np.random.default_rng([recipe.seed, run])
    model = Word2Vec(
        sg=1,
        vector_size=recipe.dimensions,
        window=recipe.window,
        min_count=recipe.min_count,
        negative=recipe.negative,
        sample=recipe.sample,
        workers=recipe.threads,
        seed=int(random.integers(2**31)),
    )
    model.build_vocab_from_freq({word: count for word, count in tokens.counts.items() if count >= recipe.min_count})
    seen, total = 0, tokens.total * recipe.epochs
    for _ in range(recipe.epochs):
        # In a fixed order, the end of the corpus would always have the last word.
        for shard in random.permutation(len(tokens.shards)):
            count = tokens.shards[shard]
            start, end = np.interp([seen, seen := seen + count], [0, total], _RATES).tolist()
            model.train(
                corpus_file=str(tokens.shard(shard)),
                total_words=count,
                epochs=1,
                start_alpha=start,
                end_alpha=end,
            )
            yield count, model.wv
