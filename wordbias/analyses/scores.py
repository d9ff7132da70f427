"""Every word's score on every axis."""

from collections.abc import Mapping, Sequence
from numbers import Real

import numpy as np
import pandas as pd

from wordbias.analyses.shared.result import Result
from wordbias.analyses.shared.setup import DEFAULT_METRIC, Setup
from wordbias.core.arrays import Floats, Mask, Rows
from wordbias.core.axis import MEAN_ABSOLUTE, FittedAxis
from wordbias.core.errors import InputError, choose
from wordbias.core.scaling import SCALINGS
from wordbias.core.view import DEFAULT_SIZE, VocabularySize
from wordbias.core.wording import counted
from wordbias.figures import parallel
from wordbias.figures.style import Chart
from wordbias.io.models.loading import Model
from wordbias.io.tabular.axes_files import Axes
from wordbias.io.tabular.word_lists import Words, as_lists

Brushes = Mapping[str, Sequence[tuple[float, float]]]


def scores(
    model: Model,
    words: Words | None = None,
    *,
    axes: Axes | None = None,
    metric: str = DEFAULT_METRIC,
    scaling: str = "raw",
    vocabulary: VocabularySize = DEFAULT_SIZE,
    brushes: Brushes | None = None,
    robust: bool = False,
    with_raw: bool = False,
    highlight: Sequence[str] = (),
    flip: Sequence[str] = (),
    seed: int = 0,
) -> Result:
    """Score a list of words, or the whole vocabulary in view. The table has a column per axis.

    `brushes` keeps the words inside any range of every named axis, as in `{"Gender": [(-1, -0.5)]}`.
    `robust` keeps those that are robust on every brushed axis or, with no axis brushed, on at least one.
    `with_raw` adds the raw scores beside scaled ones. `highlight` (words) and `flip` (axes) shape the figure.
    """
    scaling = choose(scaling, SCALINGS, "scaling")
    setup = Setup("scores", model, metric, vocabulary, seed)
    fitted = setup.fit(axes)
    lists = {} if words is None else {each.name: setup.look_up(each, fitted).rows for each in as_lists(words)}
    listed = pd.unique(np.concatenate(list(lists.values()))) if lists else None
    rows = setup.view.rows if listed is None else listed
    if listed is None:
        setup.mark_seeds(rows, fitted)

    def columns(of: Rows | None, scaling: str = scaling) -> dict[str, Floats]:
        return {axis.name: setup.view.scores(axis, setup.metric, scaling, of) for axis in fitted}

    def robust_on(axis: FittedAxis) -> Mask:
        return setup.view.robust(axis, setup.metric, setup.seed, listed)

    values = columns(listed)
    ranges = _checked(brushes or {}, list(values))
    masks = _inside(values, ranges)
    if robust:
        brushed = {axis.name: robust_on(axis) for axis in fitted if axis.name in ranges}
        masks |= {name: masks[name] & flags for name, flags in brushed.items()}
        if not brushed:
            masks["robust"] = np.any([robust_on(axis) for axis in fitted], axis=0)
    keep = np.logical_and.reduce([np.ones(len(rows), bool), *masks.values()])
    raw = columns(listed, "raw") if with_raw and scaling != "raw" else {}
    numbers = values | {f"{name} (raw)": column for name, column in raw.items()}
    table = pd.DataFrame(
        {"word": setup.model.words.take(rows[keep])}
        | {name: column[keep].astype(np.float64) for name, column in numbers.items()}
    )
    setup.settings |= {"scaling": scaling, "brushes": ranges, "robust": robust}
    selection = _selection(fitted, ranges, masks, len(table), robust)
    marked = setup.model.lookup(highlight)
    setup.notices += marked.notices("Highlighted words")

    def draw() -> Chart:
        def matrix(scores: dict[str, Floats]) -> Floats:
            return np.column_stack(list(scores.values()))

        chosen = {name: keep & np.isin(rows, members) for name, members in lists.items()}
        if not lists and not keep.all():
            chosen = {"Selection": keep}
        groups = {name: (setup.model.words.take(rows[mask]), matrix(values)[mask]) for name, mask in chosen.items()}
        lines = dict(zip(marked.words, matrix(columns(marked.rows))))
        return parallel.chart(setup.settings, matrix(columns(None)), groups, lines, flip, " ".join(selection))

    signs = ", ".join(f"{axis.axis.b.name} on {axis.name}" for axis in fitted)
    return Result(
        table, setup.settings, setup.notices, [*selection, f"Positive is toward {signs}."], charts={"parallel": draw}
    )


def _checked(brushes: Brushes, axes: list[str]) -> dict[str, list[list[float]]]:
    checked: dict[str, list[list[float]]] = {}
    for name, ranges in brushes.items():
        for pair in ranges:
            if np.shape(pair) != (2,) or not all(isinstance(end, Real) for end in pair) or not pair[0] <= pair[1]:
                raise InputError(f"A brush on {name} is a list of (low, high) ranges, but has {pair!r:.40}.")
            checked.setdefault(choose(name, [*axes, MEAN_ABSOLUTE], "axis"), []).append(list(map(float, pair)))
    return checked


def _inside(values: dict[str, Floats], brushes: dict[str, list[list[float]]]) -> dict[str, Mask]:
    """Compared in single precision, as the page does, so that both keep the same words."""
    columns = {name: column.astype(np.float32) for name, column in values.items()}
    if MEAN_ABSOLUTE in brushes:
        columns[MEAN_ABSOLUTE] = np.abs(list(columns.values())).mean(axis=0, dtype=float).astype(np.float32)
    return {
        name: np.any([(low <= columns[name]) & (columns[name] <= high) for low, high in ranges], axis=0)
        for name, ranges in brushes.items()
    }


def _range_text(axis: FittedAxis | None, low: float, high: float) -> str:
    """A range on an axis names its poles, since the plot labels both sides of zero without a sign."""
    if axis is None:
        return f"{low:g} to {high:g}"
    if low < 0 < high:
        return f"{-low:g} toward {axis.axis.a.name} to {high:g} toward {axis.axis.b.name}"
    near, far = sorted([abs(low), abs(high)])
    return f"{near:g} to {far:g} toward {axis.axis.toward(high)}"


def _selection(
    fitted: list[FittedAxis], ranges: dict[str, list[list[float]]], masks: dict[str, Mask], kept: int, robust: bool
) -> list[str]:
    if not masks:
        return []
    axes = {axis.name: axis for axis in fitted}
    conditions = [
        f"{name} {' or '.join(_range_text(axes.get(name), *pair) for pair in ends)}" for name, ends in ranges.items()
    ]
    total = len(next(iter(masks.values())))
    sentence = f"{kept:,} of {counted(total, 'word')} are selected: {'; '.join(conditions + ['robust only'] * robust)}."
    if len(ranges.keys() - {MEAN_ABSOLUTE}) > 1:
        sentence += f" Independent axes would give {total * np.prod([mask.mean() for mask in masks.values()]):,.0f}."
    return [sentence]
