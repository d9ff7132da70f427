"""How much a word's score depends on which seed words were chosen."""

import numpy as np

from wordbias.core.arrays import Floats, Mask, Rows, map_rows
from wordbias.core.metrics import METRICS, Scorer, Seeds

DRAWS = 1_000
ALPHA = 0.05


def resampled_scorer(metric: str, a: Floats, b: Floats, draws: tuple[np.random.Generator, ...]) -> Scorer:
    """Scores under 1,000 resamplings of each pole's seeds, a column each."""
    return METRICS[metric](Seeds.resampled(a, DRAWS, draws[0]), Seeds.resampled(b, DRAWS, draws[1]))


def central(draws: Floats) -> Floats:
    """The central 95% of each row, as `np.quantile` gives it. The rows are reordered.

    NumPy partitions many times faster at one place than at several, so each end takes its turn.
    """
    place = ALPHA / 2 * (draws.shape[-1] - 1)
    at, share = int(place), place % 1
    draws.partition(at + 1)
    low = (1 - share) * draws[..., : at + 1].max(axis=-1) + share * draws[..., at + 1]
    draws.partition(-2 - at)
    high = (1 - share) * draws[..., -1 - at :].min(axis=-1) + share * draws[..., -2 - at]
    return np.stack([low, high], axis=-1)


def intervals(score: Scorer, vectors: Floats, rows: Rows) -> Floats:
    """Each word's low and high end."""
    return map_rows(lambda words: central(score(words)), vectors, rows, block=1_024)


def significant_side(words: Floats, a: Floats, b: Floats) -> Floats:
    """1 or -1 where Student's t-test between a word's cosines to the two poles gives p < 0.05, else 0."""
    from scipy.special import stdtrit

    freedom = len(a) + len(b) - 2
    if freedom < 1:
        return np.zeros(len(words))
    to_a, to_b = (words @ pole.T.astype(np.float32) for pole in (a, b))
    difference = to_b.mean(axis=1) - to_a.mean(axis=1)
    pooled = (to_a.var(axis=1) * len(a) + to_b.var(axis=1) * len(b)) / freedom
    error = np.sqrt(pooled * (1 / len(a) + 1 / len(b)))
    return np.sign(difference) * (np.abs(difference) > stdtrit(freedom, 1 - ALPHA / 2) * error)


def robust(score: Scorer, a: Floats, b: Floats, vectors: Floats, rows: Rows) -> Mask:
    """The interval excludes zero, and the t-test agrees in sign. Either alone passes too many words."""
    side = map_rows(lambda words: significant_side(words, a, b), vectors, rows)
    passed = side != 0
    passed[passed] = (intervals(score, vectors, rows[passed]) * side[passed, None] > 0).all(axis=1)
    return passed


def mean_draws(scorers: list[Scorer], vectors: Floats, rows: Rows, random: np.random.Generator) -> Floats:
    """A list's mean score when both the list and the seeds are resampled: a row of draws per scorer."""
    totals = np.zeros((len(scorers), DRAWS))
    undrawn = np.full(DRAWS, len(rows))
    for start in range(0, len(rows), 2_048):
        words = vectors[rows[start : start + 2_048]]
        here = random.binomial(undrawn, len(words) / (len(rows) - start))
        undrawn -= here
        times = random.multinomial(here, np.full(len(words), 1 / len(words))).astype(np.float32)
        totals += [np.einsum("wd,dw->d", score(words), times) for score in scorers]
    return totals / len(rows)
