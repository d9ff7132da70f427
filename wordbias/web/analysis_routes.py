"""POST /api/<analysis>: the library function of that name, with the request's fields as its arguments."""

from collections.abc import Callable
from threading import Lock
from typing import Any

import xxhash
from cachetools import LRUCache
from flask import Blueprint, Response, abort, jsonify, request

import wordbias
from wordbias.analyses import report, study
from wordbias.analyses.arguments import arguments
from wordbias.analyses.reproduce import reproduce
from wordbias.analyses.result import Result
from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.series import Series
from wordbias.io.export import to_json
from wordbias.web.calls import body
from wordbias.web.shelf import shelf

blueprint = Blueprint("analyses", __name__, url_prefix="/api")

_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_KEPT_BYTES = 300 * 2**20


def _weight(answer: Result | str) -> int:
    """At least a sixtieth of the room, since a result's figures hold data too, and at most all of it."""
    tables = [] if isinstance(answer, str) else [answer.table, *answer.tables.values()]
    size = sum(int(table.memory_usage(deep=True).sum()) for table in tables)
    return min(_KEPT_BYTES, size + _KEPT_BYTES // 60)


_kept: LRUCache[str, Result | str] = LRUCache(_KEPT_BYTES, _weight)
_lock = Lock()


def _answer(title: str, models: object, work: Callable[[], Any]) -> Any:
    """With `?background`, slow work becomes a job (202), and the same request gets its answer once that is done."""
    if "background" not in request.args:
        return work()
    key = xxhash.xxh3_128_hexdigest(f"{request.path} {models} ".encode() + request.get_data())

    def keep() -> None:
        answer = work()
        with _lock:
            _kept[key] = answer

    if key not in _kept:
        job = shelf().jobs.start(title, key, keep, changes_library=False)
        if not job.ended.wait(0.7) or job.state == "cancelled":
            response = jsonify(job.summary())
            response.status_code = 202
            abort(response)
        if job.error:
            raise job.error
    with _lock:
        answer = _kept.get(key)
    return work() if answer is None else answer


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
    result: Result = _answer(f"Working out {name}", models, lambda: function(**given))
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
    html = _answer("Writing the report", models, lambda: report.from_state(state, open_model, audit))
    # As a download, never as a page of this origin.
    return Response(html, mimetype="text/html", headers={"Content-Disposition": 'attachment; filename="report.html"'})
