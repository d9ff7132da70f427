"""Each word's score in one model against its score in another."""

import numpy as np
import pandas as pd

from wordbias.analyses.shared.common_words import Common, notices_of, pair_settings
from wordbias.analyses.shared.result import Result
from wordbias.analyses.shared.setup import DEFAULT_METRIC, first_run_notice, named_axes
from wordbias.core.arrays import Floats
from wordbias.core.errors import InputError, choose
from wordbias.core.metrics import METRICS
from wordbias.core.scaling import SCALINGS, Scale
from wordbias.core.view import DEFAULT_SIZE, VocabularySize
from wordbias.core.wording import counted, listed
from wordbias.figures import trends
from wordbias.io.models.loading import Model, as_model
from wordbias.io.tabular.axes_files import Axes
from wordbias.io.tabular.word_lists import Words, as_list


def compare(
    a: Model,
    b: Model,
    words: Words | None = None,
    *,
    axis: str | None = None,
    scaling: str = "percentile",
    axes: Axes | None = None,
    metric: str = DEFAULT_METRIC,
    vocabulary: VocabularySize = DEFAULT_SIZE,
) -> Result:
    """Scores on one axis (by default the first usable) in two models, the largest shift first.

    Raw scores of unrelated models are not on one scale, so percentiles are compared by default. Both models
    use the seeds that they share, and are scaled against the words that both have in view.
    """
    metric, scaling = choose(metric, METRICS, "metric"), choose(scaling, SCALINGS, "scaling")
    common = Common({"A": as_model(a), "B": as_model(b)})
    notices = notices_of(common.models.values()) + first_run_notice(common.models.values())
    chosen = common.usable(named_axes(axes, axis), [])[0]["A"].axis
    (fitted,) = common.usable([chosen], notices)
    rows = shared = common.vocabulary(vocabulary)
    settings = pair_settings("compare", common.models)
    settings |= {"metric": metric, "scaling": scaling, "vocabulary": vocabulary, "axes": [fitted["A"].summary()]}
    if words is not None:
        entries = as_list(words)
        found = common.lookup(entries.words)
        rows = {side: each.rows for side, each in found.items()}
        notices += [*entries.notices, *found["A"].notices(f"{entries.name}, in both models")]
        settings["lists"] = [entries.summary(found["A"])]
    if min(len(rows["A"]), len(shared["A"])) == 0:
        raise InputError(f"{settings['a']} and {settings['b']} have none of these words in common.")

    scales = {side: Scale(fitted[side].scores(metric, shared[side])) for side in "AB"}

    def placed(side: str) -> Floats:
        scale = scales[side]
        if words is None:
            return scale.place(scale.raw, scaling)
        return scale.place_rows(shared[side], rows[side], fitted[side].scores(metric, rows[side]), scaling)

    in_a, in_b = placed("A"), placed("B")
    model = common.models["A"]
    notices += fitted["A"].seed_notices(rows["A"])
    table = pd.DataFrame({"word": model.words.take(rows["A"]), "a": in_a, "b": in_b, "shift": in_b - in_a}).astype(
        dict.fromkeys(["a", "b", "shift"], float)
    )
    table["moved_toward"] = np.select([table["shift"] > 0, table["shift"] < 0], [chosen.b.name, chosen.a.name], "")
    table = table.sort_values("shift", key=np.abs, ascending=False, kind="stable", ignore_index=True)
    summary = f"{chosen.name}, {counted(len(table), 'word')}."
    if len(table) > 2 and table[["a", "b"]].nunique().min() > 1:
        settings["r"] = table["a"].corr(table["b"])
        summary += f" The two models' scores correlate at r = {settings['r']:.2f}."
    if table["shift"].any():
        summary += f" The largest shifts: {listed(table['word'].head(5).tolist())}."
    for side in "AB" if scaling != "raw" else "":
        if abs((share := np.mean(scales[side].raw > 0)) - 0.5) > 0.25:
            many, few = chosen.toward(share - 0.5), chosen.toward(0.5 - share)
            summary += (
                f" In {side}, {max(share, 1 - share):.0%} of words lean toward {many}, so a score toward {few} is "
                "ranked among few."
            )
    return Result(table, settings, notices, [summary], charts={"scatter": lambda: trends.compare(table, settings)})
