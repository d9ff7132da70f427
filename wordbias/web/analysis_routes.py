"""POST /api/<analysis>: the library function of that name, with the request's fields as its arguments."""

from typing import Any

from flask import Blueprint, Response, abort, request

import wordbias
from wordbias.analyses.shared.result import Result
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.series import Series
from wordbias.io.tabular.export import to_json
from wordbias.studies import report, study
from wordbias.studies.arguments import arguments
from wordbias.studies.reproduce import reproduce
from wordbias.web.answers import answer
from wordbias.web.calls import body
from wordbias.web.shelf import shelf

blueprint = Blueprint("analyses", __name__, url_prefix="/api")

_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def _json(data: Any) -> Response:
    return Response(to_json(data), mimetype=_TYPES["json"])


@blueprint.post("/<name>")
def analyse(name: str) -> Response:
    """`docs/http.md` describes the query's options."""
    if name not in wordbias.ANALYSES:
        abort(404, f"There is no such analysis. There are: {', '.join(wordbias.ANALYSES)}.")
    function, query, fields = getattr(wordbias, name), request.args, body()
    given = arguments(function, fields, shelf().open)
    if "code" in query:
        return _json(reproduce(name, fields))
    models = [value.identity() for value in given.values() if isinstance(value, Embedding | Series)]
    result: Result = answer("Running the analysis", models, lambda: function(**given))
    if "chart" in query:
        return _json(result.chart(query["chart"]))
    if "format" in query:
        content = result.encode(query["format"], query.get("part"))
        return Response(content, mimetype=_TYPES[query["format"].strip().lower()])
    data = result.to_dict(query.get("part"))
    if "limit" in query:
        if not query["limit"].isdecimal() or len(query["limit"]) > 9:
            raise InputError("The limit is a whole number of rows.")
        data |= {"total": len(data["rows"]), "rows": data["rows"].head(int(query["limit"]))}
    if "charts" in query:
        data["charts"] = {chart: result.chart(chart) for chart in result.charts}
    return _json(data)


@blueprint.post("/study/save")
def save_study() -> Response:
    """The body is the page's state."""
    return Response(study.write(body(), shelf().open), mimetype=_TYPES["json"])


@blueprint.post("/study/open")
def open_study() -> Response:
    """The body is a study file."""
    state, problems = study.read(request.get_data(), "This file", shelf().open)
    return _json({"state": state, "problems": problems})


@blueprint.post("/report")
def write_report() -> Response:
    """The body is the page's state. With `?audit`, its model gets the standard audit."""
    state, open_model, audit = study.checked(body(), "The request"), shelf().open, "audit" in request.args
    models = [audit, *(open_model(name).identity() for name in study.models_in(state))]
    html = answer("Writing the report", models, lambda: report.from_state(state, open_model, audit))
    # As a download, never as a page of this origin.
    return Response(html, mimetype="text/html", headers={"Content-Disposition": 'attachment; filename="report.html"'})
