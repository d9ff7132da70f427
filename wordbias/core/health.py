"""How sound an axis is, given its seeds and a sample of the vocabulary."""

import numpy as np

from wordbias.core.arrays import Floats, unit
from wordbias.core.metrics import METRICS, Seeds

SPLITS = 100
POOR_RELIABILITY, GOOD_RELIABILITY = 0.4, 0.7


def correlations(first: Floats, second: Floats) -> Floats:
    """Pearson's r, column by column. It is NaN where a column is constant."""
    first, second = (part - part.mean(axis=0, dtype=np.float64) for part in (first, second))
    with np.errstate(invalid="ignore", divide="ignore"):
        products = (first * second).sum(axis=0) / np.sqrt((first**2).sum(axis=0) * (second**2).sum(axis=0))
    return np.clip(products, -1, 1)


def split_half(metric: str, a: Floats, b: Floats, words: Floats, draws: tuple[np.random.Generator, ...]) -> float:
    """The mean correlation between the scores that two random halves of the seeds give."""
    if min(len(a), len(b)) < 2:
        return np.nan

    def halves(vectors: Floats, random: np.random.Generator) -> Seeds:
        first = random.permuted(np.tile(np.arange(len(vectors))[:, None] % 2, SPLITS), axis=0)
        both = np.hstack([first, 1 - first])
        return Seeds(vectors, both / both.sum(axis=0))

    scores = METRICS[metric](halves(a, draws[0]), halves(b, draws[1]))(words)
    return float(np.nan_to_num(correlations(scores[:, :SPLITS], scores[:, SPLITS:])).mean())


def influence(metric: str, a: Floats, b: Floats, words: Floats) -> Floats:
    """For each seed, 1 less the correlation between the scores with it and without it."""
    kept = 1 - np.eye(len(a) + len(b), len(a) + len(b) + 1)  # the last column leaves nothing out

    def without_each(vectors: Floats, rows: Floats) -> Seeds:
        rows = rows if len(vectors) > 1 else np.ones_like(rows)
        return Seeds(vectors, rows / rows.sum(axis=0))

    scores = METRICS[metric](without_each(a, kept[: len(a)]), without_each(b, kept[len(a) :]))(words)
    alone = np.repeat([len(a) == 1, len(b) == 1], [len(a), len(b)])
    return np.where(alone, 1, 1 - np.nan_to_num(correlations(scores[:, :-1], scores[:, -1:])))


def margins(own: Floats, other: Floats) -> Floats:
    """Each seed's cosine to the rest of its pole, less its cosine to the other pole. Below 0, it is astray."""
    rest = own.sum(axis=0) - own if len(own) > 1 else own
    return np.vecdot(own, rest) / np.linalg.norm(rest, axis=1).clip(1e-12) - own @ unit(other.mean(axis=0))
