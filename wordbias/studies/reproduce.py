"""The Python and the shell command that give the same result as a request."""

import inspect
import json
import shlex
from collections.abc import Mapping
from pprint import pformat
from typing import Any

import wordbias
from wordbias.io import builtin
from wordbias.studies.arguments import kind_of, word_list

_ALWAYS_OPTIONS = ("model", "words", "axes")
# These change only a figure, which the command does not draw.
_NOT_IN_THE_SHELL = {("scores", "highlight"), ("scores", "flip")}


def reproduce(analysis: str, fields: Mapping[str, Any]) -> dict[str, str]:
    """`fields` have been through `arguments`, so they are known to be valid."""
    function = getattr(wordbias, analysis)
    parameters = inspect.signature(function).parameters
    usual = {name: parameter.default for name, parameter in parameters.items()}
    usual["axes"] = [axis.name for axis in builtin.default_axes()]
    given = {name: fields[name] for name in parameters if fields.get(name) not in (None, usual[name], [], {})}
    lines, options, positional = [], [], []
    files: list[str] = []
    for name, value in given.items():
        kind = kind_of(function, name)
        if kind == "words" and isinstance(value, dict) and list(value) == list(value.values()) and len(value) == 1:
            (value,) = value
        literal = pformat(value, width=90, compact=True, sort_dicts=False).replace("\n", "\n" + " " * (len(name) + 5))
        lines.append(f"    {name}={literal},\n")
        if (analysis, name) in _NOT_IN_THE_SHELL:
            continue
        if kind in ("words", "axes", "table"):
            value = _inline_or_file(kind, name, value, files)
        if parameters[name].kind is parameters[name].KEYWORD_ONLY or name in _ALWAYS_OPTIONS:
            options += _options(name, value)
        else:
            positional += value if isinstance(value, list) else [value]
    words = [*options, "--", *positional] if any(each.startswith("-") for each in positional) else positional + options
    return {
        "python": f"import wordbias\n\nresult = wordbias.{analysis}(\n{''.join(lines)})\nprint(result.table)\n",
        "shell": "".join(files) + shlex.join(["wordbias", analysis, *words]) + "\n",
    }


def _options(name: str, value: Any) -> list[str]:
    flag = f"--{name.replace('_', '-')}"
    if name == "brushes":
        return [
            part for axis, ranges in value.items() for ends in ranges for part in ("--brush", axis, *map(str, ends))
        ]
    if value is True:
        return [flag]
    return [part for each in (value if isinstance(value, list) else [value]) for part in (flag, str(each))]


def _inline_or_file(kind: str, name: str, value: Any, files: list[str]) -> str:
    """Built-in names go on the command line. Users' own words go in a file, where no character is special."""
    if kind == "words" and isinstance(value, dict):
        value = [word for each in value.values() for word in word_list(each).words]
    if kind != "table" and isinstance(value, str):
        return value
    if kind == "axes" and isinstance(value, list) and all(isinstance(axis, str) for axis in value):
        return ",".join(value)
    file = f"wordbias-{name}.json"
    files.append(f"cat > {file} <<'END'\n{json.dumps(value, ensure_ascii=False)}\nEND\n")
    return file
