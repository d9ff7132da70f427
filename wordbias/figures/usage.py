"""Figures of usage change."""

from typing import Any

import numpy as np
import pandas as pd

from wordbias.core.arrays import Floats
from wordbias.core.usage import METHODS
from wordbias.figures.style import (
    COLOURS,
    GREY,
    INK,
    SYMBOLS,
    Chart,
    Settings,
    correlation_bars,
    line_style,
    text,
    texts,
    ticks,
)

_VARIED = {"top": "Length of the top (k)", "k": "Number of neighbours", "min_count": "Minimum count"}


def ranking(table: pd.DataFrame) -> Chart:
    top = table.head(20)
    dots = {"type": "scatter", "mode": "markers", "y": np.arange(len(top)), "hoverinfo": "x"}
    data = [dots | {"name": "Between the corpora", "x": top["change"], "marker": {"size": 10}}]
    for column, name, colour, symbol in (
        ("control", "Chance, with shuffled documents", COLOURS[1], "square-open"),
        ("noise", "Between training runs", GREY, "diamond-open"),
    ):
        if column in top:
            data.append(
                dots | {"name": name, "x": top[column], "marker": {"size": 9, "color": colour, "symbol": symbol}}
            )
    layout = {
        "title": "The words whose use differs most",
        "xaxis": {"title": {"text": "Change"}, "rangemode": "tozero"},
        "yaxis": ticks(top["word"]) | {"autorange": "reversed"},
        "height": 200 + 18 * len(top),
    }
    return {"data": data, "layout": layout}


def _apart(places: Floats, words: list[str]) -> Floats:
    """Nudge points up and down until their labels no longer cover each other."""
    places = (places - places.min(axis=0)) / np.ptp(places, axis=0).clip(1e-9)
    widths = np.array([0.0115 * len(word) + 0.01 for word in words])
    crowded = np.abs(places[:, None, 0] - places[:, 0]) < widths[:, None] + widths
    np.fill_diagonal(crowded, False)
    for _ in range(300):
        gaps = places[:, None, 1] - places[:, 1] + 1e-9 * np.subtract.outer(*[np.arange(len(words))] * 2)
        room = 0.068 * np.ptp(places[:, 1]).clip(1, 1.6)
        places[:, 1] += 0.3 * (np.sign(gaps) * (room - np.abs(gaps)).clip(0) * crowded).sum(axis=1)
    return places


def neighbour_map(table: pd.DataFrame, settings: Settings) -> Chart:
    places = _apart(table[["x", "y"]].to_numpy(), table["word"].tolist())
    names = {
        "only A": f"Only A: {text(settings['a'])}",
        "only B": f"Only B: {text(settings['b'])}",
        "both": "Both",
        "word": "",
    }
    data: list[dict[str, Any]] = []
    for at, (group, name) in enumerate(names.items()):
        mine = (table["group"] == group).to_numpy()
        colour = [COLOURS[0], COLOURS[1], GREY, INK][at]
        data.append(
            {
                "type": "scatter",
                "mode": "markers+text",
                "name": name,
                "showlegend": bool(name),
                "x": places[mine, 0],
                "y": places[mine, 1],
                "text": texts(table["word"][mine]),
                "textposition": "top center",
                "textfont": {"size": 12 if name else 16},
                "cliponaxis": False,
                "hoverinfo": "skip",
                "marker": {"color": colour, "size": 8 if name else 13, "symbol": SYMBOLS[at] if name else "star"},
            }
        )
    layout = {
        "title": f"Neighbours of “{settings['word']}”",
        "xaxis": {"visible": False, "range": [-0.1, 1.1]},
        "yaxis": {"visible": False},
        "height": 520,
    }
    return {"data": data, "layout": layout}


def stability(table: pd.DataFrame, against: str) -> Chart:
    data = []
    for (method, runs), rows in table.groupby(["method", "pooled_runs"], sort=False):
        number = list(METHODS).index(str(method))
        data.append(
            {
                "type": "scatter",
                "mode": "lines+markers",
                "name": f"{method}{f', {runs} runs pooled' * (runs != 1)}",
                "x": rows[against],
                "y": rows["intersection"],
                "line": line_style(number, 1.5 if runs == 1 else 3),
                "marker": {"size": 8, "symbol": SYMBOLS[number] + "-open" * (runs == 1)},
            }
        )
    layout = {
        "title": "Agreement between training runs",
        "xaxis": {"type": "log", "tickvals": sorted(set(table[against])), "title": {"text": _VARIED[against]}},
        "yaxis": {
            "range": [0, 1.03],
            "title": {"text": f"intersection@{'k' if against == 'top' else table['top'].iloc[0]}"},
        },
        "showlegend": True,
    }
    return {"data": data, "layout": layout}


def agreement(table: pd.DataFrame) -> Chart:
    return correlation_bars("Agreement with the gold scores", table["method"], table["spearman"], "Spearman's rho")
