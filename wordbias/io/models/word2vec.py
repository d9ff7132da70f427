"""gensim's word2vec on tokenised periods, repeatably and on every core."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass
from threading import Event
from typing import Any

import numpy as np

from wordbias.core.arrays import cores, unit
from wordbias.core.errors import InputError
from wordbias.core.intake import Batch, Details
from wordbias.core.progress import Task
from wordbias.io.corpora.tokens import Tokens
from wordbias.io.formats.source import Source
from wordbias.io.models import store
from wordbias.io.models.library import Draft
from wordbias.io.models.store import Part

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


def suited(sizes: list[int]) -> dict[str, int]:
    """A small corpus needs fewer dimensions, and more passes. Of several periods, the large ones decide."""
    ordered = np.sort(sizes)
    tokens = int(ordered[np.searchsorted(ordered.cumsum(), ordered.sum() / 2)])
    return {
        "dimensions": 50 if tokens < 200_000 else 100 if tokens < 20_000_000 else 300,
        "min_count": 3 if tokens < 50_000 else 5 if tokens < 20_000_000 else 20,
        "epochs": int(np.clip(round(5_000_000 / max(tokens, 1)), 5, 40)),
    }


def train_all(texts: dict[str, Tokens], recipe: Recipe, draft: Draft, more: dict[str, dict[str, Any]]) -> list[Part]:
    """Each model has one thread, which keeps it repeatable. The cores work on different periods and runs.

    `more` is what each period records of its training besides the recipe.
    """
    import gensim

    stop, done = Event(), Counter[tuple[str, int]]()
    task = Task("Training", recipe.epochs * recipe.runs * sum(tokens.total for tokens in texts.values()))
    jobs = sorted(
        ((period, run) for period in texts for run in range(recipe.runs)), key=lambda job: -texts[job[0]].total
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
        words, *_ = (futures[period, run].result() for run in range(recipe.runs))
        first, *others = (np.load(tokens.folder / f"run-{run}.npy", "r") for run in range(recipe.runs))
        if not all(np.isfinite(vectors).all() for vectors in (first, *others)):
            raise InputError("Training diverged. Try fewer epochs or a smaller window.")
        settings = (
            asdict(recipe)
            | more[period]
            | {"tokens": tokens.total, "algorithm": "skip-gram", "gensim": gensim.__version__}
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
                corpus_file=str(tokens.shard(shard)), total_words=count, epochs=1, start_alpha=start, end_alpha=end
            )
            yield count, model.wv
