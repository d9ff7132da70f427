"""The words that several models share, so that a change of words cannot pose as a change of bias."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np
import pyarrow.compute as pc

from wordbias.analyses.shared.setup import first_settings, usable_axes
from wordbias.core.arrays import Rows
from wordbias.core.axis import Axis, FittedAxis
from wordbias.core.embedding import Embedding
from wordbias.core.lexicon import Lookup
from wordbias.core.view import View, VocabularySize
from wordbias.core.wording import listed


def tokens_of(model: Embedding) -> int | None:
    """The size of the training text, where it is known."""
    if model.details.training:
        return model.details.training["tokens"]
    return None if model.counts is None else int(model.counts.sum())


def pair_settings(analysis: str, models: Mapping[str, Embedding]) -> dict[str, Any]:
    names = {side.lower(): model.name for side, model in models.items()}
    return (
        first_settings(analysis)
        | names
        | {f"{side.lower()}_hash": model.details.content_hash for side, model in models.items()}
    )


def notices_of(models: Iterable[Embedding]) -> list[str]:
    return [f"{model.name}: {notice}" for model in models for notice in model.notices]


def matched(models: Sequence[Embedding], rows: Sequence[Rows]) -> list[Rows]:
    """Of each model's `rows`, those whose word all the others have too, in the first model's order."""
    first, *others = (model.words.array.take(some) for model, some in zip(models, rows))
    places = [np.arange(len(first))]
    places += [pc.index_in(first, other).fill_null(-1).to_numpy() for other in others]
    everywhere = reduce(np.logical_and, (place >= 0 for place in places))
    return [some[place[everywhere]] for some, place in zip(rows, places)]


def _exact_first(model: Embedding, entries: Sequence[str]) -> Lookup:
    """Where "Bill" and "bill" find one vector, the model's own spelling keeps it, whatever their order."""
    found = model.lookup(entries)
    return model.lookup(sorted(entries, key=found.respelled.__contains__)) if found.merged else found


class Common:
    """Look-ups across labelled models. Where counts are known, a word under `min_count` is absent."""

    def __init__(self, models: Mapping[str, Embedding], min_count: int = 0) -> None:
        self.models, self.min_count = models, min_count

    def _counted(self, model: Embedding, rows: Rows) -> Rows:
        return rows if model.counts is None else rows[model.counts[rows] >= self.min_count]

    def present(self, entries: Sequence[str]) -> dict[str, dict[str, int]]:
        """For each model, the row of every entry that it has."""
        rows = {}
        for label, model in self.models.items():
            found = _exact_first(model, entries)
            enough = set(self._counted(model, found.rows).tolist())
            rows[label] = {entry: row for entry, row in zip(found.entries, found.rows.tolist()) if row in enough}
        for entry in entries:
            forms = {label: self.models[label].words[own[entry]] for label, own in rows.items() if entry in own}
            # "Bill" must not stand in for "bill" in one model only. An uncased model's "bill" does cover "Bill".
            for label, form in forms.items() if entry in forms.values() else ():
                if form not in (entry, form.lower()) and form.casefold() == entry.casefold():
                    del rows[label][entry]
        return rows

    def lookup(
        self, entries: Sequence[str], present: Mapping[str, Mapping[str, int]] | None = None
    ) -> dict[str, Lookup]:
        """For each model, the entries that all of them have. The rest count as missing."""
        present = present or self.present(entries)
        shared = [entry for entry in entries if all(entry in rows for rows in present.values())]
        merged = set(_exact_first(next(iter(self.models.values())), entries).merged) - set(shared)
        accounted = merged.union(shared)
        missing = [entry for entry in entries if entry not in accounted]
        found = {label: model.lookup(shared) for label, model in self.models.items()}
        respelled = {entry: word for each in found.values() for entry, word in each.respelled.items()}
        shared_outcome: dict[str, Any] = {"missing": missing, "merged": sorted(merged), "respelled": respelled}
        return {label: replace(each, **shared_outcome) for label, each in found.items()}

    def fit(self, axis: Axis) -> dict[str, FittedAxis]:
        a, b = (self.lookup(pole.words) for pole in (axis.a, axis.b))
        return {label: FittedAxis(axis, model, a[label], b[label]) for label, model in self.models.items()}

    def usable(self, axes: list[Axis], notices: list[str], advice: str = "") -> list[dict[str, FittedAxis]]:
        """The axes that have seeds in every model."""
        fitted = {axis: self.fit(axis) for axis in axes}
        judged = [(next(iter(each.values())), self._problem(list(each.values()))) for each in fitted.values()]
        return [fitted[first.axis] for first in usable_axes(judged, notices, advice)]

    def _problem(self, fitted: list[FittedAxis]) -> str | None:
        if empty := [pole.name for pole, seeds in fitted[0].poles if not seeds.words]:
            names = listed([model.name for model in self.models.values()], 4)
            return f"{fitted[0].name} cannot be scored: no word of {' or '.join(empty)} is in all of {names}."
        return next(filter(None, (each.problem for each in fitted)), None)

    def vocabulary(self, size: VocabularySize) -> dict[str, Rows]:
        """For each model, the rows of the words that are in view in all."""
        models = list(self.models.values())
        return dict(
            zip(self.models, matched(models, [self._counted(model, View(model, size).rows) for model in models]))
        )
