"""Parallel coordinates for print. The page draws its own, interactive ones on a canvas."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from wordbias.core.arrays import Floats, largest
from wordbias.core.wording import counted
from wordbias.figures.style import (
    COLOURS,
    GREY,
    INK,
    PAPER,
    Chart,
    Settings,
    line_style,
    note,
    pole,
    text,
    texts,
    translucent,
)

_MOST_LINES = 1_500
_LABELS, _STRONGEST = 30, 20


def chart(
    settings: Settings,
    vocabulary: Floats,
    groups: Mapping[str, tuple[list[str], Floats]],
    highlights: Mapping[str, Floats],
    flip: Sequence[str],
    selection: str,
) -> Chart:
    axes = settings["axes"]
    signs = np.array([-1 if axis["name"] in flip else 1 for axis in axes])
    reach = 1.0 if settings["scaling"] != "raw" else float(np.abs(vocabulary).max())
    data: list[dict[str, Any]] = [_density(vocabulary * signs, reach, GREY, 0.28)] if len(axes) > 1 else []
    notes, shapes = [], []
    for number, (name, (words, values)) in enumerate(groups.items()):
        legend = f"{text(name)} ({len(words):,})"
        if len(words) > _MOST_LINES and len(axes) > 1:
            data.append(_density(values * signs, reach, COLOURS[number % len(COLOURS)], 0.9))
            words, values = [], values[:0]
        opacity = float(np.clip(6 / np.sqrt(len(words) + 1), 0.2, 0.85))
        data.append(_lines(words, values * signs, legend, line_style(number, 1.2)) | {"opacity": opacity})
    if len(axes) > 1:  # the legend's entry for the backdrop
        swatch = {"color": translucent(GREY, 0.3), "width": 9}
        data.append(_lines([], vocabulary[:0], f"Vocabulary ({len(vocabulary):,})", swatch))
    for number, (word, values) in enumerate(highlights.items()):
        data.append(_lines([word], values[None] * signs, text(word), line_style(number, 3) | {"color": INK}))
    named, count = _named(settings, groups), sum(len(words) for words, _ in groups.values())
    arrow = {"showarrow": True, "arrowhead": 0, "arrowwidth": 0.6, "arrowcolor": GREY, "xanchor": "right"}
    heights = sorted((row[0] * signs[0], word) for word, row in named)
    for (y, word), place in zip(heights, np.linspace(-reach, reach, len(named) + 2)[1:-1]):
        notes.append(note(text(word), 0, y, ax=-0.5, ay=place, axref="x", ayref="y", font={"size": 11}) | arrow)
    if 0 < len(named) < count:
        selection += f" The {len(named)} strongest are named."
    for at, (axis, sign) in enumerate(zip(axes, signs)):
        bottom, top = (axis["a"], axis["b"])[::sign]
        notes.append(note(f"<b>{text(axis['name'])}</b><br>{pole(top)}", at, reach, yanchor="bottom", yshift=4))
        notes.append(note(pole(bottom), at, -reach, yanchor="top", yshift=-4))
        shapes.append({"type": "line", "x0": at, "x1": at, "y0": -reach, "y1": reach, "line": {"width": 1}})
        for ends in settings["brushes"].get(axis["name"], []):
            low, high = np.clip(ends, -reach, reach) * sign
            box = {"x0": at - 0.04, "x1": at + 0.04, "y0": low, "y1": high, "fillcolor": PAPER, "opacity": 0.7}
            shapes.append({"type": "rect", "line": {"color": INK, "width": 2}} | box)
    shapes.append({"type": "line", "x0": 0, "x1": len(axes) - 1, "y0": 0, "y1": 0, "line": {"width": 1, "color": GREY}})
    marks = np.linspace(-reach, reach, 5)
    left = -0.5 - 0.16 * len(axes) if named else -0.35
    layout = {
        "title": _title(settings, groups),
        "remark": selection,
        "xaxis": {"visible": False, "range": [left, len(axes) - 0.6]},
        "yaxis": {
            "range": [-1.12 * reach, 1.22 * reach],
            "showgrid": False,
            "zeroline": False,
            "side": "right",
            "tickvals": marks,
            "ticktext": [f"{abs(mark):.2f}" for mark in marks],
            "title": {"text": f"{settings['scaling']} score toward the pole"},
        },
        "annotations": notes,
        "shapes": shapes,
        "showlegend": True,
        "height": 540,
        "meta": {"width": max(560, 110 + 90 * len(axes))},
    }
    return {"data": data, "layout": layout}


def _named(settings: Settings, groups: Mapping[str, tuple[list[str], Floats]]) -> list[tuple[str, Floats]]:
    """All the words if they fit or, of a brushed selection, those whose weakest brushed pole is strongest."""
    brushed = [at for at, axis in enumerate(settings["axes"]) if axis["name"] in settings["brushes"]]
    words = [word for some, _ in groups.values() for word in some]
    if not words or (len(words) > _LABELS and not brushed):
        return []
    values = np.concatenate([rows for _, rows in groups.values()])
    strength = np.abs(values[:, brushed]).min(axis=1, initial=np.inf)
    return [(words[at], values[at]) for at in largest(strength, _STRONGEST if len(words) > _LABELS else _LABELS)]


def _title(settings: Settings, groups: Mapping[str, object]) -> str:
    axes, poles = settings["axes"], []
    for axis in axes:
        ends = np.ravel(settings["brushes"].get(axis["name"], []))
        if len(ends) and ends.min() * ends.max() >= 0:
            poles.append(axis["b" if ends.max() > 0 else "a"]["name"])
    lists = ", ".join(groups) if "lists" in settings else ""
    if poles:
        return f"Words {f'of {lists} ' * bool(lists)}that lean toward {' and '.join(poles)}"
    return f"{', '.join(groups) or 'The vocabulary'} on {counted(len(axes), 'axis', 'axes')}"


def _lines(words: list[str], values: Floats, name: str, line: dict[str, Any]) -> dict[str, Any]:
    """One trace for all the words, with a gap after each."""
    width = values.shape[1] + 1
    return {
        "type": "scatter",
        "mode": "lines" if width > 2 else "markers",
        "name": name,
        "x": np.tile(np.arange(width), len(words)) if words else [None],
        "y": np.column_stack([values.round(4), np.full(len(words), np.nan)]).ravel() if words else [None],
        "text": [word for word in texts(words) for _ in range(width)],
        "hoverinfo": "text",
        "line": line,
    }


def _density(values: Floats, reach: float, colour: str, strongest: float) -> dict[str, Any]:
    """Where many lines pass, as a heat map."""
    values = values[:: max(1, len(values) // 50_000)]
    places = np.linspace(0, values.shape[1] - 1, 24 * (values.shape[1] - 1) + 1)
    edges = np.linspace(-reach, reach, 97)
    counts = []
    for place in places:
        left = min(int(place), values.shape[1] - 2)
        heights = values[:, left] + (place - left) * (values[:, left + 1] - values[:, left])
        counts.append(np.histogram(heights, len(edges) - 1, (-reach, reach))[0])
    return {
        "type": "heatmap",
        "x": places,
        "y": (edges[1:] + edges[:-1]) / 2,
        "z": np.sqrt(counts).T.round(1),
        "zmin": 0,
        "zsmooth": "best",
        "colorscale": [[end, translucent(colour, end * strongest)] for end in (0, 1)],
        "showscale": False,
        "hoverinfo": "skip",
    }
