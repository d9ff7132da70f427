"""Figures for intersections, association tests, axis health and validation."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from wordbias.core.arrays import Floats, Rows
from wordbias.core.intervals import ALPHA
from wordbias.core.wording import p_text
from wordbias.figures.style import (
    COLOURS,
    DIVERGING,
    GREY,
    INK,
    PAPER,
    SYMBOLS,
    Chart,
    Settings,
    band,
    correlation_bars,
    direction,
    labelled_points,
    marked,
    note,
    pole,
    text,
    texts,
    ticks,
    wrapped,
)


def pairs(table: pd.DataFrame, settings: Settings, unreliable: list[str]) -> Chart:
    """A lower triangle of pole against pole. A cell's `customdata` is its row in the table."""
    poles = [(axis["name"], axis[side]) for axis in settings["axes"] for side in "ab"]
    place = {(name, summary["name"]): at for at, (name, summary) in enumerate(poles)}
    size = len(poles) - 2
    ratio = np.full((size, size), np.nan)
    label, hover, index = (np.full((size, size), "", object) for _ in range(3))
    for at, row in enumerate(table.to_dict("records")):
        cell = place[row["axis_2"], row["pole_2"]] - 2, place[row["axis_1"], row["pole_1"]]
        ratio[cell], index[cell] = np.log2(max(row["ratio"], 0.01)), at
        label[cell] = f"<b>{row['observed']:,}</b><br>{row['expected']:,.0f}"
        hover[cell] = text(
            f"{row['pole_1']} and {row['pole_2']}: {row['observed']:,} found, {row['expected']:,.0f} expected"
        )
    heat = {
        "type": "heatmap",
        "z": ratio,
        "text": label,
        "hovertext": hover,
        "customdata": index,
        "texttemplate": "%{text}" if size <= 14 else "",
        "textfont": {"size": 11, "color": INK},
        "hoverinfo": "text",
        "hoverongaps": False,
        "colorscale": DIVERGING,
        "zmin": -2,
        "zmax": 2,
        "xgap": 2,
        "ygap": 2,
        "colorbar": {
            "tickvals": [-2, -1, 0, 1, 2],
            "ticktext": ["¼×", "½×", "as expected", "2×", "4×"],
            "thickness": 10,
            "outlinewidth": 0,
        },
    }
    names = [marked(summary["name"], summary["weak"]) for _, summary in poles]
    layout = {
        "title": (
            f"{'Robust words' if settings['robust'] else 'Words'} past {settings['threshold']:g} on two poles: "
            "found (bold) and expected"
        ),
        "remark": f"Unreliable in this model: {', '.join(unreliable)}." * bool(unreliable),
        "xaxis": ticks(names[:-2]) | {"showgrid": False},
        "yaxis": ticks(names[2:]) | {"showgrid": False, "autorange": "reversed"},
        "height": min(1000, 170 + 42 * size),
    }
    return {"data": [heat], "layout": layout}


def _short_names(table: pd.DataFrame) -> list[str]:
    """Without the published sets' bracketed variants, unless a test would then share its name with an earlier one."""
    if len(table) == 1:  # a user's own test keeps the names that it was given
        return table["test"].tolist()
    names, seen = [], set()
    for row in table.itertuples():
        name = re.sub(r" \((short|second set)\)", "", str(row.test)).replace("American names / ", "/ ")
        sets = name.partition(". ")[2]
        short = [words for words in (row.x, row.a) if str(words).endswith("(short)")]
        names.append(f"{name} ({'all short' if len(short) > 1 else 'short'})" if sets in seen and short else name)
        seen.add(sets)
    return names


def _test_rows(table: pd.DataFrame) -> dict[str, Any]:
    """Each test's name stands above its row, since it is too long for the margin."""
    names = _short_names(table)
    place = {"xref": "paper", "xanchor": "left", "yshift": 17, "font": {"size": 12}, "bgcolor": PAPER, "borderpad": 0}
    return {
        "yaxis": {"showticklabels": False, "zeroline": False, "showgrid": False, "range": [len(table) - 0.6, -0.8]},
        "annotations": [note(text(name), 0, at, **place) for at, name in enumerate(names)],
        "height": 200 + 40 * len(table),
    }


