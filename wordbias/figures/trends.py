"""Figures of bias over time, and of one model against another."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from wordbias.figures.style import (
    COLOURS,
    DIVERGING,
    GREY,
    INK,
    SYMBOLS,
    Chart,
    Settings,
    band,
    direction,
    labelled_points,
    line_style,
    pole,
    text,
    texts,
    ticks,
)
from wordbias.io.periods import years_of


def means(
    tables: Mapping[str, pd.DataFrame], axis: Mapping[str, Any], settings: Settings, highlight: Sequence[str]
) -> Chart:
    table = tables["means"]
    labels = table["period"].tolist()
    spans = [span for label in labels if (span := years_of(label))]
    x = [(span[0] + span[-1]) / 2 for span in spans] if len(spans) == len(labels) else list(range(len(labels)))
    name = text(f"{settings['lists'][0]['name']} ({table['words'].iloc[0]} words), 95% band")

    def line(rows: pd.DataFrame, column: str, name: str, number: int) -> dict[str, Any]:
        """A period without a value stays a gap."""
        y = rows.set_index("period")[column].reindex(labels)
        marker = {"symbol": SYMBOLS[number % len(SYMBOLS)], "size": 8}
        return {
            "type": "scatter",
            "mode": "lines+markers",
            "name": name,
            "x": x,
            "y": y,
            "line": line_style(number, 1.5 if number else 3),
            "marker": marker,
            "hoverinfo": "y+name",
        }

    data = [band(x, table["low"], table["high"], COLOURS[0]), line(table, "mean", name, 0)]
    words = tables["words"]
    data += [line(words[words["word"] == word], "score", text(word), at) for at, word in enumerate(highlight, 1)]
    layout: dict[str, Any] = {
        "title": f"{settings['lists'][0]['name']} on {axis['name']}",
        "xaxis": {"tickvals": x, "ticktext": texts(labels), "zeroline": False},
        "yaxis": {"title": {"text": f"← {pole(axis['a'])}    {pole(axis['b'])} →"}},
        "showlegend": True,
    }
    if "outside" in tables:
        style = {
            "yaxis": "y2",
            "line": {"color": INK, "dash": "dot"},
            "marker": {"symbol": "square-open", "size": 9},
        }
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
    """The table comes largest shift first. Past 4,000 words, the rest are sampled evenly."""
    axis = settings["axes"][0]
    top, rest = table[:200], table[200 :: max(1, len(table) // 4_000)]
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
            "marker": {"size": 4, "color": GREY, "opacity": 0.35},
        },
        labelled_points(top["word"], top["a"], top["b"]),
    ]
    layout = {
        "title": f"{axis['name']} in two models: the largest shifts",
        "xaxis": {"title": {"text": f"A: {text(settings['a'])}<br>{direction(axis)}"}},
        "yaxis": {"title": {"text": f"B: {text(settings['b'])}<br>{direction(axis)}"}},
        "showlegend": False,
        "height": 560,
    }
    return {"data": data, "layout": layout}
