"""Follow a job, stop waiting for it, or cancel it."""

from typing import Any

from flask import Blueprint, abort

from wordbias.web.calls import changing
from wordbias.web.jobs import Job
from wordbias.web.shelf import shelf

blueprint = Blueprint("jobs", __name__, url_prefix="/api")


def _job(id: str) -> Job:
    return shelf().jobs.get(id) or abort(404, "There is no such job. The server may have been restarted.")


@blueprint.get("/jobs/<id>")
def job(id: str) -> dict[str, Any]:
    return _job(id).summary()


@blueprint.delete("/jobs/<id>")
@changing
def cancel(id: str) -> dict[str, Any]:
    _job(id).cancelled = True
    return _job(id).summary()


@blueprint.delete("/tickets/<ticket>")
def withdraw(ticket: str) -> dict[str, Any]:
    shelf().jobs.withdraw(ticket)
    return {}
