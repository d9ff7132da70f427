"""Words that lean to several groups at once, beside the count that chance would give."""

from collections.abc import Sequence
from itertools import combinations
from numbers import Real

import numpy as np
import pandas as pd

from wordbias.analyses.shared.result import Result
from wordbias.analyses.shared.setup import DEFAULT_METRIC, Setup
from wordbias.core.arrays import Mask
from wordbias.core.axis import Axis, FittedAxis
from wordbias.core.errors import InputError, choose
from wordbias.core.view import DEFAULT_SIZE, VocabularySize
from wordbias.core.wording import counted
from wordbias.figures import evidence
from wordbias.io import builtin
from wordbias.io.models.loading import Model
from wordbias.io.tabular.axes_files import Axes, as_axes


def intersect(
    model: Model,
    poles: str | Sequence[str] = (),
    *,
    threshold: float = 0.75,
    robust: bool = False,
    axes: Axes | None = None,
    metric: str = DEFAULT_METRIC,
    vocabulary: VocabularySize = DEFAULT_SIZE,
    seed: int = 0,
) -> Result:
    """The words at or past the `threshold` percentile toward every pole, ranked by their weakest pole.

    A pole is named alone ("Male") or with its axis ("Gender:Male"). The axes' columns hold percentiles.
    `tables["pairs"]` has every pair of poles, observed against expected. With no poles it is the main table.
    """
    if not isinstance(threshold, Real) or not 0 < threshold <= 1:
        raise InputError(f"The threshold is a percentile above 0 and at most 1, such as 0.75, not {threshold}.")
    setup = Setup("intersect", model, metric, vocabulary, seed)
    defined = as_axes(axes)
    offered = list(builtin.axes().values()) if axes is None else defined
    chosen = [_pole(name, offered) for name in (poles.split(",") if isinstance(poles, str) else poles)]
    if len(chosen) == 1 or len({axis for axis, _ in chosen}) < len(chosen):
        raise InputError("An intersection needs two or more poles, each from a different axis.")
    for axis, _ in chosen:
        if problem := FittedAxis.fit(axis, setup.model).problem:
            raise InputError(problem)
    fitted = setup.fit(list(dict.fromkeys([*defined, *(axis for axis, _ in chosen)])))
    if len(fitted) < 2:
        raise InputError("Intersections need at least two axes that this model can be scored on.")
    percentiles = {axis.axis: setup.view.scores(axis, setup.metric, "percentile") for axis in fitted}
    past = {
        (axis.axis, sign): (sign * percentiles[axis.axis] >= threshold)
        & (setup.view.robust(axis, setup.metric, setup.seed) if robust else True)
        for axis in fitted
        for sign in (-1, 1)
    }
    pairs = pd.DataFrame(
        [
            [
                first.name,
                first.toward(one),
                second.name,
                second.toward(other),
                *_counts([past[first, one], past[second, other]]),
            ]
            for (first, one), (second, other) in combinations(past, 2)
            if first != second
        ],
        columns=["axis_1", "pole_1", "axis_2", "pole_2", "observed", "expected"],
    )
    pairs["ratio"] = pairs["observed"] / pairs["expected"].where(pairs["expected"] > 0)
    pairs = pairs.sort_values("ratio", ascending=False, kind="stable", ignore_index=True)
    names = [axis.toward(sign) for axis, sign in chosen]
    settings = setup.settings | {"scaling": "percentile", "poles": names, "threshold": threshold, "robust": robust}
    charts = {"pairs": lambda: evidence.pairs(pairs, settings, list(setup.unreliable(fitted)))}
    if not chosen:
        top = pairs.iloc[0]
        summary = (
            f"The most crowded pair is {top.pole_1} and {top.pole_2}: {_found(top.observed, top.expected, robust)}."
        )
        cautions = _cautions(setup, [axis for axis in fitted if axis.name in (top.axis_1, top.axis_2)])
        return Result(pairs, settings, setup.notices, [summary, *cautions], {"pairs": pairs}, charts)

    masks = [past[pole] for pole in chosen]
    inside = np.flatnonzero(np.all(masks, axis=0))
    strength = np.min([sign * percentiles[axis][inside] for axis, sign in chosen], axis=0)
    order = np.argsort(-strength, kind="stable")
    rows = setup.view.rows[inside[order]]
    table = pd.DataFrame(
        {"word": setup.model.words.take(rows), "strength": strength[order]}
        | {axis.name: column[inside[order]] for axis, column in percentiles.items()}
    )
    setup.mark_seeds(rows, fitted)
    settings["observed"], settings["expected"] = counts = _counts(masks)
    summary = f"{' and '.join(names)} at {threshold:g}: {_found(*counts, robust)}. A long list alone is no finding."
    cautions = _cautions(setup, [axis for axis in fitted if axis.axis in dict(chosen)])
    return Result(table, settings, setup.notices, [summary, *cautions], {"pairs": pairs}, charts)


def _cautions(setup: Setup, axes: list[FittedAxis]) -> list[str]:
    """A crowded corner means little if other seed words would have filled it with other words."""
    return [
        f"Take care: {name} is unreliable in this model. Two halves of its seeds agree poorly (r = {r:.2f})."
        for name, r in setup.unreliable(axes).items()
    ]


def _pole(name: str, axes: list[Axis]) -> tuple[Axis, int]:
    """The axis of a pole, and the sign of its side."""
    sides = {f"{axis.name}:{axis.toward(sign)}": (axis, sign) for axis in axes for sign in (-1, 1)}
    matches = [key for key, (axis, sign) in sides.items() if axis.toward(sign).casefold() == name.strip().casefold()]
    if len(matches) > 1:
        raise InputError(f"Several axes have a pole called {name}. Write one of: {', '.join(matches)}.")
    return sides[matches[0] if matches else choose(name, sides, "pole", "poles")]


def _counts(masks: list[Mask]) -> tuple[int, float]:
    """How many words are in all, and how many independent axes would put there."""
    shares = [np.count_nonzero(mask) / len(mask) for mask in masks]
    return int(np.count_nonzero(np.logical_and.reduce(masks))), float(len(masks[0]) * np.prod(shares))


def _found(observed: int, expected: float, robust: bool) -> str:
    return (
        f"{counted(observed, 'robust word' if robust else 'word')}, where independent axes would give {expected:,.0f}"
    )
