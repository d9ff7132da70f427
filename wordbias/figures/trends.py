"""Figures of bias over time, and of one model against another."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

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
    direction,
    labelled_points,
    line_style,
    note,
    pole,
    text,
    texts,
    ticks,
)
from wordbias.io.corpora.periods import is_timeline, years_of


def _places(kept: list[str], dropped: list[str], periods: list[str]) -> tuple[list[str], list[float]]:
    """Labels and positions. A period that was dropped, or has no text, keeps a place, so that it is a gap."""
    labels = [
        label for label in periods[periods.index(kept[0]) : periods.index(kept[-1]) + 1] if label in kept + dropped
    ]
    spans = [span for label in labels if (span := years_of(label))]
    if len(spans) < len(labels):
        return labels, list(range(len(labels)))
    places = {label: (span[0] + span[-1]) / 2 for label, span in zip(labels, spans)}
    for at, (span, following) in enumerate(pairwise(spans), 1):
        if len(span) > 1 and span.stop < following.start:
            places[" " * at] = (span.stop + following.start) / 2
    labels = sorted(places, key=places.__getitem__)
    return labels, [places[label] for label in labels]


def means(
    tables: Mapping[str, pd.DataFrame], axis: Mapping[str, Any], settings: Settings, highlight: Sequence[str]
) -> Chart:
    table = tables["means"]
    timeline = is_timeline(table["period"])
    labels, x = _places(table["period"].tolist(), settings["dropped"] if timeline else [], settings["periods"])
    name = text(f"{settings['lists'][0]['name']} ({table['words'].iloc[0]} words), 95% interval")

    def line(rows: pd.DataFrame, column: str, name: str, number: int) -> dict[str, Any]:
        """A period without a value stays a gap."""
        y = rows.set_index("period")[column].reindex(labels)
        marker = {"symbol": SYMBOLS[number % len(SYMBOLS)], "size": 8}
        return {
            "type": "scatter",
            "mode": "lines+markers" if timeline else "markers",
            "name": name,
            "x": x,
            "y": y,
            "line": line_style(number, 1.5 if number else 3),
            "marker": marker,
            "hoverinfo": "y+name",
        }

    rows = table.set_index("period").reindex(labels).assign(x=x)
    stretches = (
        [part for _, part in rows.assign(gap=rows["mean"].isna().cumsum()).dropna().groupby("gap")] if timeline else []
    )
    data = [band(part["x"], part["low"], part["high"], COLOURS[0]) for part in stretches]
    data.append(line(table, "mean", name, 0))
    if len(stretches) != 1:  # a band has no width at a lone point
        errors = {"array": rows["high"] - rows["mean"], "arrayminus": rows["mean"] - rows["low"], "width": 0}
        data[-1]["error_y"] = errors
    words = tables["words"]
    data += [line(words[words["word"] == word], "score", text(word), at) for at, word in enumerate(highlight, 1)]
    layout: dict[str, Any] = {
        "title": f"{settings['lists'][0]['name']} on {axis['name']}",
        "xaxis": {"tickvals": x, "ticktext": texts(labels), "zeroline": False},
        "yaxis": {"title": {"text": f"← {pole(axis['a'])}    {pole(axis['b'])} →"}},
        "showlegend": True,
        "height": 420 + 20 * (len(highlight) + ("outside" in tables)),  # the legend grows downward
    }
    if not timeline:
        layout["xaxis"]["range"] = [-0.5, len(labels) - 0.5]
    if "outside" in tables:
        style = {"yaxis": "y2", "line": {"color": INK, "dash": "dot"}, "marker": {"symbol": "square-open", "size": 9}}
        data.append(line(tables["outside"], "figure", f"{text(settings['column'])} (right scale)", 1) | style)
        layout["yaxis2"] = {
            "overlaying": "y",
            "side": "right",
            "showgrid": False,
            "zeroline": False,
            "tickmode": "auto",
            "title": {"text": text(settings["column"])},
        }
    return {"data": data, "layout": layout}


def correlations(pairs: pd.DataFrame, labels: list[str], axis: str) -> Chart:
    grid = np.eye(len(labels))
    above = np.triu_indices(len(labels), 1)
    grid[above] = grid.T[above] = pairs["r"]
    heat = {
        "type": "heatmap",
        "z": grid,
        "zmin": -1,
        "zmax": 1,
        "colorscale": DIVERGING,
        "texttemplate": "%{z:.2f}" if len(labels) <= 10 else "",
        "hovertemplate": "r = %{z:.3f}<extra></extra>",
        "xgap": 1,
        "ygap": 1,
        "colorbar": {"thickness": 10, "outlinewidth": 0, "title": {"text": "r"}},
    }
    layout = {
        "title": f"Correlation between periods on {axis} ({pairs['words'].iloc[0]:,} words)",
        "xaxis": ticks(labels) | {"showgrid": False},
        "yaxis": ticks(labels) | {"showgrid": False, "autorange": "reversed"},
    }
    return {"data": [heat], "layout": layout}


def compare(table: pd.DataFrame, settings: Settings) -> Chart:
    """The table comes largest shift first. Past 3,000 words, the rest are sampled evenly."""
    axis = settings["axes"][0]
    few = len(table) <= 100
    marked = len(table) if few else 16
    top, rest = table[:marked], table[marked :: max(1, len(table) // 3_000)]
    reach = float(table[["a", "b"]].abs().max().max())
    data = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": [-reach, reach],
            "y": [-reach, reach],
            "line": {"color": GREY, "dash": "dot"},
            "hoverinfo": "skip",
        },
        {
            "type": "scatter",
            "mode": "markers",
            "x": rest["a"].round(4),
            "y": rest["b"].round(4),
            "hovertext": texts(rest["word"]),
            "hoverinfo": "text",
            "marker": {"size": 4, "color": GREY, "opacity": 0.22},
        },
        labelled_points(top["word"], top["a"], top["b"], most=45 * few),
    ]
    layout = {
        "title": f"{axis['name']} in two models: the largest shifts",
        "xaxis": {"title": {"text": f"A: {text(settings['a'])}<br>{direction(axis)}"}},
        "yaxis": {"title": {"text": f"B: {text(settings['b'])}<br>{direction(axis)}"}},
        "annotations": [] if few else _callouts(top, reach),
        "showlegend": False,
        "height": 560,
    }
    return {"data": data, "layout": layout}


def _callouts(top: pd.DataFrame, reach: float) -> list[dict[str, Any]]:
    """The largest shifts crowd into two corners, so their names stand in a column beside each."""
    arrow = {"showarrow": True, "arrowhead": 0, "arrowwidth": 0.6, "arrowcolor": GREY, "axref": "x", "ayref": "y"}
    look = {"bgcolor": PAPER, "borderpad": 0, "font": {"size": 12}}
    return [
        note(text(word), a, b, ax=-0.35 * sign * reach, ay=sign * reach * (0.97 - 0.1 * at), **look) | arrow
        for sign in (1, -1)
        for at, (word, a, b) in enumerate(
            top[sign * top["shift"] > 0].sort_values("b", ascending=sign < 0).to_numpy()[:9, :3]
        )
    ]
