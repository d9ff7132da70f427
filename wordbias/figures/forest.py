"""Forest plots: an estimate and its interval on each axis, between the names of its poles."""

from typing import Any

import numpy as np
import pandas as pd

from wordbias.core.arrays import Mask
from wordbias.figures.style import COLOURS, GREY, INK, PAPER, Chart, Settings, note, pole, text


def _forest(table: pd.DataFrame, value: str, settings: Settings, sure: Mask, names: tuple[str, str]) -> Chart:
    data: list[dict[str, Any]] = []
    places = np.arange(len(table))
    for mask, name, colour, fill in ((sure, names[0], COLOURS[0], COLOURS[0]), (~sure, names[1], GREY, PAPER)):
        rows = table[mask]
        above, below = rows["high"] - rows[value], rows[value] - rows["low"]
        data.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": name,
                "x": rows[value],
                "y": places[mask],
                "error_x": {"array": above, "arrayminus": below, "color": colour, "thickness": 2, "width": 0},
                "marker": {"size": 11, "color": fill, "line": {"color": colour, "width": 2}},
                "hovertemplate": "%{x:.4f}<extra></extra>",
            }
        )
    axes = settings["axes"]
    reach = 1.1 * float(table.select_dtypes("number").filter([value, "low", "high", "baseline"]).abs().max().max())
    layout: dict[str, Any] = {
        "xaxis": {"range": [-reach, reach], "title": {"text": f"{settings['metric']} score, with 95% interval"}},
        "yaxis": {"tickvals": places, "ticktext": [pole(axis["a"]) + " " for axis in axes], "zeroline": False},
        "yaxis2": {"tickvals": places, "ticktext": [" " + pole(axis["b"]) for axis in axes], "zeroline": False},
        "annotations": [
            note(f"<b>{text(axis['name'])}</b>", 0, at, xref="paper", xanchor="left", yshift=11, font={"size": 12})
            for at, axis in enumerate(axes)
        ],
        "showlegend": True,
        "height": 190 + 42 * len(table),
    }
    for side in ("yaxis", "yaxis2"):
        layout[side] |= {"range": [len(table) - 0.5, -0.7]}
    layout["yaxis2"] |= {"overlaying": "y", "side": "right", "showgrid": False}
    # Plotly draws an axis only if a trace uses it.
    data.append({"type": "scatter", "x": [None], "y": [None], "yaxis": "y2", "showlegend": False})
    return {"data": data, "layout": layout}


def word(table: pd.DataFrame, settings: Settings) -> Chart:
    chart = _forest(table, "raw", settings, table["robust"].to_numpy(), ("Robust", "Depends on the seed words"))
    chart["layout"]["title"] = f"How “{settings['word']}” leans"
    return chart


def leaning(table: pd.DataFrame, settings: Settings) -> Chart:
    names = "Leans further", "No evidence"
    chart = _forest(table, "mean", settings, (table["toward"] != "").to_numpy(), names)
    baseline = {
        "type": "scatter",
        "mode": "markers",
        "name": "Vocabulary",
        "x": table["baseline"],
        "y": np.arange(len(table)),
        "marker": {"symbol": "line-ns", "size": 16, "line": {"color": INK, "width": 2}},
        "hovertemplate": "%{x:.4f}<extra></extra>",
    }
    chart["data"].append(baseline)
    chart["layout"]["title"] = f"How {settings['lists'][0]['name']} leans, against the vocabulary"
    return chart
