"""Calling a Python function with the fields of a JSON request."""

from collections.abc import Callable
from typing import Any

from flask import request
from pydantic import TypeAdapter, ValidationError

from wordbias.analyses.arguments import arguments
from wordbias.core.errors import InputError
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
