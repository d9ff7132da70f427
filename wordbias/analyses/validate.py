"""Do the scores agree with figures from outside the model?"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from wordbias.analyses.shared.outside_figures import OutsideFigures
from wordbias.analyses.shared.result import Result
from wordbias.analyses.shared.setup import DEFAULT_METRIC, Setup, named_axes
from wordbias.core.axis import FittedAxis
from wordbias.core.errors import InputError
from wordbias.core.intervals import ALPHA
from wordbias.core.permutation import holm
from wordbias.core.wording import listed, p_text
from wordbias.figures import evidence
from wordbias.io.models.loading import Model
from wordbias.io.tabular.axes_files import Axes
from wordbias.io.tabular.export import records
from wordbias.io.tabular.tables import TableSource


def validate(
    model: Model,
    table: TableSource,
    *,
    axis: str | Sequence[str] | None = None,
    column: str | None = None,
    word_column: str | None = None,
    axes: Axes | None = None,
    metric: str = DEFAULT_METRIC,
) -> Result:
    """Least squares of each word's score on its outside figure, on the named axes or on all.

    `tables["words"]` has every word's figure, score and residual, the largest residual first.
    """
    from scipy.stats import linregress

    setup = Setup("validate", model, metric)
    del setup.settings["vocabulary"]
    fitted = setup.fit(named_axes(axes, axis))
    outside = OutsideFigures.read(table, column, word_column)
    found = setup.look_up(outside.words, fitted, least=3)
    x, column = outside.of(found, setup.model), outside.column
    if np.ptp(x) == 0:
        raise InputError(f"Every word has the same {column}, so there is nothing to fit.")
    settings = setup.settings | {"table": outside.words.name, "column": column}
    rows, parts = [], []
    for each in fitted:
        y = each.scores(setup.metric, found.rows).astype(np.float64)
        if np.ptp(y) == 0:
            raise InputError(f"Every word has the same score on {each.name}, so there is nothing to fit.")
        line = linregress(x, y)
        row = {"axis": each.name, "words": len(x), "r": line.rvalue, "r_squared": line.rvalue**2, "slope": line.slope}
        rows.append(row | {"p_value": line.pvalue, "intercept": line.intercept})
        residual = y - (line.intercept + line.slope * x)
        points = pd.DataFrame({"axis": each.name, "word": found.words, "figure": x, "score": y, "residual": residual})
        parts.append(points.sort_values("residual", key=np.abs, ascending=False, kind="stable"))
    fits = pd.DataFrame(rows)
    fits["p_holm"] = holm(fits["p_value"].to_numpy())
    summary = [_sentence(*each, column, len(fits) > 1) for each in zip(fitted, fits.itertuples(), parts)]
    charts: dict[str, Any] = {
        about["name"]: partial(evidence.fit, points, row, about, column)
        for points, row, about in zip(parts, records(fits), setup.settings["axes"])
    }
    tables = {"words": pd.concat(parts, ignore_index=True)}
    return Result(fits, settings, setup.notices, summary, tables, charts)


def _sentence(axis: FittedAxis, fit: Any, points: pd.DataFrame, column: str, corrected: bool) -> str:
    numbers = f"(r² = {fit.r_squared:.3f}, {'corrected ' * corrected}p = {p_text(fit.p_holm)}, {fit.words} words)"
    if fit.p_holm >= ALPHA:
        return f"{axis.name}: no evidence of a link with {column} {numbers}."
    return (
        f"{axis.name}: a higher {column} goes with leaning toward {axis.axis.toward(fit.slope)} {numbers}. "
        f"Furthest from the fit: {listed(points['word'].head(4).tolist())}."
    )
