"""Untrusted JSON, from a request or a study file, as the arguments of a Python function.

The library takes a string for a path in many places. Here each such argument is turned into the thing
itself first, so that no request or study can name a file or a URL.
"""

import inspect
import typing
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from wordbias.core.embedding import Embedding
from wordbias.core.errors import InputError
from wordbias.core.series import Series
from wordbias.core.wording import listed
from wordbias.io.builtin import WordList
from wordbias.io.tabular import axes_files, sheets, word_lists
from wordbias.io.tabular.tables import Table, table_in

Opener = Callable[[Any], Embedding | Series]


def word_list(value: Any) -> WordList:
    if isinstance(value, str):
        return word_lists.builtin_list(value) or word_lists.typed_list(value)
    return word_lists.given_list(value if isinstance(value, list) else [value])


def _words(value: Any) -> Any:
    return {name: word_list(words) for name, words in value.items()} if isinstance(value, dict) else word_list(value)


def _table(value: Any) -> Table:
    if isinstance(value, str):
        return table_in(sheets.parse_text(value, "the table"))
    named = isinstance(value, dict) and "rows" in value
    name, delimiter = (str(value.get(key) or "") if named else "" for key in ("name", "delimiter"))
    return table_in(sheets.Sheet(name or "the table", delimiter=delimiter, data=value))


@cache
def kind_of(function: Callable[..., Any], name: str) -> str:
    """What a parameter takes, going by its type: "model", "words", "axes", "table" or "plain"."""
    annotation = inspect.signature(function).parameters[name].annotation
    members = typing.get_args(annotation)
    for kind, marker in (("model", Embedding), ("words", WordList), ("table", Table)):
        if marker in members:
            return kind
    return "axes" if name == "axes" else "plain"


@cache
def _adapter(function: Callable[..., Any], name: str) -> TypeAdapter[Any]:
    return TypeAdapter(inspect.signature(function).parameters[name].annotation)


def arguments(function: Callable[..., Any], data: Mapping[str, Any], open_model: Opener) -> dict[str, Any]:
    """Null and absent both mean the function's own default."""
    parameters = inspect.signature(function).parameters
    if unknown := [name for name in data if name not in parameters]:
        raise InputError(f"Unknown field: {listed(unknown)}. The fields are: {', '.join(parameters)}.")
    converters: dict[str, Callable[[Any], Any]] = {
        "model": open_model,
        "words": _words,
        "axes": axes_files.defined_axes,
        "table": _table,
    }
    converted = {}
    for name, parameter in parameters.items():
        if data.get(name) is None:
            if parameter.default is parameter.empty:
                raise InputError(f"The field “{name}” is required.", option=name)
            continue
        try:
            convert = converters.get(kind_of(function, name)) or _adapter(function, name).validate_python
            converted[name] = convert(data[name])
        except ValidationError as error:
            raise InputError(f"The field “{name}” is wrong: {error.errors()[0]['msg']}.", option=name) from error
    return converted


def taken(function: Callable[..., Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the options that the function has a parameter for."""
    parameters = inspect.signature(function).parameters
    return {key: value for key, value in options.items() if key in parameters}