def weat_effects(table: pd.DataFrame) -> Chart:
    sure = table["p_value"] < ALPHA
    kinds = (sure, f"p < {ALPHA}", COLOURS[0], COLOURS[0]), (~sure, f"p ≥ {ALPHA}", GREY, PAPER)
    data = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "x": table["effect_size"][mask],
            "y": np.flatnonzero(mask),
            "width": 0.36,
            "constraintext": "none",
            "text": [f"{value:.2f}" for value in table["effect_size"][mask]],
            "textposition": "outside",
            "cliponaxis": False,
            "marker": {"color": fill, "line": {"color": colour, "width": 1.5}},
            "hoverinfo": "x",
        }
        for mask, name, colour, fill in kinds
    ]
    lowest = table["effect_size"].min() - 0.3 if table["effect_size"].min() < 0 else 0
    layout = {
        "title": "Association tests",
        "xaxis": {"title": {"text": "Effect size"}, "range": [lowest, max(2.3, table["effect_size"].max() + 0.4)]},
        **_test_rows(table),
        "barmode": "overlay",
        "showlegend": True,
    }
    return {"data": data, "layout": layout}


def weat_targets(table: pd.DataFrame) -> Chart:
    data = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": table[f"{role}_leaning"],
            "y": np.arange(len(table)),
            "hovertext": texts(table[role]),
            "hoverinfo": "text+x",
            "marker": {"size": 10, "color": COLOURS[at], "symbol": SYMBOLS[at]},
        }
        for at, (role, name) in enumerate((("x", "First target"), ("y", "Second target")))
    ]
    layout = {
        "title": "Which target drives the effect",
        "xaxis": {"title": {"text": "← second attribute    first attribute →"}},
        **_test_rows(table),
    }
    return {"data": data, "layout": layout}


def weat_words(words: pd.DataFrame, table: pd.DataFrame) -> Chart:
    test = table.iloc[0]
    words = words.sort_values("association", ignore_index=True)
    data = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": text(test[role]),
            "x": part["association"],
            "y": part.index,
            "hovertext": texts(part["word"]),
            "hoverinfo": "text+x",
            "marker": {"size": 9, "color": COLOURS[at], "symbol": SYMBOLS[at]},
        }
        for at, (role, part) in enumerate(words.groupby("target"))
    ]
    layout = {
        "title": (
            f"Each target word's association (effect size {test['effect_size']:.2f}, p = {p_text(test['p_value'])})"
        ),
        "xaxis": {"title": {"text": f"← {text(test['b'])}    {text(test['a'])} →"}},
        "yaxis": ticks(words["word"]) | {"tickfont": {"size": 11}} if len(words) <= 70 else {"visible": False},
        "height": 200 + 15 * min(len(words), 70),
    }
    return {"data": data, "layout": layout}


def reliability(table: pd.DataFrame) -> Chart:
    names = (marked(row.axis, row.weak) for row in table.itertuples())
    return correlation_bars("Split-half reliability", names, table["reliability"], "r between halves of the seeds")


def frequency(axis: Mapping[str, Any], ranks: Rows, scores: Floats) -> Chart:
    cuts = np.unique(np.geomspace(min(50, len(ranks)), len(ranks), 24).astype(int))[:-1]
    middles = [np.median(part) for part in np.split(ranks, cuts)]
    low, median, high = np.transpose([np.quantile(part, [0.1, 0.5, 0.9]) for part in np.split(scores, cuts)])
    data = [
        band(middles, low, high, COLOURS[0]) | {"name": "Middle 80% of words", "showlegend": True},
        {
            "type": "scatter",
            "mode": "lines",
            "name": "Median",
            "x": middles,
            "y": median,
            "line": {"color": COLOURS[0]},
        },
    ]
    layout = {
        "title": f"{axis['name']} against frequency",
        "xaxis": {"type": "log", "dtick": 1, "title": {"text": "Frequency rank (rarer to the right)"}},
        "yaxis": {"title": {"text": f"← {pole(axis['a'])}    {pole(axis['b'])} →"}},
        "height": 340,
    }
    return {"data": data, "layout": layout}


def fit(points: pd.DataFrame, row: Mapping[str, Any], axis: Mapping[str, Any], column: str) -> Chart:
    """`points` come largest residual first, so those are labelled first."""
    ends = np.array([points["figure"].min(), points["figure"].max()])
    line = {
        "type": "scatter",
        "mode": "lines",
        "x": ends,
        "y": row["intercept"] + row["slope"] * ends,
        "line": {"color": GREY},
        "hoverinfo": "skip",
    }
    layout = {
        "title": (
            f"{axis['name']} against {column}: r² = {row['r_squared']:.3f}, "
            f"{'corrected ' * (row['p_holm'] != row['p_value'])}p = {p_text(row['p_holm'])}"
        ),
        "xaxis": {"title": {"text": wrapped(column, 70)}, "zeroline": False},
        "yaxis": {"title": {"text": direction(axis)}},
        "showlegend": False,
        "height": 520,
    }
    return {"data": [line, labelled_points(points["word"], points["figure"], points["score"])], "layout": layout}
