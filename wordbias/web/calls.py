"""What routes share: the fields of a JSON request as arguments, and the refusals of a shared server."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import abort, request
from pydantic import TypeAdapter, ValidationError

from wordbias.core.errors import InputError
from wordbias.studies.arguments import arguments
from wordbias.web.shelf import shelf

_OBJECT = TypeAdapter(dict[str, Any])


def body() -> dict[str, Any]:
    try:
        return _OBJECT.validate_json(request.get_data())
    except ValidationError as error:
        raise InputError(f"The request must be a JSON object. {error.errors()[0]['msg']}.") from error


def route(function: Callable[..., Any]) -> Callable[[], Any]:
    """A view that calls `function` with the request's fields."""

    def view() -> Any:
        return function(**arguments(function, body(), shelf().open))

    view.__name__ = function.__name__
    return view


def changing(view: Callable[..., Any]) -> Callable[..., Any]:
    """Marks a view that a shared server refuses."""

    @wraps(view)
    def guarded(**arguments: Any) -> Any:
        if shelf().read_only:
            abort(403, "This server is shared, so it is read-only. Run WordBias yourself to add or remove models.")
        return view(**arguments)

    return guarded
