"""The Flask application: the page, its assets, and one shape for every error."""

import gzip
from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from typing import Any

from flask import Flask, Response, render_template, request
from flask_compress import Compress
from werkzeug.exceptions import HTTPException

from wordbias.core import limits
from wordbias.core.errors import InputError
from wordbias.core.metrics import METRICS
from wordbias.core.usage import METHODS
from wordbias.figures.script import plotly_script
from wordbias.io import builtin
from wordbias.io.models.library import UnknownModel
from wordbias.io.paths import ASSETS
from wordbias.web import analysis_routes, explore_routes, guards, job_routes, library_routes, upload_routes
from wordbias.web.jobs import describe
from wordbias.web.shelf import Shelf, shelf


def create_app(host: str = "127.0.0.1", more_hosts: Iterable[str] = (), framed: bool = False) -> Flask:
    """Bound to anything but loopback, the application is read-only. `framed` lets a notebook embed it."""
    app = Flask(__name__, static_folder=ASSETS / "static", template_folder=ASSETS / "templates")
    app.extensions["shelf"] = Shelf(read_only=not guards.is_loopback(host))
    app.json.sort_keys = False  # type: ignore[attr-defined]
    # The page compares the shelf written into it with later answers, so both must keep one order.
    app.jinja_env.policies["json.dumps_kwargs"] = {}
    app.config.update(
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        COMPRESS_MIMETYPES=["text/html", "text/plain", "application/json"],
        COMPRESS_ALGORITHM=["zstd", "gzip"],
        COMPRESS_LEVEL=3,
    )
    Compress(app)
    guards.protect(app, host, more_hosts, framed)
    for routes in (analysis_routes, explore_routes, job_routes, library_routes, upload_routes):
        app.register_blueprint(routes.blueprint)
    app.add_url_rule("/", view_func=page)
    app.add_url_rule("/plotly.js", view_func=plotly)
    app.add_url_rule("/api/builtins", view_func=builtins)
    app.register_error_handler(InputError, _refusal)
    app.register_error_handler(HTTPException, _http_error)
    return app


def builtins() -> dict[str, Any]:
    return {
        "axes": [asdict(axis) for axis in builtin.axes().values()],
        "default_axes": [axis.name for axis in builtin.default_axes()],
        "lists": [each._asdict() for each in builtin.word_lists().values()],
        "sets": [each._asdict() for each in builtin.weat_sets().values()],
        "metrics": list(METRICS),
        "methods": list(METHODS),
        "limits": {"axes": limits.AXES, "lists": limits.LISTS, "upload_bytes": limits.UPLOAD_BYTES},
    }


def page() -> str:
    scripts = ASSETS / "static" / "js"
    # Naming the first view's modules up front spares the browser a round trip per level of imports.
    modules = [
        path.relative_to(scripts).as_posix()
        for folder in ("", "controls", "explore")
        for path in (scripts / folder).glob("*.js")
    ]
    return render_template("index.html", boot={"builtins": builtins(), "shelf": shelf().summary()}, modules=modules)


@cache
def packed_plotly() -> bytes:
    return gzip.compress(plotly_script().encode(), 4, mtime=0)


def plotly() -> Any:
    response = Response(packed_plotly(), mimetype="text/javascript", headers={"Content-Encoding": "gzip"})
    response.add_etag()
    return response.make_conditional(request)


def _refusal(error: InputError) -> tuple[dict[str, Any], int]:
    return {"error": describe(error)}, 404 if isinstance(error, UnknownModel) else 400


def _http_error(error: HTTPException) -> tuple[dict[str, Any], int]:
    message = error.description or error.name
    if error.code == 413:
        message = f"The request is over the limit of {(request.max_content_length or 0) >> 20:,} MB."
    return {"error": describe(InputError(message))}, error.code or 500
