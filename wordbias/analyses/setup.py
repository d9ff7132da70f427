"""The choices that analyses share: model, axes, metric, vocabulary and seed."""

from collections.abc import Sequence
from typing import Any

import wordbias
from wordbias.core import limits
from wordbias.core.arrays import Rows
from wordbias.core.axis import Axis, FittedAxis
from wordbias.core.errors import InputError, choose, listed
from wordbias.core.language import looks_english
from wordbias.core.lexicon import Lookup
from wordbias.core.metrics import METRICS
from wordbias.core.view import DEFAULT_SIZE, View, VocabularySize
from wordbias.io import builtin
from wordbias.io.axes_files import Axes, as_axes
from wordbias.io.builtin import WordList
from wordbias.io.loading import Model, as_model

DEFAULT_METRIC = "cosine"


def first_settings(analysis: str) -> dict[str, Any]:
    return {"analysis": analysis, "version": wordbias.__version__}


def named_axes(axes: Axes | None, names: str | Sequence[str] | None) -> list[Axis]:
    """The axes of these names, or all. With no axes given, any built-in one may be named."""
    if not names:
        return as_axes(axes)
    names = [names] if isinstance(names, str) else names
    known = {axis.name: axis for axis in (builtin.axes().values() if axes is None else as_axes(axes))}
    return [known[name] for name in dict.fromkeys(choose(name, known, "axis", "axis") for name in names)]


class Setup:
    """Checks the shared choices, and gathers the settings and notices that the result will carry."""

    def __init__(
        self,
        analysis: str,
        model: Model,
        metric: str = DEFAULT_METRIC,
        vocabulary: VocabularySize = DEFAULT_SIZE,
        seed: int = 0,
    ) -> None:
        self.metric = choose(metric, METRICS, "metric")
        self.seed = limits.random_seed(seed)
        self.model = as_model(model)
        self.view = View(self.model, vocabulary)
        self.notices = list(self.model.notices)
        if len(self.model.runs) > 1:
            self.notices.append(
                f"This uses the first of {len(self.model.runs)} training runs. A trend averages them all."
            )
        self.settings: dict[str, Any] = {
            **first_settings(analysis),
            "model": self.model.name,
            "model_hash": self.model.details.content_hash,
            "metric": self.metric,
            "vocabulary": self.view.size,
            "seed": self.seed,
        }

    def fit(self, axes: Axes | None) -> list[FittedAxis]:
        """The axes that this model can be scored on. Only a built-in axis may be left out."""
        usable, problems = [], []
        wanted = as_axes(axes)
        for axis in (FittedAxis.fit(axis, self.model) for axis in wanted):
            if not (problem := axis.problem):
                usable.append(axis)
            elif axis.axis in builtin.axes().values():
                problems.append(problem)
            else:
                raise InputError(problem)
        if not usable:
            raise InputError(" ".join([*problems, "Give axes made of this model's own words (--axes FILE)."]))
        self.notices += problems + [notice for axis in usable for notice in axis.notices()]
        if any(axis.axis in builtin.axes().values() for axis in usable) and not looks_english(self.model):
            self.notices.append(
                f"{self.model.name} does not look like an English model, so the built-in English axes may not "
                "apply. Give axes in its own language."
            )
        self.settings["axes"] = [axis.summary() for axis in usable]
        return usable

    def look_up(self, words: WordList, axes: list[FittedAxis] | None = None, least: int = 1) -> Lookup:
        found = self.model.lookup(words.words)
        if len(found.words) < least:
            raise InputError(
                f"{self.model.name} has {len(found.words) or 'none'} of the words in {words.name}, and at least "
                f"{least} must be found."
                + (f" Missing: {listed(found.missing)}." if found.missing else "")
                + "".join(f" {notice}" for notice in words.notices)
            )
        self.notices += [*words.notices, *found.notices(words.name)]
        self.settings.setdefault("lists", []).append(words.summary(found))
        self.mark_seeds(found.rows, axes or [])
        return found

    def mark_seeds(self, rows: Rows, axes: list[FittedAxis]) -> None:
        self.notices += [notice for axis in axes for notice in axis.seed_notices(rows)]
