"""The four bias scores. Positive is toward pole B.

Each metric takes the two poles and returns a function from unit word vectors to scores, with one column
per weighting of the seeds. Equal weights give the score itself; resampled weights give its interval.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.linalg import multi_dot

from wordbias.core.arrays import Floats

Scorer = Callable[[Floats], Floats]


class Seeds(NamedTuple):
    """A pole's unit vectors, and columns of weights that each sum to one."""

    vectors: Floats
    weights: Floats

    @classmethod
    def equal(cls, vectors: Floats) -> "Seeds":
        return cls(vectors, np.full((len(vectors), 1), 1 / len(vectors)))

    @classmethod
    def resampled(cls, vectors: Floats, draws: int, random: np.random.Generator) -> "Seeds":
        return cls(vectors, resampled_weights(len(vectors), draws, random))

    @property
    def squared_length(self) -> Floats:
        """Of each weighted mean."""
        return (self.vectors @ self.vectors.T @ self.weights * self.weights).sum(axis=0)


def resampled_weights(count: int, draws: int, random: np.random.Generator) -> Floats:
    """Each column draws `count` items with replacement, and gives the share that fell on each."""
    return random.multinomial(count, np.full(count, 1 / count), draws).T / count


def _stack(a: Floats, b: Floats) -> Floats:
    return np.vstack([a, b]).astype(np.float32)


def _distance(products: Floats, squared_length: Floats | float = 1.0) -> Floats:
    """From a unit vector to a point, given their dot product and the point's squared length."""
    squared = 1 + squared_length - 2 * products
    # A seed's distance to itself is rounding error, which the root would blow up to 0.001.
    squared[squared < 2e-6] = 0
    return np.sqrt(squared, out=squared)


def cosine(a: Seeds, b: Seeds) -> Scorer:
    """Cosine distance to A's mean less that to B's mean (Ghai, Hoque and Mueller 2021)."""
    seeds = _stack(a.vectors, b.vectors).T
    to_a, to_b = (pole.weights / np.sqrt(pole.squared_length.clip(1e-12)) for pole in (a, b))
    weights = _stack(-to_a, to_b)
    return lambda words: multi_dot([words, seeds, weights])


def euclidean(a: Seeds, b: Seeds) -> Scorer:
    """norm(w - mean of A) - norm(w - mean of B), the means not rescaled (Garg et al. 2018)."""

    def distance_to(pole: Seeds) -> Scorer:
        seeds, weights, length = (part.astype(np.float32) for part in (*pole, pole.squared_length))
        return lambda words: _distance(multi_dot([words, seeds.T, weights]), length)

    to_a, to_b = distance_to(a), distance_to(b)
    return lambda words: to_a(words) - to_b(words)


def pairwise(a: Seeds, b: Seeds) -> Scorer:
    """Mean distance to A's words less mean distance to B's words (Garg et al.'s variant)."""
    seeds, weights = _stack(a.vectors, b.vectors).T, _stack(a.weights, -b.weights)
    return lambda words: _distance(words @ seeds) @ weights


def effect(a: Seeds, b: Seeds) -> Scorer:
    """Mean cosine to B's words less that to A's, over the sample SD of them all (single-category WEAT)."""
    seeds, contrast = _stack(a.vectors, b.vectors).T, _stack(-a.weights, b.weights)
    times = _stack(a.weights * len(a.vectors), b.weights * len(b.vectors))
    count = len(times)

    def score(words: Floats) -> Floats:
        cosines = words @ seeds
        cosines -= cosines.mean(axis=1, keepdims=True)
        variance = (cosines**2 @ times - (cosines @ times) ** 2 / count) / (count - 1)
        spread = np.sqrt(variance.clip(0))
        return np.divide(cosines @ contrast, spread, out=np.zeros_like(spread), where=spread > 1e-7)

    return score


METRICS: dict[str, Callable[[Seeds, Seeds], Scorer]] = {
    "cosine": cosine,
    "euclidean": euclidean,
    "pairwise": pairwise,
    "effect": effect,
}


def scorer(metric: str, a: Floats, b: Floats) -> Scorer:
    """One score per word, with every seed counting equally."""
    score = METRICS[metric](Seeds.equal(a), Seeds.equal(b))
    return lambda words: score(words)[:, 0]
