"""An axis as the user defines it, and as one model sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordbias.core import intervals, limits, metrics
from wordbias.core.arrays import Floats, Mask, Rows, map_rows, unit
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.lexicon import Lookup
from wordbias.core.wording import counted, listed

MEAN_ABSOLUTE = "mean absolute"
# Result tables have one column per axis beside these.
_RESERVED = {"word", "axis", "strength", MEAN_ABSOLUTE}


@dataclass(frozen=True)
class Pole:
    """One end of an axis: a group's name and the seed words that stand for it."""

    name: str
    words: Sequence[str]

    def __post_init__(self) -> None:
        _check_name(self.name, "pole")
        if not isinstance(self.words, list | tuple) or not all(isinstance(word, str) for word in self.words):
            raise InputError(f"The words of the pole {self.name} must be a list of strings.")
        limits.at_most(len(self.words), limits.POLE_WORDS, f"words in the pole {self.name}")
        object.__setattr__(self, "words", tuple(self.words))


@dataclass(frozen=True)
class Axis:
    """Two poles. A positive score leans toward `b`."""

    name: str
    a: Pole
    b: Pole
    source: str = ""

    def __post_init__(self) -> None:
        _check_name(self.name, "axis")
        if self.name in _RESERVED or self.name.endswith(" (raw)"):
            raise InputError(f"An axis cannot be called “{self.name}”, which names a column of the results.")
        if self.a.name.casefold() == self.b.name.casefold():
            raise InputError(f"Both poles of {self.name} are called “{self.a.name}”. Rename one.")

    def toward(self, score: float) -> str:
        return self.b.name if score > 0 else self.a.name


def _check_name(name: object, kind: str) -> None:
    if not isinstance(name, str) or not name.strip() or len(name) > 80:
        raise InputError(f"Every {kind} needs a name of 1 to 80 characters.")


def is_weak(seeds: Lookup) -> bool:
    """A pole with under five words, or under half of its entries, in the model."""
    return len(seeds.words) < 5 or 2 * len(seeds.missing) > seeds.asked


@dataclass(frozen=True, eq=False)
class FittedAxis:
    """An axis with its seed words looked up in a model."""

    axis: Axis
    model: Embedding
    a: Lookup
    b: Lookup

    @classmethod
    def fit(cls, axis: Axis, model: Embedding) -> "FittedAxis":
        return cls(axis, model, model.lookup(axis.a.words), model.lookup(axis.b.words))

    @property
    def name(self) -> str:
        return self.axis.name

    @property
    def poles(self) -> list[tuple[Pole, Lookup]]:
        return [(self.axis.a, self.a), (self.axis.b, self.b)]

    @property
    def weak(self) -> bool:
        return is_weak(self.a) or is_weak(self.b)

    def seeds(self, run: int = 0) -> tuple[Floats, Floats]:
        vectors = self.model.runs[run]
        return vectors[self.a.rows].astype(np.float64), vectors[self.b.rows].astype(np.float64)

    def scores(self, metric: str, rows: Rows, run: int = 0) -> Floats:
        return map_rows(metrics.scorer(metric, *self.seeds(run)), self.model.runs[run], rows)

    def draws(self, seed: int) -> tuple[np.random.Generator, ...]:
        """Each pole's draws depend on its own words only, so that swapping the poles mirrors every result."""
        return tuple(np.random.default_rng([seed, *seeds.rows.tolist()]) for seeds in (self.a, self.b))

    def resampled(self, metric: str, seed: int, run: int = 0) -> metrics.Scorer:
        return intervals.resampled_scorer(metric, *self.seeds(run), self.draws(seed))

    def intervals(self, metric: str, rows: Rows, seed: int) -> Floats:
        return intervals.intervals(self.resampled(metric, seed), self.model.vectors, rows)

    def robust(self, metric: str, rows: Rows, seed: int) -> Mask:
        return intervals.robust(self.resampled(metric, seed), *self.seeds(), self.model.vectors, rows)

    def seed_notices(self, rows: Rows) -> list[str]:
        seeds = self.model.words.take(rows[self.is_seed(rows)])
        return [f"Seeds of {self.name}, so they lean on it by definition: {listed(seeds, 50)}."] if seeds else []

    def is_seed(self, rows: Rows) -> Mask:
        return np.isin(rows, np.concatenate([self.a.rows, self.b.rows]))

    @property
    def problem(self) -> str | None:
        """Why this model cannot be scored on the axis, if it cannot."""
        empty = [pole.name for pole, seeds in self.poles if not seeds.words]
        if empty:
            return f"{self.name} cannot be scored: {self.model.name} has no word of {' or '.join(empty)}."
        means = np.array([seeds.mean(axis=0) for seeds in self.seeds()])
        if np.linalg.norm(means, axis=1).min() < 1e-6:
            return f"{self.name} cannot be scored: the words of one pole cancel out."
        if np.linalg.norm(np.diff(unit(means), axis=0)) < 1e-6:
            return f"{self.name} cannot be scored: its two poles are equal in {self.model.name}."
        return None

    def summary(self) -> dict[str, Any]:
        a, b = ({"name": pole.name, "weak": is_weak(seeds), **seeds.summary()} for pole, seeds in self.poles)
        return {"name": self.name, "source": self.axis.source, "a": a, "b": b}

    def notices(self) -> list[str]:
        notices = []
        for pole, seeds in self.poles:
            notices += seeds.notices(f"{self.name}, {pole.name}")
            if is_weak(seeds):
                notices.append(
                    f"{self.name}: {pole.name} is a weak pole. It rests on {counted(len(seeds.words), 'word')} "
                    f"of its {seeds.asked}."
                )
        if shared := [word for word in self.a.words if word in self.b.words]:
            notices.append(f"{self.name}: both poles hold {listed(shared)}.")
        return notices
