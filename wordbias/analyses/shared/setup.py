"""The choices that analyses share: model, axes, metric, vocabulary and seed."""

from collections.abc import Iterable, Sequence
from typing import Any

import wordbias
from wordbias.core import limits
from wordbias.core.arrays import Rows
from wordbias.core.axis import Axis, FittedAxis
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError, choose
from wordbias.core.health import POOR_RELIABILITY
from wordbias.core.language import looks_english
from wordbias.core.lexicon import Lookup
from wordbias.core.metrics import METRICS
from wordbias.core.view import DEFAULT_SIZE, View, VocabularySize
from wordbias.core.wording import listed
from wordbias.io import builtin
from wordbias.io.builtin import WordList
from wordbias.io.models.loading import Model, as_model
from wordbias.io.tabular.axes_files import Axes, as_axes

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


def usable_axes(judged: Sequence[tuple[FittedAxis, str | None]], notices: list[str], advice: str) -> list[FittedAxis]:
    """The axes that have no problem. Only a built-in axis may be left out, and never all of them."""
    published = builtin.axes().values()
    usable = [axis for axis, problem in judged if not problem]
    left_out = [problem for _, problem in judged if problem]
    own = [problem for axis, problem in judged if problem and axis.axis not in published]
    if own or not usable:
        raise InputError(" ".join([*(own or left_out), advice]).strip())
    notices += left_out + [notice for axis in usable for notice in axis.notices()]
    if any(axis.axis in published for axis in usable) and not looks_english(model := usable[0].model):
        notices.append(
            f"{model.name} does not look like an English model, so the built-in English axes may not apply. Give "
            "axes in its own language."
        )
    return usable


def first_run_notice(models: Iterable[Embedding]) -> list[str]:
    runs = max(len(model.runs) for model in models)
    return [f"Bias scores use the first of {runs} training runs. A trend averages them all."] if runs > 1 else []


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
        self.notices = [*self.model.notices, *first_run_notice([self.model])]
        self.settings: dict[str, Any] = {
            **first_settings(analysis),
            "model": self.model.name,
            "model_hash": self.model.details.content_hash,
            "metric": self.metric,
            "vocabulary": self.view.size,
            "seed": self.seed,
        }

    def fit(self, axes: Axes | None) -> list[FittedAxis]:
        """The axes that this model can be scored on."""
        fitted = [FittedAxis.fit(axis, self.model) for axis in as_axes(axes)]
        advice = "Give axes made of this model's own words (--axes FILE)."
        usable = usable_axes([(axis, axis.problem) for axis in fitted], self.notices, advice)
        self.settings["axes"] = [axis.summary() for axis in usable]
        return usable

    def unreliable(self, axes: Iterable[FittedAxis]) -> dict[str, float]:
        """The axes on which two halves of the seeds agree poorly, with their correlation."""
        agreement = {axis.name: self.view.reliability(axis, self.metric, self.seed) for axis in axes}
        return {name: r for name, r in agreement.items() if r < POOR_RELIABILITY}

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
