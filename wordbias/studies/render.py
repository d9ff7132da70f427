"""Results as one self-contained HTML file: figures, tables, the words used, and the methods."""

from collections.abc import Callable
from datetime import date
from typing import Any

import wordbias
from wordbias.analyses.shared.result import Result
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.progress import Task
from wordbias.core.series import Series
from wordbias.figures.script import plotly_script
from wordbias.figures.style import caption
from wordbias.io.paths import ASSETS
from wordbias.io.tabular.export import records
from wordbias.studies import methods

Section = tuple[str, Callable[[], Result]]
_ROWS = 40
_FURTHER_TABLES = ("drivers", "coverage", "movers", "outside", "bias", "sentences")


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.1e}" if 0 < abs(value) < 1e-4 else f"{value:,.1f}" if abs(value) >= 100 else f"{value:.4f}"
    return "" if value is None else str(value)


def _word_sets(settings: dict[str, Any]) -> list[dict[str, Any]]:
    """Each names its models, since one pole or list has other words in another."""
    poles = [
        pole | {"name": f"{axis['name']}: {pole['name']}", "source": axis["source"]}
        for axis in settings.get("axes", [])
        for pole in (axis["a"], axis["b"])
    ]
    models = " and ".join(settings[key] for key in ("model", "series", "a", "b") if key in settings)
    return [each | {"models": models} for each in poles + settings.get("lists", [])]


def render(title: str, sections: list[Section], models: list[Embedding | Series]) -> str:
    from jinja2 import Environment, FileSystemLoader

    task = Task("Writing the report", len(sections), "sections")
    shown: list[dict[str, Any]] = []
    results, drawn = [], []
    for heading, work in sections:
        try:
            result = work()
        except InputError as error:
            shown.append({"heading": heading, "refusal": str(error)})
            continue
        finally:
            task.advance()
        results.append(result)
        tables = {"": result.table} | {name: result.tables[name] for name in _FURTHER_TABLES if name in result.tables}
        if "drivers" in tables:
            tables["drivers"] = (
                tables["drivers"].groupby(["axis", "toward"], sort=False).agg({"word": ", ".join}).reset_index()
            )
        charts = [chart for chart in map(result.chart, result.charts) if chart not in drawn]
        drawn += charts
        shown.append(
            {
                "heading": heading,
                "summary": result.summary,
                "caption": caption(result.settings),
                "charts": charts,
                "unranked": result.settings["analysis"] == "scores",
                "tables": [
                    (name, len(table), list(table.columns), records(table.head(_ROWS)))
                    for name, table in tables.items()
                    if len(table)
                ],
            }
        )
    if not results:
        raise InputError(f"There is nothing to report. {shown[0]['refusal']}")
    word_sets = [each for result in results for each in _word_sets(result.settings)]
    paragraph = " ".join(
        dict.fromkeys(sentence for result in results for sentence in methods.sentences(result.settings))
    )
    environment = Environment(loader=FileSystemLoader(ASSETS / "templates"), autoescape=True, trim_blocks=True)
    return environment.get_template("report.html").render(
        title=title,
        sections=shown,
        cell=_cell,
        word_sets=list({repr(each): each for each in word_sets}.values()),
        notices=list(dict.fromkeys(notice for result in results for notice in result.notices)),
        methods=paragraph,
        models=dict.fromkeys(line for model in models for line in methods.about_model(model)),
        references=methods.references(" ".join([paragraph, *(each["source"] for each in word_sets)])),
        version=wordbias.__version__,
        today=date.today().isoformat(),
        plotly=plotly_script(),
    )
