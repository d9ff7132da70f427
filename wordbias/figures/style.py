"""The look that all figures share. Colours are Okabe and Ito's, and never the only cue."""

import html
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

Chart: TypeAlias = dict[str, Any]
Settings: TypeAlias = Mapping[str, Any]

COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]
DASHES = ["solid", "dash", "dot", "dashdot", "longdash", "longdashdot"]
SYMBOLS = ["circle", "square", "diamond", "triangle-up", "x", "cross"]
# The page swaps these three for their dark counterparts.
INK, GRID, PAPER = "#1d2329", "#e4e7ea", "#ffffff"
GREY = "#6f7983"
DIVERGING = [[0, "#d55e00"], [0.5, PAPER], [1, "#0072b2"]]


def text(value: object) -> str:
    """A user's words as plain text. Plotly would read tags, entities, templates and $TeX$ in them."""
    return html.escape(str(value), quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def texts(values: Iterable[object]) -> list[str]:
    return [text(value) for value in values]


def wrapped(value: str, width: int) -> str:
    return "<br>".join(texts(textwrap.wrap(value, width)))


def line_style(number: int, width: float = 2) -> dict[str, Any]:
    return {"color": COLOURS[number % len(COLOURS)], "dash": DASHES[number % len(DASHES)], "width": width}


def marked(name: object, weak: object) -> str:
    return f"{name} (weak)" if weak else str(name)


def pole(summary: Mapping[str, Any]) -> str:
    return text(marked(summary["name"], summary["weak"]))


def direction(axis: Mapping[str, Any]) -> str:
    """An axis title that names both ends."""
    return f"← {pole(axis['a'])}    {text(axis['name'])}    {pole(axis['b'])} →"


def note(label: str, x: object, y: object, **options: Any) -> dict[str, Any]:
    return {"text": label, "x": x, "y": y, "showarrow": False, **options}


def ticks(labels: Iterable[object]) -> dict[str, Any]:
    """Labels at 0, 1, 2 and so on. A category axis would turn "1990" into a number."""
    names = texts(labels)
    return {"tickvals": list(range(len(names))), "ticktext": names, "zeroline": False}


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def band(x: Any, low: Any, high: Any, colour: str) -> dict[str, Any]:
    """The area between two lines."""
    return {
        "type": "scatter",
        "mode": "lines",
        "x": [*x, *list(x)[::-1]],
        "y": [*low, *list(high)[::-1]],
        "fill": "toself",
        "fillcolor": translucent(colour, 0.18),
        "line": {"width": 0},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def labelled_points(words: Iterable[str], x: Any, y: Any, most: int = 45) -> dict[str, Any]:
    """A scatter in which earlier words get their label first, and none covers another."""
    names = list(words)
    places = np.column_stack([(part - np.min(part)) / (np.ptp(part) or 1) for part in map(np.asarray, (x, y))])
    shown: list[int] = []
    for at in range(min(len(names), 500)):
        room = [[0.0075 * (len(names[at]) + len(names[other])), 0.045] for other in shown]
        if len(shown) < most and not (shown and (np.abs(places[shown] - places[at]) < room).all(axis=1).any()):
            shown.append(at)
    return {
        "type": "scatter",
        "mode": "markers+text",
        "x": x,
        "y": y,
        "text": [text(name) if at in shown else "" for at, name in enumerate(names)],
        "textposition": "top center",
        "textfont": {"size": 11},
        "cliponaxis": False,
        "hovertext": texts(names),
        "hoverinfo": "text+x+y",
        "marker": {"size": 7, "color": COLOURS[0]},
    }


def correlation_bars(title: str, names: Iterable[str], values: Any, measure: str) -> Chart:
    bars = {"type": "bar", "orientation": "h", "x": values, "width": 0.55, "hoverinfo": "x"}
    layout = {
        "title": title,
        "xaxis": {"title": {"text": measure}, "range": [values.min() - 0.2 if values.min() < 0 else 0, 1.1]},
        "yaxis": ticks(f"{name} " for name in names) | {"autorange": "reversed"},
        "height": max(340, 170 + 30 * len(values)),
    }
    return {"data": [bars | {"texttemplate": "%{x:.2f}", "textposition": "outside"}], "layout": layout}


def caption(settings: Settings) -> str:
    """What produced the numbers, in one line."""
    shown = ("model", "series", "a", "b", "metric", "control", "method", "scaling", "seed")
    labels = {"a": "A", "b": "B"}
    return " · ".join(f"{labels.get(key, key)}: {settings[key]}" for key in shown if key in settings)


def finished(chart: Chart, subtitle: str) -> Chart:
    """With the shared look, and the model and metric under the title."""
    layout = chart["layout"]
    axis = {
        "gridcolor": GRID,
        "zerolinecolor": GREY,
        "linecolor": GRID,
        "ticks": "",  # beside no axis line, a tick reads as a minus sign
        "ticklabelstandoff": 5,
        "automargin": True,
        "title": {"standoff": 10, "font": {"size": 13}},
    }
    remark = layout.pop("remark", "")
    subtitle = "<br>".join(wrapped(part, 74) for part in (subtitle, remark) if part)
    heading = wrapped(layout.pop("title"), 64)
    title = {
        "text": f"<b>{heading}</b>",
        "subtitle": {"text": subtitle, "font": {"size": 12, "color": GREY}},
        "font": {"size": 15},
        "x": 0.012,
        "xanchor": "left",
        "y": 1,
        "yanchor": "top",
        "pad": {"t": 22 + 14 * heading.count("<br>")},
    }
    look = {
        "font": {"family": "Inter, Helvetica, Arial, sans-serif", "size": 13, "color": INK},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "colorway": COLOURS,
        "hovermode": "closest",
        "xaxis": axis,
        "yaxis": axis,
        "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0},
        "margin": {"l": 20, "r": 24, "t": 76 + 20 * (heading + subtitle).count("<br>"), "b": 44},
        "height": 420,
    }
    return {"data": chart["data"], "layout": {"template": {"layout": look}, "title": title, **layout}}
