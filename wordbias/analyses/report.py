"""One self-contained HTML file: figures, tables, the words used, and the methods."""

import inspect
import os
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import wordbias
from wordbias.analyses import methods, study
from wordbias.analyses.arguments import Opener, arguments
from wordbias.analyses.result import Result
from wordbias.analyses.setup import Setup
from wordbias.analyses.study import State
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.progress import Task
from wordbias.core.series import Series
from wordbias.core.view import VocabularySize
from wordbias.figures.script import plotly_script
from wordbias.figures.style import caption
from wordbias.io import builtin, library, sheets
from wordbias.io.axes_files import Axes
from wordbias.io.export import records
from wordbias.io.loading import Model, as_model
from wordbias.io.paths import ASSETS, replacing
from wordbias.io.word_lists import Words, as_lists

Section = tuple[str, Callable[[], Result]]
_ROWS = 40
_FURTHER_TABLES = ("drivers", "coverage", "movers", "outside", "bias", "sentences")


def report(
    source: Model,
    words: Words | None = None,
    *,
    output: str | os.PathLike[str] | None = None,
    axes: Axes | None = None,
    metric: str | None = None,
    vocabulary: VocabularySize | None = None,
    seed: int | None = None,
) -> str:
    """The HTML report of a study file (.json) or, for a model, a standard audit of `words` or the built-in lists.

    It is also written to `output`, if that is given.
    """
    if output is not None and Path(output).suffix.lower() not in (".html", ".htm", ""):
        raise InputError("A report is HTML, so end its name in .html. For a PDF, print it from a browser.")
    shared: dict[str, Any] = {"axes": axes, "metric": metric, "vocabulary": vocabulary, "seed": seed}
    shared = {key: value for key, value in shared.items() if value is not None}
    if isinstance(source, str | os.PathLike) and Path(source).suffix.lower() == ".json":
        if shared:
            raise InputError(f"A study has its own {' and '.join(shared)}. Change them in the page, and save it again.")
        path = Path(source).expanduser()
        state, problems = study.read(sheets.read_small(path), path.name, library.open_stored)
        if problems:
            raise InputError(" ".join(problems))
        if words is not None:
            state["lists"] = [{"name": each.name, "words": each.words} for each in as_lists(words)]
        html = from_state(state, library.open_stored)
    else:
        html = _audit({"model": as_model(source), **shared}, words)
    if output is not None:
        with replacing(Path(output).expanduser()) as file:
            file.write_text(html, "utf-8")
    return html


def _taken(function: Callable[..., Any], options: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in options.items() if key in inspect.signature(function).parameters}


def _audit(shared: dict[str, Any], words: Words | None) -> str:
    def run(name: str, **own: Any) -> Result:
        function = getattr(wordbias, name)
        return function(**_taken(function, shared), **own)

    def sections() -> Iterator[Section]:
        yield "Axis health", partial(run, "axes")
        for each in builtin.word_lists().values() if words is None else as_lists(words):
            yield f"How {each.name} leans", partial(run, "leaning", words=each)
        yield "Intersections", partial(run, "intersect")
        try:
            crowded = run("intersect").table.head(3)
        except InputError:  # the section above says why
            return
        for row in crowded.to_dict("records"):
            poles = [f"{row[f'axis_{at}']}:{row[f'pole_{at}']}" for at in (1, 2)]
            yield f"{row['pole_1']} and {row['pole_2']}", partial(run, "intersect", poles=poles)

    Setup("report", **_taken(Setup, shared))  # a wrong setting is refused once, not in every section
    tests: Section = "The ten standard association tests", partial(run, "weat", standard=True)
    return _render(f"Bias audit of {shared['model'].name}", [*sections(), tests], [shared["model"]])


def from_state(state: State, open_model: Opener, audit: bool = False) -> str:
    """Every analysis that the page's state asks for."""
    shared = {key: state.get(key) for key in ("model", "axes", "metric", "vocabulary", "seed")}
    if audit:
        return _audit({"model": None} | arguments(wordbias.scores, shared, open_model), None)

    def run(name: str, *own: dict[str, Any]) -> Callable[[], Result]:
        function = getattr(wordbias, name)
        fields = _taken(function, shared | {key: value for part in own for key, value in part.items()})
        return lambda: function(**arguments(function, fields, open_model))

    lists = {each["name"]: each.get("words", each["name"]) for each in state["lists"]}
    marked = [word for word in dict.fromkeys([state["search"], *state["pins"]]) if word]
    explore = {
        "words": lists if lists and state["scope"] == "lists" else None,
        "scaling": state["scaling"],
        "brushes": {brush["axis"]: brush["ranges"] for brush in state["brushes"]},
        "robust": state["robust"],
        "highlight": marked,
        "flip": state["flipped"],
    }
    sections: list[Section] = [("The selection", run("scores", explore))]
    sections += [(f"The word “{word}”", run("word", {"word": word})) for word in marked]
    sections += [(f"How {name} leans", run("leaning", {"words": {name: words}})) for name, words in lists.items()]
    sections += [
        ("Intersections", run("intersect", state["intersect"], {"robust": state["robust"]})),
        ("Association tests", run("weat", state["weat"] or {"standard": True})),
        ("Axis health", run("axes")),
    ]
    first_list = {"words": dict(list(lists.items())[:1]) or None}
    compared = first_list if state["compare"].get("among") == "list" else {}
    optional = [
        ("validate", "table", "Against outside figures", {}),
        ("trend", "series", "Over time", first_list),
        ("compare", "b", "Between two models", compared),
        ("change", "b", "Usage change", {}),
        ("usage", "word", "One word's use", state["change"]),
        ("stability", "against", "Stability of the ranking", state["change"]),
        ("evaluate", "table", "Against gold scores", state["change"]),
    ]
    sections += [
        (title, run(name, more, state[name])) for name, needs, title, more in optional if state[name].get(needs)
    ]
    names = study.models_in(state)
    owners = dict.fromkeys(name.partition("/")[0] for name in names)
    return _render(f"A study of {', '.join(owners)}", sections, [open_model(name) for name in names])


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.1e}" if 0 < abs(value) < 1e-4 else f"{value:,.1f}" if abs(value) >= 100 else f"{value:.4f}"
    return "" if value is None else str(value)


def _render(title: str, sections: list[Section], models: list[Embedding | Series]) -> str:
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
                "tables": [
                    (name, len(table), list(table.columns), records(table.head(_ROWS)))
                    for name, table in tables.items()
                    if len(table)
                ],
            }
        )
    if not results:
        raise InputError(f"There is nothing to report. {shown[0]['refusal']}")
    word_sets = [
        each | {"name": f"{axis['name']}: {each['name']}", "source": axis["source"]}
        for result in results
        for axis in result.settings.get("axes", [])
        for each in (axis["a"], axis["b"])
    ] + [each for result in results for each in result.settings.get("lists", [])]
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
